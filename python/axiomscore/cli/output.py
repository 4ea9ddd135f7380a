"""Results as a table for people, or as CSV, TSV or JSON for programs."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypeAlias
from unicodedata import combining, east_asian_width

from axiomscore.axioms.names import Names
from axiomscore.axioms.tables import as_text
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import Signature
from axiomscore.cli.messages import printable
from axiomscore.cli.options import FORMATS, for_people
from axiomscore.files.inputs import plain_suffix
from axiomscore.files.outputs import atomic_write


class Iri(str):
    """A cell that is an IRI: in full for programs, short and with its label on a terminal."""


Cell: TypeAlias = str | int | float | Axiom | list[Any] | None
Rows: TypeAlias = Iterable[Sequence[Cell]]
_Batches: TypeAlias = Iterator[list[Sequence[Cell]]]

_BATCH = 2000
_WIDEST = 90


def format_of(args: argparse.Namespace) -> str | None:
    suffix = plain_suffix(args.output or "")[1:]
    return args.format or (suffix if suffix in FORMATS else None)


def write_table(
    args: argparse.Namespace,
    columns: Sequence[str],
    rows: Rows,
    signature: Signature,
    later: Rows = (),
) -> None:
    """Stream rows as `--format` and `--output` ask. None and NaN are empty cells.

    The `later` ones are slow to come, and the others are shown without waiting for them.
    """
    batches = _batches(rows, later)
    to_file = args.output not in (None, "-")
    if (form := format_of(args)) == "json":
        chunks = _json(columns, batches)
    elif for_people(args):
        chunks = _aligned(columns, batches, signature)
    else:
        chunks = _delimited(columns, batches, "\t" if form == "tsv" else ",")
    encoded = (chunk.encode(errors="replace") for chunk in chunks)
    if to_file:
        with atomic_write(args.output) as stream:
            stream.writelines(encoded)
    else:
        sys.stdout.flush()
        for chunk in encoded:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def _batches(*parts: Rows) -> _Batches:
    """At least one. Nothing is written before the first, so an early error stands alone."""
    is_empty = True
    for remaining in map(iter, parts):
        while batch := list(islice(remaining, _BATCH)):
            is_empty = False
            yield batch
    if is_empty:
        yield []


def _spelled(
    batch: list[Sequence[Cell]], text: Callable[[Any], str], empty: str
) -> Iterator[tuple[str, ...]]:
    """Each cell as it is written. Going by columns saves asking every cell its type."""

    def floats(cells: Iterable[Any]) -> list[str]:
        return [f"{cell + 0.0:.7g}" if isfinite(cell) else empty for cell in cells]

    def column(cells: Sequence[Any]) -> Iterable[str]:
        types = set(map(type, cells))
        if types <= {str, Iri, Axiom} or all(issubclass(kind, str) for kind in types):
            return map(text, map(str, cells))
        return floats(cells) if types == {float} else map(one, cells)

    def one(cell: Any) -> str:
        if cell is None:
            return empty
        if isinstance(cell, Integral):
            return str(cell).lower()
        if isinstance(cell, list):  # only ever in JSON
            return text(cell)
        return floats([cell])[0] if isinstance(cell, Real) else text(str(cell))

    return zip(*map(column, zip(*batch, strict=True)), strict=True)


def _delimited(columns: Sequence[str], batches: _Batches, delimiter: str) -> Iterator[str]:
    # The csv module is much slower over long IRIs.
    def text(cell: str) -> str:
        cell = as_text(cell)
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell:
            return '"' + cell.replace('"', '""') + '"'
        return cell

    header = [delimiter.join(map(text, columns))]
    for batch in batches:
        yield "\n".join([*header, *map(delimiter.join, _spelled(batch, text, "")), ""])
        header = []


def _json(columns: Sequence[str], batches: _Batches) -> Iterator[str]:
    text = json.JSONEncoder(ensure_ascii=False).encode
    template = "\n{" + ", ".join(f"{text(name).replace('%', '%%')}: %s" for name in columns) + "}"
    opening = "["
    for batch in batches:
        yield opening + ",".join(template % row for row in _spelled(batch, text, "null"))
        opening = ","
    yield "\n]\n"


def _aligned(columns: Sequence[str], batches: _Batches, signature: Signature) -> Iterator[str]:
    """The first batch sets the widths, so that a long result still streams."""
    name = cache(Names(signature).display)

    def shown(cell: Cell) -> str:
        if isinstance(cell, Axiom | Iri):
            return printable(cell.render(name) if isinstance(cell, Axiom) else name(cell))
        if isinstance(cell, Real) and not isinstance(cell, Integral):
            return f"{cell:.3f}" if isfinite(cell) else ""
        return "" if cell is None else printable(str(cell))

    first = next(batches)
    widths, numeric = [], []
    for title, *cells in zip(columns, *first, strict=True):
        widths.append(min(_WIDEST, max(_width(shown(cell)) for cell in (title, *cells))))
        numeric.append(any(isinstance(cell, Real) for cell in cells))

    def line(row: Sequence[Cell]) -> str:
        padded = []
        for text, width, right in zip(map(shown, row), widths, numeric, strict=True):
            space = " " * (width - _width(text))
            padded.append(space + text if right else text + space)
        return "  ".join(padded).rstrip() + "\n"

    for batch in chain([[columns, ["─" * width for width in widths], *first]], batches):
        yield "".join(map(line, batch))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)
