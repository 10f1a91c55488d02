"""Forms made up from the gold tables' cells, which teach that a value follows its label in any layout."""

import random
from collections.abc import Sequence

from training.datasets import GoldColumn, GoldTable

_DOCUMENTS = 7
_LAYOUTS = (
    "{label}：{value}\n",
    "■{label}　{value}\n",
    "【{label}】{value}\n",
    "{number}．{label}\n{value}\n",
    "（{number}）{label}\n{value}\n",
    "({number}) {label} {value}\n",
    "{label}\n{value}\n",
    "・{label}: {value}\n",
    "{label} {value}\n",
    "{label}：{value}、",
    "{label}は{value}、",
    "{label}は{value}。",
    "{label}（{value}）、",
)


def make_forms(tables: Sequence[GoldTable], count: int) -> list[GoldTable]:
    chooser = random.Random(0)
    return [_form(table, chooser.choice(tables), chooser) for table in chooser.choices(tables, k=count)]


def _form(table: GoldTable, other: GoldTable, chooser: random.Random) -> GoldTable:
    """Fields of another table, and some of its sentences in every document, are there to be left alone."""
    wanted = chooser.sample(table.columns, min(len(table.columns), 9))
    taken = {name for column in table.columns for name in column.names}
    strays = [column for column in other.columns if taken.isdisjoint(column.names)][: chooser.randint(0, 2)]
    fields = [(column, chooser.choice(column.names)) for column in [*wanted, *strays]]
    chooser.shuffle(fields)
    opening, closing = (chooser.choice(other.texts).partition("。")[0][:50] + "\n" for _ in range(2))
    layout, is_fixed = chooser.choice(_LAYOUTS), chooser.random() < 0.6
    texts = []
    offsets: dict[int, list[list[tuple[int, int]]]] = {id(column): [] for column, _ in fields}
    for row in chooser.sample(range(len(table.texts)), min(len(table.texts), _DOCUMENTS)):
        text = opening
        own_layout = layout if is_fixed else chooser.choice(_LAYOUTS)
        for number, (column, label) in enumerate(
            fields if is_fixed else chooser.sample(fields, len(fields)), 1
        ):
            values = column.values[row % len(column.values)]
            spans: list[tuple[int, int]] = []
            if values:
                before, after = own_layout.split("{value}")
                text += before.format(
                    label=label if is_fixed else chooser.choice(column.names), number=number
                )
                for value in values:
                    text += "、" * bool(spans) + value
                    spans.append((len(text) - len(value), len(text)))
                text += after
            offsets[id(column)].append(spans)
        texts.append(text + "\n" + closing)
    columns = [
        GoldColumn(
            column.names,
            [
                [text[start:end] for start, end in own]
                for text, own in zip(texts, offsets[id(column)], strict=True)
            ],
            offsets[id(column)],
        )
        for column in wanted
    ]
    return GoldTable(f"{table.kind}_form", texts, columns, is_invented=True)
