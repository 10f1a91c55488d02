"""The tasks that measure tables, methods and schemas against gold tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from hayami.errors import InvalidInput
from hayami.evaluation.ids import check_ids, check_same_rows
from hayami.evaluation.pipelines import check_names, score_pipeline, split_by_schema
from hayami.evaluation.tables import filled_ids, score_table
from hayami.jobs.pipeline import Extract, Reading, Task
from hayami.jobs.verbs.schemas import Apply, Applying, Route
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.evaluation import (
    GoldTable,
    MethodEvaluation,
    MethodScores,
    PipelineScores,
    SchemaEvaluation,
    TableEvaluation,
    TableScores,
)
from hayami.types.options import ExtractOptions, Method
from hayami.types.requests import Limits
from hayami.validation import validated


@dataclass
class ScoreTable(Task[TableScores]):
    request: TableEvaluation
    reply_type = TableScores

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        request = self.request
        if request.predicted is not None:
            check_same_rows(request.gold, request.predicted)
            return []
        documents = Extract(request.options).documents(request.documents or [], limits)
        _check_gold(request.gold, documents)
        return documents

    def readings(self) -> list[Reading]:
        return [] if self.request.documents is None else Extract(self.request.options).readings()

    def finish(self, batches: list[Batch]) -> TableScores:
        predicted = self.request.predicted or Extract(self.request.options).finish(batches)
        return score_table(self.request.gold, predicted)


@dataclass
class CompareMethods(Task[MethodScores]):
    request: MethodEvaluation
    reply_type = MethodScores

    def _extracts(self) -> dict[Method, Extract]:
        options = dict(self.request.options)
        return {m: Extract(validated(ExtractOptions, options | {"method": m})) for m in self.request.methods}

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        """Those of each set in turn, so an id may repeat."""
        for gold in self.request.sets:
            for extract in self._extracts().values():
                extract.documents(gold.documents, limits)
            _check_gold(gold, gold.documents)
        documents = [document for gold in self.request.sets for document in gold.documents]
        super().documents([d.model_copy(update={"id": str(n)}) for n, d in enumerate(documents)], limits)
        return documents

    def readings(self) -> list[Reading]:
        return list(dict.fromkeys(one for extract in self._extracts().values() for one in extract.readings()))

    def finish(self, batches: list[Batch]) -> MethodScores:
        from hayami.evaluation.comparison import compare_methods

        by_reading = dict(zip(self.readings(), batches, strict=True))
        scores: dict[Method, list[TableScores]] = {}
        for method, extract in self._extracts().items():
            start = 0
            for gold in self.request.sets:
                places = slice(start, start := start + len(gold.documents))
                table = extract.finish([_part(by_reading[reading], places) for reading in extract.readings()])
                scores.setdefault(method, []).append(score_table(gold, table))
        return compare_methods(scores)


@dataclass
class ScoreSchemas(Applying[PipelineScores]):
    """`schemas` are those that the request names."""

    request: SchemaEvaluation = field(kw_only=True)
    reply_type = PipelineScores

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        documents, golds = super().documents(self.request.documents, limits), self.request.by_schema
        if sorted(golds) != (names := sorted(schema.name for schema in self.schemas)):
            raise InvalidInput(
                f"The gold tables are for {', '.join(sorted(golds))}, the schemas {', '.join(names)}.",
                code="names_do_not_match",
                remedy="Give one gold table for each schema.",
            )
        for schema in self.schemas:
            check_names(golds[schema.name], [column.name for column in schema.columns], schema.name)
            _check_gold(golds[schema.name], documents)
        return documents

    def finish(self, batches: list[Batch]) -> PipelineScores:
        schemas, min_fit = self.schemas, self.request.min_fit
        if self.request.golds:
            tables = split_by_schema(Route(schemas, min_fit, profiles=self.profiles).finish(batches))
        else:
            tables = [Apply(schemas, min_fit, profiles=self.profiles).finish(batches)]
        return score_pipeline(self.request.by_schema, tables)


def _part(batch: Batch, places: slice) -> Batch:
    analysis = structs.replace(batch.analysis, documents=batch.analysis.documents[places])
    return replace(batch, documents=batch.documents[places], analysis=analysis)


def _check_gold(gold: GoldTable, documents: Sequence[Document]) -> None:
    ids = {document.id for document in documents}
    check_ids(filled_ids(gold.columns), ids, "The gold table's rows", "the documents")
