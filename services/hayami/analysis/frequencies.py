"""The commonest values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hayami.analysis.bars import Bin, Binning
from hayami.analysis.series import Entry, Series
from hayami.analysis.spelling_keys import name_key, spelling_keys
from hayami.analysis.spellings import group_spellings
from hayami.types.counts import Spelling, SpellingGroup


def bin_values(series: Series, top: int, taught: Mapping[str, str], *, exact: bool) -> Binning:
    places: defaultdict[str, set[int]] = defaultdict(set)
    prefectures: dict[str, str | None] = {}
    for place, entry in series:
        places[text := _spelling(entry)].add(place)
        prefecture = entry.value.prefecture if entry.value else None
        prefectures[text] = prefecture if prefectures.get(text, prefecture) == prefecture else None

    def keys(text: str) -> Iterable[str]:
        if exact or series.source in ("topic", "published"):
            return ()
        if series.column and series.column.type in ("person", "date", "sentence"):
            return [name_key(text)]
        if prefecture := prefectures.get(text):
            return {*spelling_keys(text), *spelling_keys(prefecture + text.removeprefix(prefecture))}
        return spelling_keys(text)

    counts = {text: len(rows) for text, rows in places.items()}
    members: defaultdict[str, list[str]] = defaultdict(list)
    for text, name in group_spellings(counts, keys, taught).items():
        members[name].append(text)
    bins = [Bin(name, set().union(*[places[text] for text in texts])) for name, texts in members.items()]
    bins.sort(key=lambda one: (-len(one.places), one.label))
    groups = [
        SpellingGroup(
            name=one.label,
            count=len(one.places),
            spellings=[
                Spelling(text=text, count=counts[text], taught=text in taught or None)
                for text in sorted(members[one.label], key=lambda text: (-counts[text], len(text), text))
            ],
        )
        for one in bins
    ]
    other = set().union(*[one.places for one in bins[top:]])
    return Binning(bins[:top], other, groups=groups if series.source in ("column", "metadata") else None)


def _spelling(entry: Entry) -> str:
    """3日 and 同市 mean something else in each document, so what they refer to is counted."""
    value = entry.value
    if value is None:
        return entry.text
    if value.date:
        return f"{value.date}/{value.end_date}" if value.end_date else value.date
    return value.text or entry.text
