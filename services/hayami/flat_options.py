"""Options given one by one: as keywords, as flags, or in a form or a query string.

Their names, types and meanings all come from the options' models, so that each is declared once.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import from_json

from hayami.errors import InvalidInput

_JSON_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])')
# A term may hold a Japanese comma. The name of a column does not.
_COLUMN_SEPARATOR = re.compile("[,、，]")


@dataclass(frozen=True)
class Option:
    name: str
    field: FieldInfo
    parent: str | None = None
    """The field that holds it, when it belongs to nested options."""

    @property
    def type(self) -> Any:
        """Without None and constraints."""
        return _bare(self.field.annotation)

    @property
    def is_model(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, BaseModel)

    @property
    def choices(self) -> list[str]:
        return list(get_args(self.type)) if get_origin(self.type) is Literal else []

    @property
    def notation(self) -> str:
        """How a list, or a mapping to lists, is written as text; empty for other types."""
        if get_origin(self.type) is dict and get_origin(_bare(get_args(self.type)[1])) is list:
            return "A=B,C"
        return "A,B" if get_origin(self.type) is list else ""

    def parse(self, texts: Sequence[str]) -> object:
        """A list or a mapping is in its notation or in JSON. Pydantic converts the rest."""
        if get_origin(self.type) is list:
            return [entry for text in texts for entry in self._entries(text)]
        return self._mapping(texts) if self.notation else texts[-1]

    def _entries(self, text: str) -> list[Any]:
        if _JSON_OPENING.match(text):
            value = self._json(text)
            if isinstance(value, dict):
                value = value.get(self.name, value)
            return value if isinstance(value, list) else [value]
        entries = _COLUMN_SEPARATOR.split(text) if self.name in ("columns", "of") else text.split(",")
        return [entry.strip() for entry in entries if entry.strip()]

    def _mapping(self, texts: Sequence[str]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for text in texts:
            key, equals, values = (part.strip() for part in text.partition("="))
            if _JSON_OPENING.match(text) and isinstance(value := self._json(text), dict):
                mapping |= value
            elif key and equals:
                mapping[key] = [*mapping.get(key, []), *self._entries(values)]
            else:
                raise InvalidInput(f"{self.name}: Write it as A=B,C.", value=text[:100], field=self.name)
        return mapping

    def _json(self, text: str) -> object:
        try:
            return from_json(text.encode(errors="replace"))
        except ValueError as error:
            detail = f"{self.name}: It is not valid JSON: {error}."
            raise InvalidInput(detail, code="bad_json", field=self.name) from None


def options_of(model: type[BaseModel]) -> dict[str, Option]:
    """Nested options, such as those of a summary's tables, go by their own names."""
    own: dict[str, Option] = {}
    nested: dict[str, Option] = {}
    for name, field in model.model_fields.items():
        if (option := Option(name, field)).is_model:
            nested |= {n: Option(n, f, parent=name) for n, f in option.type.model_fields.items()}
        else:
            own[name] = option
    return own | {name: option for name, option in nested.items() if name not in own}


def overridden(model: type[BaseModel], base: object, overrides: Mapping[str, object]) -> object:
    """The fields of `base`, with options that are given one by one put in their places."""
    if not overrides or not isinstance(base, Mapping | BaseModel):
        return base
    fields = _set_fields(base)
    options = options_of(model)
    for name, value in overrides.items():
        parent = options[name].parent if name in options else None
        if parent is None:
            fields[name] = value
        elif isinstance(inner := fields.get(parent) or {}, Mapping | BaseModel):
            fields[parent] = _set_fields(inner) | {name: value}
    return fields


def parse_options(model: type[BaseModel], texts: Mapping[str, Sequence[str]]) -> dict[str, object]:
    return {name: option.parse(texts[name]) for name, option in options_of(model).items() if texts.get(name)}


def _set_fields(given: Mapping[str, object] | BaseModel) -> dict[str, object]:
    if isinstance(given, BaseModel):
        return {name: getattr(given, name) for name in given.model_fields_set}
    return dict(given)


def _bare(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return _bare(next(member for member in get_args(annotation) if member is not NoneType))
    return annotation
