"""Topic trees, their names, and their representative sentences."""
