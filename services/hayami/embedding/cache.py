"""Folders of derived files, built once and shared by every process of the user."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from hayami.errors import ModelUnavailable


def cached_folder(cache: Path, name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder of that name, which `build` fills if it is missing.

    A folder appears whole or not at all, and reading one needs no right to write.
    """
    root = cache.expanduser()
    folder = root / name
    try:
        if not folder.is_dir():
            _build_once(folder, build)
    except OSError as error:
        raise ModelUnavailable(
            f"Cannot write the model cache in {root}: {error.strerror}.",
            value=str(root),
            remedy="Set HAYAMI_CACHE_DIR to a folder that Hayami may write to.",
        ) from error
    return folder


def _build_once(folder: Path, build: Callable[[Path], None]) -> None:
    from filelock import FileLock  # Slow to import, and needed only on the first run.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if folder.is_dir():
            return
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        build(partial)
        for path in partial.iterdir():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        partial.rename(folder)
