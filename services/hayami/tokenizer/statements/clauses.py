"""The predicates of a document, each read to the end of its auxiliaries."""

import re
from typing import NamedTuple

from hayami.tokenizer.statements.inflection import Predicate, read_predicate
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import COMPOUND_PARTS, PLAIN_NOUNS, WordClass

_MAX_STEM, _MAX_AUXILIARIES = 12, 14
_INFLECTED = word_pattern("<VERB|ADJECTIVE> | (?<=<NOUN|NUMERAL|SUFFIX>) <AUXILIARY>")
_LIGHT_VERBS = frozenset(["為る", "出来る", "致す"])
_BEFORE_LIGHT_VERB = PLAIN_NOUNS | {WordClass.PREFIX, WordClass.LATIN, WordClass.ADJECTIVAL_SUFFIX}
_COPULA = re.compile(r"で(?:は?(?:あ[るりっ]|な[いくか])|す|した)|だ|な(?![らり])")
_ADJECTIVAL_PAUSE = word_pattern("<ADJECTIVAL_NOUN> <AUXILIARY> <COMMA>")
# These verbs only make up a particle: において, による, として.
_PARTICLE_VERB = re.compile(
    r"に(?:お(?:[いけ]|きまし)|よ[っりるれ]|つい|つきまし|対[しす]|関[しす]|とっ|わた[っりる])|として(?![いお])"
)
_TAKE_GOAL = ("に", "へ", "まで")


class Clause(NamedTuple):
    first: int
    """The predicate's first token. Its arguments lie before it."""
    stop: int
    predicate: Predicate | None
    """None when its shape is unknown."""


def find_clauses(tokens: Tokens) -> list[Clause]:
    """A run such as 外れて落ちる holds two predicates."""
    words, classes = tokens.words, tokens.classes
    clauses: list[Clause] = []
    floor = 0
    for match in _INFLECTED.finditer(classes):
        first = anchor = match.start()
        if anchor < floor or _is_particle_verb(tokens, anchor):
            continue
        is_nominal = classes[anchor] == WordClass.AUXILIARY
        if is_nominal and not _is_copula(tokens, anchor):
            continue
        if is_nominal or words[anchor].lemma in _LIGHT_VERBS:
            stem_classes = COMPOUND_PARTS if is_nominal else _BEFORE_LIGHT_VERB
            while first > max(floor, anchor - _MAX_STEM) and classes[first - 1] in stem_classes:
                first -= 1
        stop = anchor + _MAX_AUXILIARIES
        predicate = read_predicate(words[first:stop], classes[first:stop])
        if predicate and predicate.text == "行く" and not _has_goal(tokens, floor, first):
            # 行った is the past of both verbs, and the tagger does not look back as far as the object.
            predicate = predicate._replace(text="行う", gist="行う", base="行う")
        floor = first + predicate.length if predicate else anchor + 1
        clauses.append(Clause(first, floor, predicate))
    return clauses


def _is_particle_verb(tokens: Tokens, token: int) -> bool:
    return tokens.class_at(token - 1) in (WordClass.NI, WordClass.TO) and bool(
        _PARTICLE_VERB.match(tokens.normalised.text, tokens.offsets[token - 1])
    )


def _is_copula(tokens: Tokens, token: int) -> bool:
    """The tagger also calls で and に copulas where they are particles."""
    word = tokens.words[token]
    if word.lemma not in ("だ", "です"):
        return False
    if not word.surface or _COPULA.match(tokens.normalised.text, tokens.offsets[token]):
        return True
    return word.surface == "で" and bool(_ADJECTIVAL_PAUSE.match(tokens.classes, token - 1))


def _has_goal(tokens: Tokens, first: int, stop: int) -> bool:
    particles = {word.surface for word in tokens.words[first:stop]}
    return "を" not in particles and not particles.isdisjoint(_TAKE_GOAL)
