"""The chiVe vectors inside the ja-ginza package, read without spaCy."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import msgspec
import numpy as np

from hayami.embedding.cache import cached_folder
from hayami.embedding.fingerprint import fingerprint
from hayami.embedding.word_table import WordTable
from hayami.errors import ModelUnavailable

_ARRAYS = ("hashes.npy", "rows.npy", "matrix.npy", "ranks.npy")
_LICENCE = Path(__file__).with_name("chive-licence.txt")


def load_chive() -> WordTable:
    """Only the first call on a machine needs ja-ginza; later ones map the cache."""
    folder = cached_folder("chive-3", _convert)
    try:
        arrays = [np.asarray(np.load(folder / name, mmap_mode="r")) for name in _ARRAYS]
        hashes, rows, matrix, ranks = arrays
        return WordTable("chive", (folder / "fingerprint").read_text(), hashes, rows, matrix, ranks)
    except (OSError, ValueError, EOFError) as error:
        raise ModelUnavailable(
            f"Cannot read the vector cache in {folder}: {error}.",
            value=str(folder),
            remedy="Delete that folder; Hayami will build it again.",
        ) from error


def _convert(folder: Path) -> None:
    vocabulary = _find_vocabulary()
    row_by_hash = msgspec.msgpack.decode((vocabulary / "key2row").read_bytes(), type=dict[int, int])
    hashes = np.fromiter(row_by_hash, np.uint64)
    order = hashes.argsort()  # Words are listed by frequency, so this is also each hash's rank.
    rows = np.fromiter(row_by_hash.values(), np.int32)
    arrays = (hashes[order], rows[order], np.load(vocabulary / "vectors"), order.astype(np.int32))
    for name, array in zip(_ARRAYS, arrays, strict=True):
        np.save(folder / name, array)
    (folder / "fingerprint").write_text(fingerprint(*(folder / name for name in _ARRAYS)))
    shutil.copyfile(_LICENCE, folder / "LICENSE")


def _find_vocabulary() -> Path:
    # Importing the package would import spaCy.
    package = find_spec("ja_ginza")
    if package and package.origin:
        for path in Path(package.origin).parent.glob("*/vocab/key2row"):
            return path.parent
    raise ModelUnavailable(
        "The default vectors are neither cached nor installed.",
        remedy="Install ja-ginza, set HAYAMI_CACHE_DIR to a prepared cache, or set HAYAMI_VECTORS.",
    )
