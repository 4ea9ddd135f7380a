"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from axiomscore.errors import AxiomScoreError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a binary stream whose content replaces `path` only if the block ends well."""
    if Path(path).is_char_device() or Path(path).is_fifo():
        # Renaming over /dev/null or a pipe would destroy it.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.is_file():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise AxiomScoreError(f"cannot write: {error.strerror or error}", path) from error
    finally:
        if draft.exists():
            draft.unlink()
