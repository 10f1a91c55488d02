"""Text in; sentences, tokens and typed phrases out."""
