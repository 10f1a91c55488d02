"""What the queues cost and what they give. Usage: python benchmarks/queues.py BENCHMARK_FOLDER"""

import argparse
import json
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import fugashi
import httpx
from stack import Stack, body, read_corpus, until

from hayami.types.jobs import STAGES
from hayami.types.requests import Limits

APPLY = "/schemas/accidents/apply"
CLIENTS = 6
SECONDS_A_DAY = 86_400


def seconds_to_post(client: httpx.Client, path: str, content: bytes) -> float:
    started = time.perf_counter()
    reply = client.post(path, content=content)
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


def measure_latency(
    local: httpx.Client, queued: httpx.Client, path: str, batches: list[list[dict[str, str]]]
) -> None:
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


def measure_scaling(stack: Stack, client: httpx.Client, path: str, content: bytes, seconds: float) -> float:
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
    return alone


def measure_overload(client: httpx.Client, content: bytes, rate: float, seconds: float) -> None:
    started = time.perf_counter()

    def send(number: int) -> httpx.Response:
        time.sleep(max(0.0, started + number / rate - time.perf_counter()))
        return client.post("/extract", content=content, headers={"Prefer": "respond-async"})

    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(send, range(max(round(rate * seconds), 2 * Limits().max_queued_jobs))))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--seconds", type=float, default=15, help="the length of each load")
    arguments = parser.parse_args()
    seconds, turns = arguments.seconds, max(8, round(arguments.seconds * 6))
    news = read_corpus(arguments.benchmark, "wikinews", 20 * turns + 200, containing="事故")
    print(f"News of accidents, of {sum(len(d['text']) for d in news) // len(news)} characters.")
    with (
        tempfile.TemporaryDirectory() as first,
        tempfile.TemporaryDirectory() as second,
        Stack(Path(first)) as single,
        Stack(Path(second), HAYAMI_WORKER_PROCESSES="1") as stack,
    ):
        local, queued = single.start(distributed=False).client(), stack.start(distributed=True).client()
        for client in (local, queued):
            client.put("/schemas/accidents", content=body(news[:20])).raise_for_status()
        print("Median latency")
        measure_latency(local, queued, "/extract", [news[20 * n : 20 * n + 20] for n in range(turns)])
        measure_latency(local, queued, APPLY, [[document] for document in news[: 4 * turns]])
        print(f"Cost and throughput, with {CLIENTS} clients")
        rates = []
        for label, path, content in (
            ("extract from 20", "/extract", body(news[:20])),
            (
                "extract from 150 by the method silhouette",
                "/extract",
                body(news[:150], method="silhouette"),
            ),
            ("apply to 1", APPLY, body(news[:1])),
            ("apply to 200", APPLY, body(news[:200])),
        ):
            print(f"  {label}")
            rates.append(measure_scaling(stack, queued, path, content, seconds))
        print("Five times the load that extract from 20 sustains")
        measure_overload(queued, body(news[:20]), 5 * rates[0], seconds)


if __name__ == "__main__":
    main()
