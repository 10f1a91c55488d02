"""Hayami's verbs against a server.

`verbs` and `session` hold the logic as generators that do no I/O: they yield what to send or how long to
wait. The two clients here only carry that out, one blocking and one not.
"""

import asyncio
import os
import time
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, Self, TypeVar, cast

import httpx

from hayami.client import verbs
from hayami.client.session import Flow, Session, Step

P = ParamSpec("P")
R = TypeVar("R")
Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)


def _blocking(verb: Callable[Concatenate[Session, P], Flow[R]]) -> Callable[Concatenate["Client", P], R]:
    @wraps(verb)
    def method(client: "Client", /, *args: P.args, **kwargs: P.kwargs) -> R:
        flow = verb(client._session, *args, **kwargs)
        try:
            step = next(flow)
            while True:
                try:
                    outcome = client._carry_out(step)
                except BaseException as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(outcome)
        except StopIteration as done:
            return cast(R, done.value)

    return method


def _awaitable(
    verb: Callable[Concatenate[Session, P], Flow[R]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[None, None, R]]:
    @wraps(verb)
    async def method(client: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> R:
        flow = verb(client._session, *args, **kwargs)
        try:
            step = next(flow)
            while True:
                try:
                    outcome = await client._carry_out(step)
                except BaseException as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(outcome)
        except StopIteration as done:
            return cast(R, done.value)

    return method


class _Base(Generic[Http]):
    _http_type: type[Http]

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        retries: int = 6,
        patience: float = 300.0,
        timeout: float = 120.0,
    ) -> None:
        """`api_key` defaults to HAYAMI_API_KEY.

        A request is sent up to `retries` more times when the connection fails, and for up to `patience`
        seconds while the server answers with Retry-After. `timeout` is for one request: a job may take
        any time.
        """
        self._session = Session(url, api_key or os.environ.get("HAYAMI_API_KEY"), retries, patience, timeout)
        self._http: Http = self._http_type()


class Client(_Base[httpx.Client]):
    """Follows jobs to their end, retries safely, and raises the same errors as the functions do."""

    _http_type = httpx.Client

    extract = _blocking(verbs.extract)
    summarize = _blocking(verbs.summarize)
    values = _blocking(verbs.values)
    count = _blocking(verbs.count)
    events = _blocking(verbs.events)
    evaluate = _blocking(verbs.evaluate)
    learn = _blocking(verbs.learn)
    apply = _blocking(verbs.apply)
    route = _blocking(verbs.route)
    edit = _blocking(verbs.edit)
    load_schema = _blocking(verbs.load_schema)
    save_schema = _blocking(verbs.save_schema)
    delete_schema = _blocking(verbs.delete_schema)
    schemas = _blocking(verbs.schemas)
    info = _blocking(verbs.info)

    def _carry_out(self, step: Step) -> httpx.Response | None:
        if isinstance(step, httpx.Request):
            return self._http.send(step)
        time.sleep(step)
        return None

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Base[httpx.AsyncClient]):
    """Client for asyncio. Cancelling a call cancels the job that it is following."""

    _http_type = httpx.AsyncClient

    extract = _awaitable(verbs.extract)
    summarize = _awaitable(verbs.summarize)
    values = _awaitable(verbs.values)
    count = _awaitable(verbs.count)
    events = _awaitable(verbs.events)
    evaluate = _awaitable(verbs.evaluate)
    learn = _awaitable(verbs.learn)
    apply = _awaitable(verbs.apply)
    route = _awaitable(verbs.route)
    edit = _awaitable(verbs.edit)
    load_schema = _awaitable(verbs.load_schema)
    save_schema = _awaitable(verbs.save_schema)
    delete_schema = _awaitable(verbs.delete_schema)
    schemas = _awaitable(verbs.schemas)
    info = _awaitable(verbs.info)

    async def _carry_out(self, step: Step) -> httpx.Response | None:
        if isinstance(step, httpx.Request):
            return await self._http.send(step)
        await asyncio.sleep(step)
        return None

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
