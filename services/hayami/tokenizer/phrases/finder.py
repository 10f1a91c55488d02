"""A document's candidate phrases."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress

from hayami.domain.analysis import DocumentAnalysis, Needs
from hayami.domain.phrases import Phrase, Trait
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.aliases import link_short_forms
from hayami.tokenizer.phrases.boilerplate import boilerplate_spans
from hayami.tokenizer.phrases.context import LEFT_TRAITS, Context, find_contexts
from hayami.tokenizer.phrases.joins import joined_pieces
from hayami.tokenizer.phrases.kinds import describe
from hayami.tokenizer.phrases.pieces import Piece, cut_run
from hayami.tokenizer.phrases.runs import MAX_RUN, find_runs, layout_codes
from hayami.tokenizer.tokens import Tokens

_IS_CONTENT = bytes(chr(code) in "nvacjPLOEsuVA" for code in range(256))
_NEARBY = 1000
_RIGHT_TRAITS = (
    Trait.ENDS_SENTENCE
    | Trait.BEFORE_BRACKET
    | Trait.PREDICATE
    | Trait.HAS_ACTION
    | Trait.MAIN_CLAUSE
    | Trait.NEGATED
    | Trait.SOURCE
)


def find_phrases(
    tokens: Tokens, title: str, needs: Needs, spans: Sequence[tuple[int, int]] = ()
) -> DocumentAnalysis:
    codes = layout_codes(tokens)
    words, offsets, text = tokens.words, tokens.offsets, tokens.folded.text
    runs = find_runs(tokens, codes)
    contexts, following = find_contexts(tokens, codes, runs)
    is_content = codes.encode().translate(_IS_CONTENT)
    words_before = [0, *accumulate(is_content)]
    hidden = bytearray(len(text))
    for start, end in boilerplate_spans(text):
        hidden[start:end] = b"\1" * (end - start)
    synonyms = dict(needs.synonyms)
    terms = frozenset(needs.terms)
    phrases: list[Phrase] = []

    def add(piece: Piece, base: int, opening: int, closing: int) -> None:
        first, stop = base + piece.first, base + piece.stop
        folded = text[offsets[first] : offsets[stop]]
        if hidden[offsets[first]] or folded in lexicon.FORMAL_NOUNS or folded in needs.stop_words:
            return
        left, right = contexts[opening], contexts[closing]
        before, link, label, particle, after = left.before, left.link, left.label, right.particle, right.after
        traits = piece.traits | left.traits & ~_RIGHT_TRAITS | right.traits & _RIGHT_TRAITS
        run = runs[opening]
        if first > run.first and piece.traits & Trait.CUT_LEFT and not piece.traits & Trait.DOT_ITEM:
            neighbour = first - 1 - (codes[first - 1] in "*~-" and first - 1 > run.first)
            before, link = words[neighbour].key, "<inside>"
            label = tokens.text(run.first, neighbour + 1)
            traits &= ~LEFT_TRAITS
            if lexicon.ATTRIBUTE.search(label):
                traits |= Trait.AFTER_ATTRIBUTE
        if (
            piece.traits & Trait.CUT_RIGHT
            and not piece.traits & Trait.DOT_ITEM
            and words[stop].surface not in lexicon.DROPPED_SUFFIXES
        ):
            after = words[runs[closing].stop - 1].key
            traits &= ~Trait.PREDICATE
        if piece.traits & Trait.DOT_ITEM:
            traits |= Trait.LISTED
        if terms and folded in terms:
            traits |= Trait.FORCED
        if title and folded in title:
            traits |= Trait.IN_TITLE
        # Only the text nearby is searched, so that the cost stays linear in a long document.
        near = max(0, offsets[first] - _NEARBY)
        mentions = text.count(folded, near, offsets[stop] + _NEARBY) or 1
        if mentions > 1 and text.find(folded, near) < offsets[first]:
            traits |= Trait.MENTIONED_BEFORE
        is_measure = piece.type in ("date", "quantity")
        start, end = tokens.span(first, stop)
        phrases.append(
            Phrase(
                start,
                end,
                synonyms.get(folded, folded),
                piece.type,
                piece.form,
                piece.shape,
                traits,
                (piece.form if piece.type == "quantity" else "<date>")
                if is_measure
                else words[base + piece.head].key,
                "<number>" if codes[first] == "D" else words[first].key,
                before,
                link,
                particle,
                after,
                right.predicate,
                left.topic,
                label,
                mentions,
                left.sentence,
                left.group,
                words_before[first],
                words_before[stop],
            )
        )

    for index, run in enumerate(runs):
        for piece in run.pieces:
            add(piece, run.first, index, index)
    for opening, closing, piece in joined_pieces(tokens, codes, runs, following):
        add(piece, 0, opening, closing)
    found = {(phrase.start, phrase.end) for phrase in phrases} if spans else set()
    for start, end in spans:
        if (start, end) not in found and runs and (piece := _piece_at(tokens, start, end)):
            starts = [run.first for run in runs]
            opening, closing = (
                max(bisect_right(starts, token) - 1, 0) for token in (piece.first, piece.stop - 1)
            )
            count = len(phrases)
            add(piece, 0, opening, closing)
            for phrase in phrases[count:]:
                phrase.start, phrase.end = start, end
    phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
    link_short_forms(phrases)
    return DocumentAnalysis(
        phrases=phrases,
        length=tokens.span(0, len(words))[1] if words else 0,
        words=[word.key for word in compress(words, is_content)],
        sentence_stops=[words_before[stop] for _, stop in tokens.sentences],
    )


def _piece_at(tokens: Tokens, start: int, end: int) -> Piece | None:
    """The tokens that a span of the original text touches, as one piece."""
    every = range(len(tokens.words))
    first = bisect_right(every, start, key=lambda token: tokens.span(token, token + 1)[1])
    stop = bisect_left(every, end, key=lambda token: tokens.span(token, token + 1)[0])
    if first >= stop:
        return None
    words = tokens.words[first:stop]
    kind = describe(words)
    inner = cut_run(tuple(words[:MAX_RUN]))
    like = inner[0] if inner and inner[0].type in ("date", "quantity") else kind
    return Piece(first, stop, like.type, like.form, kind.shape, kind.traits, first + kind.head)
