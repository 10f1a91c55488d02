"""Expressions with their accepted values, and the examples of the manual, through the public API."""

import json
import re
from pathlib import Path

import hayami

HERE = Path(__file__).parent
FACTS = ("date", "end_date", "number", "end_number")
QUALIFIERS = ("approximate", "bound")


def over(found, text, phrase):
    """The values of those cells or expressions that overlap the phrase."""
    start = text.index(phrase)
    return [
        it.value.model_dump()
        for it in found
        if it.value and it.start < start + len(phrase) and start < it.end
    ]


def agrees(value, wanted, fields):
    return all(value[field] == wanted.get(field) for field in fields)


def test_every_case_is_read_right():
    cases = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]
    documents = [{"id": n, "text": c["text"], "published": c["published"]} for n, c in enumerate(cases)]
    for case, row in zip(cases, hayami.values(documents).rows, strict=True):
        assert all(case["text"][it.start : it.end] == it.text for it in row.values)
        values = over(row.values, case["text"], case["phrase"])
        accepted = [wanted for wanted in case["accepted"] if wanted]
        assert values or None in case["accepted"], case
        assert all(any(agrees(v, wanted, FACTS + QUALIFIERS) for wanted in accepted) for v in values), case


def manual_examples():
    """Each as a sentence, the expression in it, and the fields that the manual shows."""
    manual = (HERE.parents[1] / "docs" / "values.md").read_text("utf-8")
    for texts, shown in re.findall(r"^\| (.+?) \| (?:`(\{.+\})`|none) \|", manual, re.MULTILINE):
        wanted = json.loads(shown) if shown else None
        label = "式典の日時" if wanted is None or "date" in wanted else "測定の結果"
        for text in texts.split(", "):
            phrase = text.split("**")[1] if "**" in text else text
            text = text.replace("**", "")
            yield text if text.endswith("。") else f"{label}は{text}だった。", phrase, wanted


def test_the_examples_of_the_manual():
    examples = list(manual_examples())
    assert len(examples) > 50
    documents = [
        {"id": n, "text": text, "published": "2026-03-03"} for n, (text, _, _) in enumerate(examples)
    ]
    for (text, phrase, wanted), row in zip(examples, hayami.values(documents).rows, strict=True):
        values = [
            {field: value[field] for field in wanted or value} for value in over(row.values, text, phrase)
        ]
        assert values == ([wanted] if wanted else []), text


def test_the_examples_of_the_manual_as_cells():
    def values_of(text, phrase, name, type):
        document = {"id": "a", "text": text, "published": "2026-03-03"}
        (row,) = hayami.extract([document], columns=[{"name": name, "type": type, "multiple": True}]).rows
        return over(row.cells.get("c1", []), text, phrase)

    for text, phrase, wanted in manual_examples():
        if wanted:
            type = "quantity" if "number" in wanted else None
            found = (
                values_of(text, phrase, name, type)
                for name in ("日時", "測定の結果", "数量", "人数", "長さ", "金額", "場所")
            )
            values = next(filter(None, found), [])
            assert wanted in [{field: value[field] for field in wanted} for value in values], text
