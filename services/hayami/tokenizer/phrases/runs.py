"""Runs of nouns and quoted titles, and the lists that they form."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.kinds import describe
from hayami.tokenizer.phrases.pieces import Piece, cut_run
from hayami.tokenizer.tokens import Tokens

MAX_RUN = 24
_NOUN = "[nvacjPLOEDpsuJ]"
_JOINER = (
    r"\*|(?<=D)[,.:/](?=D)|(?<=[ED])[-.#/](?=[ED])|(?<=[EDP])~(?=[EDP])|(?<=E)[.,]~(?=E)|(?<=[Dcus])-(?=D)"
)
_RUN = re.compile(rf"{_NOUN}(?:(?:{_JOINER})?{_NOUN}){{0,{MAX_RUN}}}")
_TITLE = re.compile(r"\[([^\[\]]{1,20})\]")
_SPEECH = re.compile(r"[Vx][.q]*$|[Vx],|[Vx]\.")
_ASIDES = re.compile(r"(?:\]|~?\((?:[^()]|\([^()]{0,20}\)){0,80}\))*")
_MARKER = re.compile(r"[ghwiotydmkzefq]{0,3}")
_COMPOUND_PARTICLE = re.compile(
    r"に(?:おいて|おける|よると|よれば|よって|よる|より|ついて|対して?|対する|関して?|関する|とって|かけて)|として|という|のため|である|であり|であった|だった|です"
)
_LIST_JOINT = re.compile(r",?~?[tyC*]?,?~?\[?")
_DOUBTFUL = re.compile(
    rf"_|(?<=[Dcus])q|B|#(?=D)|(?<={_NOUN})[#?CRr]|(?<={_NOUN}|\*)[VAx](?![xT])|[VA?#CR](?={_NOUN}|[*gwoh])"
)
_NO_HIRAGANA = re.compile(r"[一-鿿々ァ-ヺー]+|[ノヶケ]")
_READING = re.compile(r"(?<=\()[ぁ-ゖー ・、/,]+(?=\))|(?<=\()[ぁ-ゖ][ぁ-ゖー ・、/,]*[、 ,]")


@dataclass(slots=True)
class Run:
    first: int
    stop: int
    pieces: tuple[Piece, ...]
    """Positions count from `first`."""
    resumes: int
    """The token after the run, its closing quote and any aside in brackets."""
    marker: str
    """The particles or the mark at `resumes`."""
    marker_stop: int


def layout_codes(tokens: Tokens) -> str:
    """The tokens' codes, with ~ for a space within a line, and nouns where the dictionary misses them."""
    codes = list(tokens.codes)
    text, offsets, words = tokens.folded.text, tokens.offsets, tokens.words
    for match in _DOUBTFUL.finditer(tokens.codes):
        token = match.start()
        word = words[token]
        if match[0] == "_":
            codes[token] = "~" if text[offsets[token]] == " " else "_"
        elif word.surface in ("ほど", "°"):
            codes[token] = "u"
        elif word.surface in ("およそ", "$", "¥"):
            codes[token] = "p"
        elif word.surface in lexicon.FIRST_TIME or _is_noun_in_disguise(tokens, token):
            codes[token] = "n"
    for _, stop in tokens.sentences:
        if codes[stop - 1] == "~":
            codes[stop - 1] = "_"
    return "".join(codes)


def _is_noun_in_disguise(tokens: Tokens, token: int) -> bool:
    """Part of a rare name (a lone kanji read as a verb), or a verb's stem used as a noun (吊り上げ作業)."""
    word, code, following = tokens.words[token], tokens.codes[token], tokens.codes[token + 1 : token + 2]
    if code in "BCRr":
        return (
            len(word.surface) == 1
            and bool(_NO_HIRAGANA.fullmatch(word.surface))
            and word.surface not in "又尚"
        )
    if _NO_HIRAGANA.fullmatch(word.surface) or (
        code == "A" and word.form.startswith("語幹") and following == "s"
    ):
        return True
    is_stem = code == "V" and word.form == "連用形-一般" and len(word.surface) > 1 and word.surface[0] > "ー"
    return is_stem and (
        following in "gwoh" or (following in "nv" and tokens.codes[token - 1] not in "gwitdh")
    )


def find_runs(tokens: Tokens, codes: str) -> list[Run]:
    """In order of their start. A quoted title is one run, and so is each run of nouns inside a longer quotation."""
    words = tokens.words
    titles = {
        match.start(1): match.end(1)
        for match in _TITLE.finditer(codes)
        if words[match.start()].surface == "『" or not _SPEECH.search(match[1])
        if match[1].strip("~_") == match[1] and "_" not in match[1]
    }
    runs = []
    for first, stop in titles.items():
        runs.append(_run(tokens, codes, first, stop, (_title_piece(tokens, codes, first, stop),)))
    hidden = list(codes)
    for first, stop in titles.items():
        hidden[first:stop] = "#" * (stop - first)
    for match in _READING.finditer(tokens.folded.text):
        first, stop = (bisect_left(tokens.offsets, offset) for offset in match.span())
        hidden[first:stop] = "#" * (stop - first)
    for match in _RUN.finditer("".join(hidden)):
        first, stop = match.span()
        if pieces := cut_run(tuple(words[first:stop])):
            runs.append(_run(tokens, codes, first, stop, pieces))
    if titles:
        runs.sort(key=lambda run: run.first)
    return runs


def _title_piece(tokens: Tokens, codes: str, first: int, stop: int) -> Piece:
    words = tuple(tokens.words[first:stop])
    if _RUN.fullmatch(codes, first, stop):
        for piece in cut_run(words):
            if piece.stop - piece.first == len(words) and piece.type in ("date", "quantity"):
                return piece._replace(traits=piece.traits | Trait.QUOTED)
    kind = describe(words)
    form = "work" if tokens.words[first - 1].surface == "『" else "quoted"
    return Piece(0, len(words), "name", form, kind.shape, kind.traits | Trait.QUOTED, kind.head)


def _run(tokens: Tokens, codes: str, first: int, stop: int, pieces: tuple[Piece, ...]) -> Run:
    resumes = stop
    if codes[stop : stop + 1] in "]~(" and (aside := _ASIDES.match(codes, stop)):
        resumes = aside.end()
        while resumes > stop and codes[resumes : resumes + 1] == "s":
            resumes += 1
    if codes[resumes : resumes + 2] in ("~-", "~:", "~)", "~,", "~_", "~/"):
        resumes += 1
    marker = _MARKER.match(codes, resumes)
    marker_stop = marker.end() if marker else resumes
    text, offset = tokens.folded.text, tokens.offsets[resumes]
    if compound := _COMPOUND_PARTICLE.match(text, offset):
        while tokens.offsets[marker_stop] < compound.end():
            marker_stop += 1
    if marker_stop > resumes:
        return Run(first, stop, pieces, resumes, tokens.text(resumes, marker_stop), marker_stop)
    return Run(first, stop, pieces, resumes, codes[resumes : resumes + 1] or ".", resumes)


def continues_list(tokens: Tokens, codes: str, left: Run, right: Run) -> bool:
    """Whether two neighbouring runs are items of one list."""
    if right.first <= left.resumes or not _LIST_JOINT.fullmatch(codes, left.resumes, right.first):
        return False
    joint = codes[left.resumes : right.first]
    one, other = left.pieces[0], right.pieces[0]
    if joint == "[":
        return bool(one.traits & Trait.QUOTED)
    if joint.strip("~[") == "" or one.traits & _NOT_ITEMS:
        return False
    if "C" in joint:
        return tokens.words[left.resumes + joint.index("C")].surface in lexicon.CONJUNCTIONS
    if one.type in _MEASURES or other.type in _MEASURES:
        return (one.type, one.form) == (other.type, other.form)
    return (
        "," not in joint
        or one.type == other.type
        or "noun" not in (one.type, other.type)
        or (one.shape == other.shape and one.form != "verbal")
    )


_MEASURES = ("date", "quantity")
_NOT_ITEMS = Trait.ADVERBIAL | Trait.VAGUE
