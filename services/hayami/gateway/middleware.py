"""What holds for every request: who may send it, how large it may be, and how it is logged."""

import logging
import re
import time

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hayami.errors import LimitExceeded
from hayami.gateway.access import check_local
from hayami.gateway.metrics import Metrics
from hayami.gateway.problems import problem_response
from hayami.jobs.job_store import overloaded
from hayami.jobs.logs import explain, log
from hayami.types.refusals import MalformedBody
from hayami.types.requests import Limits

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_PROBES = ("/healthz", "/readyz", "/metrics")
_STALL_SECONDS = 60
# Nothing that would make a Location lead to another host.
_PREFIX = re.compile(r"(?:/[\w~%-][\w.~%-]*)+", re.ASCII)


class AccessLog:
    """Counts and logs each request, and answers for an error that nothing else has."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0

        async def send_noting(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
            await send(message)

        try:
            await self._app(scope, receive, send_noting)
        except Exception as error:
            problem = explain(error)
            if not status:
                await problem_response(problem)(scope, receive, send_noting)
        seconds = time.perf_counter() - started
        # The route's pattern, not the path: that could hold a caller's text, and is without bound.
        route = getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._metrics.observe(method, route, status, seconds)
        log(
            "request",
            logging.DEBUG if route in _PROBES else logging.INFO,
            method=method,
            route=route,
            status=status,
            seconds=round(seconds, 4),
            job=scope.get("state", {}).get("job"),
        )


class LocalOnly:
    """For a server without API keys."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            check_local(scope["method"], Headers(scope=scope))
        await self._app(scope, receive, send)


class PathPrefix:
    """Sets `root_path` to the prefix under which a proxy serves the gateway, whether or not it strips it."""

    def __init__(self, app: ASGIApp, configured: str) -> None:
        self._app, self._configured = app, configured

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            prefix = (self._configured or Headers(scope=scope).get("x-forwarded-prefix", "")).strip("/")
            if _PREFIX.fullmatch(prefix := f"/{prefix}"):
                scope["root_path"] = prefix
        await self._app(scope, receive, send)


class BodyLimits:
    """Stops a body as it arrives: when it is too large, when it stalls, or when too many are held at once."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size, is_whole = 0, False

        async def receive_within_limits() -> Message:
            nonlocal size, is_whole
            if is_whole:
                return await receive()
            message: Message = {"type": "http.disconnect"}
            with anyio.move_on_after(_STALL_SECONDS):
                message = await receive()
            if message["type"] != "http.request":
                raise MalformedBody("The body stopped before its end.", code="incomplete_body")
            more = len(message.get("body", b""))
            self._check_size(size + more)
            if more and self._held > size and self._held + more > self._limits.max_queued_bytes:
                raise overloaded("The bodies of open requests", self._held, self._limits.max_queued_bytes)
            size += more
            self._held += more
            is_whole = not message.get("more_body")
            return message

        declared = int(Headers(scope=scope).get("content-length", 0))
        self._check_size(declared)
        is_whole = scope["method"] in ("GET", "HEAD", "DELETE")  # Their routes read no body.
        try:
            await self._app(scope, receive_within_limits, send)
        finally:
            self._held -= size

    def _check_size(self, size: int) -> None:
        if size > self._limits.max_request_bytes:
            raise LimitExceeded(
                f"The body is over the limit of {self._limits.max_request_bytes:,} bytes.",
                code="body_too_large",
                value=size,
                limit=self._limits.max_request_bytes,
                remedy="Split the batch, or raise HAYAMI_MAX_REQUEST_BYTES.",
            )
