"""A little of everything, so that each dependency is used. scripts/check-lower-bounds runs it."""

import json
import subprocess

import pytest
from stack import HAYAMI
from uploads import files_of

import hayami


@pytest.fixture(scope="module")
def documents(articles):
    return articles(count=6)


@pytest.fixture(scope="module")
def table(documents):
    return hayami.extract(documents)


def test_python(documents, table):
    assert table.columns
    assert len(hayami.to_dataframe(table)) == len(documents)
    assert len(hayami.apply(hayami.learn(documents), documents[:1]).rows) == 1
    assert len(hayami.extract(documents, method="okazaki").rows) == len(documents)
    assert hayami.summarize(documents).sentences


def test_the_command_line(documents, table, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(documents))
    printed = json.loads(
        subprocess.check_output([HAYAMI, "extract", "in.json", "--format", "json"], cwd=tmp_path)
    )
    assert printed["rows"] == json.loads(table.to_json())["rows"]
    assert b"--max-columns" in subprocess.check_output([HAYAMI, "extract", "--help"])


def test_the_server(north, documents, table):
    assert north.post("/extract", json={"documents": documents}).text == table.to_json()
    for format in ("csv", "xlsx", "html", "table"):
        assert north.post(f"/values?format={format}", json={"documents": documents}).status_code == 200
    refused = north.post("/extract", json={"documents": documents, "options": {"max_columns": "many"}})
    assert (refused.status_code, refused.json()["field"]) == (422, "options.max_columns")
    for path in ("/", "/openapi.json", "/metrics", "/info"):
        assert north.get(path).status_code == 200

    # Two shards, and so a chord.
    padded = [document | {"text": document["text"] + " " * 5000} for document in documents]
    north.put("/schemas/smoke", json={"documents": documents}).raise_for_status()
    assert len(north.post("/schemas/smoke/apply", json={"documents": padded}).json()["rows"]) == len(padded)
    north.delete("/schemas/smoke").raise_for_status()


def test_the_readers(server, connect):
    texts = ["青葉商事は3日、港町に2号店を開くと発表した。", "売り場は120平方メートルで、従業員は8人。"]
    feed = "".join(f"<item><description>{text}</description></item>" for text in texts)
    files = files_of(texts) | {"news.rss": f'<rss version="2.0"><channel>{feed}</channel></rss>'.encode()}
    for name, content in files.items():
        read = connect(server).post("/documents", files={"file": (name, content)}).json()
        assert [document["text"].strip() for document in read["documents"]] == texts, name
