"""Starting a worker."""

import gc
import os
import socket
import warnings

from billiard.util import get_logger  # type: ignore[import-untyped]
from celery import signals
from celery.exceptions import SecurityWarning

from hayami.errors import InvalidInput
from hayami.jobs.distributed.broker import make_celery, queue_name
from hayami.jobs.distributed.ledger import Ledger
from hayami.jobs.distributed.process import WorkerProcess
from hayami.jobs.logs import configure_logs, log
from hayami.jobs.stages import preload
from hayami.settings import load_settings
from hayami.types.jobs import Stage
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
    try:
        Ledger(settings, patient=False).do("workers")
    except Unavailable as error:
        if error.code == "redis_password":  # Anything else may pass: Redis can start after its workers.
            raise
    settings.encoder_threads = settings.encoder_threads or 1
    configure_logs(settings.log_level)
    get_logger().propagate = True  # Or the pool would tell of a dead process in plain text.
    # Before the fork, so that all processes share one copy of the dictionary or the vectors.
    preload(stage, settings)
    celery = make_celery(settings)
    process = WorkerProcess(stage, settings)

    def take_step() -> None:
        process.take_step()

    celery.task(take_step, name=queue_name(stage))
    signals.worker_process_init.connect(process.start)
    signals.worker_process_shutdown.connect(process.stop)
    signals.setup_logging.connect(
        lambda **_: None, weak=False
    )  # A listener keeps Celery from replacing ours.
    warnings.simplefilter("ignore", SecurityWarning)  # It is about pickles, which are not accepted.
    worker = celery.Worker(
        hostname=f"{stage}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue_name(stage)],
        concurrency=settings.worker_processes,
        pool_cls="prefork",
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        quiet=True,
    )
    gc.freeze()
    log("working", stage=stage, processes=settings.worker_processes)
    worker.start()
