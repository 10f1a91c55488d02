import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "services" / "hayami" / "gateway" / "static"
KINDS = ["earthquakes", "product_launches", "acquisitions", "store_openings"]

# The page makes no request that these could answer.
CODES_OF_OTHER_VERBS = {"schema_without_documents", "texts_missing", "unknown_document", "values_not_found"}


def placeholders_by_key(language):
    source = "".join(path.read_text("utf-8") for path in STATIC.glob(f"*-{language}.js"))
    entries = re.findall(r'^  "?([\w.]+)"?:\s+"(.*)",$', source, re.MULTILINE)
    return {key: set(re.findall(r"\{\w+\}", words)) for key, words in entries}


def test_the_page_may_load_nothing_from_elsewhere(api):
    policy = api.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("path", ["static/missing.js", "static/..%2Fpage.py", "examples/gold"])
def test_only_the_listed_files_are_served(api, path):
    assert api.get(f"/{path}").status_code == 404


def test_both_languages_have_every_phrase():
    english = placeholders_by_key("en")
    sources = "".join(path.read_text("utf-8") for path in STATIC.iterdir())
    used = set(re.findall(r'(?:\bt\(|data-(?:text|label|placeholder|title)=)"([\w.]+)"', sources))
    assert placeholders_by_key("ja") == english
    assert used
    assert used <= english.keys()


def test_every_refusal_of_files_tables_schemas_and_counts_has_words():
    packages = [
        ROOT / "services" / "hayami" / name for name in ("analysis", "clustering", "formats", "schemas")
    ]
    sources = "".join(path.read_text("utf-8") for package in packages for path in package.rglob("*.py"))
    codes = set(re.findall(r'(?:code=|question\(|\.warn\()\s*"(\w+)"', sources))
    worded = {key.partition(".")[2] for key in placeholders_by_key("ja")}
    assert {"scanned_pdf", "other_sheets", "mixed_batch"} <= codes
    assert codes - worded - CODES_OF_OTHER_VERBS == set()


@pytest.mark.parametrize("kind", KINDS)
def test_gold_cells_are_in_their_example_documents(api, kind):
    lines = api.get(f"/examples/{kind}.jsonl").text.splitlines()
    texts = {document["id"]: document["text"] for document in map(json.loads, lines)}
    gold = json.loads((ROOT / "examples" / "gold" / f"{kind}.json").read_text("utf-8"))
    assert len(texts) == 20
    for column in gold["columns"]:
        assert all(value in texts[key] for key, values in column["cells"].items() for value in values)
