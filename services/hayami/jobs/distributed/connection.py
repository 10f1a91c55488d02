"""The connection to Redis, and its failures as Hayami's errors."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis import Redis, exceptions
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from hayami.jobs.logs import log
from hayami.settings import Settings
from hayami.types.refusals import Unavailable

JOBS, FINISHED_CHANNEL = "hayami:jobs", "hayami:finished"


def connect(settings: Settings, *, patient: bool = False) -> Any:
    """A patient client waits for Redis to come back. Redis's own types mix the sync and async replies."""
    assert settings.redis_url
    return Redis.from_url(
        settings.redis_url.get_secret_value(),
        socket_connect_timeout=2,
        socket_timeout=60 if patient else 20,
        socket_keepalive=True,
        retry=Retry(ConstantBackoff(0.5), -1) if patient else Retry(ConstantBackoff(0.01), 1),
        retry_on_error=[exceptions.ConnectionError, exceptions.TimeoutError],
    )


@contextmanager
def reaching_redis() -> Iterator[None]:
    try:
        yield
    except exceptions.AuthenticationError as error:
        detail, remedy = "Redis refuses the password.", "Check HAYAMI_REDIS_URL."
        raise Unavailable(detail, code="redis_password", remedy=remedy) from error
    except exceptions.OutOfMemoryError as error:
        raise Unavailable("Redis is full.", code="overloaded", remedy="Retry shortly.") from error
    except exceptions.ResponseError as error:
        # A pipeline's error first quotes its command, which may hold a document.
        detail = f"Redis refuses a command: {str(error).rpartition('caused error: ')[2]}"
        log(detail, logging.ERROR)
        if isinstance(error, exceptions.NoPermissionError):
            remedy = "Give its user `~* &* +@all -@dangerous`."
            raise Unavailable(detail, code="redis_permission", remedy=remedy) from error
        raise Unavailable(detail, code="redis_unavailable", remedy="Retry shortly.") from error
    except exceptions.RedisError as error:
        detail = f"Redis cannot be used ({type(error).__name__})."
        raise Unavailable(detail, code="redis_unavailable", remedy="Retry shortly.") from error


@reaching_redis()
def check_access(redis: Any) -> None:
    """Raises if Redis would refuse a job for good: it is read-only, or its user lacks a right."""
    redis.pipeline().delete("hayami:check").publish(FINISHED_CHANNEL, "").execute()


def read_index(redis: Any, index: str) -> tuple[list[bytes], list[str]]:
    """The values of the keys `INDEX:NAME` that the set `INDEX` names, and the names that have expired."""
    names = [name.decode() for name in redis.smembers(index)]
    values = redis.mget(f"{index}:{name}" for name in names) if names else []
    return list(filter(None, values)), [name for name, value in zip(names, values, strict=True) if not value]
