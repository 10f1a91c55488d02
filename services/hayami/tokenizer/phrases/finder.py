"""A document's candidate phrases."""

from collections.abc import Sequence
from itertools import accumulate, chain, compress

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.aliases import link_short_forms
from hayami.tokenizer.phrases.boilerplate import boilerplate_spans
from hayami.tokenizer.phrases.context import LEFT_TRAITS, read_contexts
from hayami.tokenizer.phrases.joins import Placed, joined_pieces
from hayami.tokenizer.phrases.layout import layout_codes
from hayami.tokenizer.phrases.lists import share_within_lists
from hayami.tokenizer.phrases.offers import offered_pieces
from hayami.tokenizer.phrases.required import forced_spans, piece_at
from hayami.tokenizer.phrases.runs import find_runs
from hayami.tokenizer.tokens import Tokens, overwrite
from hayami.tokenizer.vocabulary import FORCED_TAGS
from hayami.types.analysis import DocumentAnalysis, Needs
from hayami.types.phrases import Phrase, Trait

_IS_CONTENT = bytes(chr(code) in "nvacjPLOEsuVA" for code in range(256))
_NEARBY = 1000
"""Other mentions are sought only this near, and only in this much of the title, so the cost stays linear."""
_CUT = Trait.CUT_LEFT | Trait.CUT_RIGHT | Trait.DOT_ITEM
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
    """`spans` of the original text, and forced terms, become phrases whatever the rules say of them."""
    if not tokens.words:
        return DocumentAnalysis()
    finder = _Finder(tokens, title[:_NEARBY])
    phrases = finder.candidates(needs.stop_words)
    if required := [*spans, *(forced_spans(tokens) if needs.terms else ())]:
        found = {(phrase.start, phrase.end) for phrase in phrases}
        phrases += [finder.phrase_at(*span) for span in dict.fromkeys(required) if span not in found]
    if needs.terms or needs.synonyms:
        _apply_vocabulary(tokens, phrases)
    phrases.sort(key=lambda phrase: (phrase.start << 32) - phrase.end)
    link_short_forms(phrases)
    return DocumentAnalysis(
        phrases=phrases,
        length=tokens.span(0, len(tokens.words))[1],
        words=[word.key for word in compress(tokens.words, finder.is_content)],
        sentence_stops=[finder.words_before[stop] for _, stop in tokens.sentences],
    )


def _apply_vocabulary(tokens: Tokens, phrases: list[Phrase]) -> None:
    for phrase in phrases:
        if word := tokens.listed.get(phrase.text):
            phrase.text = word.base
            phrase.traits |= Trait.FORCED if word.tags == FORCED_TAGS else 0


class _Finder:
    def __init__(self, tokens: Tokens, title: str) -> None:
        self.tokens, self.title = tokens, title
        self.codes = layout_codes(tokens)
        sentences = find_runs(tokens, self.codes)
        read_contexts(tokens, self.codes, sentences)
        self.runs = list(chain.from_iterable(sentences))
        share_within_lists(tokens, self.codes, self.runs)
        self.is_content = self.codes.encode().translate(_IS_CONTENT)
        self.words_before = [0, *accumulate(self.is_content)]

    def candidates(self, stop_words: frozenset[str]) -> list[Phrase]:
        folded = self.tokens.folded
        runs = self.runs
        if boilerplate := boilerplate_spans(self.tokens):
            shown = overwrite(folded.text, boilerplate, "\0")
            runs = [run for run in runs if shown[self.tokens.offsets[run.first]] != "\0"]
        joined = joined_pieces(self.tokens, self.codes, runs)
        if stop_words:
            # A stop word would otherwise come back as part of AのB.
            joined = [join for join in joined if stop_words.isdisjoint([run.best.text for run in join[:2]])]
        phrases = self._phrases(offered_pieces(runs) + joined)
        if stop_words:
            phrases = [phrase for phrase in phrases if phrase.text not in stop_words]
        if folded.starts is not None:
            for phrase in phrases:
                phrase.start, phrase.end = folded.source_span(phrase.start, phrase.end)
        return phrases

    def phrase_at(self, start: int, end: int) -> Phrase:
        (phrase,) = self._phrases([piece_at(self.tokens, self.runs, start, end)])
        phrase.start, phrase.end = start, end
        return phrase

    def _phrases(self, placed: list[Placed]) -> list[Phrase]:
        """Each piece in the context of its first and last runs. Offsets are still those of folded text."""
        text, words, offsets = self.tokens.folded.text, self.tokens.words, self.tokens.offsets
        title, codes, words_before = self.title, self.codes, self.words_before
        phrases = []
        for left, right, piece in placed:
            first, stop = left.first + piece.first, left.first + piece.stop
            start, end = offsets[first], offsets[stop]
            folded, type, traits = text[start:end], piece.type, left.traits
            if left is not right:
                traits = traits & ~_RIGHT_TRAITS | right.traits & _RIGHT_TRAITS
            near = start - _NEARBY if start > _NEARBY else 0
            mentions = text.count(folded, near, end + _NEARBY) or 1
            if mentions > 1 and text.find(folded, near) < start:
                traits |= Trait.MENTIONED_BEFORE
            if folded in title:
                traits |= Trait.IN_TITLE
            phrase = Phrase(
                start,
                end,
                folded,
                type,
                piece.form,
                piece.shape,
                piece.traits | traits,
                "<date>" if type == "date" else piece.form if type == "quantity" else piece.head,
                "<number>" if codes[first] == "D" else words[first].key,
                left.before,
                left.link,
                right.particle,
                right.after,
                right.predicate,
                left.topic,
                left.label,
                mentions,
                left.sentence,
                left.group,
                words_before[first],
                words_before[stop],
            )
            if piece.traits & _CUT:
                self._look_within_run(phrase, first, stop, left.first, right.stop)
            phrases.append(phrase)
        return phrases

    def _look_within_run(self, phrase: Phrase, first: int, stop: int, run_first: int, run_stop: int) -> None:
        """The neighbours of a part of a run are the rest of that run."""
        if phrase.traits & Trait.DOT_ITEM:
            phrase.traits |= Trait.LISTED
            return
        words = self.tokens.words
        if phrase.traits & Trait.CUT_LEFT and first > run_first:
            neighbour = first - 1 - (self.codes[first - 1] in "*~-" and first - 1 > run_first)
            phrase.before, phrase.link = words[neighbour].key, "<inside>"
            phrase.label = self.tokens.text(run_first, neighbour + 1)
            phrase.traits &= ~LEFT_TRAITS
            if lexicon.ATTRIBUTE.end(phrase.label):
                phrase.traits |= Trait.AFTER_ATTRIBUTE
        if phrase.traits & Trait.CUT_RIGHT and words[stop].surface not in lexicon.DROPPED_SUFFIXES:
            phrase.after = words[run_stop - 1].key
            phrase.traits &= ~Trait.PREDICATE
