"""The default method, from a batch to its table."""

from dataclasses import dataclass

from hayami.clustering.aligned import sample
from hayami.clustering.aligned.background import count_background
from hayami.clustering.aligned.candidates import Candidates
from hayami.clustering.aligned.cells import column_types, fill
from hayami.clustering.aligned.discovery import discover, members_of
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.headers import name_columns
from hayami.clustering.aligned.model import LEAST_APPLIED_CHANCE, Applier, in_chunks, make_model
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import Weights
from hayami.clustering.rows import Draft, make_table
from hayami.types.batch import Batch
from hayami.types.options import ExtractOptions
from hayami.types.tables import Notice, Table

USUAL_COLUMNS = 15
_ENOUGH_DOCUMENTS = 5


@dataclass
class Aligned:
    table: Table
    sampled: list[int]
    """The places in the batch of the documents that the columns were learned from."""


def align(batch: Batch, options: ExtractOptions, weights: Weights) -> Aligned:
    usable = sample.usable(batch)
    sampled = sample.first_that_fit(batch, usable)
    # A lower limit only cuts the table short, so the columns that remain are the same.
    most = max(options.max_columns or 0, USUAL_COLUMNS)
    drafts = _drafts(batch, sampled, most, weights) if sampled else []
    table = make_table(
        batch,
        (draft for draft in drafts if draft.cells),
        max_columns=options.max_columns,
        min_coverage=options.min_coverage,
    )
    if len(usable) < _ENOUGH_DOCUMENTS:
        message = (
            f"Columns come from comparing documents, and the batch has only {len(usable)} with distinct, "
            f"readable text. Send {_ENOUGH_DOCUMENTS} or more of one kind, or apply a saved schema."
        )
        table.warnings.append(Notice(code="few_documents", message=message))
    return Aligned(table, sampled)


def _drafts(batch: Batch, sampled: list[int], most: int, weights: Weights) -> list[Draft]:
    space = Space(batch.vectors)
    candidates = Candidates([batch.analysis.documents[index] for index in sampled], space)
    background, common = count_background(candidates)
    pool = Pool(candidates, common, weights.salience)
    learner = Learner(pool, background, weights.affinity)
    chances, importance = discover(learner, weights, most)
    membership = members_of(pool, chances)
    drafts = [
        Draft(name, kind, worth, {})
        for name, kind, worth in zip(
            name_columns(pool, membership, weights),
            column_types(pool, membership),
            importance.tolist(),
            strict=True,
        )
    ]
    # Copies of a sampled text share its cells; applied, they would be evidence for themselves.
    places = {batch.documents[index].text: place for place, index in enumerate(sampled)}
    copies: list[list[int]] = [[] for _ in sampled]
    rest: list[int] = []
    for index, document in enumerate(batch.documents):
        place = places.get(document.text)
        (rest if place is None else copies[place]).append(index)
    fill(drafts, batch, copies, pool, chances)
    if drafts and rest:
        applier = Applier(make_model(learner, membership, importance, weights), weights)
        for indexes, chunk in in_chunks(batch, rest, space):
            verdict = applier.read(chunk)
            fill(
                drafts,
                batch,
                [[index] for index in indexes],
                verdict.pool,
                verdict.chances,
                LEAST_APPLIED_CHANCE,
            )
    return drafts
