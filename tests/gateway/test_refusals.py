"""Bad input, limits and access."""

import gzip
import json
import re
import subprocess
from pathlib import Path

import pytest
from stack import HAYAMI, Stack, until

from hayami.gateway.access import is_loopback
from hayami.types.requests import MEBIBYTE

ONE = {"id": "a", "text": "3日に雨が降った。"}


@pytest.fixture
def client(server, connect):
    return connect(server)


def nested(depth):
    return '{"documents": [{"id": "a", "text": "", "metadata": {"a": ' + "[" * depth + "]" * depth + "}}]}"


BAD_BODIES = {
    "no documents": ({"documents": []}, 422, "no_documents", "no documents"),
    "duplicate ids": ({"documents": [ONE, ONE]}, 422, "duplicate_id", "'a'"),
    "no text": (
        {"documents": [ONE, {"id": "b7"}]},
        422,
        "invalid_input",
        "documents[1].text (document 'b7')",
    ),
    "misspelt": (
        {"documents": [ONE], "options": {"metod": "okazaki"}},
        422,
        "invalid_input",
        "options.metod",
    ),
    "not an object": ([ONE], 422, "invalid_input", "The request"),
    "broken": ('{"documents": [', 400, "bad_json", "line 1"),
    "not UTF-8": ('{"documents": "雨"}'.encode("cp932"), 400, "bad_json", "not valid JSON"),
    "long": ({"documents": [ONE | {"text": "あ" * 350_000}]}, 413, "document_too_long", "'a' has 350,000"),
    "many": ({"documents": [ONE] * 20_001}, 413, "too_many_documents", "20,001"),
    "deep metadata": (nested(40), 413, "too_deep", "metadata"),
    "deep JSON": (nested(100_000), 413, "too_deep", "nested"),
    "many synonyms": (
        '{"options": {"synonyms": {"a": [' + '"b",' * 4_000_000 + '"b"]}}}',
        413,
        "too_many_options",
        "200,000",
    ),
    "many values": ('{"documents": [' + "0," * 6_000_000 + "0]}", 413, "too_many_values", "5,000,000"),
}


@pytest.mark.parametrize("case", BAD_BODIES)
def test_a_bad_body_gets_a_problem_that_names_the_cause(client, case):
    body, status, code, words = BAD_BODIES[case]
    reply = client.post("/extract", content=body if isinstance(body, str | bytes) else json.dumps(body))
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (reply.status_code, reply.json()["status"], reply.json()["code"]) == (status, status, code)
    assert words in reply.json()["detail"]


def test_of_many_bad_items_only_the_first_is_looked_at(client):
    problem = client.post("/render", json={"result": {"columns": [], "rows": [0] * 100_000}}).json()
    assert problem["field"] == "result.rows[0]"


def test_other_mistakes_are_problems_too(client):
    body = {"documents": [ONE], "options": {"model": "fast"}}
    assert client.get("/nowhere").json()["code"] == "not_found"
    assert client.get("/extract").json()["code"] == "method_not_allowed"
    assert client.get("/jobs/absent?wait=soon").json()["value"] == "soon"
    assert client.post("/extract?metod=okazaki", json=body).json()["code"] == "unknown_parameter"
    assert client.put("/schemas/.hidden", json=body).json()["code"] == "invalid_schema_name"
    published = client.put("/schemas/a", json=body | {"options": {"method": "okazaki"}})
    assert published.json()["code"] == "method_has_no_schema"
    broken = client.post(
        "/extract", content=b"?", headers={"Content-Type": "multipart/form-data; boundary=b"}
    )
    assert broken.status_code == 400
    unencodable = rb'{"text": "a", "published": "\ud800"}'
    (warning,) = client.post("/documents?filename=a.jsonl", content=unencodable).json()["warnings"]
    assert warning["code"] == "unread_dates"


def test_large_bodies_and_bombs_are_refused_without_being_held(start_server, connect):
    gateway = start_server(HAYAMI_MAX_REQUEST_BYTES=str(8 * MEBIBYTE))
    client, bomb = connect(gateway.url), gzip.compress(b" " * 8 * MEBIBYTE) * 500

    def peak():
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{gateway.process.pid}/status").read_text())[1])

    before = peak()
    for request in (
        {"content": b" " * 200 * MEBIBYTE},
        {"content": (b" " * MEBIBYTE for _ in range(200))},
        {"content": bomb, "headers": {"Content-Encoding": "gzip"}},
        {"files": {"file": ("news.jsonl.gz", bomb)}},
    ):
        problem = client.post("/extract", **request).json()
        assert (problem["status"], problem["limit"]) == (413, 8 * MEBIBYTE)
    assert peak() - before < 100_000  # kB


def test_a_full_queue_refuses_and_finished_jobs_expire(stack, connect):
    gateway = stack.add_gateway(HAYAMI_MAX_QUEUED_JOBS="1", HAYAMI_JOB_TTL_SECONDS="1").wait_for()
    client, body = connect(gateway.url), {"documents": [ONE], "options": {"model": "fast"}}
    client.headers["Prefer"] = "respond-async"
    with stack.trap("tokenizer", ONE["text"]):
        place = client.post("/extract", json=body).headers["Location"]
        refused = client.post("/extract", json=body)
        assert (refused.status_code, refused.json()["code"]) == (429, "queue_full")
        assert refused.headers["Retry-After"] == "1"
        client.delete(place)
        assert client.post("/extract", json=body).status_code == 202
    until(lambda: client.get(place).status_code == 404)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://site.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "127.0.0.1.rebound.example:8000"},
    ],
    ids=str,
)
def test_other_sites_cannot_use_a_keyless_server(client, headers):
    assert (
        client.post(
            "/extract", json={"documents": [ONE], "options": {"model": "fast"}}, headers=headers
        ).status_code
        == 403
    )
    assert client.get("/schemas", headers=headers).status_code == 403


def test_its_own_page_and_links_to_it_can(client, server):
    own = {"Origin": server, "Sec-Fetch-Site": "same-origin"}
    assert client.post(
        "/extract", json={"documents": [ONE], "options": {"model": "fast"}}, headers=own
    ).is_success
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).is_success
    assert all(client.get("/info", headers={"Host": host}).is_success for host in ("localhost:1", "[::1]:1"))


def test_every_route_but_the_probes_needs_a_key(keyed_stacks, connect):
    url = keyed_stacks("in-process")["gateway"].url
    for client in (connect(url), connect(url, "wrong")):
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            for method in methods:
                expected = 200 if path in ("/healthz", "/readyz") else 401
                assert client.request(method, path).status_code == expected, (method, path)


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        # Not a plain loopback address, yet harmless were it served.
        (["serve", "--host", "127.1", "--port", "0"], {}, "needs an API key"),
        (["serve", "--port", "0"], {"HAYAMI_VECTORS": "absent.bin"}, "absent.bin"),
        (["worker", "tokenizer"], {}, "HAYAMI_REDIS_URL"),
    ],
)
def test_a_service_that_cannot_start_says_why(tmp_path, arguments, env, words):
    with Stack(tmp_path) as stack:
        service = stack.add("service", [HAYAMI, *arguments], env)
        assert service.process.wait(90) != 0
    assert words in service.log.read_text()
    assert "Traceback" not in service.log.read_text()


def test_only_loopback_counts_as_local():
    hosts = ["127.0.0.1", "::1", "localhost", "0.0.0.0", "::", "", "192.0.2.1", "localhost.example"]
    assert list(filter(is_loopback, hosts)) == hosts[:3]


def test_a_busy_port_is_named(server):
    port = server.rpartition(":")[2]
    refused = subprocess.run([HAYAMI, "serve", "--port", port], capture_output=True, text=True, timeout=90)
    assert f"Cannot listen on 127.0.0.1:{port}" in refused.stderr


def test_schemas_outlive_a_killed_server(start_server, connect, articles):
    gateway = start_server()
    saved = connect(gateway.url).put(
        "/schemas/quakes", json={"documents": articles(count=5), "options": {"model": "fast"}}
    )
    gateway.stop()
    gateway.start()
    assert connect(gateway.wait_for().url).get("/schemas/quakes").headers["ETag"] == saved.headers["ETag"]
