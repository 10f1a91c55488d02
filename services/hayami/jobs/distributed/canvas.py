"""The Celery application, and a job as Celery tasks.

chord(chain(tokenize, embed) for each shard)(finish)
chord(chain(tokenize, embed, cluster) for each shard)(finish)     where each row stands alone
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import Celery, Signature, chain, chord
from kombu.exceptions import KombuError
from redis import RedisError

from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.logs import log
from hayami.jobs.records import LAST_PRIORITY
from hayami.settings import Settings
from hayami.types.jobs import STAGES, Stage

QUEUES = {stage: f"hayami.{stage}" for stage in STAGES}
LONG_QUEUE = "hayami.clustering.long"
TASKS = {"tokenizer": "hayami.tokenize", "embedding": "hayami.embed", "clustering": "hayami.cluster"}
POLLING_SECONDS = 0.2  # How soon a worker returns to a queue that it had left. Messages come at once.
SPLIT, FINISH = "hayami.split", "hayami.finish"


def make_celery(settings: Settings) -> Celery:
    assert settings.redis_url
    url = settings.redis_url.get_secret_value()
    if url.startswith("rediss:") and "ssl_cert_reqs" not in url:  # Celery would accept any certificate.
        url += f"{'&' if '?' in url else '?'}ssl_cert_reqs=required"
    celery = Celery("hayami", backend=url, include=["hayami.jobs.worker"])
    celery.conf.update(
        # Unlike `broker_url`, these do not give way to another program's CELERY_BROKER_URL.
        broker_read_url=url,
        broker_write_url=url,
        broker_connection_max_retries=None,
        broker_transport_options={
            "priority_steps": list(range(LAST_PRIORITY + 1)),
            # A visibility timeout cannot tell a dead worker from a long step. The reaper can.
            "ack_emulation": False,
            "polling_interval": POLLING_SECONDS,
            "socket_connect_timeout": 2,
            "socket_timeout": 20,
            "socket_keepalive": True,
            "max_retries": 0,
        },
        accept_content=["json"],
        task_routes={TASKS[stage]: QUEUES[stage] for stage in STAGES} | {FINISH: QUEUES["clustering"]},
        task_ignore_result=True,  # The backend only counts the parts of a chord.
        result_expires=2 * settings.step_seconds,
        task_time_limit=settings.step_seconds,
        # With one message to a process, a busy worker holds none that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        # The record counts a step's starts, so these cannot loop for ever.
        task_reject_on_worker_lost=True,
        task_acks_on_timeout=False,
        worker_lost_wait=1.0,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_redirect_stdouts=False,
        worker_proc_alive_timeout=300,
    )
    return celery


def send(celery: Celery, record: QueuedRecord) -> None:
    """Sends what remains of the job. A worker sends the chord, which may be thousands of messages."""
    remaining = record.remaining()
    with _left_to_the_reaper(record):
        if len(remaining) > 1:
            queue = QUEUES[next(stage for stage, steps in record.pending_steps().items() if steps)]
            _task(celery, SPLIT, record, 0).apply_async(queue=queue)
        else:
            steps = [step for steps in _shard_steps(celery, record, remaining) for step in steps]
            chain(*steps, _last_step(celery, record), app=celery).apply_async()


def send_chord(celery: Celery, record: QueuedRecord) -> None:
    shards = [chain(*steps, app=celery) for steps in _shard_steps(celery, record, record.remaining())]
    with _left_to_the_reaper(record):
        chord(shards, _last_step(celery, record), app=celery).apply_async()


def revoke_last_step(celery: Celery, record: QueuedRecord) -> None:
    with _left_to_the_reaper(record):
        celery.control.revoke(_last_step(celery, record).id, terminate=True)


def _shard_steps(
    celery: Celery, record: QueuedRecord, remaining: dict[int, tuple[Stage, ...]]
) -> Iterator[list[Signature]]:
    for place, (shard, stages) in enumerate(remaining.items()):
        yield [_task(celery, TASKS[stage], record, place, shard=shard) for stage in stages]


def _last_step(celery: Celery, record: QueuedRecord) -> Signature:
    step = _task(celery, FINISH, record, 0).set(task_id=f"{record.id}-{record.created}-{record.sending}")
    return step.set(queue=LONG_QUEUE) if record.ends_in_long_step else step


def _task(celery: Celery, name: str, record: QueuedRecord, place: int, **shard: int) -> Signature:
    ids = {"job": record.id, **shard, "sending": record.sending}
    return celery.signature(
        name, kwargs=ids, immutable=True, ignore_result=True, priority=record.priority(place)
    )


@contextmanager
def _left_to_the_reaper(record: QueuedRecord) -> Iterator[None]:
    try:
        yield
    except (KombuError, RedisError) as error:
        log("message not sent", logging.WARNING, job=record.id, exception=type(error).__name__)
