"""Starting the gateway."""

import gc
import socket
import sys
import warnings
from contextlib import suppress

import uvicorn

from hayami.errors import InvalidInput
from hayami.gateway.access import is_loopback
from hayami.gateway.app import create_app
from hayami.jobs.heap import keep_heap_small
from hayami.jobs.logs import configure_logs, log
from hayami.jobs.stages import warm_up
from hayami.jobs.tuning import tune_process
from hayami.settings import load_settings
from hayami.types.jobs import STAGES

_SWITCH_SECONDS = 0.001
_KEEP_ALIVE_SECONDS = 75  # Longer than load balancers and clients keep an idle connection.


def serve(host: str = "127.0.0.1", port: int = 8000) -> None:
    settings = load_settings()
    if not settings.tenant_by_key and not is_loopback(host):
        raise InvalidInput(
            f"Other machines may reach {host}, so serving there needs an API key.",
            code="api_key_required",
            value=host,
            remedy="Set HAYAMI_API_KEYS to tenant:key, or serve on 127.0.0.1.",
        )
    configure_logs(settings.log_level)
    # FastAPI hides this one only for models that are built at import.
    warnings.filterwarnings("ignore", "The 'alias' attribute with value 'body'")
    keep_heap_small()
    tune_process()
    if not settings.redis_url:
        for stage in STAGES:
            warm_up(stage, settings)
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=round(settings.max_wait_seconds) + 5,
    )
    listener = _listen(host, port)
    # The event loop needs the interpreter's lock many times a request, and waits this long each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    log("serving", url=f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InvalidInput(
            f"Cannot listen on {host}:{port}: {error}.", code="cannot_listen", remedy="Choose another --port."
        ) from error
    # Accepted sockets inherit this. Without it a reply's second packet waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
