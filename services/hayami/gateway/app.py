"""The gateway application."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hayami.gateway import jobs, page, schemas, status, tables
from hayami.gateway.access import check_local
from hayami.gateway.metrics import Metrics
from hayami.gateway.openapi import describe
from hayami.gateway.problems import handle_errors, problem_response
from hayami.gateway.service import Service
from hayami.jobs.logs import explain, log
from hayami.jobs.runner import Runner
from hayami.settings import Settings

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_PROBES = ("/healthz", "/readyz", "/metrics")


def create_app(settings: Settings) -> FastAPI:
    service, metrics = Service(settings, _runner(settings)), Metrics()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def wake(job_id: str) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(service.wake, job_id)

        service.runner.start(wake)
        yield
        service.runner.close()

    # FastAPI's documentation pages load scripts from a CDN.
    app = FastAPI(
        lifespan=lifespan, docs_url=None, redoc_url=None, generate_unique_id_function=lambda r: r.name
    )
    app.state.service, app.state.metrics = service, metrics
    for module in (tables, schemas, jobs, status, page):
        app.include_router(module.router)
    handle_errors(app)
    app.add_middleware(_Front, metrics=metrics, is_keyless=not settings.tenant_by_key)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]  # The way that FastAPI documents.
    return app


def _runner(settings: Settings) -> Runner:
    if settings.redis_url:
        from hayami.jobs.distributed.runner import RedisRunner

        return RedisRunner(settings)
    from hayami.jobs.threads import ThreadRunner

    return ThreadRunner(settings)


class _Front:
    """Guards, counts and logs every request."""

    def __init__(self, app: ASGIApp, *, metrics: Metrics, is_keyless: bool) -> None:
        self._app, self._metrics, self._is_keyless = app, metrics, is_keyless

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
            if self._is_keyless:
                check_local(scope["method"], Headers(scope=scope))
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
