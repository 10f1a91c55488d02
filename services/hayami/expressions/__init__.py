"""The one grammar of dates, numbers and units, and what a cell means by it.

A wrong value is worse than none, so an expression is found whole, and has no value where it is in doubt.
"""

from hayami.expressions.cells import DocumentValues, cell_value, value_type
from hayami.expressions.expression import Core, Expression
from hayami.expressions.finder import find_expressions
from hayami.expressions.search import find_value

__all__ = [
    "Core",
    "DocumentValues",
    "Expression",
    "cell_value",
    "find_expressions",
    "find_value",
    "value_type",
]
