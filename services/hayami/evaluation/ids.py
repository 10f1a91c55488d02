"""Tables are joined by document id, so ids that do not match are refused."""

from collections.abc import Set

from hayami.errors import InvalidInput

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


def _some(ids: Set[str]) -> str:
    return ", ".join(repr(name[:100]) for name in sorted(ids)[:_SHOWN])
