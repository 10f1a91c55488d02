"""What summarizing needs of the first two stages. The gateway imports this, so it loads nothing heavy."""

from msgspec.structs import replace

from hayami.types.analysis import Needs
from hayami.types.topics import SummarizeOptions


def needs_for_topics(options: SummarizeOptions) -> Needs:
    """The caller's terms, stop words and synonyms hold with or without tables."""
    needs = Needs.for_table(options.table_options)
    if not options.tables:
        needs = Needs(terms=needs.terms, stop_words=needs.stop_words, synonyms=needs.synonyms)
    return replace(needs, statements=True, noun_runs=True, patterns=tuple(options.patterns))


def needs_word_clusters(options: SummarizeOptions) -> bool:
    """Whether the embedding stage must give each word's k-means class."""
    return options.tables and options.table_options.method == "kmeans"
