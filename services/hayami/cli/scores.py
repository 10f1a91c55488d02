"""Scores as text."""

from collections.abc import Iterator, Sequence

from hayami.formats.grids import JOINER, Entry, Grid
from hayami.formats.terminal import grid_text
from hayami.types.evaluation import TableScores
from hayami.types.sentence_scores import SentenceScores


def scores_text(scores: TableScores | SentenceScores, width: int | None) -> str:
    grids = _table_grids(scores) if isinstance(scores, TableScores) else _sentence_grids(scores)
    return "\n\n".join(grid_text(grid, width) for grid in grids) + "\n"


def _table_grids(scores: TableScores) -> Iterator[Grid]:
    names: dict[str, list[Entry]] = {
        "gold": [column.name for column in scores.columns],
        "matched": [column.matched for column in scores.columns],
    }
    yield Grid("columns", names | _figures(scores.columns, "precision", "recall", "f1"))
    yield Grid("table", _figures([scores], "f1", "exact", "table", "named", "useful"))


def _sentence_grids(scores: SentenceScores) -> Iterator[Grid]:
    if scores.topics:
        paths: list[Entry] = [JOINER.join(topic.path) or "(root)" for topic in scores.topics]
        figures = _figures([*scores.topics, scores], "precision", "recall", "f1")
        yield Grid("topics", {"topic": [*paths, "(mean)"], **figures})
    if similarity := scores.similarity:
        grid = Grid("similarity", {"sentences \\ documents": list(similarity.topics)})
        for index, name in enumerate(similarity.topics):
            grid.add(name, [f"{row[index]:.3f}" for row in similarity.matrix])
        yield grid
        if similarity.margin is not None:
            yield Grid("margin", _figures([similarity], "margin"))


def _figures(scored: Sequence[object], *names: str) -> dict[str, list[Entry]]:
    return {name: [f"{getattr(one, name):.3f}" for one in scored] for name in names}
