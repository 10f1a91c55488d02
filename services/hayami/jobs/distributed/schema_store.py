"""Schemas and their profiles in Redis.

hayami:schemas:TENANT          hash    NAME -> the schema, and NAME/digest -> its SHA-1
hayami:retired:TENANT:DIGEST   string  a schema since changed or deleted, while a job may need it
hayami:profiles:RELEASE:KEY    hash    a cached profile, and its digest
"""

import hashlib
import threading
from typing import Any

from cachetools import LRUCache
from msgspec import msgpack

from hayami.errors import HayamiError
from hayami.jobs.distributed.connection import JOBS, reaching_redis, read_index
from hayami.jobs.distributed.fleet import release
from hayami.jobs.distributed.records import QueuedRecord
from hayami.schemas.stores import SchemaStore, Stored
from hayami.types.schemas import Schema

_RETIRED_SECONDS = 120  # For a request that has read the schema and is not yet a job.
_REMEMBERED_BYTES = 64 << 20
_PROFILE_SECONDS = 7 * 24 * 3600


class RedisProfileCache:
    """A profile is large, so it is fetched again only when its digest has changed."""

    def __init__(self, redis: Any) -> None:
        self._redis, self._lock = redis, threading.Lock()
        # Or two releases would keep refitting each other's profiles during an upgrade.
        self._prefix = f"hayami:profiles:{release()}:"
        self._by_digest: LRUCache[bytes, bytes] = LRUCache(_REMEMBERED_BYTES, getsizeof=len)

    @reaching_redis()
    def get(self, key: str) -> bytes | None:
        digest = self._redis.hget(self._prefix + key, "digest")
        with self._lock:
            data = self._by_digest.get(digest)
        if data is None:
            digest, data = self._redis.hmget(self._prefix + key, "digest", "data")
            if data and len(data) <= _REMEMBERED_BYTES:
                with self._lock:
                    self._by_digest[digest] = data
        return data

    @reaching_redis()
    def put(self, key: str, data: bytes) -> None:
        fields = {"digest": hashlib.sha256(data).digest(), "data": data}
        name = self._prefix + key
        self._redis.pipeline().hset(name, mapping=fields).expire(name, _PROFILE_SECONDS).execute()


class RedisSchemaStore(SchemaStore):
    def __init__(self, redis: Any, max_schemas: int) -> None:
        super().__init__(max_schemas, RedisProfileCache(redis))
        self._redis = redis

    @reaching_redis()
    def names(self, tenant: str) -> list[str]:
        fields = self._redis.hkeys(f"hayami:schemas:{tenant}")
        return sorted(field.decode() for field in fields if b"/" not in field)

    @reaching_redis()
    def as_accepted(self, record: QueuedRecord) -> list[Schema]:
        """The schemas that the job applies, whatever has been saved under their names since."""
        schemas = []
        for name, digest in record.schemas.items():
            stored = self._version(record.tenant, name, digest)
            if stored is None or stored.digest != digest:
                if not (data := self._redis.get(f"hayami:retired:{record.tenant}:{digest}")):
                    raise data_lost()
                stored = Stored(name, data)
            schemas.append(stored.schema)
        return schemas

    @reaching_redis()
    def _read(self, tenant: str, name: str) -> Stored | None:
        digest = self._redis.hget(f"hayami:schemas:{tenant}", f"{name}/digest")
        return self._version(tenant, name, digest.decode()) if digest else None

    def _version(self, tenant: str, name: str, digest: str) -> Stored | None:
        """That version if it was the last one seen; else the current one."""
        known = self._seen.get((tenant, name))
        if known and known.digest == digest:
            return known
        data = self._redis.hget(f"hayami:schemas:{tenant}", name)
        return None if data is None else self._remember(tenant, name, data)

    @reaching_redis()
    def _swap(self, tenant: str, name: str, old: Stored | None, new: Stored | None) -> bool:
        key = f"hayami:schemas:{tenant}"

        def attempt(transaction: Any) -> bool:
            if transaction.hget(key, f"{name}/digest") != (old and old.digest.encode()):
                return False
            transaction.multi()
            if new:
                transaction.hset(key, mapping={name: new.data, f"{name}/digest": new.digest})
            else:
                transaction.hdel(key, name, f"{name}/digest")
            if old:
                transaction.set(f"hayami:retired:{tenant}:{old.digest}", old.data, ex=_RETIRED_SECONDS)
            return True

        is_swapped: bool = self._redis.transaction(attempt, key, value_from_callable=True)
        pipeline = self._redis.pipeline()
        for record in (msgpack.decode(data, type=QueuedRecord) for data in read_index(self._redis, JOBS)[0]):
            if record.tenant == tenant and name in record.schemas:
                keep_schemas(pipeline, record)
        pipeline.execute()
        return is_swapped


def keep_schemas(pipeline: Any, record: QueuedRecord) -> None:
    for digest in record.schemas.values():
        pipeline.expire(f"hayami:retired:{record.tenant}:{digest}", round(record.seconds_left), gt=True)


def data_lost() -> HayamiError:
    return HayamiError("The job's data has gone from Redis.", code="data_lost", remedy="Send it again.")
