"""The default method, from a batch to its table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hayami.clustering.columns.candidates import Candidates, padded
from hayami.clustering.columns.choices import Choice, choose_column
from hayami.clustering.columns.discovery import discover
from hayami.clustering.columns.headers import name_columns
from hayami.clustering.columns.prediction import allowed_spans, cells_of, predict
from hayami.clustering.columns.profiles import LabelledColumn, fit_profiles
from hayami.clustering.columns.reading import (
    distinct_documents,
    name_evidence_of,
    read_document,
    read_query,
    sample_of,
)
from hayami.clustering.columns.rounds import Pool
from hayami.clustering.columns.span_types import TYPES
from hayami.clustering.rows import CellMaker, Draft, make_table
from hayami.model import model_name
from hayami.model.weights import load_model
from hayami.types.batch import Batch
from hayami.types.options import ColumnDefinition, ExtractOptions
from hayami.types.tables import ColumnType, Notice, Table

_ENOUGH_DOCUMENTS = 5
_DOUBTFUL = 0.3


@dataclass
class _Column:
    name: str
    importance: float
    choices: list[list[Choice]]
    """By document of the sample."""
    definition: ColumnDefinition | None = None


def columns_table(batch: Batch, options: ExtractOptions) -> Table:
    layers = load_model().layers
    sample = {index: found for index in sample_of(batch) if (found := read_document(layers, batch, index))}
    if sample:
        columns = _find_columns(Pool(layers, list(sample.values())), batch, options)
    else:
        columns = [_Column(asked.name, 1.0, [], asked) for asked in options.columns]
    drafts = _fill(batch, sample, columns)
    least = options.min_coverage * len(batch.documents)
    table = make_table(
        batch, [d for c, d in zip(columns, drafts, strict=True) if c.definition or len(d.cells) >= least]
    )
    table.model = model_name(options.model)
    table.warnings += [
        _empty_notice(draft.name) for draft in drafts[: len(options.columns)] if not draft.cells
    ]
    if (options.discover or not options.columns) and (
        count := len(distinct_documents(batch))
    ) < _ENOUGH_DOCUMENTS:
        table.warnings.append(_few_documents_notice(count))
    return table


def _find_columns(pool: Pool, batch: Batch, options: ExtractOptions) -> list[_Column]:
    columns, taken = [], None
    if options.columns:
        named = name_evidence_of(pool, [read_query(pool.layers, batch, asked) for asked in options.columns])
        types = [asked.type for asked in options.columns]
        scores = pool.ask(named, padded([allowed_spans(d, types) for d in pool.documents]))[-1]
        taken = scores.probabilities(pool.layers)
        for asked, logits in zip(options.columns, scores.logits.swapaxes(0, 1), strict=True):
            columns.append(
                _Column(asked.name, 1.0, choose_column(pool.documents, logits, asked.multiple), asked)
            )
    if (options.discover or not options.columns) and len(pool.documents) > 1:
        logits, importance = discover(pool, taken)
        found = [
            _Column("", round(rating, 4), choose_column(pool.documents, own, None))
            for own, rating in zip(logits.swapaxes(0, 1), importance.tolist(), strict=True)
        ]
        least = max(options.min_coverage * len(pool.documents), 2)
        found = [column for column in found if sum(map(bool, column.choices)) >= least]
        found = [column for column in found if not _is_repeated_word(column, pool.documents)]
        names = name_columns(pool.documents, [column.choices for column in found], [c.name for c in columns])
        for column, name in zip(found, names, strict=True):
            column.name = name
        columns += found[: options.max_columns]
    return columns


def _is_repeated_word(column: _Column, documents: Sequence[Candidates]) -> bool:
    """A doubtful column that mostly repeats a common noun, such as 地震 in reports of earthquakes."""
    firsts = [(d, own[0].span) for d, own in zip(documents, column.choices, strict=True) if own]
    nouns = Counter(d.spellings[span] for d, span in firsts if TYPES[d.types[span]] == "noun")
    return column.importance < _DOUBTFUL and max(nouns.values(), default=0) > max(0.4 * len(firsts), 3)


def _fill(batch: Batch, sample: dict[int, Candidates], columns: list[_Column]) -> list[Draft]:
    """The sample's rows keep their cells. The others are filled as a schema of this table would fill them."""
    types = [_column_type(column, list(sample.values())) for column in columns]
    drafts = [Draft(c.name, type, c.importance, {}) for c, type in zip(columns, types, strict=True)]
    places = {
        batch.documents[index].text: (place, found) for place, (index, found) in enumerate(sample.items())
    }
    others = []
    for index, document in enumerate(batch.documents):
        if document.text not in places:
            others.append(index)
            continue
        place, candidates = places[document.text]
        maker = CellMaker(batch.documents)
        for column, draft in zip(columns, drafts, strict=True):
            if column.choices[place]:
                draft.cells[index] = cells_of(
                    maker, index, candidates, column.choices[place], draft.type, draft.importance
                )
    if others and sample:
        labelled = [
            LabelledColumn(
                {index: [(cell.start, cell.end) for cell in draft.cells.get(index, [])] for index in sample},
                draft.type,
                draft.importance,
                column.definition,
            )
            for column, draft in zip(columns, drafts, strict=True)
        ]
        for draft, cells in zip(
            drafts, predict(fit_profiles(batch, labelled, sample), batch, others).cells, strict=True
        ):
            draft.cells |= cells
    return drafts


def _column_type(column: _Column, documents: list[Candidates]) -> ColumnType:
    if column.definition and column.definition.type:
        return column.definition.type
    types = Counter(
        TYPES[d.types[c.span]] for d, own in zip(documents, column.choices, strict=True) for c in own
    )
    return types.most_common(1)[0][0] if types else "noun"


def _empty_notice(name: str) -> Notice:
    message = f"No document seems to state {name}. Try the word that the text uses, or add a description."
    return Notice(code="empty_column", message=message, names=[name])


def _few_documents_notice(count: int) -> Notice:
    message = (
        f"Columns come from comparing documents, and the batch has only {count} distinct, readable texts. "
        f"Send {_ENOUGH_DOCUMENTS} or more of one kind, ask for columns by name, or apply a saved schema."
    )
    return Notice(code="few_documents", message=message)
