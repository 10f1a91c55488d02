"""What the gateway asks of a runner, whether it runs jobs itself or hands them to workers."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from hayami.jobs.job_store import JobStore, Submission
from hayami.jobs.records import Record
from hayami.schemas.stores import SchemaStore
from hayami.types.jobs import Stage
from hayami.types.requests import VectorsInfo


class Runner(ABC):
    def __init__(self, jobs: JobStore[Record], store: SchemaStore) -> None:
        self.jobs, self.store = jobs, store
        self._closed = threading.Event()

    def start(self, on_finish: Callable[[str], None]) -> None:
        threading.Thread(target=self.jobs.watch, args=[on_finish, self._closed], daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def submit(self, submission: Submission) -> Record:
        """If a job already has the id, returns that one."""
        submission = replace(submission, plan=submission.plan.opening(self.store.profiles))
        record, is_new = self.jobs.admit(submission)
        if is_new:
            self._dispatch(record)
        return record

    def cancel(self, job_id: str) -> None:
        self.jobs.cancel(job_id)

    @abstractmethod
    def workers(self) -> dict[Stage, int] | None:
        """The live processes of each stage; None when there are no workers to count."""

    @abstractmethod
    def check_ready(self) -> None:
        """Raises the reason why a job could not be done now."""

    @abstractmethod
    def vectors(self) -> VectorsInfo | None: ...

    @abstractmethod
    def _dispatch(self, record: Record) -> None: ...
