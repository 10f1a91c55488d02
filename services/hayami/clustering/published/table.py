"""A table by one of the published methods."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import cast

from hayami.clustering.published.groups import Group, group_by_class, group_by_tree
from hayami.clustering.published.items import Item, item_vectors, name_of, sentence_items, word_items
from hayami.clustering.published.limits import check_documents, check_items
from hayami.clustering.rows import CellMaker, Draft, make_columns, make_table
from hayami.clustering.terms import flr_scores
from hayami.types.batch import Batch
from hayami.types.options import ExtractOptions
from hayami.types.tables import Cell, Cut, CutRule, Table

_SENTENCE_COLUMNS = 6


def published_table(batch: Batch, options: ExtractOptions) -> Table:
    """`level: sentence` is the first stage alone, which is the same whatever the method."""
    check_documents(batch.documents, options)
    flr = flr_scores(batch.analysis)
    sentences = sentence_items(batch)
    if options.level == "sentence":
        groups, cut = _sentence_columns(sentences, batch, options)
    elif options.method == "kmeans":
        groups, cut = group_by_class(word_items(sentences, batch.vectors), batch.vectors), None
    else:
        return _two_stage_table(sentences, batch, options, flr)
    maker = CellMaker(batch.documents)
    return _table((_draft(group, batch, flr, maker) for group in groups), [cut], batch, options)


def _two_stage_table(
    sentences: list[Item], batch: Batch, options: ExtractOptions, flr: Mapping[str, float]
) -> Table:
    groups, cut = _sentence_columns(sentences, batch, options)
    sources = {f"s{rank}": group for rank, group in enumerate(groups[:_SENTENCE_COLUMNS], 1)}
    vocabularies = {source: word_items(group.items, batch.vectors) for source, group in sources.items()}
    check_items(max(map(len, vocabularies.values()), default=0), "different words in a sentence column")
    cuts = [cut]
    columns: list[tuple[Group, str]] = []
    for source, words in vocabularies.items():
        groups, cut = group_by_tree(words, batch, cast(CutRule, options.method))
        columns += [(group, source) for group in groups]
        cuts.append(cut and cut.model_copy(update={"sentence_column": source}))
    maker = CellMaker(batch.documents)
    drafts = (replace(_draft(group, batch, flr, maker), sentence_column=source) for group, source in columns)
    table = _table(drafts, cuts, batch, options)
    sentence_drafts = [
        replace(_draft(group, batch, flr, maker), id=source) for source, group in sources.items()
    ]
    table.sentence_columns = make_columns(sentence_drafts, len(batch.documents))
    return table


def _table(drafts: Iterable[Draft], cuts: list[Cut | None], batch: Batch, options: ExtractOptions) -> Table:
    table = make_table(batch, drafts, max_columns=options.max_columns, min_coverage=options.min_coverage)
    table.cuts = [cut for cut in cuts if cut] or None
    return table


def _sentence_columns(
    sentences: list[Item], batch: Batch, options: ExtractOptions
) -> tuple[list[Group], Cut | None]:
    if sentences and not options.sentence_clustering:
        return [Group(sentences, 1.0, item_vectors(sentences, batch.vectors))], None
    check_items(len(sentences), "sentences")
    return group_by_tree(sentences, batch, "okazaki")


def _draft(group: Group, batch: Batch, flr: Mapping[str, float], maker: CellMaker) -> Draft:
    cells: defaultdict[int, list[Cell]] = defaultdict(list)
    for item, closeness in zip(group.items, group.closeness(), strict=True):
        for index, start, end, type, _ in item.mentions:
            cells[index].append(maker.cell(index, start, end, closeness, type))
    for values in cells.values():
        values.sort(key=attrgetter("start"))
    types = Counter(mention.type for item in group.items for mention in item.mentions)
    commonest = max(sorted(types), key=types.__getitem__)
    return Draft(name_of(group.items, flr), commonest, group.importance, dict(cells))
