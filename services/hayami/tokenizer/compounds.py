"""Sentences with their nouns and compound nouns."""

import re

from hayami.tokenizer.tokens import Tokens
from hayami.types.analysis import Needs
from hayami.types.sentences import Compound, Sentence
from hayami.types.statements import word_set
from hayami.types.tables import ColumnType

# UniDic has no tag for the nouns that only carry grammar.
_DEPENDENT = word_set(
    "こと 事 もの 物 ため 為 ところ はず わけ つもり まま ほう ほか うえ うち とおり 際 たび"
)
_COMPOUND = re.compile(r"p{0,4}[nvacjPLOED](?:[nvacjPLOEDsuJ]|p(?=[nvacjPLOED])|(?<=D)[,.*](?=D))*")
_NOUN_CODES = frozenset("nvcjPLOEsu")
# A term holds a numeral only inside it (福島第1原発); a number with its counter is passed over.
_TERM = re.compile(r"D[Dcsu]*|(p{0,4}[nvcjPLOE](?:[nvcjPLOEsJ]+|p?D*[nvO])*)")
_DATE = re.compile(r"[\d〇一二三四五六七八九十元](?:[年月日時](?![間本ぶ])|世紀)")


def find_sentences(tokens: Tokens, needs: Needs, keys: set[str]) -> list[Sentence]:
    """Adds to `keys` every key that the result mentions."""
    sentences = []
    for first, stop in tokens.sentences:
        codes = tokens.codes[first:stop]
        first, stop = stop - len(codes.lstrip("_")), first + len(codes.rstrip("_"))
        if first >= stop:
            continue
        compounds = []
        for match in _COMPOUND.finditer(tokens.codes, first, stop):
            text = tokens.text(*match.span())
            if text not in _DEPENDENT and text not in needs.stop_words:
                compounds.append(compound := _read_compound(tokens, *match.span(), needs))
                keys.update(compound.parts, [compound.key])
        sentences.append(Sentence(*tokens.span(first, stop), compounds))
    return sentences


def find_noun_runs(tokens: Tokens, needs: Needs) -> list[str]:
    """The candidates for term extraction, each with its parts joined by tabs."""
    surfaces = [word.surface for word in tokens.words]
    spans = [match.span() for match in _TERM.finditer(tokens.codes) if match.lastindex]
    runs = ["\t".join(surfaces[first:stop]) for first, stop in spans]
    return [run for run in runs if run not in _DEPENDENT and run not in needs.stop_words]


def _read_compound(tokens: Tokens, first: int, stop: int, needs: Needs) -> Compound:
    words = tokens.words[first:stop]
    key = words[0].key if len(words) == 1 else "".join([word.base for word in words])
    nouns = [
        word.key
        for word in words
        if word.code in _NOUN_CODES
        and word.surface not in _DEPENDENT
        and word.surface not in needs.stop_words
    ]
    type = _type_of(tokens.codes[first:stop], key)
    return Compound(*tokens.span(first, stop), type, key, [word.key for word in words], nouns)


def _type_of(codes: str, text: str) -> ColumnType:
    if "D" in codes and _DATE.search(text):
        return "date"
    if "P" in codes:
        return "person"
    if "O" in codes or codes[0] == "E":
        return "name"
    if "L" in codes:
        return "place" if codes.rstrip("sn").endswith("L") else "name"
    return "quantity" if "D" in codes else "noun"
