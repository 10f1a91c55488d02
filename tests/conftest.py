"""Real servers on loopback."""

import json
import os
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

# Tests run many processes at once, and BLAS threads that wait for a busy core are very slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "benchmarks"))

from stack import Stack  # noqa: E402

KEYS = {"HAYAMI_API_KEYS": "north:north-key,north:north-spare,south:south-key"}


class TrappedStack(Stack):
    """See trapped.py."""

    program = (sys.executable, "-P", str(ROOT / "tests" / "trapped.py"))

    def __init__(self, folder, **env):
        # Tests expect a result, not 202, however slow the machine.
        super().__init__(folder, TRAPS=str(folder), HAYAMI_MAX_WAIT_SECONDS="280", **env)

    @contextmanager
    def trap(self, stage, bait):
        """Holds the stage's steps that see `bait`. Gives a function that lists their processes."""
        trap = self.folder / f"{stage}.{bait}.{time.monotonic_ns()}"
        trap.touch()
        try:
            yield lambda: [int(pid) for pid in trap.read_text().split("\n")[:-1]]
        finally:
            trap.unlink()


@pytest.fixture
def stack(tmp_path):
    """With no service yet."""
    with TrappedStack(tmp_path) as stack:
        yield stack


@pytest.fixture(scope="session")
def start_server(tmp_path_factory):
    """`start_server(HAYAMI_X="…")` gives an in-process server, with its `url` and `stop()`."""
    with ExitStack() as running:

        def start(**env):
            stack = running.enter_context(Stack(tmp_path_factory.mktemp("server"), **env))
            return stack.start(distributed=False)

        yield start


@pytest.fixture(scope="session")
def server(start_server):
    """The URL of a keyless in-process server."""
    return start_server().url


@pytest.fixture(scope="session")
def keyed_stacks(tmp_path_factory):
    """`keyed_stacks(mode)` is one stack with the tenants north and south, shared by all tests."""
    stacks = {}
    with ExitStack() as running:

        def get(mode):
            if mode not in stacks:
                stack = running.enter_context(TrappedStack(tmp_path_factory.mktemp(mode), **KEYS))
                stack.start(distributed=mode == "distributed")
                stacks[mode] = stack
            return stacks[mode]

        yield get


@pytest.fixture(params=["in-process", "distributed"])
def mode(request):
    return request.param


@pytest.fixture
def connect():
    """`connect(url, key)` gives a plain HTTP client."""
    with ExitStack() as clients:

        def make(url, key=None):
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            client = httpx.Client(base_url=url, headers=headers, timeout=300, trust_env=False)
            return clients.enter_context(client)

        yield make


@pytest.fixture
def north(keyed_stacks, mode, connect):
    return connect(keyed_stacks(mode)["gateway"].url, "north-key")


@pytest.fixture
def south(keyed_stacks, mode, connect):
    return connect(keyed_stacks(mode)["gateway"].url, "south-key")


@pytest.fixture(scope="session")
def articles():
    """`articles(kind, count)` gives example documents as JSON; past 20 they repeat under new ids."""

    def read(kind="earthquakes", count=20):
        lines = (ROOT / "examples" / f"{kind}.jsonl").read_text(encoding="utf-8").splitlines()
        documents = [json.loads(lines[index % len(lines)]) for index in range(count)]
        return [d | {"id": f"{d['id']}-{index // len(lines)}"} for index, d in enumerate(documents)]

    return read
