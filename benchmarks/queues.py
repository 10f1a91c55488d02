"""What the queues cost and what they give. Usage: python benchmarks/queues.py BENCHMARK_FOLDER"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import fugashi
import httpx
from stack import Stack, body, outcome, read_corpus, submit, until
from timing.corpora import Documents
from timing.interfaces import finished

from hayami.types.jobs import STAGES

ASYNC = {"Prefer": "respond-async"}
APPLY = "/schemas/accidents/apply"
FAST_APPLY = "/schemas/fast/apply"
CLIENTS = 6
PARTS = ("latency", "scaling", "fairness", "memory", "recovery", "overload")
QUEUED_JOBS = 30
SECONDS_A_DAY = 86_400


def seconds_to_post(client: httpx.Client, path: str, content: bytes) -> float:
    started = time.perf_counter()
    reply = finished(client, path, content)
    assert reply.status_code == 200, reply.text
    return time.perf_counter() - started


def throughput(client: httpx.Client, path: str, content: bytes, seconds: float) -> tuple[int, float]:
    """The requests answered, and their number a second."""
    started = time.perf_counter()

    def keep_posting(_: int) -> int:
        count = 0
        while time.perf_counter() - started < seconds:
            seconds_to_post(client, path, content)
            count += 1
        return count

    with ThreadPoolExecutor(CLIENTS) as pool:
        count = sum(pool.map(keep_posting, range(CLIENTS)))
    return count, count / (time.perf_counter() - started)


def cpu_seconds(stack: Stack) -> Counter[str]:
    spent = {
        name: sum(sum(process.cpu_times()[:2]) for process in service.processes())
        for name, service in stack.services.items()
        if "+" not in name
    }
    return Counter(spent)


def measure_latency(local: httpx.Client, queued: httpx.Client, path: str, batches: list[Documents]) -> None:
    """The two modes and bare MeCab take turns, so that all three meet the same noise."""
    tagger, times = fugashi.Tagger(), []
    for documents in batches:
        content = body(documents)
        over_http = [seconds_to_post(client, path, content) for client in (local, queued)]
        started = time.perf_counter()
        for document in documents:
            _ = [(word.surface, word.feature_raw) for word in tagger(document["text"])]
        times.append([*over_http, time.perf_counter() - started])
    direct, through, mecab = (1000 * median(column) for column in zip(*times[len(times) // 4 :], strict=True))
    print(
        f"  {path}, {len(batches[0])} a request: in-process {direct:.1f} ms ({direct / mecab:.1f}x MeCab), "
        f"distributed {through:.1f} ms ({through / mecab:.1f}x); queues add {through - direct:.1f} ms"
    )


def measure_scaling(stack: Stack, client: httpx.Client, path: str, content: bytes, seconds: float) -> None:
    articles = len(json.loads(content)["documents"])
    throughput(client, path, content, seconds / 4)
    before = cpu_seconds(stack)
    count, alone = throughput(client, path, content, seconds)
    spent = cpu_seconds(stack) - before
    costs = {name: spent[name] / count / articles for name in before}
    print("    CPU ms an article:", ", ".join(f"{name} {1000 * cost:.2f}" for name, cost in costs.items()))
    print(f"    cores busy at a million articles a day: {sum(costs.values()) * 1e6 / SECONDS_A_DAY:.2f}")
    slowest = max(STAGES, key=costs.__getitem__)
    second = stack.add_worker(slowest)
    until(lambda: client.get("/readyz").json()["workers"][slowest] == 2)
    throughput(client, path, content, seconds / 4)
    _, paired = throughput(client, path, content, seconds)
    second.process.terminate()
    second.process.wait()
    print(
        f"    {alone * articles:.0f} articles/s; with a second {slowest} worker {paired * articles:.0f}: "
        f"{paired / alone:.2f}x (that stage is {costs[slowest] / sum(costs.values()):.0%} of the CPU time)"
    )


def measure_overload(client: httpx.Client, content: bytes, seconds: float) -> None:
    rate = 5 * throughput(client, "/extract", content, seconds / 2)[1]
    started = time.perf_counter()

    def send(number: int) -> httpx.Response:
        time.sleep(max(0.0, started + number / rate - time.perf_counter()))
        return client.post("/extract", content=content, headers=ASYNC)

    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(send, range(max(round(rate * seconds), 2 * QUEUED_JOBS))))
    offered = len(replies) / (time.perf_counter() - started)
    outcomes: Counter[str] = Counter()
    for reply in replies:
        while reply.status_code == 202:
            reply = client.get(reply.headers["Location"] + "/result?wait=30")
        is_clean = reply.status_code in (429, 503) and "Retry-After" in reply.headers
        outcomes["results" if reply.status_code == 200 else "clean refusals" if is_clean else "OTHER"] += 1
    refusals = [reply.elapsed.total_seconds() for reply in replies if reply.is_error]
    speed = f"; a refusal takes {1000 * median(refusals):.0f} ms" if refusals else ""
    print(f"  {offered:.0f} requests/s offered ({rate:.0f} intended): {dict(outcomes)}{speed}")


def measure_fairness(busy: httpx.Client, other: httpx.Client, news: Documents) -> None:
    for label, path, count, size in (
        ("extracts of 60", "/extract", QUEUED_JOBS, 60),
        ("summaries of 1,000", "/summarize", 2, 1000),
    ):
        content = body(news[:size])
        places = [busy.post(path, content=content, headers=ASYNC).headers["Location"] for _ in range(count)]
        waits: list[float] = []
        while len(waits) < 30 and busy.get(places[-1]).json()["status"] in ("queued", "running"):
            waits.append(seconds_to_post(other, APPLY, body(news[:1])))
            time.sleep(0.3)
        print(f"  behind {count} {label}: median {median(waits):.2f} s, at most {max(waits):.2f} s")
        for place in places:
            busy.delete(place)


def measure_memory(stack: Stack, client: httpx.Client, documents: Documents) -> None:
    """Of a batch that is finished as a whole, whose data all waits in Redis for the last step."""
    job, sizes = submit(client, documents), [0]
    while client.get(f"/jobs/{job}?wait=0.1").json()["status"] in ("queued", "running"):
        sizes.append(stack.redis.memory_usage(f"hayami:jobs:{job}:work", samples=0) or 0)
    characters = sum(len(document["text"]) for document in documents)
    print(f"  {len(documents):,} articles: {max(sizes) / characters:.0f} bytes a character")


def measure_recovery(stack: Stack, client: httpx.Client, documents: Documents, seed: int) -> None:
    """Each service is killed at a random moment of some jobs, and started again at once."""
    started = time.perf_counter()
    send = partial(submit, client, documents, model="fast", columns=["発生日", "場所"])
    (expected,) = {outcome(client, job).text for job in [send() for _ in range(3)]}
    seconds, moments = time.perf_counter() - started, random.Random(seed)
    for name in (*STAGES, "gateway", "redis"):
        jobs = [send() for _ in range(3)]
        time.sleep(moments.uniform(0, seconds * (0.1 if name == "tokenizer" else 0.9)))
        stack[name].stop()
        killed = time.perf_counter()
        stack[name].start()
        right = sum(outcome(client, job).text == expected for job in jobs)
        print(f"  {name}: {right} of {len(jobs)} jobs right after {time.perf_counter() - killed:.0f} s")
        stack["gateway"].wait_for("/readyz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--seconds", type=float, default=15, help="the length of each load")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=0, help="of the moments to kill at")
    arguments = parser.parse_args()
    parts, seconds, turns = arguments.parts, arguments.seconds, max(8, round(arguments.seconds * 2))
    news = read_corpus(arguments.benchmark, "wikinews", 20 * turns + 1000, containing="事故")
    print(f"News of accidents, of {sum(len(d['text']) for d in news) // len(news)} characters.")
    # One process and one thread everywhere, so that only the queues or a second worker make a difference.
    env = {
        "HAYAMI_WORKER_PROCESSES": "1",
        "HAYAMI_ENCODER_THREADS": "1",
        "HAYAMI_API_KEYS": "first:first,second:second",
        "HAYAMI_MAX_QUEUED_JOBS": str(QUEUED_JOBS),
    }

    def connect(stack: Stack, tenant: str) -> httpx.Client:
        client = stack["gateway"].client()
        client.headers["Authorization"] = f"Bearer {tenant}"
        for path, model in ((APPLY, "accurate"), (FAST_APPLY, "fast")):
            learning = body(news[:10], model=model, columns=["発生日", "場所", "負傷者数"])
            finished(client, path.removesuffix("/apply"), learning, "PUT").raise_for_status()
            seconds_to_post(client, path, body(news[:1]))
        return client

    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), **env) as stack:
        stack.start(distributed=True)
        queued = connect(stack, "first")
        if "latency" in parts:
            print("Median latency")
            with tempfile.TemporaryDirectory() as other, Stack(Path(other), **env) as single:
                single.start(distributed=False)
                local = connect(single, "first")
                measure_latency(local, queued, "/extract", [news[20 * n : 20 * n + 20] for n in range(turns)])
                for path in (APPLY, FAST_APPLY, "/values"):
                    measure_latency(local, queued, path, [[document] for document in news[: 8 * turns]])
        if "scaling" in parts:
            print(f"Cost and throughput, with {CLIENTS} clients")
            for label, path, content in (
                ("extract from 20", "/extract", body(news[:20])),
                ("apply to 1", APPLY, body(news[:1])),
                ("apply to 100", APPLY, body(news[:100])),
                ("apply to 100, by the fast model", FAST_APPLY, body(news[:100])),
                ("values of 100", "/values", body(news[:100])),
                (
                    "count of 100",
                    "/count",
                    json.dumps({"documents": news[:100], "schema_name": "fast"}).encode(),
                ),
            ):
                print(f"  {label}")
                measure_scaling(stack, queued, path, content, seconds)
        if "fairness" in parts:
            print("One article of another tenant")
            measure_fairness(queued, connect(stack, "second"), news)
        if "memory" in parts:
            print("Working data in Redis")
            for count in (20, 500):
                measure_memory(stack, queued, news[:count])
        if "recovery" in parts:
            print("After kill -9")
            measure_recovery(stack, queued, news[:40], arguments.seed)
        if "overload" in parts:
            print("Five times the load that extract from 20 sustains")
            measure_overload(queued, body(news[:20]), seconds)


if __name__ == "__main__":
    main()
