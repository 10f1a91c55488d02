"""The stack as an operator meets it: tenants, Celery's tools, a locked-down Redis, probes and upgrades."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest
from redis import Redis
from stack import free_port, outcome, until
from stack import submit as submit_with

from hayami.types.jobs import STAGES

# The model is beside the point here.
QUICK = {"model": "fast", "columns": ["震源"]}
submit = partial(submit_with, **QUICK)

OTHER = [{"id": "a", "text": "3日、駅前に書店が開いた。"}]


@pytest.fixture
def tenants(keyed_stacks, connect):
    def of(mode):
        stack = keyed_stacks(mode)
        return stack, *(connect(stack["gateway"].url, f"{name}-key") for name in ("north", "south"))

    return of


def test_a_tenant_does_not_wait_for_the_backlog_of_another(tenants, mode, articles):
    stack, north, south = tenants(mode)
    with stack.trap("tokenizer", "駅前に書店") as caught, stack.trap("tokenizer", "最後尾") as last:
        with stack.trap("tokenizer", "地震"):
            backlog = [submit(north, articles(count=2)) for _ in range(6)]
            backlog += [submit(north, [{"id": "a", "text": "最後尾の文書。"}]) for _ in range(6)]
            small = submit(south, OTHER)
        # In the order of arrival, the backlog's tail would hold both processes for good.
        until(lambda: caught() or len(last()) > 1)
        assert caught()
    assert (
        {outcome(north, job).status_code for job in backlog} == {outcome(south, small).status_code} == {200}
    )


def test_long_steps_leave_a_process_free_show_in_celery_and_are_revoked(tenants, articles):
    stack, north, south = tenants("distributed")
    # Two shards of little work: spaces are no words.
    documents = [d | {"text": d["text"] + " " * 20_000} for d in articles(count=2)]
    with stack.trap("clustering", "地震") as caught:
        jobs = [submit(north, documents) for _ in range(3)]
        until(lambda: len(caught()) == 2 and 'depth{stage="clustering"} 3.0' in north.get("/metrics").text)
        assert outcome(south, submit(south, OTHER)).status_code == 200
        assert len(caught()) == 2

        inspect = [sys.executable, "-m", "celery", "-b", stack["redis"].url, "inspect", "active", "--json"]
        tasks = [task for held in json.loads(subprocess.check_output(inspect)).values() for task in held]
        running = {task["kwargs"]["job"] for task in tasks if task["name"] == "hayami.finish"}
        assert len(running & set(jobs)) == 2

        for job in running:
            north.delete(f"/jobs/{job}")
        until(lambda: len(caught()) == 3 and not any(map(psutil.pid_exists, caught()[:2])))
    (spared,) = set(jobs) - running
    assert outcome(north, spared).status_code == 200


def test_spawned_workers_on_a_locked_down_redis_with_a_replica(stack, connect, articles):
    redis, port = stack.add_redis(), free_port()
    primary = stack["redis"].url.removeprefix("redis://").removesuffix("/0")
    follow = ["--bind", "127.0.0.1", "--port", str(port), "--replicaof", *primary.split(":")]
    redis.config_set("repl-diskless-sync-delay", 0)
    stack.add("replica", ["redis-server", *follow, "--dir", str(stack.folder)], {})
    redis.execute_command("ACL SETUSER hayami on >sesame ~* &* +@all -@dangerous")
    stack.env |= {
        "HAYAMI_REDIS_URL": f"redis://hayami:sesame@{primary}/0",
        "HAYAMI_WORKER_PROCESSES": "1",
        "HAYAMI_MAX_WORKING_BYTES": "5000000",
        "TRAPS_START_METHOD": "spawn",
    }
    for stage in STAGES:
        stack.add_worker(stage)
    gateway = stack.add_gateway(HAYAMI_SHARD_CHARACTERS="500").wait_for("/readyz", stack.services.values())
    client, replica = connect(gateway.url), Redis(host="127.0.0.1", port=port)
    assert any("spawn" in " ".join(child.cmdline()) for child in stack["tokenizer"].processes()[1:])
    for count in (1, 6):
        assert (
            len(
                client.post("/extract", json={"documents": articles(count=count), "options": QUICK}).json()[
                    "rows"
                ]
            )
            == count
        )
    too_large = client.post("/extract", json={"documents": articles(count=3000), "options": QUICK})
    assert (too_large.status_code, too_large.json()["code"]) == (413, "job_too_large")

    until(lambda: replica.exists("hayami:tally:default") and not replica.keys("hayami:jobs*"))
    redis.execute_command("ACL SETUSER hayami -publish")
    assert client.get("/readyz").json()["code"] == "redis_permission"
    assert "'publish'" in gateway.log.read_text()
    stack["redis"].stop()
    stack["redis"].start()
    assert until(redis.ping)
    assert not redis.keys("hayami:jobs*")


def test_a_rolling_upgrade_needs_no_draining(stack, connect, articles):
    probe, documents = stack.folder / "heartbeat", articles(count=5)
    stack.env |= {
        "HAYAMI_LEASE_SECONDS": "3",
        "HAYAMI_WORKER_PROCESSES": "1",
        "HAYAMI_SHARD_CHARACTERS": "500",
    }
    stack.add_redis()
    stack.add_worker("tokenizer")
    leaving = stack.add_worker("embedding")
    frozen = stack.add_worker("clustering", HAYAMI_HEARTBEAT_FILE=str(probe))
    client = connect(stack.add_gateway().wait_for("/readyz").url)
    expected = client.post("/extract", json={"documents": documents, "options": QUICK}).text

    with stack.trap("clustering", "地震") as caught:
        job = submit(client, documents)
        until(caught)
        # Only the main process: its children must not keep the probe fresh.
        os.kill(frozen.process.pid, signal.SIGSTOP)
        until(lambda: client.get("/readyz").json().get("value") == "clustering")
        probe.unlink()
        stack.add_worker("clustering", TRAPS_RELEASE="next")
        until(lambda: client.get("/readyz").json().get("code") == "workers_disagree")
        assert not probe.exists()
        frozen.stop()
    for stage in STAGES[:-1]:
        stack.add_worker(stage, TRAPS_RELEASE="next")
    # What the old release made is of no use to the new one, and its workers hand on the steps that they get.
    assert outcome(client, job).text == expected
    assert client.post("/extract", json={"documents": documents, "options": QUICK}).text == expected
    assert job in {event["job"] for event in stack["tokenizer+"].events("step finished")}
    leaving.process.terminate()
    assert leaving.process.wait(120) == 0


def test_a_worker_that_is_told_to_stop_keeps_its_step_past_the_lease(stack, connect):
    stack.env |= {"HAYAMI_LEASE_SECONDS": "3", "HAYAMI_WORKER_PROCESSES": "1"}
    client = connect(stack.start(distributed=True).url)
    with stack.trap("tokenizer", "書店") as caught:
        job = submit(client, OTHER)
        until(caught)
        stack["tokenizer"].process.terminate()
        until(lambda: client.get("/readyz").json().get("value") == "tokenizer")
        lease_ends = partial(stack.redis.pexpiretime, f"hayami:jobs:{job}:lease")
        renewed = lease_ends() + 3000
        until(lambda: lease_ends() > renewed)
        assert 'depth{stage="tokenizer"} 1.0' in client.get("/metrics").text
        assert stack["tokenizer"].process.poll() is None
    assert stack["tokenizer"].process.wait(120) == 0
    assert outcome(client, job).status_code == 200
