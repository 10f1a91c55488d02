"""Celery, which wakes a worker of a stage."""

import logging

from celery import Celery
from kombu.exceptions import OperationalError
from redis.exceptions import RedisError

from hayami.domain.jobs import Stage
from hayami.jobs.logs import log
from hayami.settings import Settings


def queue_name(stage: Stage) -> str:
    """Also the name of the stage's task, and of its list in Redis."""
    return f"hayami.{stage}"


def make_celery(settings: Settings) -> Celery:
    assert settings.redis_url
    url = settings.redis_url.get_secret_value()
    if url.startswith("rediss:") and "ssl_cert_reqs" not in url:  # Celery would accept any certificate.
        url += f"{'&' if '?' in url else '?'}ssl_cert_reqs=required"
    celery = Celery("hayami")
    celery.conf.update(
        # Unlike `broker_url`, these do not give way to another program's CELERY_BROKER_URL.
        broker_read_url=url,
        broker_write_url=url,
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        task_time_limit=settings.step_seconds,
        # A busy process must not reserve a message that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_proc_alive_timeout=60,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            # A dead worker's step comes back when its lease ends, so its message need not.
            "ack_emulation": False,
            "socket_connect_timeout": 2,
            "socket_timeout": 20,
            "socket_keepalive": True,
            "max_retries": 0,
        },
    )
    return celery


def wake(celery: Celery, stage: Stage, times: int = 1) -> None:
    try:
        for _ in range(times):
            celery.send_task(queue_name(stage), queue=queue_name(stage))
    except (OperationalError, RedisError, OSError):
        log("message not sent; a worker will make up for it", logging.WARNING, stage=stage)
