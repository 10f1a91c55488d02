"""Tables are joined by document id, so ids that do not match are refused."""

from collections.abc import Set

from hayami.errors import InvalidInput
from hayami.evaluation.tables import filled_ids
from hayami.types.evaluation import PlainTable

_SHOWN = 3


def check_ids(named: Set[str], known: Set[str], subject: str, others: str) -> None:
    """`subject` and `others` say in the message whose ids `named` and `known` are."""
    if missing := named - known:
        raise InvalidInput(
            f"{subject} name {len(missing):,} id(s) that are not among {others}: {_some(missing)}.",
            code="ids_do_not_match",
            value=min(missing)[:100],
            remedy=f"Those have ids such as {_some(known)}." if known else f"Give {others}.",
            facts={"count": len(missing)},
        )


def check_same_rows(gold: PlainTable, predicted: PlainTable) -> None:
    """A plain table leaves out its empty rows, so it need only share one with `gold`."""
    wanted, found = filled_ids(gold.columns), filled_ids(predicted.columns)
    if predicted.row_ids is not None or (found and wanted.isdisjoint(found)):
        check_ids(wanted, found.union(predicted.row_ids or ()), "The gold table's rows", "the predicted rows")


def _some(ids: Set[str]) -> str:
    return ", ".join(repr(name[:100]) for name in sorted(ids)[:_SHOWN])
