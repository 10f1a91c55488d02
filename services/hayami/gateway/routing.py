"""Routes whose typed bodies may also be sent as files."""

from collections.abc import Callable, Coroutine
from typing import Any

from anyio import to_thread
from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from hayami.gateway.bodies import BodyType, Received, receive
from hayami.gateway.service import Call, bearer
from hayami.types.requests import MEBIBYTE


class BodyRoute(APIRoute):
    """FastAPI would read a body before it checks the key, and parse it on the event loop."""

    body_type: BodyType | None = None

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        if self.body_field is None:
            return handle
        body_type = self.body_type = BodyType(self.body_field.field_info.annotation)

        async def handle_decoded(request: Request) -> Response:
            return await handle(_DecodedRequest(request, await _decode(request, body_type)))

        return handle_decoded


async def _decode(request: Request, body_type: BodyType) -> object:
    call = Call(request, await bearer(request))
    if int(size := request.headers.get("content-length", 0)) > MEBIBYTE:
        await to_thread.run_sync(call.check_room, int(size))
    body = await receive(request, body_type, call.settings)

    def decode() -> object:
        value, reading = body_type.decode(body, call.settings)
        digest = body.digest() if call.idempotency_key else ""
        request.state.received = Received(body.size, digest, reading)
        return value

    is_heavy = body.is_upload or body.is_packed or body.size > MEBIBYTE
    return await to_thread.run_sync(decode, limiter=call.service.heavy if is_heavy else None)


class _DecodedRequest(Request):
    """Hands FastAPI a value that is already valid, as if it were the JSON that was sent."""

    def __init__(self, request: Request, value: object) -> None:
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        super().__init__(request.scope, request.receive)
        self._value = value

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> object:
        return self._value
