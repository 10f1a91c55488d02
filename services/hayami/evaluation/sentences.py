"""Scores for representative sentences (Kurata, Kano and Saito).

Scoring takes two steps, so that only the tokenizer stage needs the dictionary:
`score_sentences(request, analyse(texts_to_analyse(request), NEEDS))`.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean

from hayami.errors import InvalidInput, LimitExceeded
from hayami.text.keys import lemma_of
from hayami.types.analysis import Analysis, Needs
from hayami.types.documents import Document
from hayami.types.sentence_scores import SentenceEvaluation, SentenceScores, Similarity, TopicScore
from hayami.types.statements import Statements
from hayami.types.topics import Topic
from hayami.types.word_classes import COMPOUND_PARTS, CONTENT_WORDS, WordClass

NEEDS = Needs(statements=True)
MAX_COMPARED_TOPICS = 500

# These function words change the meaning; all others are ignored.
_MEANINGFUL = {
    "ない": "ない",
    "ず": "ない",
    "無い": "ない",
    "れる": "れる",
    "られる": "れる",
    "せる": "せる",
    "させる": "せる",
}
_CASES: dict[str, str] = {
    **dict.fromkeys([WordClass.GA, WordClass.WA, WordClass.MO], "が"),
    **dict.fromkeys([WordClass.NI, WordClass.E], "に"),
    WordClass.WO: "を",
    WordClass.DE: "で",
    WordClass.KARA: "から",
    WordClass.YORI: "より",
}
_LEXICAL = CONTENT_WORDS | COMPOUND_PARTS | {WordClass.PRONOUN}
_LIGHT_VERBS = frozenset(["為る", "居る", "仕舞う", "致す"])

Words = dict[str, Statements]


def texts_to_analyse(request: SentenceEvaluation) -> list[Document]:
    """Every distinct text that scoring reads. Raises InvalidInput for a request that cannot be scored."""
    _check(request)
    topics = dict(request.predicted.walk())
    texts = [document.text for document in request.documents]
    compared = list(request.predicted.children) if request.documents else []
    for gold in request.gold.topics if request.gold else []:
        texts += gold.sentences
        if tuple(gold.path) in topics:
            compared.append(topics[tuple(gold.path)])
    texts += [sentence.text for topic in compared for sentence in topic.sentences]
    return [Document(id=str(number), text=text) for number, text in enumerate(dict.fromkeys(texts))]


def score_sentences(request: SentenceEvaluation, analysis: Analysis) -> SentenceScores:
    """`analysis` is that of `texts_to_analyse(request)` with `NEEDS`."""
    words = {
        text.text: analysed.statements or Statements([], "", "")
        for text, analysed in zip(texts_to_analyse(request), analysis.documents, strict=True)
    }
    scores = SentenceScores(similarity=_similarity(request, words) if request.documents else None)
    if request.gold:
        topics = dict(request.predicted.walk())
        scores.topics = [
            _score_topic(gold.path, gold.sentences, topics.get(tuple(gold.path)), words)
            for gold in request.gold.topics
        ]
        scores.precision = fmean(topic.precision for topic in scores.topics)
        scores.recall = fmean(topic.recall for topic in scores.topics)
        scores.f1 = fmean(topic.f1 for topic in scores.topics)
    return scores


def _check(request: SentenceEvaluation) -> None:
    if not request.gold and not request.documents:
        raise InvalidInput(
            "There is nothing to score the sentences against.",
            code="no_gold",
            remedy="Send reference sentences as `gold`, the summarized `documents`, or both.",
        )
    if not request.documents:
        return
    children = request.predicted.children
    if len(children) > MAX_COMPARED_TOPICS:
        raise LimitExceeded(
            f"The similarity matrix would have {len(children)} rows; the limit is {MAX_COMPARED_TOPICS}.",
            value=len(children),
            limit=MAX_COMPARED_TOPICS,
            remedy="Leave out `documents`, or score one branch of the tree at a time.",
        )
    sent = {document.id for document in request.documents}
    for topic in children:
        for missing in (id_ for id_ in topic.documents if id_ not in sent):
            raise InvalidInput(
                f"The topic {topic.name!r} holds the document {missing!r}, which is not among `documents`.",
                code="unknown_document",
                value=missing,
                remedy="Send the documents that were summarized.",
            )


def _lemmas(words: Statements) -> Iterator[tuple[str, str]]:
    """The lemma and the class of each word."""
    return zip(map(lemma_of, words.keys.split("\n")), words.classes, strict=False)


def _meaning(words: Statements) -> str:
    """A sentence less its spelling, inflection, and the function words that leave its meaning alone."""
    parts: list[str] = []
    previous = ""
    for lemma, word_class in _lemmas(words):
        if word_class in (WordClass.AUXILIARY, WordClass.ADJECTIVE) and lemma in _MEANINGFUL:
            parts.append(_MEANINGFUL[lemma])
        elif word_class in _CASES and previous not in _CASES:
            parts.append(_CASES[word_class])
        elif lemma == "有る" and previous == WordClass.AUXILIARY:
            continue
        elif word_class in _LEXICAL and lemma not in _LIGHT_VERBS:
            parts.append(lemma)
        previous = word_class
    return "".join(parts) or words.keys


def _score_topic(path: list[str], references: list[str], topic: Topic | None, words: Words) -> TopicScore:
    found = [_meaning(words[sentence.text]) for sentence in topic.sentences] if topic else []
    wanted = {_meaning(words[reference]): reference for reference in references}
    shared = wanted.keys() & found
    return TopicScore(
        path=path,
        precision=len(shared) / max(len(found), 1),
        recall=len(shared) / len(wanted),
        f1=2 * len(shared) / (len(found) + len(wanted)),
        missed=[reference for meaning, reference in wanted.items() if meaning not in shared],
    )


def _similarity(request: SentenceEvaluation, words: Words) -> Similarity:
    def count(texts: Iterable[str]) -> Counter[str]:
        return Counter(
            lemma
            for text in texts
            for lemma, word_class in _lemmas(words[text])
            if word_class in CONTENT_WORDS
        )

    texts = {document.id: document.text for document in request.documents}
    document_frequency = Counter(word for text in texts.values() for word in count([text]))

    def tf_idf(counts: Counter[str]) -> dict[str, float]:
        weights = {
            word: n * math.log((1 + len(texts)) / (1 + document_frequency[word]))
            for word, n in counts.items()
        }
        length = math.hypot(*weights.values()) or 1.0
        return {word: weight / length for word, weight in weights.items()}

    topics = request.predicted.children
    summaries = [tf_idf(count(sentence.text for sentence in topic.sentences)) for topic in topics]
    sources = [tf_idf(count(texts[id_] for id_ in topic.documents)) for topic in topics]
    matrix = [
        [sum(weight * source.get(word, 0.0) for word, weight in summary.items()) for source in sources]
        for summary in summaries
    ]
    leads = [row[own] - max(row[:own] + row[own + 1 :]) for own, row in enumerate(matrix) if len(row) > 1]
    return Similarity(
        topics=[topic.name for topic in topics], matrix=matrix, margin=fmean(leads) if leads else None
    )
