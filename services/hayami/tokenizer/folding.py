"""The former names of `hayami.text`."""

from hayami.text import NormalisedText as Folded
from hayami.text import normalise as fold

__all__ = ["Folded", "fold"]
