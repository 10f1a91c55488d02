"""Routes for those who run the service."""

from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from hayami.gateway.replies import json_response
from hayami.gateway.service import Caller
from hayami.types.requests import Health, Info, Limits

router = APIRouter(tags=["status"])


@router.get("/healthz", response_model=Health)
async def health() -> Response:
    """Liveness: the gateway answers."""
    return json_response(Health(status="ok"))


@router.get("/readyz", response_model=Health)
def readiness(request: Request) -> Response:
    """Readiness: every stage can work. Otherwise 503 says which cannot."""
    runner = request.app.state.service.runner
    runner.check_ready()
    return json_response(Health(status="ok", workers=runner.workers()))


@router.get("/info", response_model=Info)
def info(call: Caller) -> Response:
    """The release, the vector model and the limits."""
    return json_response(
        Info(
            version=version("hayami"),
            mode="distributed" if call.settings.redis_url else "in-process",
            vectors=call.runner.vectors(),
            limits=Limits(**{name: getattr(call.settings, name) for name in Limits.model_fields}),
        )
    )


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(call: Caller) -> Response:
    """Prometheus metrics. Those of schemas and stages are the calling tenant's."""
    text = call.request.app.state.metrics.text(call.runner, call.tenant)
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")
