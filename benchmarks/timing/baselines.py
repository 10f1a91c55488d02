"""What Hayami is compared with."""

import time
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from fugashi import Tagger
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import minmax_scale, normalize

from hayami.embedding.model import load_model
from hayami.types.vectors import Floats, Ints
from timing.corpora import Documents

Baseline = Callable[[Documents], object]
Item = tuple[int, list[str]]
"""A document's number, and the nouns of one of its sentences or compounds."""

_tagger = cache(Tagger)


def seconds(
    baseline: Baseline, documents: Documents, clock: Callable[[], float] = time.perf_counter
) -> float:
    start = clock()
    baseline(documents)
    return clock() - start


def mecab(documents: Documents) -> None:
    tagger = _tagger()
    for document in documents:
        [(word.surface, word.feature_raw) for word in tagger(document["text"])]


def warm_mecab_seconds(documents: Documents) -> float:
    """CPU time, the best of three passes, so that a busy machine cannot flatter Hayami."""
    return min(seconds(mecab, documents, time.thread_time) for _ in range(3))


def load_ginza() -> Baseline:
    import spacy

    # spaCy's stricter releases refuse the null that the package ships for this setting.
    pipeline = spacy.load("ja_ginza", config={"components.compound_splitter.split_mode": "C"})
    return lambda documents: [parsed.ents for parsed in pipeline.pipe(d["text"] for d in documents)]


def load_xlm_roberta() -> Baseline:
    """The model's tokenizer and its layers, with random weights: they do not change the time."""
    import torch
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    layer = torch.nn.TransformerEncoderLayer(768, 12, 3072, activation="gelu", batch_first=True)
    model = torch.nn.Sequential(
        torch.nn.Embedding(tokenizer.get_vocab_size(), 768), torch.nn.TransformerEncoder(layer, 12)
    ).eval()

    def encode(documents: Documents) -> None:
        with torch.inference_mode():
            for document in documents:
                for window in torch.tensor(tokenizer.encode(document["text"]).ids).split(512):
                    model(window[None])

    return encode


def plain_published(documents: Documents) -> list[list[list[Item]]]:
    """Two-stage clustering by the Okazaki rule, with every cut made and scored from scratch."""
    sentences = [
        (number, runs)
        for number, document in enumerate(documents)
        for sentence in document["text"].split("。")
        if (runs := _noun_runs(sentence))
    ]
    nouns = [(number, [noun for run in runs for noun in run]) for number, runs in sentences]
    tables = []
    for column in _columns(nouns, len(documents))[:6]:
        words = [(sentences[at][0], run) for at in column for run in sentences[at][1]]
        tables.append([[words[at] for at in group] for group in _columns(words, len(documents))])
    return tables


def _noun_runs(sentence: str) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for word in _tagger()(sentence):
        if word.feature_raw.startswith("名詞"):
            runs[-1].append(word.surface)
        else:
            runs.append([])
    return [run for run in runs if run]


def _columns(items: list[Item], documents: int) -> list[Ints]:
    """The members of each cluster, most important first."""
    if len(items) < 4:
        return [np.arange(len(items))]
    model = load_model(None)
    vectors: Floats = normalize([model.lookup(nouns)[0].sum(axis=0) for _, nouns in items])
    owners = np.array([number for number, _ in items])
    cosines = cosine_similarity(vectors)
    tree = linkage(vectors, "ward")
    cuts = [fcluster(tree, k, "maxclust").astype(np.intp) for k in range(2, min(len(items), 1001))]

    def describe(labels: Ints) -> tuple[list[Ints], list[float], list[float]]:
        groups = [np.flatnonzero(labels == label) for label in Counter(labels)]
        densities = [cosines[np.ix_(group, group)].min() for group in groups]
        return groups, densities, [len(set(owners[group])) / documents for group in groups]

    curves = [(min(densities), np.mean(covers)) for _, densities, covers in map(describe, cuts)]
    scores = minmax_scale(curves).prod(axis=1)
    groups, densities, covers = describe(cuts[np.argmax(scores)])
    return [groups[at] for at in np.argsort(-minmax_scale(densities) * minmax_scale(covers))]
