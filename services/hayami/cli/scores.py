"""Scores as text."""

from collections.abc import Iterator, Sequence

from hayami.formats.grids import JOINER, Entry, Grid
from hayami.formats.terminal import grid_text
from hayami.types.evaluation import MethodScores, PipelineScores, SchemaScore, TableScores
from hayami.types.requests import Scores
from hayami.types.sentence_scores import SentenceScores


def scores_text(scores: Scores, width: int | None) -> str:
    match scores:
        case TableScores():
            grids = _table_grids(scores)
        case PipelineScores():
            grids = _pipeline_grids(scores)
        case MethodScores():
            grids = _method_grids(scores)
        case SentenceScores():
            grids = _sentence_grids(scores)
    return "\n\n".join(grid_text(grid, width) for grid in grids) + "\n"


def _table_grids(scores: TableScores) -> Iterator[Grid]:
    names = {"gold": _texts(scores.columns, "name"), "matched": _texts(scores.columns, "matched")}
    yield Grid("columns", names | _figures(scores.columns, "precision", "recall", "f1"))
    yield Grid("table", _figures([scores], "f1", "exact", "table", "named", "useful"))


def _pipeline_grids(scores: PipelineScores) -> Iterator[Grid]:
    for schema in scores.schemas:
        names = {f"columns of {schema.name}": _texts(schema.columns, "name")}
        yield Grid(schema.name, names | _figures(schema.columns, "precision", "recall", "f1"))
    scored: list[SchemaScore | PipelineScores] = (
        [*scores.schemas, scores] if scores.schemas[1:] else [*scores.schemas]
    )
    routing = [one.routing for one in scored]
    grid = Grid(
        "schemas", {"schema": [getattr(one, "name", "(all)") for one in scored], **_figures(scored, "table")}
    )
    for name, figures in _figures(routing, "precision", "recall").items():
        grid.add(f"routing {name}", figures)
    grid.add("strays", [len(one.strays) for one in routing])
    grid.add("missed", [len(one.missed) for one in routing])
    yield grid


def _method_grids(scores: MethodScores) -> Iterator[Grid]:
    yield Grid(
        "methods", {"method": _texts(scores.methods, "method"), **_figures(scores.methods, "f1", "table")}
    )
    names = {name: _texts(scores.comparisons, name) for name in ("first", "second", "measure", "paired_by")}
    yield Grid("t-tests", names | _figures(scores.comparisons, "difference", "t", "p"))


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


def _texts(scored: Sequence[object], name: str) -> list[Entry]:
    return [getattr(one, name) for one in scored]


def _figures(scored: Sequence[object], *names: str) -> dict[str, list[Entry]]:
    return {name: [None if v is None else f"{v:.3f}" for v in _texts(scored, name)] for name in names}
