"""Fingerprints of Hayami's own rules."""

from pathlib import Path

from xxhash import xxh3_64


def source_fingerprint(*paths: str) -> str:
    """Of the code at these paths within the package.

    Nobody has to remember to raise a version number, so a changed rule cannot slip past a saved schema.
    """
    digest = xxh3_64()
    for path in (Path(__file__).parents[1] / path for path in paths):
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            digest.update(file.read_text("utf-8").encode())
    return digest.hexdigest()
