"""Saved columns: learning, editing, storing and applying them."""
