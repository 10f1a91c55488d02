"""Hayami turns Japanese documents into a table."""
