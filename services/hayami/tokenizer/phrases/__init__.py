"""Typed phrases with their context: the candidates for a table's cells."""
