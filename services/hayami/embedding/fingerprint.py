"""A name for the contents of model files."""

from pathlib import Path

import xxhash

_BLOCK = 1 << 16
_BLOCKS = 256


def fingerprint(*paths: Path) -> str:
    """The same on every machine. A file over 16 MB is sampled: retraining changes all of it."""
    digest = xxhash.xxh3_64()
    for path in paths:
        size = path.stat().st_size
        digest.update(str(size).encode())
        with path.open("rb") as file:
            for position in range(0, size, max(_BLOCK, size // _BLOCKS)):
                file.seek(position)
                digest.update(file.read(_BLOCK))
    return digest.hexdigest()
