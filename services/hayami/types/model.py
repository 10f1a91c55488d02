"""Base classes of what callers send and get back."""

from pydantic import BaseModel, ConfigDict


class Request(BaseModel):
    """Unknown fields are refused, so that a misspelt option is not silently ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Reply(BaseModel):
    """Unknown fields are ignored, so that an older client reads a newer server's reply."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    def to_json(self) -> str:
        """The reply as it travels over HTTP: absent fields are left out."""
        return self.model_dump_json(exclude_none=True, by_alias=True)
