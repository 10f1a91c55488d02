"""The predicates of a document, each read to the end of its auxiliaries."""

import re
from typing import NamedTuple

from hayami.tokenizer.predicates import LIGHT_VERBS, find_predicates
from hayami.tokenizer.statements.inflection import Inflected, read_predicate
from hayami.tokenizer.tokens import Tokens

_MAX_STEM, _MAX_AUXILIARIES = 12, 14
_COPULA = re.compile(r"(?<=[nvacjsuPLOEDJ])x")
_COPULA_TEXT = re.compile(r"で(?:は?(?:あ[るりっ]|な[いくか])|す|した)|だ|な(?![らり])")
# 首都は某市。 A verbal noun in that place (新製品を発表。) is no complement.
_IMPLIED_COPULA = re.compile(r"(?<=[ncsuPLOD])\.")
_NOUN_STEM, _VERB_STEM = "pnvacjsuPLOEDJ", "pnvjEJ"


class Clause(NamedTuple):
    first: int
    """The predicate's first token. Its arguments lie before it."""
    stop: int
    predicate: Inflected | None
    """None when its shape is unknown."""


def find_clauses(tokens: Tokens) -> list[Clause]:
    words, codes = tokens.words, tokens.codes
    clauses: list[Clause] = []
    floor = 0
    for anchor in sorted(_anchors(tokens)):
        if anchor < floor:
            continue
        first = anchor
        is_nominal, is_implied = codes[anchor] in "x.", codes[anchor] == "."
        if is_nominal or words[anchor].lemma in LIGHT_VERBS:
            stem_codes = _NOUN_STEM if is_nominal else _VERB_STEM
            while first > floor and anchor - first < _MAX_STEM and codes[first - 1] in stem_codes:
                first -= 1
        predicate = read_predicate(
            words[first : anchor if is_implied else anchor + _MAX_AUXILIARIES], implied_copula=is_implied
        )
        floor = first + predicate.length if predicate else anchor + 1
        clauses.append(Clause(first, floor, predicate))
    return clauses


def _anchors(tokens: Tokens) -> set[int]:
    """Where a verb, an adjective or a copula stands. A run such as 外れて落ちる holds two predicates."""
    words, codes = tokens.words, tokens.codes
    anchors = {
        token
        for predicate in find_predicates(tokens)
        for token in range(predicate.first, predicate.stop)
        if codes[token] in "VA"
    }
    anchors.update(match.start() for match in _COPULA.finditer(codes) if _is_copula(tokens, match.start()))
    anchors.update(
        match.start()
        for first, stop in tokens.sentences
        if (topic := codes.find("h", first, stop)) >= 0
        for match in _IMPLIED_COPULA.finditer(codes, topic, stop)
        if words[match.start()].surface == "。"
    )
    return anchors


def _is_copula(tokens: Tokens, token: int) -> bool:
    """The tagger also calls で and に copulas where they are particles."""
    if tokens.words[token].lemma not in ("だ", "です"):
        return False
    if _COPULA_TEXT.match(tokens.folded.text, tokens.offsets[token]):
        return True
    return tokens.codes[token - 1 : token + 2] == "jx," and tokens.words[token].surface == "で"
