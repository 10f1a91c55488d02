"""Which of the runs' pieces are worth offering as cells.

Every candidate costs time in each later stage, so common nouns are left out where they state no value.
They still serve as their neighbours' context.
"""

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.joins import Placed
from hayami.tokenizer.phrases.kinds import Piece
from hayami.tokenizer.phrases.runs import Run
from hayami.types.phrases import Trait

_SPECIFIC = Trait.PROPER | Trait.LATIN | Trait.DIGITS | Trait.ROLE | Trait.ORGANISATION
_STATED = Trait.LABELLED | Trait.LISTED | Trait.ENDS_SENTENCE
"""A word in these places is given as a value."""
_NAMES_ATTRIBUTE = Trait.ONE_WORD | Trait.ATTRIBUTE
_LABEL_MARKERS = ("は", ":")
_MODIFIER = Trait.ADJECTIVAL | Trait.PREDICATE


def offered_pieces(runs: list[Run]) -> list[Placed]:
    offered = []
    seen: set[str] = set()
    for run in runs:
        for piece in run.pieces:
            if piece.type == "noun" and not piece.traits & _SPECIFIC:
                if _states_no_value(run, piece, seen):
                    continue
                seen.add(piece.text)
            offered.append((run, run, piece))
    return offered


def _states_no_value(run: Run, piece: Piece, seen: set[str]) -> bool:
    if run.marker in _LABEL_MARKERS and piece.traits & _NAMES_ATTRIBUTE and _introduces_value(run):
        return True
    if run.traits & _STATED:
        return piece.text in lexicon.FORMAL_NOUNS
    if not piece.traits & Trait.ONE_WORD:
        return piece.text in lexicon.VAGUE_NOUNS
    return (
        piece.text in seen
        or piece.text in lexicon.VAGUE_NOUNS
        or (piece.traits | run.traits) & _MODIFIER == _MODIFIER  # 便利な, 静かに
    )


def _introduces_value(run: Run) -> bool:
    """深さ in 深さは、約10キロ is a label, but the topic that opens a document may be its subject."""
    return run.group > 0 and run.following is not None and run.following.first <= run.stop + 2
