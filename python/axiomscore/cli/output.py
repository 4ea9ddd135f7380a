"""Results as a table for people, or as CSV, TSV or JSON for programs."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypeAlias
from unicodedata import combining, east_asian_width

from axiomscore.axioms.names import Names
from axiomscore.axioms.tables import FORMULA_STARTS, as_text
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
Batches: TypeAlias = Iterator[Sequence[Any]]
"""Each holds a sequence of cells, or an array of floats, for each column; none if it is empty."""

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
    write_batches(args, columns, _batches(rows, later), signature)


def write_batches(
    args: argparse.Namespace, columns: Sequence[str], batches: Batches, signature: Signature
) -> None:
    """Nothing is written before the first batch, so an early error stands alone."""
    batches = chain([next(batches, [])], batches)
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


def _batches(*parts: Rows) -> Batches:
    for remaining in map(iter, parts):
        while batch := list(islice(remaining, _BATCH)):
            yield list(zip(*batch, strict=True))


def _spelled(
    batch: Sequence[Any], texts: Callable[[list[Any]], Iterable[str]], empty: str
) -> Iterator[tuple[str, ...]]:
    """Each cell as it is written. Going by columns saves asking every cell its type."""

    def floats(cells: Iterable[Any]) -> list[str]:
        return [f"{cell + 0.0:.7g}" if isfinite(cell) else empty for cell in cells]

    def text(cell: Any) -> str:
        return next(iter(texts([cell])))

    def column(cells: Any) -> Iterable[str]:
        if hasattr(cells, "dtype"):
            import numpy as np

            distinct, places = np.unique(cells, return_inverse=True)
            return list(np.array(floats(distinct.tolist()), dtype=object)[places].tolist())
        types = set(map(type, cells))
        if all(issubclass(kind, str) for kind in types):
            return texts(cells)
        if types <= {str, Iri, Axiom}:
            return texts([*map(str, cells)])
        return floats(cells) if types == {float} else map(one, cells)

    def one(cell: Any) -> str:
        if cell is None:
            return empty
        if isinstance(cell, Integral):
            return str(cell).lower()
        if isinstance(cell, list):  # only ever in JSON
            return text(cell)
        return floats([cell])[0] if isinstance(cell, Real) else text(str(cell))

    return zip(*map(column, batch), strict=True)


def _delimited(columns: Sequence[str], batches: Batches, delimiter: str) -> Iterator[str]:
    # The csv module is much slower over long IRIs.
    def text(cell: str) -> str:
        cell = as_text(cell)
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell:
            return '"' + cell.replace('"', '""') + '"'
        return cell

    def texts(cells: list[str]) -> Iterable[str]:
        """Few cells need a change, and a search through all at once tells what to look for."""
        whole = "\n" + "\n".join(cells)
        starts = (f"\n{x}" in whole for x in FORMULA_STARTS if x in whole)
        if any(starts) or '"' in whole or "\r" in whole or whole.count("\n") > len(cells):
            return map(text, cells)
        return [text(x) if delimiter in x else x for x in cells] if delimiter in whole else cells

    header = [delimiter.join(map(text, columns))]
    for batch in batches:
        if len(batch) and len(batch[0]) > _BATCH:
            lines: Iterable[str] = [_joined(batch, texts, delimiter)]
        else:
            lines = map(delimiter.join, _spelled(batch, texts, ""))
        yield "\n".join([*header, *lines, ""])
        header = []


def _joined(
    batch: Sequence[Any], texts: Callable[[list[str]], Iterable[str]], delimiter: str
) -> str:
    """A large batch of texts and arrays, which repays the import of Polars."""
    import polars as pl

    def column(cells: Any) -> pl.Expr:
        if not hasattr(cells, "dtype"):
            return pl.lit(pl.Series([*texts(cells)], dtype=pl.String))
        floats = pl.lit(pl.Series(cells + 0.0, nan_to_null=True)).cast(pl.Float64)
        return floats.round_sig_figs(7).cast(pl.String).str.strip_suffix(".0").fill_null("")

    return str(
        pl.select(pl.concat_str(map(column, batch), separator=delimiter).str.join("\n")).item()
    )


def _json(columns: Sequence[str], batches: Batches) -> Iterator[str]:
    text = json.JSONEncoder(ensure_ascii=False).encode
    template = "\n{" + ", ".join(f"{text(name).replace('%', '%%')}: %s" for name in columns) + "}"
    opening = "["
    for batch in batches:
        yield opening + ",".join(
            template % row for row in _spelled(batch, partial(map, text), "null")
        )
        opening = ","
    yield "\n]\n"


def _aligned(columns: Sequence[str], batches: Batches, signature: Signature) -> Iterator[str]:
    """The first batch sets the widths, so that a long result still streams."""
    name = cache(Names(signature).display)

    def shown(cell: Cell) -> str:
        if isinstance(cell, Axiom | Iri):
            return printable(cell.render(name) if isinstance(cell, Axiom) else name(cell))
        if isinstance(cell, Real) and not isinstance(cell, Integral):
            return f"{cell:.3f}" if isfinite(cell) else ""
        return "" if cell is None else printable(str(cell))

    parts = (list(zip(*batch, strict=True)) for batch in batches)
    first = next(parts)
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

    yield "".join(map(line, [columns, ["─" * width for width in widths], *first]))
    yield from ("".join(map(line, rows)) for rows in parts)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)
