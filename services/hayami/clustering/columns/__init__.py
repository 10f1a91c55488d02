"""The default method: a trained reader proposes spans, and a scorer fills each column with them."""
