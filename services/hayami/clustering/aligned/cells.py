"""From chances to the cells of a table."""

from collections.abc import Iterator, Sequence

from hayami.clustering.aligned.arrays import nonzero
from hayami.clustering.aligned.candidates import TYPES
from hayami.clustering.aligned.membership import LEAST_CHANCE, choose
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.rows import Draft, make_cell
from hayami.types.batch import Batch
from hayami.types.phrases import Phrase
from hayami.types.tables import ColumnType
from hayami.types.vectors import Floats


def chosen_cells(
    pool: Pool, chances: Floats, least: float = LEAST_CHANCE
) -> Iterator[tuple[int, int, Phrase, float]]:
    """(the pool's document, column, phrase, chance), in the order of the text."""
    phrase, column = nonzero(choose(pool, chances, least))
    phrases = [pool.phrases[index] for index in phrase.tolist()]
    # Finer digits would vary with the size of the batch, which changes the order of floating-point sums.
    rounded = chances[phrase, column].astype(float).round(2).clip(max=0.99).tolist()
    return zip(pool.document[phrase].tolist(), column.tolist(), phrases, rounded, strict=True)


def fill(
    drafts: Sequence[Draft],
    batch: Batch,
    indexes: Sequence[Sequence[int]],
    pool: Pool,
    chances: Floats,
    least: float = LEAST_CHANCE,
) -> None:
    """`indexes` gives for each of the pool's documents the places in the batch that get its cells."""
    for document, column, phrase, chance in chosen_cells(pool, chances, least):
        for index in indexes[document]:
            cell = make_cell(batch.documents[index], *phrase.cell_span, chance, phrase.type)
            drafts[column].cells.setdefault(index, []).append(cell)


def column_types(pool: Pool, membership: Floats) -> list[ColumnType]:
    votes = membership.T @ pool.description.type
    return [TYPES[int(row.argmax())] if row.any() else "noun" for row in votes]
