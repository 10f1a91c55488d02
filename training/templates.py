"""Labelled text from templates, whose slots such as {place} become the values of columns."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from training.datasets import GoldColumn, GoldTable

Filled = tuple[str, dict[str, list[tuple[int, int]]]]
"""A text, and where each slot's value lies in it."""


def pick(chooser: random.Random, choices: str) -> str:
    """One of the choices between bars."""
    return chooser.choice(choices.split("|")).strip()


def fill(template: str, value_of: Callable[[str], str]) -> Filled:
    text, spans = "", {}
    for literal, slot in re.findall(r"([^{]*)(?:\{(\w+)\})?", template):
        text += literal
        if slot:
            value = value_of(slot)
            spans[slot] = [(len(text), len(text + value))]
            text += value
    return text, spans


def as_table(kind: str, documents: Sequence[Filled], names_by_slot: Mapping[str, list[str]]) -> GoldTable:
    columns = [
        GoldColumn(
            names,
            [[text[start:end] for start, end in spans.get(slot, [])] for text, spans in documents],
            [spans.get(slot, []) for _, spans in documents],
        )
        for slot, names in names_by_slot.items()
    ]
    return GoldTable(kind, [text for text, _ in documents], columns, is_invented=True)
