"""Settings, read from `HAYAMI_*` environment variables."""

import os
import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from hayami.errors import InvalidInput
from hayami.types.requests import MEBIBYTE, Limits

DEFAULT_TENANT = "default"
_REDIS_URL = re.compile(r"rediss?://([^/?#\[\]]*@)?([\w.-]+|\[[\da-fA-F:]+])(:\d{1,5})?(/\d*)?(\?.*)?")
_KEY = re.compile(r"(?:(?P<tenant>[a-z0-9][a-z0-9_-]{0,62}):)?(?P<key>[!-9;-~]+)")


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="HAYAMI_", env_ignore_empty=True, extra="forbid")

    vectors: str | None = None
    """A fastText file or Hugging Face repository; unset, the bundled vectors."""
    encoder: Path | None = None
    """A folder with the pretrained encoder; unset, it is downloaded once into `cache_dir`."""
    encoder_threads: PositiveInt | None = None
    """Unset, all cores; in a worker, one for each process."""
    onnx_providers: Annotated[tuple[str, ...], NoDecode] = Field(("CPUExecutionProvider",), min_length=1)
    """ONNX Runtime's execution providers in order of preference, separated by commas."""
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("hayami"))
    """Where downloaded and prepared models are kept, and without Redis the profiles of schemas."""
    redis_url: SecretStr | None = None
    """Set, the stages run in workers and the gateway is stateless."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("hayami", appauthor=False))
    """Where a server without Redis keeps schemas."""
    api_keys: SecretStr | None = None
    """`tenant:key` pairs separated by commas. A bare key belongs to the tenant `default`."""
    root_path: str = ""
    """The path prefix under which a proxy serves the gateway."""
    max_result_bytes: PositiveInt = 1024 * MEBIBYTE
    """What a server without Redis keeps of finished jobs before it refuses new ones."""
    max_working_bytes: PositiveInt = 4096 * MEBIBYTE
    """What unfinished jobs may need of a Redis that has no `maxmemory`, or may not tell it."""
    shard_characters: PositiveInt = 20_000
    """A job is cut into shards of about this much text."""
    worker_processes: PositiveInt = 2
    lease_seconds: float = Field(default=15.0, ge=1.0)
    """A worker that is silent for this long is taken for dead, and its step goes to another."""
    step_seconds: PositiveInt = 1800
    """A worker is killed when one step takes longer."""
    max_attempts: PositiveInt = 3
    """A job fails when one of its steps has lost its worker this often."""
    heartbeat_file: Path | None = None
    """A worker touches it whenever it reports to Redis, for a container's health check."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("onnx_providers", mode="before")
    @classmethod
    def _split_at_commas(cls, names: object) -> object:
        return names.replace(",", " ").split() if isinstance(names, str) else names

    @field_validator("encoder", "cache_dir", "data_dir")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _REDIS_URL.fullmatch(url.get_secret_value()):
            raise ValueError("write redis://:PASSWORD@HOST:PORT/DB, with the password percent-encoded")
        return url

    @field_validator("api_keys")
    @classmethod
    def _check_api_keys(cls, keys: SecretStr | None) -> SecretStr | None:
        _read_keys(keys)
        return keys

    @cached_property
    def tenant_by_key(self) -> dict[str, str]:
        return _read_keys(self.api_keys)


def load_settings() -> Settings:
    return _settings_in(tuple(os.environ.items())).model_copy()


@lru_cache(maxsize=1)
def _settings_in(environment: tuple[tuple[str, str], ...]) -> Settings:
    """Read again only when the environment changes: it costs a tenth of applying a schema to an article."""
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"HAYAMI_{first['loc'][0]}".upper()
        reason = first["msg"].removeprefix("Value error, ")
        # The cause would quote the value, which may be a secret.
        raise InvalidInput(f"{name} is not valid: {reason}.", code="invalid_setting", value=name) from None


def _read_keys(keys: SecretStr | None) -> dict[str, str]:
    tenants: dict[str, str] = {}
    for entry in keys.get_secret_value().split(",") if keys else []:
        match = _KEY.fullmatch(entry.strip())
        if not match:
            raise ValueError("write tenant:key,tenant:key in ASCII, with each tenant in lower case")
        tenant = match["tenant"] or DEFAULT_TENANT
        if tenants.setdefault(match["key"], tenant) != tenant:
            raise ValueError("two tenants share a key")
    return tenants
