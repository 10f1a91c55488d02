"""A document's dates and quantities, as callers get them."""

from hayami.expressions.finder import find_expressions
from hayami.text import normalise
from hayami.types.documents import Document
from hayami.types.tables import FoundValue, ValueRow


def list_values(document: Document) -> ValueRow:
    normalised = normalise(document.text)
    values = []
    for expression in find_expressions(normalised.text, document.published):
        if expression.value:
            start, end = normalised.source_span(expression.start, expression.end)
            values.append(
                FoundValue(text=document.text[start:end], start=start, end=end, value=expression.value)
            )
    return ValueRow(id=document.id, values=values, metadata=document.metadata)
