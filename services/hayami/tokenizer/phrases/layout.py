"""The tokens' codes as the phrase rules read them."""

import re

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.tokens import Tokens

NOUN = "[nvacjPLOEDpsuJ]"
# Each branch looks back past the token's own code, so that the search can skip to a candidate.
_DOUBTFUL = re.compile(
    r"[_qB#?CRrVAx](?:(?<=[_B])|(?<=[Dcus]q)|(?<=#)(?=D)"
    rf"|(?<={NOUN}[#?CRr])|(?<=(?:{NOUN}|\*)[VAx])(?![xT])|(?<=[VA?#CR])(?={NOUN}|[*gwoh]))"
)
_NO_HIRAGANA = re.compile(r"[一-鿿々ァ-ヺー]+")
_RECODED = {"ほど": "u", "°": "u", "およそ": "p", "$": "p", "¥": "p"} | dict.fromkeys(lexicon.FIRST_TIME, "n")


def layout_codes(tokens: Tokens) -> str:
    """The tokens' codes, with ~ for a space within a line, and nouns where the dictionary misses them."""
    codes = list(tokens.codes)
    text, offsets, words = tokens.folded.text, tokens.offsets, tokens.words
    for match in _DOUBTFUL.finditer(tokens.codes):
        token = match.start()
        if codes[token] == "_":
            codes[token] = "~" if text[offsets[token]] == " " else "_"
        elif words[token].surface in _RECODED:
            codes[token] = _RECODED[words[token].surface]
        elif _is_noun_in_disguise(tokens, token):
            codes[token] = "n"
    for _, stop in tokens.sentences:
        if codes[stop - 1] == "~":
            codes[stop - 1] = "_"
    return "".join(codes)


def _is_noun_in_disguise(tokens: Tokens, token: int) -> bool:
    """Part of a rare name (a lone kanji read as a verb), or a verb's stem used as a noun (吊り上げ作業)."""
    word = tokens.words[token]
    code, surface = word.code, word.surface
    if _NO_HIRAGANA.fullmatch(surface):
        return code not in "BCRr" or (len(surface) == 1 and surface not in "又尚")
    following = tokens.codes[token + 1 : token + 2]
    if code == "A":
        return following == "s" and word.form.startswith("語幹")
    is_stem = code == "V" and word.form == "連用形-一般" and len(surface) > 1 and surface[0] > "ー"
    return is_stem and (
        following in "gwoh" or (following in "nv" and tokens.codes[token - 1] not in "gwitdh")
    )
