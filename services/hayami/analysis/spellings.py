"""Spellings of one thing, grouped by rule and then as a person says."""

from collections.abc import Callable, Iterable, Mapping

from hayami.analysis.disjoint_sets import DisjointSets
from hayami.analysis.rows import normal_form


def group_spellings(
    counts: Mapping[str, int], keys: Callable[[str], Iterable[str]], taught: Mapping[str, str]
) -> dict[str, str]:
    """The name of each spelling's group.

    Spellings that share a key are alike. `taught` moves a spelling to the group of that name, or, by naming
    it itself, splits it off. Those that a person did not name go where their commonest form goes.
    """
    moves = _with_other_widths(taught, counts)
    names: DisjointSets[str] = DisjointSets()
    for spelling, name in sorted(moves.items()):
        names.join(spelling, to=name)
    targets = set(moves.values())
    ranked = sorted({*counts, *targets, *moves}, key=lambda text: (-counts.get(text, 0), len(text), text))
    for alike in _alike(ranked, keys):
        if unnamed := [spelling for spelling in alike if spelling not in moves]:
            leader = next((s for s in unnamed if s in targets), None) or _leader(alike, moves, counts)
            for spelling in unnamed:
                if spelling not in targets:
                    names.join(spelling, to=leader or unnamed[0])
    return {spelling: names.find(spelling) for spelling in counts}


def _leader(alike: list[str], moves: Mapping[str, str], counts: Mapping[str, int]) -> str | None:
    """The spelling that was moved to another group and takes the others along, if any.

    A rarer one does not, since it may have been moved for being another thing.
    """
    members = set(alike)
    moved = next((s for s in alike if s in moves and moves[s] not in members), None)
    return moved if moved is not None and (moved == alike[0] or moved not in counts) else None


def _with_other_widths(taught: Mapping[str, str], spellings: Iterable[str]) -> dict[str, str]:
    """What is said of ５弱 holds for 5弱, unless that is named too."""
    moves = dict(taught)
    if by_normal_form := {normal_form(spelling): name for spelling, name in sorted(taught.items())}:
        for spelling in spellings:
            name = by_normal_form.get(normal_form(spelling))
            if name is not None and normal_form(name) != normal_form(spelling):
                moves.setdefault(spelling, name)
    return moves


def _alike(spellings: list[str], keys: Callable[[str], Iterable[str]]) -> Iterable[list[str]]:
    """Each class keeps the order given."""
    sets: DisjointSets[str] = DisjointSets()
    first_with: dict[str, str] = {}
    for spelling in spellings:
        for key in keys(spelling):
            sets.join(spelling, to=first_with.setdefault(key, spelling))
    classes: dict[str, list[str]] = {}
    for spelling in spellings:
        classes.setdefault(sets.find(spelling), []).append(spelling)
    return classes.values()
