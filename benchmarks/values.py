"""The speed of `values`, and its agreement on wrapped and spaced text: values.py CORPUS.jsonl.gz [N]"""

import gzip
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice

import fugashi

import hayami
from hayami.types.tables import ValueRow

WIDTH = 38


def wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(line[at : at + WIDTH] for line in lines for at in range(0, len(line) or 1, WIDTH))


def spaced(text: str) -> str:
    return re.sub(r"\d+(?:[.,．，]\d+)*", r" \g<0> ", text)


def read(texts: list[str]) -> list[ValueRow]:
    return hayami.values([{"id": str(n), "text": text} for n, text in enumerate(texts)]).rows


def tally(rows: list[ValueRow]) -> Counter[tuple[str, str]]:
    return Counter((row.id, found.value.to_json()) for row in rows for found in row.values)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main(path: str, count: str = "500") -> None:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, int(count))]
    clean = tally(read(texts))
    for change in (wrapped, spaced):
        changed = tally(read(list(map(change, texts))))
        agreement = (clean & changed).total() / max(clean.total(), changed.total())
        print(f"{change.__name__}: {agreement:.1%} of {clean.total()} values agree")
    tagger = fugashi.Tagger()
    mecab = cpu_seconds(lambda: [len(tagger(text)) for text in texts])
    print(f"time: {cpu_seconds(lambda: read(texts)) / mecab:.1f} times bare MeCab")


if __name__ == "__main__":
    main(*sys.argv[1:])
