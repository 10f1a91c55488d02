"""Text as it arrives, made uniform for the tokenizer and for the grammar of dates and numbers."""

from hayami.text.boilerplate import boilerplate_spans
from hayami.text.normalisation import NormalisedText, normalise

__all__ = ["NormalisedText", "boilerplate_spans", "normalise"]
