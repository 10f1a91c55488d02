"""The arguments of `evaluate`, turned into one of its four requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from pydantic import BaseModel

from hayami.arguments.common import Data, Documents, Fields, as_documents, as_list
from hayami.errors import InvalidInput
from hayami.formats.limits import Budget
from hayami.formats.options import ReadOptions
from hayami.formats.paths import load
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.requests import AnyEvaluation, Evaluation
from hayami.validation import validated

Golds = Data | Sequence[Data] | None


@dataclass
class Sides:
    """What is compared, once its files have been read."""

    golds: list[Fields]
    predicted: Fields | None
    documents: list[Document] | None

    def fields(self, schemas: Sequence[str], methods: Sequence[object]) -> dict[str, object]:
        """Of the request, less its options."""
        if sum(map(bool, (self.predicted, schemas, methods))) > 1:
            raise InvalidInput("Score a result, or schemas, or methods, and only one of these.")
        if methods:
            sets = [{"columns": gold.get("columns"), "documents": self._texts([gold])} for gold in self.golds]
            return {"sets": sets, "methods": list(methods)}
        if schemas:
            return self._of_schemas(schemas)
        if len(self.golds) > 1:
            raise InvalidInput("Several gold tables need schemas or methods to compare.", field="gold")
        gold, predicted = next(iter(self.golds), None), self.predicted
        if predicted is None and "sentences" in (gold or ()):  # A topic tree alone has a similarity matrix.
            gold, predicted = None, gold
        if "topics" in (gold or ()) or "sentences" in (predicted or ()):
            if predicted is None:
                raise _nothing("There are no sentences to score.", "Give the JSON result of summarize.")
            return {"gold": gold, "predicted": predicted, "documents": self.documents or []}
        if predicted is None:
            return {"gold": gold, "documents": self._texts(self.golds)}
        return {"gold": gold, "predicted": predicted}

    def _of_schemas(self, names: Sequence[str]) -> dict[str, object]:
        if len(names) != len(self.golds) or len(set(names)) < len(names):
            raise InvalidInput(
                f"There are {len(self.golds)} gold tables for {len(set(names))} schemas.",
                code="names_do_not_match",
                remedy="Give one for each schema, in the same order.",
            )
        documents = self._texts(self.golds)
        if len(names) == 1:
            return {"documents": documents, "schema_name": names[0], "gold": self.golds[0]}
        return {"documents": documents, "golds": dict(zip(names, self.golds, strict=True))}

    def _texts(self, golds: Sequence[Fields]) -> list[Document]:
        if self.documents is not None:
            return self.documents
        if not golds or any("documents" not in gold for gold in golds):
            raise _nothing("There is no table to score.", "Give one, or the documents to extract it from.")
        return list({(d.id, d.text): d for gold in golds for d in as_documents(gold)}.values())


def as_evaluation(
    gold: Golds,
    predicted: Data | None,
    documents: Documents | None,
    options: ExtractOptions,
    *,
    schemas: Sequence[str],
    methods: Sequence[str],
    min_fit: float | None,
) -> AnyEvaluation:
    texts = None if documents is None else as_documents(documents)
    golds = [side for one in as_list(gold) if (side := as_side(one, texts)) is not None]
    fields = Sides(golds, as_side(predicted, texts), texts).fields(schemas, methods)
    if options.model_fields_set:
        fields["options"] = options
    if min_fit is not None:
        fields["min_fit"] = min_fit
    return validated(Evaluation, fields).root


def as_side(
    data: Any, documents: Sequence[Document] | None, options: ReadOptions | None = None
) -> Fields | None:
    from hayami.formats.scored_input import read_scored

    if isinstance(data, str | PathLike):
        return read_scored(str(data), load(data, Budget()), documents=documents or (), options=options)
    if isinstance(data, BaseModel):
        return data.model_dump()
    if data is None or isinstance(data, Mapping):
        return data
    raise InvalidInput(
        f"A {type(data).__name__} cannot be scored.", remedy="Give a result, a dict or a path."
    )


def _nothing(detail: str, remedy: str) -> InvalidInput:
    return InvalidInput(detail, code="nothing_to_score", remedy=remedy)
