"""Whether a span is a date, a quantity, a place, a person, another name or a common noun."""

import numpy as np

from hayami.clustering.columns.passages import CLOSES, IS_GRAMMAR, OPENS, Passage, tag_mask
from hayami.types.tables import ColumnType
from hayami.types.vectors import Bools, Ints
from hayami.types.words import Tag

TYPES: tuple[ColumnType, ...] = ("date", "quantity", "person", "place", "name", "noun")
_COMPATIBLE: dict[ColumnType, tuple[ColumnType, ...]] = {
    "date": ("date",),
    "quantity": ("quantity",),
    "person": ("person",),
    "place": ("place",),
    "name": ("name", "person", "place"),
    "noun": ("noun", "name", "person", "place"),
    "sentence": TYPES,
}
"""The types of span that may fill a column of each type."""
_PERSON = tag_mask(Tag.SURNAME, Tag.GIVEN_NAME, Tag.PERSON)
_PLACE = tag_mask(Tag.PLACE, Tag.COUNTRY)
_NAME = tag_mask(Tag.PROPER_NOUN, Tag.LATIN) | _PERSON | _PLACE
_NUMBER = tag_mask(Tag.QUANTITY, Tag.NUMERAL)
_PLACE_ENDINGS = frozenset(
    "都道府県市区町村郡州国島沖湾港駅山川湖岸峠橋部方域地場園館室内外上近辺前線通目階庫棟点路丘海野"
)
_MOST_OTHER_WORDS = 2
"""Beside the date or number, as in 今年3月ごろ and 最大約5キロ."""


def span_types(passage: Passage, spans: Ints) -> Ints:
    tags = passage.words["tag"]
    first, last = spans.T

    def count(is_counted: Bools) -> Ints:
        sums = np.cumsum(is_counted)
        return np.asarray(sums[last] - sums[first - 1])

    dates, numbers, places = count(tags == Tag.DATE), count(_NUMBER[tags]), count(_PLACE[tags])
    others = count(~IS_GRAMMAR[tags]) - dates - numbers
    endings = np.array(
        [passage.text[end - 1 : end] in _PLACE_ENDINGS for end in passage.words["end"][last].tolist()], bool
    )
    is_quoted = (tags[first - 1] == Tag.OPEN_QUOTE) & CLOSES[tags[last + 1]] | OPENS[tags[first]]
    conditions = {
        "date": (dates > 0) & (others <= _MOST_OTHER_WORDS) & (places == 0),
        "quantity": (numbers > 0) & (others <= _MOST_OTHER_WORDS) & (places == 0),
        "person": (count(_PERSON[tags]) > 0)
        & (_PERSON[tags[last]] | (others <= 3) & _PERSON[tags[first]] & ~endings),
        "place": _PLACE[tags[last]] | endings | (places > 0) & _NUMBER[tags[last]] | (places > 1),
        "name": (count(_NAME[tags]) > 0) | is_quoted,
    }
    return np.select([conditions[name] for name in TYPES[:-1]], range(len(conditions)), TYPES.index("noun"))


def fits_type(types: Ints, wanted: ColumnType | None) -> Bools:
    return np.isin(types, [TYPES.index(name) for name in (_COMPATIBLE[wanted] if wanted else TYPES)])
