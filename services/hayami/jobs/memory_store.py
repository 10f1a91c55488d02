"""The job store of a server without Redis."""

import threading
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass

from hayami.jobs.job_store import JobStore, Submission, overloaded
from hayami.jobs.plans import Plan, Result
from hayami.jobs.records import Record
from hayami.jobs.tally import Counts
from hayami.settings import Settings
from hayami.types.documents import Document

_RECORD_BYTES = 2000


@dataclass
class _Entry:
    record: Record
    plan: Plan | None
    documents: list[Document]
    result: Result | None = None

    @property
    def kept_bytes(self) -> int:
        return _RECORD_BYTES + (self.record.size + len(self.result.body) if self.result else 0)


class MemoryJobStore(JobStore[Record]):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._lock = threading.RLock()
        self._unfinished: dict[str, _Entry] = {}
        self._finished: dict[str, _Entry] = {}
        self._kept_bytes = 0
        self._counts: dict[str, Counts] = defaultdict(lambda: defaultdict(float))
        self._on_finish: Callable[[str], None] = lambda job_id: None

    def update(
        self,
        job_id: str,
        change: Callable[[Record], None],
        *,
        result: Result | None = None,
        counts: Counts | None = None,
    ) -> Record | None:
        with self._lock:
            if not (entry := self._entry(job_id)):
                return None
            record = copy(entry.record)
            change(record)
            if record == entry.record:
                return None
            entry.record = record
            self.count(record.tenant, counts or {})
            if record.is_finished and self._unfinished.pop(job_id, None) is not None:
                entry.plan, entry.result, entry.documents = None, result, entry.documents if result else []
                self._finished[job_id] = entry
                self._kept_bytes += entry.kept_bytes
            self._forget_if_expired(entry)
            return record

    def find(self, job_id: str) -> Record | None:
        entry = self._entry(job_id)
        return entry.record if entry else None

    def unfinished(self) -> list[Record]:
        with self._lock:
            return [entry.record for entry in self._unfinished.values()]

    def plan(self, job_id: str) -> Plan | None:
        """None once the job has finished."""
        entry = self._entry(job_id)
        return entry.plan if entry else None

    def result(self, job_id: str) -> Result | None:
        entry = self._entry(job_id)
        return entry.result if entry else None

    def documents(self, job_id: str) -> list[Document]:
        entry = self._entry(job_id)
        return entry.documents if entry else []

    def counts(self, tenant: str) -> Counts:
        with self._lock:
            return dict(self._counts[tenant])

    def count(self, tenant: str, counts: Counts) -> None:
        with self._lock:
            for key, amount in counts.items():
                self._counts[tenant][key] += amount

    def watch(self, on_finish: Callable[[str], None], closed: threading.Event) -> None:
        self._on_finish = on_finish
        while not closed.wait(1.0):
            with self._lock:
                for entry in list(self._finished.values()):
                    self._forget_if_expired(entry)

    def _announce(self, job_id: str) -> None:
        self._on_finish(job_id)

    def _check_memory(self, unfinished: list[Record], submission: Submission | None) -> None:
        if self._kept_bytes > self._settings.max_result_bytes:
            raise overloaded("Finished jobs", self._kept_bytes, self._settings.max_result_bytes)

    def _insert(self, record: Record, submission: Submission) -> tuple[Record, bool]:
        with self._lock:
            if known := self.find(record.id):
                return known, False
            self._unfinished[record.id] = _Entry(record, submission.plan, submission.documents)
        return record, True

    def _entry(self, job_id: str) -> _Entry | None:
        with self._lock:
            return self._unfinished.get(job_id) or self._finished.get(job_id)

    def _forget_if_expired(self, entry: _Entry) -> None:
        if entry.record.is_finished and entry.record.seconds_left <= 0:
            self._kept_bytes -= self._finished.pop(entry.record.id).kept_bytes
