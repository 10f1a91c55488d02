"""Short sentences cut from a document's predicates and their arguments (Kurata, Kano and Saito).

Each step prefers losing a sentence to making a false one.
"""

from hayami.tokenizer.statements.arguments import ArgumentReader
from hayami.tokenizer.statements.claims import make_claim
from hayami.tokenizer.statements.clauses import find_clauses
from hayami.tokenizer.statements.context import read_in_context
from hayami.tokenizer.statements.matching import match_patterns
from hayami.tokenizer.statements.modality import Certainty, asserted_clauses
from hayami.tokenizer.tokens import Tokens
from hayami.types.analysis import Needs
from hayami.types.statements import LEAD, Statements
from hayami.types.word_classes import CONTENT_WORDS


def find_statements(tokens: Tokens, needs: Needs, keys: set[str]) -> Statements:
    """Adds to `keys` those of the lead's content words."""
    keys.update(word.key for word in tokens.words[:LEAD] if word.word_class in CONTENT_WORDS)
    read = read_in_context(tokens)
    reader = ArgumentReader(read)
    claims = []
    for clause, certainty in asserted_clauses(read, find_clauses(read)):
        if arguments := reader.read(clause):
            claim = make_claim(read, clause, arguments, possible=certainty is Certainty.POSSIBLE)
            if certainty is not Certainty.PRESUPPOSED:
                claim.statements = list(match_patterns(read, clause, arguments, needs.patterns))
            claims.append(claim)
    return Statements(claims, "\n".join([word.key for word in tokens.words]), tokens.classes)
