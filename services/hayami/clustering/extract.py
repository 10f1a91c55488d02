"""The clustering stage for tables."""

from hayami.clustering.terms import top_terms
from hayami.clustering.topics.mixture import mixed_batch_notice
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.options import ExtractOptions
from hayami.types.tables import Table


def extract(batch: Batch, options: ExtractOptions) -> Table:
    # Each method is imported only when asked for, to keep a cold start short.
    if options.is_aligned:
        from hayami.clustering.columns.table import columns_table

        table = columns_table(batch, options)
    else:
        from hayami.clustering.published.table import published_table

        table = published_table(batch, options)
    return with_remarks(table, batch, options)


def with_remarks(table: Table, batch: Batch, options: ExtractOptions) -> Table:
    """Add what is said of the batch as a whole."""
    table.terms = top_terms(batch.analysis, stop_words=Needs.for_table(options).stop_words)
    if notice := mixed_batch_notice(batch):
        table.warnings.append(notice)
    return table
