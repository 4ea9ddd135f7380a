"""Results as a table for people, or as CSV, TSV or JSON for programs."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import combining, east_asian_width

from axiomscore.atomic import atomic_write
from axiomscore.axioms.names import Names
from axiomscore.axioms.tables import as_text
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import Signature
from axiomscore.cli.options import FORMATS


class Iri(str):
    """A cell that is an IRI: in full for programs, short and with its label on a terminal."""


Cell: TypeAlias = str | int | float | Axiom | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

_BATCH = 2000
_WIDEST = 90
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def write_table(
    args: argparse.Namespace, columns: Sequence[str], rows: Rows, signature: Signature
) -> None:
    """Stream rows as `--format` and `--output` ask. None and NaN are empty cells."""
    to_file = args.output not in (None, "-")
    suffix = Path(args.output).suffix.lower()[1:] if to_file else ""
    form = args.format or (suffix if suffix in FORMATS else None)
    if form == "json":
        chunks = _json(columns, rows)
    elif form is None and not to_file and sys.stdout.isatty():
        chunks = _aligned(columns, rows, signature)
    else:
        chunks = _delimited(columns, rows, "\t" if form == "tsv" else ",")
    encoded = (chunk.encode(errors="replace") for chunk in chunks)
    if to_file:
        with atomic_write(args.output) as stream:
            stream.writelines(encoded)
    else:
        sys.stdout.flush()
        for chunk in encoded:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def printable(text: str) -> str:
    """Users' text with nothing in it that a terminal would act on."""
    return _CONTROL.sub(" ", text)


def _batches(rows: Rows) -> Iterator[list[Sequence[Cell]]]:
    """At least one. Nothing is written before the first, so an early error stands alone."""
    remaining = iter(rows)
    yield list(islice(remaining, _BATCH))
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _plain(cell: Any) -> str | int | float | None:
    """The cell as a built-in type; NumPy's scalars come here too."""
    if cell is None or isinstance(cell, bool):
        return cell
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real):
        return float(f"{cell:.7g}") + 0.0 if abs(float(cell)) < float("inf") else None
    return str(cell)


def _delimited(columns: Sequence[str], rows: Rows, delimiter: str) -> Iterator[str]:
    # By hand and a column at a time: the csv module takes four times as long over long IRIs.
    def text(cell: str) -> str:
        cell = as_text(cell)
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell:
            return '"' + cell.replace('"', '""') + '"'
        return cell

    def any_cell(cell: Cell) -> str:
        plain = _plain(cell)
        return text(plain) if isinstance(plain, str) else "" if plain is None else str(plain)

    def spell(cells: Sequence[Any]) -> Iterable[str]:
        types = set(map(type, cells))
        if types == {float}:
            return ["" if cell != cell else f"{cell + 0.0:.7g}" for cell in cells]
        if all(issubclass(kind, str) for kind in types):
            return map(text, cells)
        return map(any_cell, cells)

    header = [delimiter.join(map(text, columns))]
    for batch in _batches(rows):
        spelled = map(spell, zip(*batch, strict=True))
        yield "\n".join([*header, *map(delimiter.join, zip(*spelled, strict=True)), ""])
        header = []


def _json(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    opening = "["
    for batch in _batches(rows):
        objects = (encode(dict(zip(columns, map(_plain, row), strict=True))) for row in batch)
        yield opening + ",".join(f"\n{text}" for text in objects)
        opening = ","
    yield "\n]\n"


def _aligned(columns: Sequence[str], rows: Rows, signature: Signature) -> Iterator[str]:
    """The first batch sets the widths, so that a long result still streams."""
    name = cache(Names(signature).display)

    def shown(cell: Cell) -> str:
        if isinstance(cell, Axiom | Iri):
            return printable(cell.render(name) if isinstance(cell, Axiom) else name(cell))
        plain = _plain(cell)
        if isinstance(plain, float):
            return f"{plain:.3f}"
        return "" if plain is None else printable(str(plain))

    batches = _batches(rows)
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
