"""A server's runner without Redis: jobs run on its own threads."""

import threading
import time
from collections import Counter
from concurrent.futures import CancelledError, ThreadPoolExecutor

from hayami.jobs.fitting import run_fitted
from hayami.jobs.logs import explain
from hayami.jobs.memory_store import MemoryJobStore
from hayami.jobs.records import Record
from hayami.jobs.runner import Runner
from hayami.jobs.stages import describe_vectors
from hayami.jobs.tally import Counts, count_step
from hayami.schemas.cache import FolderCache
from hayami.schemas.stores import FolderStore
from hayami.settings import Settings
from hayami.types.jobs import Stage
from hayami.types.requests import VectorsInfo

# The most bytes of a job in each lane, and its threads: a job never queues behind much larger ones.
_LANES = {100_000: 2, 2_000_000: 2, float("inf"): 1}


class _Lane:
    """Threads that serve the tenants in turn, and each tenant's jobs in order."""

    def __init__(self, threads: int) -> None:
        self.threads = ThreadPoolExecutor(threads, "job")
        self._waiting: list[Record] = []
        self._last_turn: Counter[str] = Counter()
        self._lock = threading.Lock()

    def add(self, record: Record) -> None:
        with self._lock:
            self._waiting.append(record)

    def take(self) -> Record:
        with self._lock:
            record = min(self._waiting, key=lambda waiting: self._last_turn[waiting.tenant])
            self._waiting.remove(record)
            self._last_turn[record.tenant] = time.monotonic_ns()
            return record


class ThreadRunner(Runner):
    jobs: MemoryJobStore

    def __init__(self, settings: Settings) -> None:
        profiles = FolderCache(settings.cache_dir)
        store = FolderStore(settings.data_dir / "schemas", settings.max_schemas, profiles)
        super().__init__(MemoryJobStore(settings), store)
        self._settings = settings
        self._lanes = {size: _Lane(threads) for size, threads in _LANES.items()}

    def close(self) -> None:
        super().close()
        for record in self.jobs.unfinished():
            self.cancel(record.id)

    def workers(self) -> None:
        return None

    def check_ready(self) -> None:
        self.vectors()

    def vectors(self) -> VectorsInfo:
        return describe_vectors(self._settings.vectors)

    def _dispatch(self, record: Record) -> None:
        lane = next(lane for size, lane in self._lanes.items() if record.size < size)
        lane.add(record)
        lane.threads.submit(lambda: self._work(lane.take()))

    def _work(self, record: Record) -> None:
        step: tuple[Stage, float, float] | None = None

        def progress(stage: Stage, share: float) -> None:
            nonlocal step
            now, cpu = time.perf_counter(), time.thread_time()
            if step:
                self.jobs.count(record.tenant, count_step(step[0], now - step[1], cpu - step[2]))
            step = stage, now, cpu
            self.jobs.update(record.id, lambda current: current.run(stage, share))
            if not self.jobs.plan(record.id):
                raise CancelledError

        counts: Counts = {}
        try:
            if plan := self.jobs.plan(record.id):
                documents, profiles = self.jobs.documents(record.id), self.store.profiles
                reply = run_fitted(
                    plan, documents, profiles, settings=self._settings, progress=progress, counts=counts
                )
                progress("clustering", 0.0)  # Counts the last step, and keeps a cancelled job from saving.
                self.jobs.succeed(record.id, plan.conclude(reply, self.store, counts), counts)
        except CancelledError:
            pass
        except Exception as error:
            self.jobs.fail(record.id, explain(error, job=record.id))
