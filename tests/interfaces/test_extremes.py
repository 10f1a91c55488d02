"""Extreme inputs give a result or a refusal. benchmarks/stress.py measures their time and memory."""

import json

import pytest

import hayami

LONG_LINES = {
    "clauses": "3日に千葉県沖で地震があり、" * 7200,
    "one noun": "東京都庁" * 25_000,
    "digits": "1234567890" * 10_000,
}


@pytest.mark.parametrize("kind", LONG_LINES)
def test_a_long_line_without_a_full_stop(quakes, kind):
    documents = [hayami.Document(id="long", text=LONG_LINES[kind]), *quakes]
    rows = hayami.extract(documents, model="fast").rows
    assert all(row.cells for row in rows[1:])
    for row, document in zip(rows, documents, strict=True):
        assert all(document.text[c.start : c.end] == c.text for cells in row.cells.values() for c in cells)
    assert len(hayami.summarize(documents).documents) == len(documents)


def test_identical_documents_get_identical_rows():
    texts = ["3日、千葉県沖で地震があった。"] * 2000
    rows = hayami.extract(texts, model="fast").rows
    assert len(rows) == len(texts)
    assert all(row.cells == rows[0].cells for row in rows)
    assert len(hayami.summarize(texts).documents) == len(texts)


@pytest.mark.parametrize("command", ["extract", "summarize"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"text": "あ" * 350_000}), "the limit is 200,000"),
        ('{"text": "", "metadata": {"a": ' + "[" * 100_000 + "]" * 100_000 + "}}", "nested"),
    ],
    ids=["1 MB", "deep"],
)
def test_the_command_line_refuses_what_is_past_a_limit(cli, tmp_path, command, content, message):
    (tmp_path / "in.json").write_text(content)
    assert message in cli(command, "in.json", status=1).err
