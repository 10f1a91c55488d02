"""Real workers, gateways and Redis, killed while they work."""

import os
import signal
import time
from functools import partial

from stack import outcome, until
from stack import submit as submit_with

from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract
from hayami.types.documents import Document
from hayami.types.jobs import STAGES
from hayami.types.options import ExtractOptions

# The model is beside the point here.
QUICK = {"model": "fast", "columns": ["震源"]}
submit = partial(submit_with, **QUICK)

ASYNC = {"Prefer": "respond-async"}


def test_no_accepted_job_is_lost_under_default_settings(stack, connect, articles):
    documents, jobs = articles(), []
    expected = run(Extract(ExtractOptions(**QUICK)), [Document(**fields) for fields in documents]).to_json()
    gateway, replica = stack.start(distributed=True), stack.add_gateway().wait_for()
    client, other = connect(gateway.url), connect(replica.url)
    schema = client.put("/schemas/quakes", json={"documents": documents, "options": QUICK})
    for stage in reversed(STAGES):
        with stack.trap(stage, "地震") as caught:
            jobs.append(submit(client, documents))
            until(caught)
            stack[stage].stop()
    jobs.append(submit(client, documents))
    edit = {"edits": [{"op": "rename", "column": "c1", "name": "一列目"}]}
    editing = client.patch("/schemas/quakes", json=edit, headers=ASYNC | {"If-Match": schema.headers["ETag"]})
    gateway.stop()
    for stage in STAGES:
        stack[stage].start()
    for job in (*jobs, editing.json()["id"]):
        outcome(other, job, 60)

    # Now with every worker connected: steps that end while Redis is away, and others that wait.
    with stack.trap("clustering", "地震") as caught:
        jobs += [submit(other, documents) for _ in range(10)]
        until(lambda: caught() and 'depth{stage="clustering"} 10.0' in other.get("/metrics").text)
        stack["redis"].stop()
    refused = other.post("/extract", json={"documents": documents, "options": QUICK})
    assert (refused.json()["code"], refused.headers["Retry-After"]) == ("redis_unavailable", "1")
    stack["redis"].start()
    deadline = time.monotonic() + 60
    assert {outcome(other, job, deadline - time.monotonic()).text for job in jobs} == {expected}
    edited = outcome(other, editing.json()["id"]).json()
    assert (edited["revision"], edited["columns"][0]["name"]) == (2, "一列目")
    assert other.get("/schemas/quakes").json() == edited
    assert other.post("/extract", json={"documents": documents, "options": QUICK}).text == expected


def test_a_job_that_kills_its_worker_fails_and_the_rest_go_on(stack, connect, articles):
    stack.env["HAYAMI_LEASE_SECONDS"] = "3"
    client = connect(stack.start(distributed=True).url)
    with stack.trap("tokenizer", "毒入り") as caught:
        poison = submit(client, [{"id": "a", "text": "毒入りの文書。"}])
        for attempt in range(3):
            os.kill(until(lambda attempt=attempt: caught()[attempt:])[0], signal.SIGKILL)
            if attempt == 0:
                other = submit(client, articles())
        problem = outcome(client, poison).json()
        assert (problem["code"], problem["value"], len(caught())) == ("worker_lost", "tokenizer", 3)
    assert outcome(client, other).status_code == 200
    assert client.post("/extract", json={"documents": articles(), "options": QUICK}).status_code == 200
    until(lambda: poison in str([stack[stage].events("step lost its worker") for stage in STAGES]))


def test_a_job_applies_the_schema_as_it_was_when_accepted(keyed_stacks, connect, articles):
    stack = keyed_stacks("distributed")
    client = connect(stack["gateway"].url, "north-key")
    client.put("/schemas/brief", json={"documents": articles(), "options": QUICK}).raise_for_status()
    with stack.trap("tokenizer", "地震"):
        job = client.post("/schemas/brief/apply", json={"documents": articles()}, headers=ASYNC).json()
        client.delete("/schemas/brief").raise_for_status()
    assert outcome(client, job["id"]).json()["schema_name"] == "brief"


def test_readiness_backpressure_and_lost_messages(stack, connect, articles):
    stack.env["HAYAMI_LEASE_SECONDS"] = "3"
    redis = stack.add_redis()
    stack.add_worker("tokenizer")
    stack.add_worker("clustering")
    client = connect(stack.add_gateway(HAYAMI_MAX_QUEUED_JOBS="3").wait_for().url)
    until(lambda: client.get("/readyz").json()["value"] == "embedding")

    jobs = [submit(client, articles(count=count)) for count in (5, 5, 200)]
    refused = client.post("/extract", json={"documents": articles(), "options": QUICK})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    until(lambda: 'hayami_queue_depth{stage="tokenizer"} 0.0' in client.get("/metrics").text)
    assert 'hayami_queue_depth{stage="embedding"} 4.0' in client.get("/metrics").text
    client.delete(f"/jobs/{jobs.pop(0)}")
    until(lambda: (queues := redis.keys("hayami.embedding*")) and redis.delete(*queues))
    stack.add_worker("embedding")
    assert [outcome(client, job).status_code for job in jobs] == [200, 200]

    # Redis's own use swings by megabytes as it frees buffers, so the ballast dwarfs it.
    redis.setrange("ballast", 70_000_000, "x")
    redis.config_set("maxmemory", 100_000_000)
    assert (
        client.post("/extract", json={"documents": articles(), "options": QUICK}).json()["code"]
        == "overloaded"
    )

    # Redis fills up under a running job, which fails so that the rest can go on.
    redis.delete("ballast")
    with stack.trap("clustering", "地震") as caught:
        doomed = submit(client, articles())
        until(caught)
        redis.hset(f"hayami:jobs:{doomed}:work", "ballast", b"x" * 30_000_000)
        redis.config_set("maxmemory", 25_000_000)
        assert until(lambda: client.get(f"/jobs/{doomed}").json().get("error"))["code"] == "redis_full"
    assert outcome(client, submit(client, articles(count=3))).status_code == 200


def test_finished_jobs_and_stopped_workers_leave_nothing_in_redis(stack, connect, articles):
    """No result is asked for, since it may be gone by then."""
    stack.env |= {"HAYAMI_JOB_TTL_SECONDS": "1", "HAYAMI_LEASE_SECONDS": "3"}
    client = connect(stack.start(distributed=True).url)
    with stack.trap("embedding", "地震") as caught:
        cancelled = submit(client, articles(count=200))
        until(caught)
        client.delete(f"/jobs/{cancelled}")
    submit(client, articles())
    for name, documents in (("kept", articles()), ("failed", [{"id": "a", "text": ""}])):
        client.put(
            f"/schemas/{name}", json={"documents": documents, "options": {"model": "fast"}}, headers=ASYNC
        ).raise_for_status()

    def keys():
        """Less Celery's own: its bindings, and its count of a chord's parts, which expires."""
        assert all(stack.redis.ttl(key) != -1 for key in stack.redis.keys("celery-*"))
        return {
            key.decode() for key in stack.redis.scan_iter() if not key.startswith((b"_kombu", b"celery-"))
        }

    until(
        lambda: (
            "hayami:schemas:default" in keys() and not any(key.startswith("hayami:jobs") for key in keys())
        )
    )
    for stage in STAGES:
        stack[stage].process.terminate()
    assert [stack[stage].process.wait(120) for stage in STAGES] == [0, 0, 0]
    assert client.get("/readyz").json()["value"] == ",".join(STAGES)
    until(lambda: keys() == {"hayami:schemas:default"})
