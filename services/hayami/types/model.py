"""Base classes of what callers send and get back."""

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema


class _FailingFast(BaseModel):
    """Only the first fault is reported, and listing those of a million bad items would take a gigabyte."""

    model_config = ConfigDict(defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        _fail_fast(handler.resolve_ref_schema(schema), cls)
        return schema


def _fail_fast(schema: object, owner: type) -> None:
    if isinstance(schema, dict) and schema.get("cls", owner) is owner:
        if schema.get("type") in ("list", "dict"):
            schema["fail_fast"] = True
        schema = [part for name, part in schema.items() if name != "default"]
    for part in schema if isinstance(schema, list) else ():
        _fail_fast(part, owner)


class Request(_FailingFast):
    """Unknown fields are refused, so that a misspelt option is not silently ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Reply(_FailingFast):
    """Unknown fields are ignored, so that an older client reads a newer server's reply."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    def to_json(self) -> str:
        """The reply as it travels over HTTP: absent fields are left out."""
        return self.model_dump_json(exclude_none=True, by_alias=True)
