"""The one way out for files: what an output may replace, and how it is written."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import (
    COMPRESSED,
    PathLike,
    files_read,
    identity,
    open_input,
    plain_suffix,
)
from axiomscore.files.scratch import is_scratch, scratch_folder
from axiomscore.files.syntax import ONTOLOGY_SUFFIXES, is_ontology

DECISIONS_TITLE = "# axiomscore decisions, format "
TYPES_TITLE = "# Types predicted by axiomscore"
ZIP = b"PK\x03\x04"
_FIRST_MEMBER = 30  # where a ZIP archive names it
_FORMATS = {
    *ONTOLOGY_SUFFIXES,
    *COMPRESSED,
    *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".md", ".html", ".htm"),
    *(".xlsx", ".xls", ".ods", ".parquet", ".feather", ".arrow", ".sqlite", ".db", ".docx"),
    *(".pdf", ".png", ".svg", ".zip", ".tar", ".tgz", ".7z", ".lz4", ".axs", ".onnx", ".pkl"),
    ".xml",
}
"""Extensions that promise a format. A name with any other, or none, promises nothing."""


class Content(StrEnum):
    """What a file holds. Only `OTHER` may be replaced by something of another kind."""

    ONTOLOGY = "an ontology or RDF data"
    MODEL = "a model"
    DECISIONS = "decisions"
    EVIDENCE = "saved evidence"
    TYPES = "predicted types"
    OTHER = "results"


EXTENSIONS = {
    Content.MODEL: (".axs", ".zip"),
    Content.EVIDENCE: (".evidence", ".zip"),
    Content.TYPES: (".nt", ".ttl", ".nq", ".trig", ".n3"),
}


def content_of(path: PathLike) -> Content:
    with Path(path).open("rb") as stream:
        start = stream.read(64)
    for content, name in ((Content.MODEL, b"manifest.json"), (Content.EVIDENCE, b"axiomscore-ev")):
        if start.startswith(ZIP) and start.startswith(name, _FIRST_MEMBER):
            return content
    with suppress(AxiomScoreError), open_input(path, peek=True) as source:
        head = source.head.strip()
        if re.search(rf'(?:^|[\t,;])"?{DECISIONS_TITLE}', head, re.MULTILINE):
            return Content.DECISIONS
        if head.startswith(TYPES_TITLE):
            return Content.TYPES
        is_page = re.match(r"(?i)(?:<\?xml.*?>\s*)?<(?:!doctype )?(?:html|svg)", head)
        if (is_ontology(source) and not is_page) or (head and source.suffix in ONTOLOGY_SUFFIXES):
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


def check_extension(path: PathLike, holds: Collection[str]) -> None:
    """Refuse a name that promises another format. A ZIP archive is not compressed again."""
    suffix = Path(path).suffix.lower() if ".zip" in holds else plain_suffix(path)
    if suffix in _FORMATS and suffix not in holds:
        raise AxiomScoreError(
            f"{suffix} cannot be written here; name it {' or '.join(holds)}", path
        )


@contextmanager
def atomic_write(path: PathLike, content: Content = Content.OTHER) -> Iterator[BinaryIO]:
    """Yield a binary stream that replaces `path` only if the block ends well.

    It is compressed if the name says so.
    """
    if Path(path).is_char_device() or Path(path).is_fifo():
        # Renaming over /dev/null or a pipe would destroy it.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    try:
        with scratch_folder(target.parent) as folder:
            with (draft := folder / "draft").open("xb") as stream:
                if target.is_file():
                    shutil.copymode(target, draft)
                with _compressing(stream, Path(path).suffix.lower()) as plain:
                    yield plain
                stream.flush()
                os.fsync(stream.fileno())
            check_output(path, content)  # only now, since inputs are streamed during the block
            if content in EXTENSIONS:
                check_extension(path, EXTENSIONS[content])
            draft.replace(target)
    except OSError as error:
        if error.filename is not None and not is_scratch(error.filename):
            raise
        raise AxiomScoreError(f"cannot write: {error.strerror or error}", path) from error


def _compressing(stream: BinaryIO, suffix: str) -> AbstractContextManager[BinaryIO]:
    if suffix not in COMPRESSED:
        return nullcontext(stream)
    from xopen import xopen  # slow to import

    return xopen(stream, "wb", threads=0, format=suffix[1:])
