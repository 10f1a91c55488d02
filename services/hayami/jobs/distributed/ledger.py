"""The connection to Redis, and what gateways and workers both do with it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.backoff import ConstantBackoff
from redis.exceptions import AuthenticationError, OutOfMemoryError, RedisError
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeoutError
from redis.retry import Retry

from hayami.jobs.tally import Counts
from hayami.schemas.stores import SchemaStore, Stored
from hayami.settings import Settings
from hayami.types.refusals import Unavailable

FINISHED_CHANNEL = "hayami:finished"
VECTORS_KEY = "hayami:vectors"


def job_key(job_id: str, part: str = "") -> str:
    return f"hayami:job:{job_id}:{part}".removesuffix(":")


class Ledger:
    def __init__(self, settings: Settings, *, patient: bool) -> None:
        """A patient ledger waits for Redis to come back. Every operation is safe to repeat."""
        assert settings.redis_url
        # Replies are typed for the sync and the async client at once, which no caller could use.
        self.redis: Any = Redis.from_url(
            settings.redis_url.get_secret_value(),
            socket_connect_timeout=2,
            socket_timeout=60 if patient else 20,
            socket_keepalive=True,
            retry=Retry(ConstantBackoff(0.5), -1) if patient else Retry(ConstantBackoff(0.01), 1),
            retry_on_error=[RedisConnectionError, RedisTimeoutError],
        )
        self._script = self.redis.register_script(files(__package__).joinpath("ledger.lua").read_text())

    def do(self, operation: str, *values: bytes, **arguments: object) -> Any:
        """See ledger.lua."""
        with reaching_redis():
            return self._script(args=[operation, json.dumps(arguments), *values])

    def read(self, key: str, *fields: str) -> list[bytes | None]:
        with reaching_redis():
            return list(self.redis.hmget(key, fields))

    def counts(self, tenant: str) -> Counts:
        with reaching_redis():
            stored = self.redis.hgetall(f"hayami:tally:{tenant}")
        return {tuple(json.loads(name)): float(amount) for name, amount in stored.items()}


class _RedisCache:
    def __init__(self, ledger: Ledger) -> None:
        self._redis = ledger.redis

    def get(self, key: str) -> bytes | None:
        with reaching_redis():
            return self._redis.get(f"hayami:profiles:{key}")

    def put(self, key: str, data: bytes) -> None:
        with reaching_redis():
            self._redis.set(f"hayami:profiles:{key}", data, ex=7 * 24 * 3600)


class RedisStore(SchemaStore):
    def __init__(self, ledger: Ledger, max_schemas: int) -> None:
        super().__init__(max_schemas, _RedisCache(ledger))
        self._ledger = ledger

    def names(self, tenant: str) -> list[str]:
        with reaching_redis():
            fields = self._ledger.redis.hkeys(f"hayami:schemas:{tenant}")
        return sorted(field.decode() for field in fields if b"/" not in field)

    def _read(self, tenant: str, name: str) -> Stored | None:
        (digest,) = self._ledger.read(f"hayami:schemas:{tenant}", f"{name}/digest")
        return self.at_least(tenant, name, digest.decode()) if digest else None

    def at_least(self, tenant: str, name: str, digest: str) -> Stored | None:
        """That version if it was the last one seen; else the current one."""
        known = self._seen.get((tenant, name))
        if known and known.digest == digest:
            return known
        (data,) = self._ledger.read(f"hayami:schemas:{tenant}", name)
        return None if data is None else self._remember(tenant, name, data)

    def _swap(self, tenant: str, name: str, old: Stored | None, new: Stored | None) -> bool:
        values, digest = [new.data] if new else [], old.digest if old else ""
        return bool(self._ledger.do("swap_schema", *values, tenant=tenant, name=name, old=digest))


@contextmanager
def reaching_redis() -> Iterator[None]:
    try:
        yield
    except AuthenticationError as error:
        detail, remedy = "Redis refuses the password.", "Check HAYAMI_REDIS_URL."
        raise Unavailable(detail, code="redis_password", remedy=remedy) from error
    except OutOfMemoryError as error:
        raise Unavailable("Redis is full.", code="overloaded", remedy="Retry shortly.") from error
    except RedisError as error:
        detail = f"Redis cannot be used ({type(error).__name__})."
        raise Unavailable(detail, code="redis_unavailable", remedy="Retry shortly.") from error
