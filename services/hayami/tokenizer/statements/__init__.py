"""Short sentences cut from a document's predicates and their arguments (Kurata, Kano and Saito).

Each step prefers losing a sentence to making a false one.
"""

from hayami.tokenizer.statements.arguments import ArgumentReader
from hayami.tokenizer.statements.asides import hide_asides
from hayami.tokenizer.statements.clauses import find_clauses
from hayami.tokenizer.statements.matching import match_patterns
from hayami.tokenizer.statements.modality import asserted_clauses
from hayami.tokenizer.tokens import Tokens
from hayami.types.analysis import Needs
from hayami.types.statements import CONTENT, LEAD, Statements


def find_statements(tokens: Tokens, needs: Needs, keys: set[str]) -> Statements:
    """Adds to `keys` those of the lead's content words."""
    keys.update(word.key for word in tokens.words[:LEAD] if word.code in CONTENT)
    plain = hide_asides(tokens)
    reader = ArgumentReader(plain)
    statements = [
        statement
        for clause, possible in asserted_clauses(plain, find_clauses(plain))
        for statement in match_patterns(plain, clause, reader.read(clause), possible, needs.patterns)
    ]
    return Statements(statements, "\n".join([word.key for word in tokens.words]), tokens.codes)
