from pathlib import Path

import pytest

from hayami.types.documents import Document


@pytest.fixture(scope="session")
def kinds():
    """The example documents, by kind."""
    files = sorted((Path(__file__).parents[2] / "examples").glob("*.jsonl"))
    return [list(map(Document.model_validate_json, file.read_bytes().splitlines())) for file in files]
