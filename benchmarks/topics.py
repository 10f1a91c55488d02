"""Measure topic trees and representative sentences on a benchmark folder, in one process.

    python benchmarks/topics.py BENCHMARK [--only PART ...] [--seed N] [--draws N]
    python benchmarks/topics.py BENCHMARK --read 200 [--seed N]

`--read` prints sentences of corpus_modern beside their sources, to be judged.
HAYAMI_VECTORS chooses the vectors.
"""

import argparse
import gzip
import json
import random
import resource
import time
from pathlib import Path
from statistics import fmean

import fugashi
from sklearn.metrics import adjusted_rand_score

from hayami.clustering.topics.mixture import mixed_batch_notice
from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.evaluation.sentences import NEEDS, score_sentences, texts_to_analyse
from hayami.jobs.local import run
from hayami.jobs.pipeline import Summarize
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.sentence_scores import SentenceEvaluation
from hayami.types.topics import Span, SummarizeOptions, Topic

PARENTS_SENTENCE = "燃料が漏れる"
FEED_DRAWS = 5


def summarize(documents: list[Document], sentences: int = 30) -> Topic:
    return run(Summarize(SummarizeOptions(sentences=sentences)), documents)


def read_corpus(folder: Path, name: str) -> list[Document]:
    return read_documents(folder / "corpus" / f"{name}.jsonl.gz")


def read_documents(path: Path) -> list[Document]:
    with gzip.open(path) as lines:
        return [Document.model_validate_json(line) for line in lines]


def read_kinds(folder: Path, name: str = "tables") -> list[list[Document]]:
    return [
        [
            Document(id=f"{path.stem}/{d['id']}", text=d["text"])
            for d in json.loads(path.read_bytes())["documents"]
        ]
        for path in sorted((folder / name).glob("*.json"))
    ]


def measure_sentences(folder: Path) -> None:
    records = list(map(json.loads, (folder / "human_labelled/recall_fuel.jsonl").read_bytes().splitlines()))
    documents = [Document(id=record["id"], text=record["text"], path=record["path"]) for record in records]
    root = summarize(documents)
    in_root = PARENTS_SENTENCE in [sentence.text for sentence in root.sentences]
    in_children = sum(PARENTS_SENTENCE in s.text for child in root.children for s in child.sentences[:10])
    print(f"{PARENTS_SENTENCE}: at the root {in_root}; inside the children's first ten {in_children} times")

    request = SentenceEvaluation(predicted=root, documents=documents)
    similarity = score_sentences(request, analyse(texts_to_analyse(request), NEEDS)).similarity
    assert similarity
    for name, row in zip(similarity.topics, similarity.matrix, strict=True):
        print(" ", *(f"{cosine:.2f}" for cosine in row), name)
    print(f"margin at M = 30: {similarity.margin:.3f}")

    by_id = {record["id"]: record for record in records}

    def is_in_event(span: Span) -> bool:
        source = by_id[span.document]["text"][span.start : span.end]
        return any(source in event for event in by_id[span.document]["events"])

    within = [any(map(is_in_event, s.spans)) for _, topic in root.walk() for s in topic.sentences]
    print(f"within an events span: {fmean(within):.3f} of {len(within)} sentences")


def measure_kinds(folder: Path, seed: int, draws: int) -> None:
    kinds = read_kinds(folder)
    generator = random.Random(seed)
    print("kinds  draws  mean ARI  least ARI  topics found")
    for number in (2, 3, 5, 9, 15):
        indices, found = [], []
        for _ in range(draws):
            documents = [document for kind in generator.sample(kinds, number) for document in kind]
            generator.shuffle(documents)
            topics = summarize(documents, 0).children
            labels = {id_: topic.name for topic in topics for id_ in topic.documents}
            truth = [document.id.partition("/")[0] for document in documents]
            indices.append(
                adjusted_rand_score(truth, [labels.get(document.id, "") for document in documents])
            )
            found.append(len(topics))
        print(f"{number:5}  {draws:5}  {fmean(indices):8.3f}  {min(indices):9.3f}  {fmean(found):12.1f}")
    print(
        f"single kinds left whole: {sum(not summarize(kind, 0).children for kind in kinds)} of {len(kinds)}"
    )


def measure_notice(folder: Path, seed: int, draws: int) -> None:
    def fires(documents: list[Document]) -> bool:
        analysis = analyse(documents, Needs(noun_runs=True))
        return mixed_batch_notice(Batch(documents, analysis, embed(load_model(None), []))) is not None

    generator = random.Random(seed)
    for name in ("tables", "training", "dev"):
        kinds = read_kinds(folder, name)
        print(f"mixed_batch on single kinds of {name}: {sum(map(fires, kinds))} of {len(kinds)}")
    kinds = read_kinds(folder)
    for number, each in ((2, 10), (4, 5), (9, 16)):
        mixtures = [
            [d for kind in generator.sample(kinds, number) for d in kind[:each]] for _ in range(draws)
        ]
        print(f"mixed_batch on {number} kinds of {each} documents: {sum(map(fires, mixtures))} of {draws}")
    for name in ("wikinews", "work_accidents", "car_recalls"):
        documents = read_corpus(folder, name)
        fired = sum(fires(generator.sample(documents, 500)) for _ in range(FEED_DRAWS))
        print(f"mixed_batch on 500 of {name}: {fired} of {FEED_DRAWS}")


def measure_citations(folder: Path) -> None:
    """A document that has a sentence's very words may yet deny or suppose it, so 1.0 is out of reach."""
    documents = read_corpus(folder, "work_accidents")
    texts = {document.id: document.text for document in documents}
    cited = [
        id_ in sentence.documents
        for _, topic in summarize(documents).walk()
        for sentence in topic.sentences
        if len(sentence.documents) > 1 and not sentence.text.endswith(("ない", "ある"))
        for stem in [sentence.text[: -2 if sentence.text.endswith("する") else -1]]
        for id_ in topic.documents
        if stem in texts[id_]
    ]
    print(f"cited, of the {len(cited)} documents that have a sentence's words: {fmean(cited):.3f}")


def measure_cost(folder: Path) -> None:
    documents = read_corpus(folder, "car_recalls")
    tagger = fugashi.Tagger()
    summarize(documents[:100])
    started = time.process_time()
    for document in documents:
        [(word.surface, word.feature_raw) for word in tagger(document.text)]
    bare = time.process_time() - started
    summarize(documents)
    spent = time.process_time() - started - bare
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(documents)} recalls: {spent:.1f} s of CPU, {spent / bare:.1f}x bare MeCab, peak {peak:.0f} MB"
    )


def print_for_reading(folder: Path, seed: int, count: int) -> None:
    generator = random.Random(seed)
    paths = sorted((folder / "corpus_modern").glob("*.jsonl.gz"))
    for place, path in enumerate(paths):
        documents = read_documents(path)
        documents = generator.sample(documents, min(len(documents), 200))
        texts = {document.id: document.text for document in documents}
        sentences = {s.text: s for _, topic in summarize(documents).walk() for s in topic.sentences}
        for sentence in generator.sample(list(sentences.values()), len(range(place, count, len(paths)))):
            span = generator.choice(sentence.spans)
            text = texts[span.document]
            before, after = text[: span.start][-30:], "".join(text[span.end :].partition("。")[:2])[:70]
            source = f"{before}【{text[span.start : span.end]}】{after}".replace("\n", " ")
            print(f"{sentence.text}{' (possible)' * span.possible}\t{source}")


def main() -> None:
    parts = ["cost", "sentences", "citations", "kinds", "notice"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--draws", type=int, default=30)
    parser.add_argument("--read", type=int, metavar="SENTENCES")
    arguments = parser.parse_args()
    if arguments.read:
        print_for_reading(arguments.benchmark, arguments.seed, arguments.read)
        return
    if "cost" in arguments.only:
        measure_cost(arguments.benchmark)
    if "sentences" in arguments.only:
        measure_sentences(arguments.benchmark)
    if "citations" in arguments.only:
        measure_citations(arguments.benchmark)
    if "kinds" in arguments.only:
        measure_kinds(arguments.benchmark, arguments.seed, arguments.draws)
    if "notice" in arguments.only:
        measure_notice(arguments.benchmark, arguments.seed, arguments.draws)


if __name__ == "__main__":
    main()
