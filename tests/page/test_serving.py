"""Long work, keys and proxies."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect
from stack import until

from . import driver as do
from .driver import QUAKES, answer, cell, press

PREFIX = "/tools/hayami"


def give_key(page, key):
    page.locator("input[name=key]").fill(key)
    answer(page, "Use this key")


@pytest.fixture
def trapped(page, keyed_stacks, mode):
    """The stack whose page is open."""
    stack = keyed_stacks(mode)
    page.goto(stack["gateway"].url)
    give_key(page, "north-key")
    return stack


def start_job(page):
    with page.expect_response("**/extract") as accepted:
        do.upload(page, {"news.jsonl": do.jsonl(QUAKES[:6])})
    return accepted.value.json()["id"]


def test_a_job_shows_its_stage_and_can_be_cancelled(page, trapped, north):
    with trapped.trap("embedding", "地震") as caught:
        job = start_job(page)
        until(caught)
        expect(page.locator("#progress-stage")).to_have_text("Reading the text")
        assert page.get_by_role("progressbar").evaluate("bar => bar.position") > 0
        answer(page, "Cancel")
        until(lambda: north.get(f"/jobs/{job}").json()["status"] == "cancelled")
    do.expect_calm(page)
    expect(page.locator("#start")).to_be_visible()


def test_a_job_outlives_failed_requests_for_its_progress(page, trapped):
    with trapped.trap("embedding", "地震"):
        start_job(page)
        page.route("**/jobs/*", lambda route: route.abort())
        expect(page.locator("#progress-stage")).to_contain_text("Trying again")
        page.unroute("**/jobs/*")
        page.route("**/jobs/*/result", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    expect(cell(page, 1, 0)).to_have_text("quake-01")
    do.expect_calm(page)


def test_a_server_with_keys_asks_for_one(page, keyed_stacks):
    page.goto(keyed_stacks("in-process")["gateway"].url)
    answer(page, "Cancel")
    do.expect_calm(page)
    press(page, "Schemas")
    for key, prompt in (("a-wrong-key", "needs an API key"), ("south-key", "did not accept")):
        expect(page.get_by_role("dialog", name="API key")).to_contain_text(prompt)
        give_key(page, key)
    expect(page.get_by_role("dialog", name="Schemas")).to_be_visible()


def test_schemas_are_exported_and_a_damaged_one_is_named_and_can_be_deleted(page, keyed_stacks, connect):
    stack = keyed_stacks("in-process")
    api = connect(stack["gateway"].url, "south-key")
    for name in ("whole", "truncated"):
        api.put(
            f"/schemas/{name}", json={"options": {"columns": ["震源"], "model": "fast"}}
        ).raise_for_status()
    [stored] = stack.folder.rglob("truncated.*.json")
    stored.write_bytes(stored.read_bytes()[:40])
    page.goto(stack["gateway"].url)
    give_key(page, "south-key")
    press(page, "Schemas")
    with page.expect_download() as started:
        page.locator("button[name=export][value=whole]").click()
    assert started.value.path().read_bytes() == api.get("/schemas/whole").content

    for name, words in (("truncated", "damaged"), ("whole", "震源")):
        press(page, "Schemas")
        entry = page.get_by_role("listitem").filter(has_text=name)
        expect(entry).to_contain_text(words)
        entry.get_by_role("button", name="Delete").click()
        answer(page, "Delete")
        do.expect_success(page, f"Deleted {name}")
        assert api.get(f"/schemas/{name}").status_code == 404


@pytest.fixture
def proxy(server):
    """The address of a proxy that serves the gateway under PREFIX, and nothing outside it."""

    class Forward(BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(PREFIX):
                return self.send_error(404)
            reply = client.request(
                self.command,
                self.path.removeprefix(PREFIX) or "/",
                headers=dict(self.headers) | {"X-Forwarded-Prefix": PREFIX},
                content=self.rfile.read(int(self.headers.get("Content-Length", 0))),
            )
            self.send_response_only(reply.status_code)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(reply.content)

        do_GET = do_POST = do_PUT = forward

    with (
        httpx.Client(base_url=server, timeout=300, trust_env=False) as client,
        ThreadingHTTPServer(("127.0.0.1", 0), Forward) as listener,
    ):
        threading.Thread(target=listener.serve_forever).start()
        yield f"http://127.0.0.1:{listener.server_port}{PREFIX}"
        listener.shutdown()


def test_the_page_works_under_a_path_prefix(page, proxy):
    page.goto(proxy)
    page.get_by_role("button", name="Earthquakes").click()
    expect(cell(page, 1, 0)).to_have_text("quake-01")
    page.reload()
    do.save(page, "proxied")
    do.expect_success(page, "Saved proxied")
    assert page.url == f"{proxy}/#table"
