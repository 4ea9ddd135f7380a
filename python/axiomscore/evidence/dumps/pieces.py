"""The two tasks that workers run. Both leave their results in a folder that all of them share.

`scan` numbers the terms of a piece of a file, in the order of their hashes. A *part* is a range of
hashes, so `gather` finds all that any piece says of its individuals in one slice of each. Running
a task again gives the same files, so a worker may die at any point.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
import polars as pl

from axiomscore.arrays import Ids, Sparse, distinct_rows, incidence, present
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.dumps.lines import Lines, distinct, hashed, read_lines
from axiomscore.evidence.predicates import TELLING, Use, Uses
from axiomscore.files.inputs import open_input
from axiomscore.ontology.packed import BLOCK, block_of, name_of

PIECE = 16 << 20


class Span(NamedTuple):
    """The lines of a file that begin in a range of bytes, or all of them."""

    path: Path
    file: int
    start: int = 0
    end: int | None = None


class Piece(NamedTuple):
    stem: Path
    terms: Ids
    """Where each part begins among its terms: the parts of names, and then those of literals."""
    typed: Ids
    """The same, among its rows of (subject, type)."""
    offsets: Ids
    """The same, in the bytes of its terms."""
    types: Sequence[str] = ()
    predicates: Sequence[tuple[str, bool, int]] = ()
    """Each with whether its objects are literals, and how many triples it has."""
    structure: str = ""
    """The triples that axioms and imports may be made of."""
    lines: int = 0
    bad: Sequence[int] = ()
    cause: str = ""

    def file(self, what: object) -> Path:
        return self.stem.with_name(f"{self.stem.name}.{what}")

    def read(self, what: str, start: int = 0, end: int | None = None) -> bytes:
        if start == end:
            return b""
        with self.file(what).open("rb", buffering=0) as stream:
            stream.seek(start)
            return stream.read(-1 if end is None else end - start)

    def table(self, what: str, width: int, *rows: int) -> Ids:
        data = self.read(what, *(4 * width * each for each in rows))
        return np.frombuffer(data, np.int32).reshape(-1, width)


class Slice(NamedTuple):
    """What one piece holds of a part, and the column of each of its types."""

    piece: Piece
    columns: Ids


class Part(NamedTuple):
    size: int
    blocks: list[tuple[int, bytes]]
    sets: Sparse
    set_of: Ids


def scan(span: Span, uses: Uses, parts: int, folder: Path) -> list[Piece]:
    pieces = []
    for number, text in enumerate(_texts(span)):
        lines = read_lines(text, f"{span.file}x")
        piece = _sorted_out(lines, uses, parts, folder / f"{span.file}-{span.start}-{number}")
        pieces.append(piece._replace(lines=lines.size, bad=lines.bad, cause=lines.cause))
        if lines.bad and not uses.skip_bad_lines:
            break
    return pieces


def gather(part: int, parts: int, slices: Sequence[Slice], width: int, folder: Path) -> Part:
    """The distinct terms of a part, and their type sets. The number of each goes to a file."""
    text = b"".join(x.read("terms", *x.offsets[part : part + 2]) for x, _ in slices)
    terms, numbers = distinct(
        pl.read_lines(text).to_series() if text else pl.Series([], dtype=pl.String)
    )
    if (_part_of(terms, parts) != part).any():
        raise AxiomScoreError("every worker must have the same version of Polars")
    _write(folder / f"part-{part}", numbers.tobytes())
    rows, start = [np.zeros((0, 2), np.int32)], 0
    for piece, columns in slices:
        subject, column = piece.table("typed", 2, *piece.typed[part : part + 2]).T
        subject = numbers[subject - piece.terms[part] + start]
        rows.append(np.column_stack([subject + 1, columns[column]]))  # set 0 is empty
        start += piece.terms[part + 1] - piece.terms[part]
    subject, column = np.vstack(rows).T
    sets, set_of = distinct_rows(incidence(subject, column, (len(terms) + 1, width)))
    blocks = terms.to_frame("token").group_by(pl.row_index() // BLOCK, maintain_order=True)
    texts = blocks.agg(pl.col("token").str.join("\n"))["token"]
    return Part(len(terms), [*map(block_of, texts)], sets, set_of[1:].astype(np.int32))


def piece_of(terms: pl.Series, typed: Ids, links: Ids, parts: int, stem: Path) -> Piece:
    """Write distinct terms, names first and in the order of their hashes, and rows about them."""
    starts = np.searchsorted(_part_of(terms, parts), np.arange(2 * parts + 1))
    typed = np.sort(typed[:, 0].astype(np.int64) << 32 | typed[:, 1])
    typed = np.column_stack([typed >> 32, typed.astype(np.int32)])
    sizes = np.append(0, np.cumsum(terms.str.len_bytes().to_numpy() + 1, dtype=np.int64))
    piece = Piece(stem, starts, np.searchsorted(typed[:, 0], starts), sizes[starts])
    _write(piece.file("terms"), terms.str.join("\n").cast(pl.Binary).item() + b"\n")
    _write(piece.file("typed"), typed.astype(np.int32).tobytes())
    _write(piece.file("links"), links.astype(np.int32).tobytes())
    return piece


def _texts(span: Span) -> Iterator[bytes]:
    """Whole lines, with the line breaks of Unix."""
    for text in _chunks(span):
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
        if text:
            yield text if text.endswith(b"\n") else text + b"\n"


def _chunks(span: Span) -> Iterator[bytes]:
    if span.end is None:
        with open_input(span.path) as opened:
            while text := opened.stream.read(PIECE):
                yield text + opened.stream.readline()
        return
    with span.path.open("rb") as stream:
        stream.seek(span.end - 1)
        stream.readline()
        end = stream.tell()
        stream.seek(max(span.start - 1, 0))
        if span.start:
            stream.readline()
        yield stream.read(end - stream.tell()).removeprefix(b"\xef\xbb\xbf" * (not span.start))


def _sorted_out(lines: Lines, uses: Uses, parts: int, stem: Path) -> Piece:
    terms, iris = lines.terms, [*map(name_of, lines.predicates)]
    is_literal = terms.str.starts_with('"').to_numpy()
    key = 2 * lines.predicate + is_literal[lines.object]
    counts = np.bincount(key, minlength=2 * len(iris)).tolist()
    predicates = [(iris[at // 2], bool(at % 2), count) for at, count in enumerate(counts)]
    use = np.array([uses.of(iri, is_value) for iri, is_value, _ in predicates], np.int8)[key]

    is_type, is_link = use == Use.TYPE, np.isin(use, (Use.LINK, Use.SAME))
    used = present(lines.object[is_type])
    # An anonymous class tells only that there is a type.
    types = [name_of(x) if x[0] == "<" else TELLING[0] for x in terms.gather(used)]
    column = np.zeros(len(terms), np.int32)
    column[used] = np.arange(len(used))
    columns = column[lines.object[is_type]]
    is_structure = use == Use.STRUCTURE
    is_structure[is_type] = np.array([x in TELLING for x in types], bool)[columns]
    rows = (each[is_structure] for each in (lines.subject, lines.predicate, lines.object))
    triples = zip(*map(pl.Series.gather, (terms, lines.predicates, terms), rows), strict=True)

    is_kept = np.zeros(len(terms), bool)
    is_kept[lines.subject[is_type | is_link]] = is_kept[lines.object[is_link]] = True
    kept = np.append(*(np.flatnonzero(is_kept & each) for each in (~is_literal, is_literal)))
    place = np.zeros(len(terms), np.int32)
    place[kept] = np.arange(len(kept))
    typed = np.column_stack([place[lines.subject[is_type]], columns])
    links = place[lines.subject[is_link]], key[is_link], place[lines.object[is_link]]
    return piece_of(terms.gather(kept), typed, np.column_stack(links), parts, stem)._replace(
        types=types,
        predicates=predicates,
        structure="".join(f"{_bare(x)} {p} {_bare(y)} .\n" for x, p, y in triples),
    )


def _bare(term: str) -> str:
    """Without the mark of the data's blank nodes, which the reader of assertions puts on."""
    return f"_:{term[3:]}" if term[0] == "_" else term


def _part_of(terms: pl.Series, parts: int) -> Ids:
    part: Ids = (((hashed(terms) >> 32) * parts) >> 32).astype(np.int64)
    part[terms.str.starts_with('"').to_numpy()] += parts
    return part


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, since a task that was given up for lost may still be running."""
    with NamedTemporaryFile(dir=path.parent, delete=False) as stream:
        stream.write(data)
    Path(stream.name).replace(path)
