"""Later mentions of a person by surname alone."""

import re

from hayami.types.phrases import Phrase, Trait

_NOT_A_BARE_NAME = Trait.JOINED | Trait.ROLE | Trait.HAS_LEAD_IN | Trait.REMAINDER
_NAME_PARTS = re.compile("[・= ]")


def link_short_forms(phrases: list[Phrase]) -> None:
    """Point each at the full name, so that what is said of 青木氏 fills a cell with 青木一郎."""
    full_names: dict[str, Phrase | None] = {}
    for phrase in phrases:
        if phrase.type != "person" or phrase.traits & _NOT_A_BARE_NAME:
            continue
        if phrase.traits & Trait.TITLED and (full := full_names.get(phrase.text)):
            phrase.text, phrase.full_span = full.text, (full.start, full.end)
            phrase.traits |= Trait.SHORT_FORM
        elif phrase.traits & Trait.FULL_NAME:
            surname = (
                phrase.opening.partition("\t")[0]
                if not phrase.traits & Trait.KATAKANA
                else _NAME_PARTS.split(phrase.text)[-1]
            )
            # Two people of one surname leave it unclear who is meant.
            known = full_names.setdefault(surname, phrase)
            if known and known.text != phrase.text:
                full_names[surname] = None
