"""Both clients against a real server, with a proxy in between where the network has to misbehave."""

import asyncio
import inspect
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from stack import until

import hayami


class Awaited:
    """An AsyncClient that is called as a Client is."""

    def __init__(self, runner, client):
        self._runner, self._client = runner, client

    def __getattr__(self, name):
        return lambda *args, **kwargs: self._runner.run(getattr(self._client, name)(*args, **kwargs))

    def close(self):
        self.aclose()


@pytest.fixture(params=["sync", "async"])
def client_for(request):
    clients = []
    with asyncio.Runner() as runner:

        def make(url, **options):
            if request.param == "sync":
                clients.append(hayami.Client(url, **options))
            else:
                clients.append(Awaited(runner, hayami.AsyncClient(url, **options)))
            return clients[-1]

        yield make
        for client in clients:
            client.close()


@pytest.fixture
def proxy(server):
    """Each of `faults[method]` spoils one request: "lost" drops the reply, and a status refuses it."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            relay.seen.append(
                (self.command, self.path, self.headers.get("Idempotency-Key"), time.monotonic())
            )
            faults = relay.faults.get(self.command)
            fault = faults.pop(0) if faults else None
            if isinstance(fault, tuple):
                reply = httpx.Response(fault[0], headers=fault[1])
            else:
                reply = upstream.request(self.command, self.path, content=body, headers=dict(self.headers))
            if fault != "lost":
                self.send_response(reply.status_code)
                for name in {"etag", "retry-after"} & set(reply.headers):
                    self.send_header(name, reply.headers[name])
                self.end_headers()
                self.wfile.write(reply.content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=server, timeout=60, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as relay,
    ):
        relay.url, relay.faults, relay.seen = f"http://127.0.0.1:{relay.server_port}", {}, []
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def saved(server, schema):
    with hayami.Client(server) as client:
        yield client.save_schema(schema.model_copy(update={"name": "地震"}))
        if any(summary.name == "地震" for summary in client.schemas()):
            client.delete_schema("地震")


def test_both_clients_have_the_same_verbs():
    def verbs(client):
        return {
            name: verb.__wrapped__
            for name, verb in inspect.getmembers(client)
            if hasattr(verb, "__wrapped__")
        }

    assert "extract" in verbs(hayami.Client)
    assert verbs(hayami.Client) == verbs(hayami.AsyncClient)


def test_a_server_gives_what_the_functions_give(client_for, server, quakes, table, asked, examples):
    client = client_for(server)
    assert client.extract(quakes, asked) == table
    root = client.summarize(quakes, sentences=2)
    assert root == hayami.summarize(quakes, sentences=2)
    gold = examples / "gold" / "earthquakes.json"
    assert client.evaluate(gold, table) == hayami.evaluate(gold, table)
    assert client.evaluate({"topics": [{"sentences": [root.sentences[0].text]}]}, root).recall == 1
    assert client.info().limits.max_documents >= 20_000


def test_the_life_of_a_schema(client_for, server, quakes, deals):
    client = client_for(server)
    first = client.learn(quakes, name="life", model="fast")
    assert client.apply("life", quakes[0]) == hayami.apply(first, quakes[0])
    assert client.route(["life"], quakes) == hayami.route([first], quakes)
    second = client.edit(first, [hayami.Drop(column="c1")])
    assert client.load_schema("life") == second
    with pytest.raises(hayami.Conflict):
        client.edit(first, [hayami.Drop(column="c2")])
    with pytest.raises(hayami.Conflict):
        client.learn(deals, name="life", model="fast")
    assert client.learn(deals, name="life", model="fast", replace=True).revision == 3
    client.delete_schema("life")
    with pytest.raises(hayami.NotFound):
        client.apply("life", quakes)


def test_errors_are_those_of_the_functions(client_for, server):
    for documents in [[], ["a" * 300_000], [{"id": "a", "text": ""}] * 2]:
        with pytest.raises(hayami.InvalidInput) as local:
            hayami.extract(documents)
        with pytest.raises(hayami.InvalidInput) as remote:
            client_for(server).extract(documents)
        assert (remote.type, vars(remote.value)) == (local.type, vars(local.value))


def test_a_job_is_followed_to_its_end(client_for, proxy, quakes, table, asked):
    proxy.faults["GET"] = ["lost"]
    assert client_for(proxy.url).extract(quakes, asked, progress=lambda stage, done: None) == table
    assert [method for method, *_ in proxy.seen[:3]] == ["POST", "GET", "GET"]


def test_a_lost_reply_does_not_repeat_the_work(client_for, proxy, saved):
    proxy.faults = {"PATCH": ["lost", (502, {})], "DELETE": ["lost"]}
    client = client_for(proxy.url)
    assert client.edit(saved, [hayami.Drop(column="c1")]).revision == 2
    keys = [key for method, _, key, _ in proxy.seen if method == "PATCH"]
    assert keys == [keys[0]] * 3
    client.delete_schema(saved.name)


def test_retry_after_is_honoured(client_for, proxy, quakes, table, asked):
    proxy.faults["POST"] = [(429, {"Retry-After": "1"})]
    assert client_for(proxy.url, retries=0).extract(quakes, asked) == table
    assert proxy.seen[1][3] - proxy.seen[0][3] >= 1


def test_a_wait_past_the_patience_is_an_error(client_for, proxy):
    proxy.faults["GET"] = [(503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})]
    with pytest.raises(hayami.HayamiError, match="503"):
        client_for(proxy.url).info()
    assert len(proxy.seen) == 1


def test_no_server(client_for):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(hayami.HayamiError) as caught:
            client_for(f"http://127.0.0.1:{reserved.getsockname()[1]}", retries=1).info()
    assert caught.value.code == "server_unreachable"


def test_cancelling_a_call_cancels_its_job(proxy, quakes, asked):
    proxy.faults["GET"] = [(503, {"Retry-After": "60"})]

    async def cancel():
        async with hayami.AsyncClient(proxy.url) as client:
            call = asyncio.create_task(client.extract(quakes, asked, progress=lambda stage, done: None))
            while len(proxy.seen) < 2 and not call.done():
                await asyncio.sleep(0.01)
            call.cancel()
            await call

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancel())
    assert until(lambda: proxy.seen[2:])[0][:2] == ("DELETE", proxy.seen[1][1].partition("/result")[0])
