"""Checking what callers give, with errors that name the field."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hayami.errors import Fact, InvalidInput

Model = TypeVar("Model", bound=BaseModel)

_MAX_LISTED_ERRORS = 1000
_BOUNDS = ("max_length", "min_length", "le", "lt", "ge", "gt")


def validated(model: type[Model], given: object) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise invalid(error, given) from None


def invalid(error: ValidationError, given: object = None) -> InvalidInput:
    """The first complaint about `given`."""
    if (count := error.error_count()) > _MAX_LISTED_ERRORS:  # Listing them would cost more than the input.
        return InvalidInput(f"{count:,} values are not valid.", facts={"reason": "many", "count": count})
    return invalid_field(error.errors(include_url=False)[0], given)


def invalid_field(error: ErrorDetails, given: object = None) -> InvalidInput:
    """Names the field and, when it lies in one, the document."""
    path = _without_tags(error["loc"], given)
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in path)
    field = "".join(steps).removeprefix(".")[:500]
    place = field or "The request"
    facts: dict[str, Fact] = {"reason": error["type"]}
    match given, path:
        case {"documents": list(documents)}, ["documents", int(index), *_]:
            match documents[index]:
                case {"id": str(name) | int(name)}:
                    facts["document"] = str(name)[:100]
                    place += f" (document {facts['document']!r})"
    # Pydantic would name a Python class.
    reason = "Input should be an object, in braces" if error["type"] == "model_type" else error["msg"]
    value, context = error.get("input"), error.get("ctx", {})
    return InvalidInput(
        f"{place}: {reason.removeprefix('Value error, ').rstrip('.')[:500]}.",
        value=str(value)[:100] if isinstance(value, str | int | float) else None,
        limit=next((context[name] for name in _BOUNDS if isinstance(context.get(name), int | float)), None),
        field=field or None,
        facts=facts,
    )


def _without_tags(location: Sequence[int | str], given: object) -> list[int | str]:
    """Pydantic adds a step for the member of a union that it tried."""
    path: list[int | str] = []
    for index, step in enumerate(location):
        if isinstance(given, Mapping):
            if step not in given and index < len(location) - 1:
                continue
            given = given.get(step)
        else:
            given = given[step] if isinstance(given, list) and isinstance(step, int) else None
        path.append(step)
    return path
