"""Tables, topics, scores and jobs, in both modes."""

import csv
import gzip
import io
import json
from http.client import HTTPConnection

import pytest
from stack import until

from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract, Summarize
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.topics import SummarizeOptions

ASYNC = {"Prefer": "respond-async"}
FAST = {"model": "fast"}


def in_process(task, documents):
    return json.loads(run(task, [Document(**fields) for fields in documents]).to_json())


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"columns": ["震源", "深さ"]}, 3),
        (FAST | {"method": "okazaki"}, 20),
        (FAST | {"method": "kmeans"}, 20),
        (FAST, 300),
    ],
    ids=["asked", "okazaki", "kmeans", "shards"],
)
def test_extract_gives_the_in_process_table(north, articles, options, count):
    documents = articles(count=count)
    job = north.post("/extract", json={"documents": documents, "options": options}, headers=ASYNC)
    expected = in_process(Extract(ExtractOptions(**options)), documents)
    assert expected["columns"]
    assert finished(north, job).json() == expected


def finished(client, accepted):
    def result():
        reply = client.get(accepted.headers["Location"] + "/result?wait=30")
        return reply if reply.status_code != 202 else None

    return until(result)


def test_summarize_and_evaluate_its_sentences(north, articles):
    documents = articles("earthquakes") + articles("store_openings")
    topic = north.post(
        "/summarize", json={"documents": documents, "options": {"tables": True, "table_options": FAST}}
    ).json()
    assert topic == in_process(Summarize(SummarizeOptions(tables=True, table_options=FAST)), documents)
    gold = {"topics": [{"sentences": [topic["sentences"][0]["text"]]}]}
    topic["sentences"][0]["score"] = "NaN"  # JSON cannot carry the number that this is read as.
    scores = north.post("/evaluate", json={"predicted": topic, "gold": gold, "documents": documents}).json()
    assert scores["recall"] == 1.0
    assert len(scores["similarity"]["matrix"]) == len(topic["children"])


def test_evaluate_takes_a_table_a_reply_or_documents(north, articles):
    table = north.post("/extract", json={"documents": articles(), "options": FAST}).json()
    first = table["columns"][0]["id"]
    cells = {row["id"]: [cell["text"] for cell in row["cells"].get(first, [])] for row in table["rows"]}
    gold = {"columns": [{"name": "一列目", "cells": cells}]}
    for source in ({"predicted": gold}, {"predicted": table}, {"documents": articles(), "options": FAST}):
        assert north.post("/evaluate", json={"gold": gold, **source}).json()["f1"] == 1.0


def test_odd_documents_keep_their_rows(north, articles):
    odd = ["", "plain English", "震源\0は\ud800千葉県沖。", "\\ud800 😀"]
    extra = [{"id": str(n), "text": text, "metadata": {text: 10**30}} for n, text in enumerate(odd)]
    documents = articles(count=5) + extra
    rows = north.post("/extract", content=json.dumps({"documents": documents, "options": FAST})).json()[
        "rows"
    ]
    assert [row["id"] for row in rows] == [document["id"] for document in documents]
    assert [row["metadata"] for row in rows[5:]] == [{t.replace("\ud800", "\ufffd"): 10**30} for t in odd]
    assert (
        len(north.post("/extract", json={"documents": articles(count=1), "options": FAST}).json()["rows"])
        == 1
    )


def test_uploads_give_the_same_table_as_json(north, articles):
    documents = [{"id": d["id"], "text": d["text"]} for d in articles(count=8)]
    options = FAST | {"max_columns": 3}
    expected = north.post("/extract", json={"documents": documents, "options": options}).json()
    sheet = io.StringIO()
    csv.writer(sheet).writerows([("ID", "本文"), *(d.values() for d in documents)])
    data, fields = sheet.getvalue().encode("cp932"), {"options": json.dumps(options)}
    packed = gzip.compress(json.dumps({"documents": documents}).encode())
    for upload in (
        {"files": {"file": ("地震.csv", data)}, "data": fields},
        {"content": data, "params": fields, "headers": {"Content-Type": "text/csv"}},
        {"content": gzip.compress(data), "params": fields | {"filename": "a.csv.gz"}},
        {"content": packed, "params": fields, "headers": {"Content-Encoding": "gzip"}},
    ):
        assert north.post("/extract", **upload).json()["rows"] == expected["rows"]
    job = north.post("/extract", files={"file": ("地震.csv", data)}, data=fields, headers=ASYNC)
    (source,) = finished(north, job).json()["sources"]
    assert (source["file"], source["text_column"]) == ("地震.csv", "本文")
    assert north.post("/documents", files={"file": ("地震.csv", data)}).json()["documents"] == documents


def test_output_follows_format_or_accept(north, articles):
    body = {"documents": articles(count=5), "options": FAST}
    job = north.post("/extract", json=body, headers=ASYNC)
    table = finished(north, job).json()
    by_accept = north.post("/extract", json=body, headers={"Accept": "application/json;q=0.5, text/csv"})
    assert by_accept.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert by_accept.content == north.get(job.headers["Location"] + "/result?format=csv").content
    assert (
        by_accept.content
        == north.post("/render?format=csv", json={"result": table, "documents": body["documents"]}).content
    )
    assert north.post("/extract?format=xlsx", json=body).content.startswith(b"PK")
    assert north.post("/extract", json=body, headers={"Accept": "image/png"}).status_code == 406


def test_a_job_is_followed_by_its_tenant_only(north, south, connect, articles):
    accepted = north.post("/extract", json={"documents": articles(), "options": FAST}, headers=ASYNC)
    place = accepted.headers["Location"]
    assert (accepted.status_code, place) == (202, f"/jobs/{accepted.json()['id']}")
    job = connect(north.base_url, "north-spare").get(place, params={"wait": 280}).json()
    assert (job["status"], job["progress"]) == ("succeeded", 1.0)
    assert job["expires"] > job["created"]
    assert {r.status_code for r in (south.get(place), south.get(place + "/result"), south.delete(place))} == {
        404
    }
    assert north.delete(place).json()["status"] == "succeeded"


def test_a_long_job_shows_progress_lets_others_pass_and_is_cancelled(north, articles, keyed_stacks, mode):
    documents = [*articles(count=300), {"id": "last", "text": "最後の文書。"}]
    with keyed_stacks(mode).trap("tokenizer", "最後の文書") as caught:
        accepted = north.post(
            "/extract", json={"documents": documents, "options": FAST}, headers={"Prefer": "wait=0"}
        )
        place = accepted.headers["Location"]
        until(caught)
        assert 0 < north.get(place).json()["progress"] < 1
        assert (
            north.post("/extract", json={"documents": articles(count=3), "options": FAST}).status_code == 200
        )
        assert north.get(place + "/result").json()["status"] == "running"
        assert north.delete(place).json()["status"] == "cancelled"
    assert north.get(place + "/result").json()["code"] == "job_cancelled"


def test_a_caller_that_hangs_up_cancels_only_a_job_that_nobody_could_ask_for(
    north, articles, keyed_stacks, mode
):
    stack, body = keyed_stacks(mode), {"documents": articles(count=6), "options": FAST}

    def hang_up(method, path, **headers):
        with stack.trap("tokenizer", "地震") as caught:
            before = len(stack["gateway"].events("caller hung up"))
            connection = HTTPConnection(north.base_url.host, north.base_url.port)
            connection.request(
                method, path, json.dumps(body), headers | {"Authorization": "Bearer north-key"}
            )
            until(caught)
            connection.close()
            return until(lambda: stack["gateway"].events("caller hung up")[before:])[0]["job"]

    assert north.get(f"/jobs/{hang_up('POST', '/extract')}").json()["status"] == "cancelled"
    for job in (hang_up("POST", "/extract", **{"Idempotency-Key": "again"}), hang_up("PUT", "/schemas/left")):
        assert north.get(f"/jobs/{job}", params={"wait": 280}).json()["status"] == "succeeded"


def test_a_failed_job_gives_its_reason(north):
    accepted = north.put(
        "/schemas/nothing", json={"documents": [{"id": "a", "text": ""}], "options": FAST}, headers=ASYNC
    )
    job = north.get(accepted.headers["Location"], params={"wait": 280}).json()
    assert (job["status"], job["error"]["status"]) == ("failed", 422)
    assert finished(north, accepted).json() == job["error"]


def test_an_idempotency_key_joins_the_first_job(north, south, articles):
    def send(client, count):
        headers = ASYNC | {"Idempotency-Key": "monday"}
        return client.post(
            "/extract", json={"documents": articles(count=count), "options": FAST}, headers=headers
        ).json()

    assert send(north, 4)["id"] == send(north, 4)["id"] != send(south, 5)["id"]
    assert send(north, 5)["code"] == "idempotency_key_reused"


def test_status_metrics_and_logs(north, keyed_stacks, mode, articles):
    secret = "門外不出の合言葉"
    documents = [*articles(count=3), {"id": secret, "text": f"{secret}は3日に決まった。"}]
    job = north.post("/extract", json={"documents": documents, "options": FAST}, headers=ASYNC)
    finished(north, job)
    north.post("/extract", json={"documents": documents * 2})
    info = north.get("/info").json()
    assert (info["mode"], info["vectors"]["dimensions"] > 0) == (mode, True)
    assert info["limits"]["max_documents"] == 20_000
    metrics = north.get("/metrics").text
    assert 'hayami_requests_total{method="POST",route="/extract",status="202"}' in metrics
    assert 'hayami_queue_depth{stage="embedding"}' in metrics
    assert 'hayami_stage_seconds_total{stage="tokenizer",tenant="north"}' in metrics
    logs = [service.log for name, service in keyed_stacks(mode).services.items() if name != "redis"]
    lines = [json.loads(line) for log in logs for line in log.read_text().split("\n")[:-1]]
    assert any(line.get("job") == job.json()["id"] for line in lines)
    assert secret not in str(lines)
    assert "north-key" not in str(lines)
