"""Phrases and vectors in; tables, schemas and topic trees out."""
