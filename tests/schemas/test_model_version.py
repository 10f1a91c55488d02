"""Replies name their model, and profiles are cached by that name, so one name must mean one output.

After raising MODEL_VERSION or ROUTING_VERSION, record the new output:

    python tests/schemas/test_model_version.py
"""

import json
import tempfile
from pathlib import Path

import pytest

import hayami
from hayami.model import MODEL_VERSION
from hayami.schemas.routing import ROUTING_VERSION
from hayami.settings import Settings

GOLDEN = Path(__file__).with_name("golden.json")
EXAMPLES = Path(__file__).parents[2] / "examples"
VERSIONS = {"model": MODEL_VERSION, "routing": ROUTING_VERSION}
ROUNDING = 0.03
"""Processors differ in the last digits, so cells near the threshold are not compared."""


def output(cache_dir):
    """Each row's fit and each confident cell's confidence, by a schema that never changes."""
    documents = [
        *hayami.read(EXAMPLES / "earthquakes.jsonl")[12:],
        *hayami.read(EXAMPLES / "acquisitions.jsonl")[:4],
    ]
    schema = hayami.load_schema(GOLDEN.with_name("format1") / "plain.json")
    schema = hayami.edit(schema, [{"op": "define", "definition": {"name": "最大震度"}}])
    schema.options.model = "fast"
    rows = hayami.apply(schema, documents, settings=Settings(cache_dir=cache_dir)).rows
    cells = {
        f"{row.id} {column} {cell.text}": cell.confidence
        for row in rows
        for column, found in row.cells.items()
        for cell in found
    }
    return {row.id: row.fit for row in rows} | cells


def test_the_output_changes_only_with_a_version(tmp_path):
    golden, now = json.loads(GOLDEN.read_bytes()), output(tmp_path)
    assert golden["versions"] == VERSIONS, "Record the output of the new version."
    was = golden["output"]
    compared = {key for side in (was, now) for key, value in side.items() if value > 0.6 or " " not in key}
    assert len(compared) > 20
    expected = pytest.approx({key: was.get(key, 0) for key in compared}, abs=ROUNDING)
    assert {key: now.get(key, 0) for key in compared} == expected, "Raise MODEL_VERSION or ROUTING_VERSION."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        recorded = {"versions": VERSIONS, "output": output(Path(folder))}
    GOLDEN.write_text(json.dumps(recorded, ensure_ascii=False, indent=1) + "\n", "utf-8")
