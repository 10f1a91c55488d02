"""Extraction patterns: which of a predicate's arguments make a sentence.

A pattern is particles and a predicate, joined by `+`: `から+が+動詞` finds 管から水が漏れる.
The order of the particles does not matter, and が also stands for は and も.
"""

import re
import unicodedata
from typing import NamedTuple

VERB, ADJECTIVE, NOUN = "動詞", "形容詞", "名詞"
PARTICLES = tuple("が を に へ と で から まで より により において について に対して として".split())
_DICTIONARY_FORM = re.compile(r"\w+[うくぐすつぬぶむるい]")


class Pattern(NamedTuple):
    particles: frozenset[str]
    predicate: str
    """A part of speech, or one predicate in dictionary form."""


def parse_pattern(pattern: str) -> Pattern:
    """Raises ValueError, which pydantic reports with the pattern's place in the request."""
    *particles, predicate = (part.strip() for part in unicodedata.normalize("NFKC", pattern).split("+"))
    if predicate not in (VERB, ADJECTIVE, NOUN) and not _DICTIONARY_FORM.fullmatch(predicate):
        raise ValueError(
            f"The pattern {pattern!r} must end with {VERB}, {ADJECTIVE}, {NOUN} or a predicate in "
            "dictionary form, as in 'で+が+動詞' or 'で+発売する'."
        )
    if not particles and predicate != NOUN:
        raise ValueError(f"The pattern {pattern!r} names no particle. Write one like 'で+{predicate}'.")
    cases = ["が" if particle in ("は", "も") else particle for particle in particles]
    for case in cases:
        if case not in PARTICLES:
            raise ValueError(f"{case!r} in the pattern {pattern!r} is not one of {', '.join(PARTICLES)}.")
        if cases.count(case) > 1:
            raise ValueError(f"The pattern {pattern!r} names {case} twice.")
    return Pattern(frozenset(cases), predicate)
