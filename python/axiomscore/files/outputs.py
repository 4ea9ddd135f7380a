"""The one way out for files: what an output may replace, and how it is written."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike, files_read, identity, open_input
from axiomscore.files.syntax import is_ontology

DECISIONS_TITLE = "# axiomscore decisions, format "
TYPES_TITLE = "# Types predicted by axiomscore"
ZIP = b"PK\x03\x04"
_FIRST_MEMBER = 30  # where a ZIP archive names it
_ONTOLOGY_SUFFIXES = (".owl", ".owx", ".ofn", ".omn", ".obo", ".rdf", ".ttl", ".n3", ".nt")


class Content(StrEnum):
    """What a file holds. Only `OTHER` may be replaced by something of another kind."""

    ONTOLOGY = "an ontology or RDF data"
    MODEL = "a model"
    DECISIONS = "decisions"
    EVIDENCE = "saved evidence"
    TYPES = "predicted types"
    OTHER = "results"


def content_of(path: PathLike) -> Content:
    with Path(path).open("rb") as stream:
        start = stream.read(64)
    for content, name in ((Content.MODEL, b"manifest.json"), (Content.EVIDENCE, b"axiomscore-ev")):
        if start.startswith(ZIP) and start.startswith(name, _FIRST_MEMBER):
            return content
    with suppress(AxiomScoreError), open_input(path, peek=True) as source:
        head = source.head.strip()
        if head.lstrip('"').startswith(DECISIONS_TITLE):
            return Content.DECISIONS
        if head.startswith(TYPES_TITLE):
            return Content.TYPES
        is_page = re.match(r"(?i)(?:<\?xml.*?>\s*)?<(?:!doctype )?(?:html|svg)", head)
        if (is_ontology(source) and not is_page) or (head and source.suffix in _ONTOLOGY_SUFFIXES):
            return Content.ONTOLOGY
    return Content.OTHER


def check_output(path: PathLike, content: Content = Content.OTHER) -> None:
    """Refuse to replace a read-only file, an input, or one kind of file with another."""
    if not Path(path).is_file():
        return
    status = Path(path).stat()
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        cause = "it is read-only"
    elif (found := content_of(path)) not in (content, Content.OTHER):
        cause = f"it holds {found}"
    elif found is Content.OTHER and identity(status) in files_read:
        cause = "it is one of the inputs"
    else:
        return
    raise not_replaced(path, cause)


def not_replaced(path: PathLike, cause: str) -> AxiomScoreError:
    return AxiomScoreError(f"{cause}, so it will not be overwritten; name another file", path)


@contextmanager
def atomic_write(path: PathLike, content: Content = Content.OTHER) -> Iterator[BinaryIO]:
    """Yield a binary stream that replaces `path` only if the block ends well."""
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
        check_output(path, content)  # only now, since inputs are streamed while the block writes
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise AxiomScoreError(f"cannot write: {error.strerror or error}", path) from error
    finally:
        if draft.exists():
            draft.unlink()
