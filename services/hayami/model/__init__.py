"""What our training made: the weights and word vectors that the embedding and clustering stages share."""

MODEL_VERSION = "1.0"
"""Raise it with any change that alters cells: weights, features or tokenizer. A golden test guards it."""


def model_name(model: str) -> str:
    """As replies report it: accurate-1.0."""
    return f"{model}-{MODEL_VERSION}"
