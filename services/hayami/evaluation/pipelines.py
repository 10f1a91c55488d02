"""Saved schemas against gold tables: their columns by name, and their routing."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from hayami.errors import InvalidInput
from hayami.evaluation.tables import filled_ids, score_column, squeeze
from hayami.types.evaluation import (
    GoldTable,
    PipelineScores,
    PlainColumn,
    PlainTable,
    RoutingScore,
    SchemaScore,
)
from hayami.types.tables import AppliedTable, RoutedTable


def check_names(gold: GoldTable, names: Sequence[str], schema_name: str) -> None:
    if not any(_find(column, names) is not None for column in gold.columns if filled_ids([column])):
        raise InvalidInput(
            f"No filled column of the gold table is named as one of the schema {schema_name!r}.",
            code="names_do_not_match",
            value=schema_name,
            remedy=f"Its columns are {', '.join(names)}.",
            facts={"choices": list(names)},
        )


def split_by_schema(routed: RoutedTable) -> list[AppliedTable]:
    return [
        AppliedTable(
            columns=schema.columns,
            rows=[row for row in routed.rows if row.schema_name == name],
            model=routed.model,
            schema_name=name,
            revision=schema.revision,
        )
        for name, schema in routed.schemas.items()
    ]


def score_pipeline(golds: Mapping[str, GoldTable], tables: Sequence[AppliedTable]) -> PipelineScores:
    wanted = {
        t.schema_name: {(t.schema_name, row) for row in filled_ids(golds[t.schema_name].columns)}
        for t in tables
    }
    let_in = {t.schema_name: {(t.schema_name, row.id) for row in t.rows if row.fits} for t in tables}
    scores = [
        _score_schema(golds[t.schema_name], t, _score_routing(wanted[t.schema_name], let_in[t.schema_name]))
        for t in tables
    ]
    return PipelineScores(
        table=fmean(score.table for score in scores),
        routing=_score_routing(set().union(*wanted.values()), set().union(*let_in.values())),
        schemas=scores,
        model=tables[0].model,
    )


def _score_schema(gold: GoldTable, table: AppliedTable, routing: RoutingScore) -> SchemaScore:
    predicted = PlainTable.of(table).columns
    names = [column.name for column in predicted]
    places = [(column, _find(column, names)) for column in gold.columns if filled_ids([column])]
    pairs = [(column, None if place is None else predicted[place]) for column, place in places]
    columns = [score_column(*pair, exact=False) for pair in pairs]
    return SchemaScore(
        name=table.schema_name,
        revision=table.revision,
        table=fmean(column.f1 for column in columns),
        exact=fmean(score_column(*pair, exact=True).f1 for pair in pairs),
        columns=columns,
        routing=routing,
    )


def _find(column: PlainColumn, names: Sequence[str]) -> int | None:
    """The place of its name, or else of another that it accepts."""
    places = {squeeze(name): place for place, name in enumerate(names)}
    accepted = map(squeeze, [column.name, *column.also_named])
    return next((places[name] for name in accepted if name in places), None)


def _score_routing(wanted: set[tuple[str, str]], let_in: set[tuple[str, str]]) -> RoutingScore:
    """Of pairs of a schema's name and a document's id."""
    right = len(wanted & let_in)
    return RoutingScore(
        precision=right / max(len(let_in), 1),
        recall=right / len(wanted),
        f1=2 * right / (len(wanted) + len(let_in)),
        strays=sorted(row for _, row in let_in - wanted),
        missed=sorted(row for _, row in wanted - let_in),
    )
