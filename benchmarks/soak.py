"""Memory under steady mixed load. Usage: python benchmarks/soak.py BENCHMARK_FOLDER [--minutes 10]"""

import argparse
import random
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import httpx
from stack import Stack, body, read_corpus
from timing.interfaces import finished
from timing.memory import shared_out_bytes
from uploads import files_of

KINDS = ("car_recalls", "work_accidents", "wikinews")
SAMPLES = 10
CLIENTS = 3
FILE = {"Content-Type": "application/octet-stream"}
PAGES = {"Anon": "allocated", "File": "mapped files"}


def send_one(client: httpx.Client, corpora: dict[str, list[dict[str, str]]], draw: random.Random) -> str:
    kind = draw.choice(KINDS)
    few, many = draw.sample(corpora[kind], 20), draw.sample(corpora[kind], 100)
    gold = {"columns": [{"name": "opening", "cells": {d["id"]: [d["text"][:4]] for d in few}}]}
    upload = draw.choice(list(files_of([d["text"] for d in few[:3]]).items()))
    later = {"Prefer": "respond-async"}
    requests: list[Callable[[], httpx.Response]] = [
        *[lambda: client.post(f"/schemas/{kind}/apply", content=body(few[:1]))] * 8,
        *[lambda: client.post("/extract", content=body(few))] * 3,
        lambda: client.post("/extract", content=body(few), headers=later),
        lambda: client.post("/extract?format=xlsx", content=body(few, method="okazaki")),
        lambda: client.post(f"/schemas/{kind}/apply", content=body(many)),
        lambda: client.post("/extract", content=body(few, model="fast", columns=["日付", "場所"])),
        lambda: client.post("/values", content=body(many)),
        lambda: client.post("/count?format=xlsx", json={"documents": few, "schema_name": kind}),
        lambda: client.post("/events", json={"documents": few, "schema_name": kind}),
        lambda: client.post("/values", content=upload[1], params={"filename": upload[0]}, headers=FILE),
        lambda: client.post("/apply", content=body(few)),
        lambda: client.post("/summarize", content=body(many[:60])),
        lambda: client.post("/evaluate", json={"gold": gold, "documents": few}),
        lambda: client.put("/schemas/scratch", content=body(few), headers={"If-Match": "*"}),
        lambda: client.post("/extract", content=body(few)[:-5]),
        lambda: client.get("/metrics"),
    ]
    reply = draw.choice(requests)()
    while reply.status_code == 202:
        reply = client.get(reply.headers["Location"] + "/result?wait=30")
    return "ok" if reply.is_success else reply.json()["code"]


def soak(corpora: dict[str, list[dict[str, str]]], seconds: float, *, distributed: bool) -> None:
    # Kept results are meant to grow until the first ones expire, so that is made to come early.
    env = {"HAYAMI_DELIVERED_TTL_SECONDS": str(max(1, round(seconds / SAMPLES)))}
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), **env) as stack:
        client = stack.start(distributed=distributed).client()
        for kind in KINDS:
            finished(client, f"/schemas/{kind}", body(corpora[kind][:20]), "PUT").raise_for_status()
        end = time.monotonic() + seconds

        def keep_sending(seed: int) -> Counter[str]:
            draw, outcomes = random.Random(seed), Counter[str]()
            while time.monotonic() < end:
                outcomes[send_one(client, corpora, draw)] += 1
            return outcomes

        megabytes: dict[str, list[int]] = defaultdict(list)
        with ThreadPoolExecutor(CLIENTS) as pool:
            counts = pool.map(keep_sending, range(CLIENTS))
            for _ in range(SAMPLES):
                time.sleep(seconds / SAMPLES)
                for name, kind in product(stack.services, PAGES):
                    size = sum(shared_out_bytes(process.pid, kind) for process in stack[name].processes())
                    megabytes[f"{name}, {PAGES[kind]}"].append(size >> 20)
        print("Distributed" if distributed else "In-process", dict(sum(counts, Counter[str]())))
        for name, samples in megabytes.items():
            print(f"  {name:<26}MiB:", *(f"{sample:5}" for sample in samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--minutes", type=float, default=10, help="for each mode")
    parser.add_argument("--mode", choices=["in-process", "distributed"], help="both, unless given")
    parser.add_argument(
        "--documents", type=int, default=3000, help="of each kind; with 400, the caches of words soon fill"
    )
    arguments = parser.parse_args()
    corpora = {kind: read_corpus(arguments.benchmark, kind, arguments.documents) for kind in KINDS}
    print("One request in 25 is broken on purpose, and counts as bad_json.")
    print("Memory rises at first, while bounded caches fill with words and with the schemas applied last.")
    for mode in [arguments.mode] if arguments.mode else ["in-process", "distributed"]:
        soak(corpora, 60 * arguments.minutes, distributed=mode == "distributed")


if __name__ == "__main__":
    main()
