"""The one definition of the work, which both runners follow.

A task says which readings of its documents it needs, and makes its reply from them. The tokenizer and
embedding stages make the readings; `finish` is the clustering stage. Each stage is imported where it
runs, so that the gateway loads none of them.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hayami.clustering.published import limits as published_limits
from hayami.errors import InvalidInput
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.evaluation import TableEvaluation, TableScores
from hayami.types.model import Reply
from hayami.types.options import ExtractOptions
from hayami.types.requests import LearnedTable, Limits, check_document, check_documents
from hayami.types.schema_checks import check_learnable, check_schema
from hayami.types.schemas import Schema
from hayami.types.sentence_scores import SentenceEvaluation, SentenceScores
from hayami.types.tables import AppliedTable, Column, RoutedTable, Row, Table
from hayami.types.topics import SummarizeOptions, Topic

R = TypeVar("R", bound=Reply, covariant=True)


class Reading(Struct, frozen=True):
    """What the first two stages make of the documents."""

    needs: Needs
    classes: bool = False

    @classmethod
    def for_table(cls, options: ExtractOptions) -> Self:
        return cls(Needs.for_table(options), classes=options.method == "kmeans")

    @classmethod
    def for_applying(cls, schema: Schema) -> Self:
        return cls(replace(Needs.for_table(schema.options), noun_runs=False))


class Task(ABC, Generic[R]):
    reply_type: ClassVar[type[Reply]]
    is_per_document: ClassVar[bool] = False
    """Whether each shard can be finished alone."""

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        """The documents to read, checked."""
        check_documents(given, limits)
        return list(given)

    @abstractmethod
    def readings(self) -> list[Reading]: ...

    @abstractmethod
    def finish(self, batches: list[Batch]) -> R:
        """There is one batch for each reading."""

    def join(self, parts: Sequence[R]) -> R:
        """One reply from those of the shards."""
        (whole,) = parts
        return whole


@dataclass
class Extract(Task[Table]):
    options: ExtractOptions = field(default_factory=ExtractOptions)
    reply_type = Table

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        published_limits.check_documents(given, self.options)
        return super().documents(given, limits)

    def readings(self) -> list[Reading]:
        return [Reading.for_table(self.options)]

    def finish(self, batches: list[Batch]) -> Table:
        from hayami.clustering.extract import extract

        return extract(batches[0], self.options)


@dataclass
class Summarize(Task[Topic]):
    options: SummarizeOptions = field(default_factory=SummarizeOptions)
    reply_type = Topic

    def readings(self) -> list[Reading]:
        return [Reading(self.options.needs(), self.options.needs_classes)]

    def finish(self, batches: list[Batch]) -> Topic:
        from hayami.clustering.topics.summary import summarize

        return summarize(batches[0], self.options)


@dataclass
class _Learning(Task[R]):
    name: str
    options: ExtractOptions = field(default_factory=ExtractOptions)

    def readings(self) -> list[Reading]:
        check_learnable(self.options)
        return [Reading.for_table(self.options)]

    @staticmethod
    def checked(schema: Schema) -> Schema:
        if not schema.columns:
            raise InvalidInput(
                "The documents share no columns to save.",
                code="no_columns",
                remedy="Learn from five or more Japanese documents of one kind.",
            )
        check_schema(schema)
        return schema


class Learn(_Learning[Schema]):
    reply_type = Schema

    def finish(self, batches: list[Batch]) -> Schema:
        from hayami.clustering.aligned.schemas import learn

        return self.checked(learn(batches[0], self.options, self.name))


class LearnWithTable(_Learning[LearnedTable]):
    reply_type = LearnedTable

    def finish(self, batches: list[Batch]) -> LearnedTable:
        from hayami.clustering.aligned.schemas import learn_with_table

        schema, table = learn_with_table(batches[0], self.options, self.name)
        return LearnedTable(table=table, learned=self.checked(schema))


@dataclass
class Build(Task[Schema]):
    """Derives a schema's profile from its own documents and examples."""

    schema: Schema
    reply_type = Schema

    @classmethod
    def anew(cls, stale: Schema) -> Self:
        return cls(stale.model_copy(update={"revision": stale.revision + 1, "fingerprint": ""}))

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        # Not held to the limits of a request, which may have been lowered since the schema was saved.
        check_schema(self.schema)
        return self.schema.documents

    def readings(self) -> list[Reading]:
        spans = {(e.document, e.start, e.end) for column in self.schema.columns for e in column.examples}
        return [Reading(replace(Needs.for_table(self.schema.options), spans=tuple(sorted(spans))))]

    def finish(self, batches: list[Batch]) -> Schema:
        from hayami.clustering.aligned.schemas import build

        built = build(self.schema, batches[0])
        # A schema imported from elsewhere may fill cells differently here.
        has_moved = self.schema.fingerprint not in ("", built.fingerprint)
        return built.model_copy(update={"revision": self.schema.revision + has_moved})


@dataclass
class Apply(Task[AppliedTable]):
    schema: Schema
    reply_type = AppliedTable
    is_per_document = True

    def readings(self) -> list[Reading]:
        return [Reading.for_applying(self.schema)]

    def finish(self, batches: list[Batch]) -> AppliedTable:
        from hayami.clustering.aligned.applying import apply

        return apply(self.schema, batches[0])

    def join(self, parts: Sequence[AppliedTable]) -> AppliedTable:
        rows = [row for part in parts for row in part.rows]
        return parts[0].model_copy(update={"rows": rows, "columns": _covering(parts[0].columns, rows)})


@dataclass
class Route(Task[RoutedTable]):
    schemas: list[Schema]
    reply_type = RoutedTable
    is_per_document = True

    def readings(self) -> list[Reading]:
        if not self.schemas:
            raise InvalidInput("There is no schema to apply.", code="no_schemas", remedy="Save one first.")
        return list(dict.fromkeys(map(Reading.for_applying, self.schemas)))

    def finish(self, batches: list[Batch]) -> RoutedTable:
        from hayami.clustering.aligned.applying import route

        groups: dict[Reading, list[Schema]] = {}
        for schema in self.schemas:
            groups.setdefault(Reading.for_applying(schema), []).append(schema)
        tables = [route(schemas, batch) for schemas, batch in zip(groups.values(), batches, strict=True)]
        rows = [
            max(rivals, key=lambda row: (row.schema_name is not None, row.fit or 0.0))
            for rivals in zip(*(table.rows for table in tables), strict=True)
        ]
        return RoutedTable(schemas={n: c for table in tables for n, c in table.schemas.items()}, rows=rows)

    def join(self, parts: Sequence[RoutedTable]) -> RoutedTable:
        rows = [row for part in parts for row in part.rows]
        schemas = {name: columns for part in parts for name, columns in part.schemas.items()}
        for name, schema in schemas.items():
            schema.columns = _covering(schema.columns, [row for row in rows if row.schema_name == name])
        return RoutedTable(schemas=dict(sorted(schemas.items())), rows=rows)


@dataclass
class ScoreTable(Task[TableScores]):
    request: TableEvaluation
    reply_type = TableScores

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        own = self.request.documents
        return [] if own is None else Extract(self.request.options).documents(own, limits)

    def readings(self) -> list[Reading]:
        return [] if self.request.documents is None else [Reading.for_table(self.request.options)]

    def finish(self, batches: list[Batch]) -> TableScores:
        from hayami.evaluation.tables import score_table

        predicted = self.request.predicted or Extract(self.request.options).finish(batches)
        return score_table(self.request.gold, predicted)


@dataclass
class ScoreSentences(Task[SentenceScores]):
    request: SentenceEvaluation
    reply_type = SentenceScores

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        from hayami.evaluation.sentences import texts_to_analyse

        if self.request.documents:
            check_documents(self.request.documents, limits)
        texts = texts_to_analyse(self.request)
        for text in texts:
            check_document(text, limits)
        return texts

    def readings(self) -> list[Reading]:
        from hayami.evaluation.sentences import NEEDS

        return [Reading(NEEDS)]

    def finish(self, batches: list[Batch]) -> SentenceScores:
        from hayami.evaluation.sentences import score_sentences

        return score_sentences(self.request, batches[0].analysis)


def _covering(columns: list[Column], rows: Sequence[Row]) -> list[Column]:
    filled = Counter(column_id for row in rows for column_id in row.cells)
    return [c.model_copy(update={"coverage": round(filled[c.id] / max(len(rows), 1), 4)}) for c in columns]
