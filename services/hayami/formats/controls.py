"""Keeps users' text from steering a terminal."""

import re

# C0 and C1 controls, line separators, and the marks that reverse the direction of text.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str, *, keep: str = "") -> str:
    return _CONTROL.sub(lambda found: found[0] if found[0] in keep else " ", text)
