"""Opening what users name: a file, compressed or not, or `-` for standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from axiomscore.errors import AxiomScoreError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_EXPANSION = 300
"""Decompressed bytes for each compressed byte. Real RDF stays under 100."""
EXPANSION = 12
"""The usual figure."""
NOT_UTF8 = "not UTF-8 text; save it as UTF-8"
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_MAGIC = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_FREE_BYTES = 64 << 20
_HEAD = 1 << 16

files_read: set[tuple[int, int, int]] = set()
"""The `identity` of each file that has been read, which no output may then replace."""


class Input(NamedTuple):
    name: str
    """What messages call it."""
    head: str
    """The start of the text, from which to tell its syntax."""
    stream: BinaryIO
    """All of it, decompressed."""

    @property
    def suffix(self) -> str:
        return plain_suffix(self.name)

    def text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.stream, encoding="utf-8-sig")


def identity(status: os.stat_result) -> tuple[int, int, int]:
    """The same for every path and link to a file, until the file changes."""
    return status.st_dev, status.st_ino, status.st_mtime_ns


def input_name(path: PathLike) -> str:
    return "<stdin>" if path == "-" else os.fspath(path)


def plain_name(path: PathLike) -> str:
    """A file's name, less the extension of its compression."""
    path = Path(path)
    return path.stem if path.suffix.lower() in COMPRESSED else path.name


def plain_suffix(path: PathLike) -> str:
    return Path(plain_name(path)).suffix.lower()


class _Chunks(io.RawIOBase):
    """A stream over an iterator of non-empty chunks."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


@contextmanager
def open_input(path: PathLike, name: str | None = None, *, peek: bool = False) -> Iterator[Input]:
    """Open a file. Trouble with its bytes, also within the block, is an `AxiomScoreError`.

    A `peek` at what a file holds does not count as reading it.
    """
    name = name or input_name(path)
    with ExitStack() as stack:
        try:
            raw: Any = (
                sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            )
        except OSError as error:
            raise AxiomScoreError(f"cannot read: {error.strerror}", name) from error
        if not peek:
            with suppress(io.UnsupportedOperation):  # standard input need not be a file
                files_read.add(identity(os.fstat(raw.fileno())))
        start = raw.read(_HEAD)
        if start.startswith(_MAGIC):
            raw = stream_of(_decompressed(start, raw, name))
            start = raw.read(_HEAD)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise AxiomScoreError("an archive or a workbook; unpack it, or save it as CSV", name)
        start = start.removeprefix(b"\xef\xbb\xbf")
        head = re.sub(r"\r\n?", "\n", start.decode(errors="replace"))
        try:
            yield Input(name, head, stream_of(_rest(start, raw)))
        except UnicodeDecodeError as error:
            before, mark, _ = head.partition("\ufffd")
            raise AxiomScoreError(
                NOT_UTF8, name, before.count("\n") + 1 if mark else None
            ) from error
        except AxiomScoreError as error:
            raise (error.at(name, error.line) if error.file is None else error) from None


def stream_of(chunks: Iterator[bytes]) -> BinaryIO:
    return io.BufferedReader(_Chunks(chunks), _HEAD)


def _rest(start: bytes, raw: BinaryIO) -> Iterator[bytes]:
    # Pipes cannot seek back over what was read to tell the format.
    if start:
        yield start
    while chunk := raw.read(_HEAD):
        yield chunk


def _decompressed(start: bytes, raw: BinaryIO, name: str) -> Iterator[bytes]:
    from xopen import xopen  # slow to import

    allowance = _FREE_BYTES

    def compressed() -> Iterator[bytes]:
        nonlocal allowance
        for chunk in _rest(start, raw):
            allowance += MAX_EXPANSION * len(chunk)
            yield chunk

    try:
        with xopen(stream_of(compressed()), "rb", threads=0) as plain:
            while chunk := plain.read(_HEAD):
                allowance -= len(chunk)
                if allowance < 0:
                    cause = f"it decompresses to over {MAX_EXPANSION} times its size, the limit"
                    raise AxiomScoreError(f"{cause}; if that is right, decompress it first", name)
                yield chunk
    except (AxiomScoreError, MemoryError):
        raise
    except Exception as error:  # each codec has its own
        raise AxiomScoreError(f"cannot decompress: {error}", name) from error


def plain_size(path: Path) -> int:
    """Its bytes, or an estimate of what they decompress to."""
    return path.stat().st_size * (EXPANSION if is_compressed(path) else 1)


def is_compressed(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(8).startswith(_MAGIC)
