"""Grammar rules as tag patterns, in the notation of NLTK's chunker.

`<PREFIX>? <NOUN|NUMERAL>+` is a regular expression in which each `<...>` matches one word of the named
classes. It runs on a string that has one character for each word, such as `Tokens.classes`.
"""

import re
from collections.abc import Iterable, Mapping

from hayami.types.word_classes import GROUPS, WordClass

_TAGS = re.compile(r"<([A-Z_|]+)>")


def tag_pattern(source: str, tags: Mapping[str, Iterable[str]]) -> re.Pattern[str]:
    """`tags` has the characters that each name stands for. White space and comments are ignored."""

    def one_of(names: re.Match[str]) -> str:
        characters = sorted(character for name in names[1].split("|") for character in tags[name])
        return f"[{re.escape(''.join(characters))}]"

    return re.compile(_TAGS.sub(one_of, source), re.VERBOSE)


def word_pattern(source: str) -> re.Pattern[str]:
    """A tag pattern over word classes."""
    return tag_pattern(source, {**WordClass.__members__, **GROUPS})
