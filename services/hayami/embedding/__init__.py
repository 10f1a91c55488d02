"""Words in, vectors out."""
