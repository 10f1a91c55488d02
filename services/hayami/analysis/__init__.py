"""Answers from a finished table: counts, and the events that its rows report."""
