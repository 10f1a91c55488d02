"""The gateway application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

from fastapi import FastAPI

from hayami.gateway import analysis, jobs, page, schemas, status, tables
from hayami.gateway.metrics import Metrics
from hayami.gateway.middleware import AccessLog, BodyLimits, LocalOnly, PathPrefix
from hayami.gateway.openapi import describe
from hayami.gateway.problems import handle_errors
from hayami.gateway.service import Service
from hayami.jobs.runner import Runner
from hayami.settings import Settings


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
    routers = [module.router for module in (tables, schemas, analysis, jobs, status, page)]
    for router in routers:
        app.include_router(router)
    handle_errors(app)
    # The last to be added is the first to see a request.
    app.add_middleware(BodyLimits, limits=settings)
    app.add_middleware(PathPrefix, configured=settings.root_path)
    if not settings.tenant_by_key:
        app.add_middleware(LocalOnly)
    app.add_middleware(AccessLog, metrics=metrics)
    app.openapi = cache(lambda: describe(app, routers))  # type: ignore[method-assign]  # The way that FastAPI documents.
    return app


def _runner(settings: Settings) -> Runner:
    if settings.redis_url:
        from hayami.jobs.distributed.runner import CeleryRunner

        return CeleryRunner(settings)
    from hayami.jobs.threads import ThreadRunner

    return ThreadRunner(settings)
