"""The default method: a column is a set of phrases that play the same role in different documents."""
