"""Celery, which wakes a worker of a stage."""

from celery import Celery

from hayami.settings import Settings
from hayami.types.jobs import Stage


def queue_name(stage: Stage) -> str:
    """Also the name of the stage's task, and of its list in Redis, to which ledger.lua writes."""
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
