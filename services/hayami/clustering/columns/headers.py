"""Names for discovered columns: the text and like training columns propose, and a classifier picks."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from math import log1p

import numpy as np
from scipy.special import expit

from hayami.clustering.columns.candidates import Candidates
from hayami.clustering.columns.choices import Choice
from hayami.clustering.columns.header_proposals import SOURCES, propose_headers
from hayami.clustering.columns.span_types import TYPES
from hayami.model.layers import Array, Layers
from hayami.model.weights import load_model
from hayami.types.vectors import Floats, Ints, unit

_HEADER = re.compile(
    r"(?!(?:以下|以上|同.|当社|弊社|今回|現在|場合|株式会社)$)(?:けが|[^\W\d_ぁ-ゖ]\w)[\w・]{0,10}"
)
_STEM = re.compile(r"[^\Wぁ-ゖ]{2,}")
_ORGANISATION = re.compile("会社|法人|[省庁局社]$")
_SIGNATURE_BLOCKS = 2
_NEIGHBOURS = 24
_TEMPERATURE = 0.06
_GENERAL_WORDS = """
    対象 場所 種類 内容 名称 時期 発生 会社 理由 原因 事業 名前 発表 実施 機関 地域 日付 種別
    開始 所在 所属 最終 現場 人数 対応 企業 背景 価格 目的 予定 要因 日時 条件 結果 期間 別名
    終了 方法 施設 製品 状況 氏名 時刻 区分 相手 サービス 問題 件名 用途 金額 提供 番号 年齢 人物
    利用 期限 時間 開催 課題 テーマ 規模 影響 箇所 分野 業種 作業 時代 肩書 分類 総額 料金 担当
    組織 手段 変更 形態 代表 機能 面積 回数 役職 費用 住所 状態 業務 位置 対策 件数 重量 数量
    団体 範囲 年度 割合 数値 効果 年月日 長さ 高さ
"""
"""Those that a table of any field might have in a header."""
_OF_A_LIFE = re.compile("生まれ|出身|死去|没し|享年")
_LEAST_PROBABILITY = 0.06
_RANK_DECAY = 0.8
_HIDDEN = 24
_CONTEXT = 14
_MOST_BORROWED, _MOST_MEMBERS = 16, 12


@dataclass
class KnownColumns:
    """The columns of the training tables."""

    signatures: Floats
    headers: list[list[str]]
    kinds: Ints

    def __post_init__(self) -> None:
        owned = {
            (kind, h)
            for kind, headers in zip(self.kinds.tolist(), self.headers, strict=True)
            for h in headers
        }
        self.header_kinds = Counter(header for _, header in owned)
        self.pair_kinds = Counter(
            pair for _, pair in {(kind, p) for kind, h in owned for p in _stem_pairs(h)}
        )


@dataclass
class Members:
    """What a column's cells are, and what stands around them."""

    signature: Floats
    type_shares: Floats
    values: list[str]
    before: list[str]
    after: list[str]
    proposals: dict[str, Counter[str]]
    """By source, how many members propose each header."""


def name_columns(
    documents: Sequence[Candidates], columns: Sequence[list[list[Choice]]], taken: Sequence[str]
) -> list[str]:
    """A name goes to the column that wants it most, and earlier ones count more."""
    text = "\n".join(passage.text for document in documents for passage in document.passages)
    text += "生年月日 没年月日" * bool(_OF_A_LIFE.search(text))  # A biography seldom has these words.
    described = [describe_members(documents, [[c.span for c in own] for own in column]) for column in columns]
    bids = []
    for place, members in enumerate(described):
        headers, features = header_features(members, text, _known_columns())
        if headers:
            probabilities = np.asarray(expit(score_headers(load_model().layers, features))).tolist()
            likely = [
                pair for pair in zip(probabilities, headers, strict=True) if pair[0] >= _LEAST_PROBABILITY
            ]
            bids += [(probability * _RANK_DECAY**place, -place, header) for probability, header in likely]
    names: dict[int, str] = {}
    for _, place, header in sorted(bids, reverse=True):
        if -place not in names and header not in (*taken, *names.values()):
            names[-place] = header
    return [names.get(place) or _by_example(members.values) for place, members in enumerate(described)]


def _by_example(values: list[str]) -> str:
    """Where nothing names a column, a short and common value does: 配線など."""
    counts = Counter(values)
    return max(counts, key=lambda value: counts[value] / (6 + len(value)))[:12] + "など"


def describe_members(documents: Sequence[Candidates], spans: Sequence[Sequence[int]]) -> Members:
    """`spans` is by document. Only the first value of a list is looked at."""
    filled = [(document, own[0]) for document, own in zip(documents, spans, strict=True) if len(own)]
    filled = filled[:_MOST_MEMBERS]
    types = np.bincount([document.types[span] for document, span in filled], minlength=len(TYPES))
    centroid = np.mean([document.vectors[span, :_SIGNATURE_BLOCKS] for document, span in filled], axis=0)
    members = Members(
        unit(unit(centroid).ravel()),
        (types / len(filled)).astype(np.float32),
        [],
        [],
        [],
        defaultdict(Counter),
    )
    for document, span in filled:
        passage, first, last = document.locate(span)
        start, end = int(passage.words["start"][first]), int(passage.words["end"][last])
        members.values.append(passage.text[start:end])
        members.before.append(passage.text[max(start - _CONTEXT, 0) : start])
        members.after.append(passage.text[end : end + _CONTEXT])
        for source, header in propose_headers(passage, first, last, TYPES[types.argmax()]):
            members.proposals[source][header] += 1
    return members


def header_features(members: Members, text: str, known: KnownColumns) -> tuple[list[str], dict[str, Floats]]:
    """The headers that the column might have, and their features."""
    similarities = known.signatures @ members.signature
    nearest = np.argsort(-similarities, kind="stable")[:_NEIGHBOURS]
    weights = np.exp((similarities[nearest] - similarities[nearest[0]]) / _TEMPERATURE)
    votes: dict[str, float] = defaultdict(float)
    endings: dict[str, float] = defaultdict(float)
    for column, weight in zip(nearest.tolist(), (weights / weights.sum()).tolist(), strict=True):
        for header in known.headers[column]:
            votes[header] += weight
        for ending in {header[-length:] for header in known.headers[column] for length in (1, 2)}:
            endings[ending] += weight
    count = len(members.values)
    own = [
        h for found in members.proposals.values() for h, n in found.most_common(6) if n >= min(2, count / 2)
    ]
    # A header from another table must not bring the words of its domain with it.
    borrowed = (h for h in sorted(votes, key=votes.__getitem__, reverse=True) if _is_at_home(h, text))
    headers = [h for h in dict.fromkeys([*own, *islice(borrowed, _MOST_BORROWED)]) if _HEADER.fullmatch(h)]

    organisations = sum(bool(_ORGANISATION.search(value)) for value in members.values) / count

    def share(part: str, contexts: list[str]) -> float:
        return sum(part in context for context in contexts) / count

    def features(header: str) -> dict[str, float]:
        return {
            **{source: (members.proposals[source][header] / count) ** 0.5 for source in SOURCES},
            "votes": votes.get(header, 0) ** 0.5,
            "last_character_votes": endings.get(header[-1:], 0),
            "last_pair_votes": endings.get(header[-2:], 0) ** 0.5,
            "nearest_similarity": float(similarities[nearest[0]]) * 3 - 2,
            "kinds": log1p(known.header_kinds[header]) / 2,
            "ending_kinds": log1p(known.pair_kinds[header[-2:]]) / 3,
            "in_text": header in text,
            "opening_in_text": header[:2] in text,
            "before": share(header, members.before),
            "opening_before": share(header[:2], members.before),
            "ending_before": share(header[-2:], members.before),
            "opening_after": share(header[:2], members.after),
            "opening_inside": share(header[:2], members.values),
            "is_value": members.values.count(header) / count,
            "variety": len(set(members.values)) / count,
            "length": len(header) / 4 - 1,
            "names_organisation": organisations * header.endswith(("企業", "会社", "機関", "元", "先", "者")),
            "is_pair": len(header) == 2,
            "is_latin": header.isascii(),
            **dict(zip(TYPES, members.type_shares.tolist(), strict=True)),
        }

    rows = list(map(features, headers))
    return headers, {
        name: np.array([[row[name]] for row in rows], np.float32) for name in (rows[0] if rows else ())
    }


def score_headers(layers: Layers, features: dict[str, Floats]) -> Array:
    """The logit that each is a right name."""
    given = {name: layers.constant(values) for name, values in features.items()}
    hidden = layers.relu(layers.linear("header.hidden", given, _HIDDEN))
    return layers.linear("header.output", {"hidden": hidden}, 1)[:, 0]


def _is_at_home(header: str, text: str) -> bool:
    """Whether each of its words occurs in the documents or is general. A last character may be a suffix."""

    def is_familiar(stem: str) -> bool:
        pairs = [pair in _GENERAL_WORDS or pair in text for pair in _stem_pairs(stem)]
        return pairs[0] and all(one or other for one, other in pairwise(pairs))

    return all(map(is_familiar, _STEM.findall(header)))


def _stem_pairs(header: str) -> list[str]:
    return [stem[at : at + 2] for stem in _STEM.findall(header) for at in range(len(stem) - 1)]


@cache
def _known_columns() -> KnownColumns:
    model = load_model()
    weights = model.layers.weights
    return KnownColumns(
        weights["known.signatures"], model.known_headers, weights["known.kinds"].astype(np.intp)
    )
