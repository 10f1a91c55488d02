"""Routes for those who run the service."""

from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from hayami.gateway.replies import json_response
from hayami.gateway.service import Caller
from hayami.types.refusals import Unavailable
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
    workers = runner.workers()
    if workers is None:
        runner.vectors()
    elif missing := [stage for stage, count in workers.items() if not count]:
        raise Unavailable(
            f"There is no worker for: {', '.join(missing)}.",
            code="no_worker",
            value=",".join(missing),
            remedy=f"Start `hayami worker {missing[0]}`.",
        )
    return json_response(Health(status="ok", workers=workers))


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
