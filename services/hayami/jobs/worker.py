"""Starting a worker. Celery also imports this module in each process that it spawns."""

import gc
import os
import socket
import warnings
from typing import Any

from billiard.util import get_logger  # type: ignore[import-untyped]
from celery import bootsteps, signals
from celery.exceptions import SecurityWarning
from celery.worker import state

from hayami.errors import InvalidInput
from hayami.jobs.distributed import tasks  # noqa: F401  (registers them)
from hayami.jobs.distributed.canvas import LONG_QUEUE, POLLING_SECONDS, QUEUES, make_celery
from hayami.jobs.distributed.connection import check_access, connect
from hayami.jobs.distributed.fleet import describe_worker
from hayami.jobs.distributed.heartbeat import Heartbeat
from hayami.jobs.distributed.step import this_process
from hayami.jobs.heap import keep_heap_small
from hayami.jobs.logs import configure_logs, log
from hayami.jobs.stages import preload, warm_up
from hayami.jobs.tuning import tune_process
from hayami.settings import load_settings
from hayami.types.jobs import STAGES, Stage
from hayami.types.refusals import Unavailable


def run_worker(stage: Stage) -> None:
    """Returns after SIGTERM, once the steps in hand are done."""
    settings = load_settings()
    if not settings.redis_url:
        raise InvalidInput(
            "A worker takes its work from Redis.",
            code="invalid_setting",
            remedy="Set HAYAMI_REDIS_URL. Without it, `hayami serve` does the work itself.",
        )
    _set_up_logs()
    try:
        check_access(connect(settings))
    except Unavailable as error:
        # Anything else may pass: Redis can start after its workers.
        if error.code in ("redis_password", "redis_permission"):
            raise
    warnings.simplefilter("ignore", SecurityWarning)  # It is about pickles, which are not accepted.
    tune_process()
    preload(stage, settings)
    celery, has_long_steps = make_celery(settings), stage == "clustering"
    celery.steps["consumer"].update([_Reporting, _LongStepLimit] if has_long_steps else [_Reporting])
    heartbeat = Heartbeat(describe_worker(stage, settings), celery, settings)
    worker = celery.Worker(
        hostname=f"{stage}-{os.getpid()}@{socket.gethostname()}",
        queues=[QUEUES[stage], LONG_QUEUE] if has_long_steps else [QUEUES[stage]],
        concurrency=settings.worker_processes + has_long_steps,
        pool_cls="prefork",
        without_gossip=True,
        without_mingle=True,
        quiet=True,
        reporter=heartbeat,
    )
    gc.freeze()
    log("working", stage=stage, processes=settings.worker_processes)
    try:
        worker.start()
    finally:
        heartbeat.stop()
    if worker.exitcode:
        raise SystemExit(worker.exitcode)


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _set_up_logs(**_: object) -> None:
    configure_logs(load_settings().log_level)
    get_logger().propagate = True  # Or the pool would tell of a dead process in plain text.


@signals.worker_process_init.connect  # type: ignore[untyped-decorator]
def _start_process(sender: str, **_: object) -> None:
    """`sender` is the worker's name."""
    keep_heap_small()
    tune_process()
    warm_up(next(stage for stage in STAGES if sender.startswith(stage)), this_process().settings)


class _Reporting(bootsteps.StartStopStep):  # type: ignore[misc]
    """Celery starts and stops it with each connection to the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, reporter: Heartbeat, **_: object) -> None:
        self._heartbeat = reporter

    def start(self, consumer: Any) -> None:
        self._heartbeat.set_consuming(True)
        if not self._heartbeat.is_alive():  # Only now, so that the pool has forked with no thread about.
            self._heartbeat.start()

    def stop(self, consumer: Any) -> None:
        self._heartbeat.set_consuming(False)

    shutdown = stop


class _LongStepLimit(bootsteps.StartStopStep):  # type: ignore[misc]
    """Takes no long step into the last process, which is thus always free soon for a small job."""

    requires = _Reporting.requires
    _timer = None

    def start(self, consumer: Any) -> None:
        signals.task_received.connect(self._adjust)
        self._timer = consumer.timer.call_repeatedly(POLLING_SECONDS, self._adjust, (consumer,))

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop

    def _adjust(self, sender: Any, request: Any = None, **_: object) -> None:
        held = {*state.reserved_requests, request} - {None}
        long_steps = sum(step.delivery_info["routing_key"] == LONG_QUEUE for step in held)
        has_room = long_steps < sender.pool.num_processes - 1
        if has_room != sender.task_consumer.consuming_from(LONG_QUEUE):
            (sender.add_task_queue if has_room else sender.cancel_task_queue)(LONG_QUEUE)
