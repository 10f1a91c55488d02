"""Which task answers a request to evaluate."""

from collections.abc import Sequence

from hayami.jobs.pipeline import ScoreSentences, Task
from hayami.jobs.verbs.evaluation import CompareMethods, ScoreSchemas, ScoreTable
from hayami.types.evaluation import MethodEvaluation, SchemaEvaluation, TableEvaluation
from hayami.types.requests import AnyEvaluation, Scores
from hayami.types.schemas import Schema


def scoring_task(request: AnyEvaluation, schemas: Sequence[Schema] = ()) -> Task[Scores]:
    """`schemas` are those that the request names."""
    match request:
        case TableEvaluation():
            return ScoreTable(request)
        case MethodEvaluation():
            return CompareMethods(request)
        case SchemaEvaluation():
            return ScoreSchemas(list(schemas), request=request)
    return ScoreSentences(request)
