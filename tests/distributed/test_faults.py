"""Real workers, gateways and Redis, killed while they work."""

import os
import signal
import time
from contextlib import suppress

import pytest
from stack import Stack, until

from hayami.domain.documents import Document
from hayami.domain.jobs import STAGES
from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract

ASYNC = {"Prefer": "respond-async"}


def submit(client, documents):
    reply = client.post("/extract", json={"documents": documents}, headers=ASYNC)
    return reply.raise_for_status().json()["id"]


def outcome(client, job_id, seconds=90):
    def result():
        reply = client.get(f"/jobs/{job_id}/result?wait=5")
        return None if reply.status_code == 202 or "Retry-After" in reply.headers else reply

    return until(result, seconds)


def kill_while_it_holds_a_step(stack, stage, supply):
    """Freezing it first makes sure that the step is still unfinished when the kill lands."""

    def is_frozen_on_a_step():
        supply()
        for _ in range(100):
            stack[stage].signal(signal.SIGSTOP)
            if holds_a_step():
                time.sleep(0.2)  # For a command that was already on its way.
                if holds_a_step():
                    return True
            stack[stage].signal(signal.SIGCONT)
            time.sleep(0.001)
        return False

    def holds_a_step():
        return any(worker.startswith(stage.encode()) for worker in stack.redis.hkeys("hayami:held"))

    until(is_frozen_on_a_step, pause=0)
    stack[stage].stop()


def test_no_accepted_job_is_lost_under_default_settings(tmp_path, connect, articles):
    documents, jobs = articles(), []
    expected = run(Extract(), [Document(**fields) for fields in documents]).to_json()
    with Stack(tmp_path) as stack:
        gateway, replica = stack.start(distributed=True), stack.add_gateway().wait_for()
        client, other = connect(gateway.url), connect(replica.url)
        schema = client.put("/schemas/quakes", json={"documents": documents})
        for stage in reversed(STAGES):
            kill_while_it_holds_a_step(stack, stage, lambda: jobs.append(submit(client, documents)))
        jobs.append(submit(client, documents))
        edit = {"edits": [{"op": "rename", "column": "c1", "name": "一列目"}]}
        editing = client.patch(
            "/schemas/quakes", json=edit, headers=ASYNC | {"If-Match": schema.headers["ETag"]}
        )
        gateway.stop()
        for stage in STAGES:
            stack[stage].start()
        outcome(other, jobs[-1])

        # Now with every worker connected, and steps in flight.
        jobs += [submit(other, documents) for _ in range(10)]
        stack["redis"].stop()
        refused = other.post("/extract", json={"documents": documents})
        assert (refused.json()["code"], refused.headers["Retry-After"]) == ("redis_unavailable", "1")
        stack["redis"].start()
        deadline = time.monotonic() + 60
        assert {outcome(other, job, deadline - time.monotonic()).text for job in jobs} == {expected}
        edited = outcome(other, editing.json()["id"]).json()
        assert (edited["revision"], edited["columns"][0]["name"]) == (2, "一列目")
        assert other.get("/schemas/quakes").json() == edited
        assert other.post("/extract", json={"documents": documents}).text == expected
        lost = [event["stage"] for stage in STAGES for event in stack[stage].events("step lost its worker")]
        assert set(lost) == set(STAGES)


@pytest.fixture
def hasty(tmp_path):
    env = {"LEASE_SECONDS": "3", "JOB_TTL_SECONDS": "4", "LOG_LEVEL": "debug", "MAX_QUEUED_JOBS": "3"}
    with Stack(tmp_path, **{f"HAYAMI_{name}": value for name, value in env.items()}) as stack:
        yield stack


def test_a_job_that_kills_its_worker_fails_and_the_rest_go_on(hasty, connect, articles):
    hasty.env["HAYAMI_SHARD_CHARACTERS"] = "100000000"
    client = connect(hasty.start(distributed=True).url)
    poison = submit(client, articles(count=10_000))

    def attempts():
        return [event for event in hasty["tokenizer"].events("step started") if event["job"] == poison]

    for attempt in range(3):
        (started,) = until(lambda attempt=attempt: attempts()[attempt:])
        os.kill(started["pid"], signal.SIGKILL)
        if attempt == 0:
            assert client.post("/extract", json={"documents": articles()}).status_code == 200
    problem = outcome(client, poison).json()
    assert (problem["code"], problem["value"], len(attempts())) == ("worker_lost", "tokenizer", 3)
    assert client.post("/extract", json={"documents": articles()}).status_code == 200


def test_a_job_applies_the_schema_as_it_was_when_accepted(keyed_stacks, connect, articles):
    stack = keyed_stacks("distributed")
    client = connect(stack["gateway"].url, "north-key")
    client.put("/schemas/brief", json={"documents": articles()}).raise_for_status()
    stack["tokenizer"].signal(signal.SIGSTOP)
    try:
        job = client.post("/schemas/brief/apply", json={"documents": articles()}, headers=ASYNC).json()
        client.delete("/schemas/brief").raise_for_status()
    finally:
        stack["tokenizer"].signal(signal.SIGCONT)
    assert outcome(client, job["id"]).json()["schema_name"] == "brief"


def test_readiness_backpressure_lost_messages_and_expiry(hasty, connect, articles):
    redis = hasty.add_redis()
    hasty.add_worker("tokenizer")
    hasty.add_worker("clustering")
    client = connect(hasty.add_gateway().wait_for().url)
    until(lambda: client.get("/readyz").json()["value"] == "embedding")

    jobs = [submit(client, articles(count=count)) for count in (5, 5, 600)]
    refused = client.post("/extract", json={"documents": articles()})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    until(lambda: 'hayami_queue_depth{stage="embedding"} 3.0' in client.get("/metrics").text)
    client.delete(f"/jobs/{jobs.pop(0)}")
    redis.delete("hayami.embedding")
    hasty.add_worker("embedding")
    assert [outcome(client, job).status_code for job in jobs] == [200, 200]

    client.put("/schemas/kept", json={"documents": articles()}).raise_for_status()
    # Redis's own use swings by megabytes as it frees buffers, so the ballast dwarfs it.
    redis.setrange("ballast", 70_000_000, "x")
    redis.config_set("maxmemory", 100_000_000)
    assert client.post("/extract", json={"documents": articles()}).json()["code"] == "overloaded"
    redis.delete("ballast")

    for stage in STAGES:
        hasty[stage].process.terminate()
    assert [hasty[stage].process.wait(60) for stage in STAGES] == [0, 0, 0]
    assert client.get("/readyz").json()["value"] == ",".join(STAGES)
    with suppress(TimeoutError):
        until(lambda: not redis.keys("hayami:[jtv]*"), 30)
    left = {key.decode() for key in redis.scan_iter() if not key.startswith(b"_kombu.binding")}
    assert left == {"hayami:schemas:default"}
