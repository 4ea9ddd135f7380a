"""Temporary folders that the next run clears, if a run is killed before it can."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _LOCK = ".axiomscore-tmp-", "lock"


@contextmanager
def scratch_folder(parent: Path, mode: int = 0o777) -> Iterator[Path]:
    """A folder holds a lock while it is in use, which the system frees when its owner dies."""
    from filelock import FileLock  # slower to import than all else that every command needs

    for old in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            # One without contents may be about to take its lock.
            if not old.is_symlink() and any(each.name != _LOCK for each in old.iterdir()):
                with FileLock(old / _LOCK, timeout=0):
                    pass
                shutil.rmtree(old)
    folder = parent / f"{_PREFIX}{os.urandom(6).hex()}"
    folder.mkdir(mode)
    try:
        with FileLock(folder / _LOCK):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_scratch(path: object) -> bool:
    return _PREFIX in str(path)
