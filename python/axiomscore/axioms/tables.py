"""Tables of axioms: CSV and TSV as spreadsheets save them, and JSON."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple, TypeAlias

from axiomscore.axioms.manchester import OPERATORS, kind_of
from axiomscore.axioms.names import BARE_IRI
from axiomscore.axioms.vocabulary import quoted
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import Input
from axiomscore.files.syntax import is_ontology

Record: TypeAlias = tuple[int, dict[str, str]]
"""A line number, and the row's cells by lower-case column name."""

_TITLE_LINES = 30
_PARTS = ("type", "left", "right")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]


def as_text(cell: str) -> str:
    """The cell as a spreadsheet must get it so as not to run it as a formula."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def read_table(source: Input) -> Iterator[Record] | None:
    """The rows of a table with an `axiom` column, or with `type`, `left` and `right` made into one.

    None if the file is no such table; then nothing has been read.
    """
    if re.match(r'\s*(?:\[\s*[{"\]]|\{\s*["}])', source.head):
        return None if is_ontology(source) else _json_records(source)
    header = _find_header(source.head, ",;\t|", lambda x: "axiom" in x or set(_PARTS) <= set(x))
    return None if header is None else (_record(*x) for x in _csv_records(source, header))


def read_columns(source: Input, *names: str) -> Iterator[Record] | None:
    """As `read_table`, for CSV or TSV with a column of one of these names."""
    header = _find_header(source.head, "\t,;", lambda columns: not set(names).isdisjoint(columns))
    return None if header is None else _csv_records(source, header)


def _column(name: str) -> str:
    name = name.strip().strip('"').lower()
    return "axiom" if name == "axioms" else name


def _find_header(head: str, delimiters: str, fits: Callable[[list[str]], bool]) -> _Header | None:
    for number, line in enumerate(
        re.split(r"\r\n?|\n", head, maxsplit=_TITLE_LINES)[:-1] or [head], 1
    ):
        for delimiter in delimiters:
            columns = [_column(cell) for cell in next(csv.reader([line], delimiter=delimiter), [])]
            is_comment = line.startswith("#") and columns[0] != "#"
            if not is_comment and fits(columns):
                while not columns[-1]:
                    columns.pop()
                return _Header(number, delimiter, columns)
    return None


def _csv_records(source: Input, header: _Header) -> Iterator[Record]:
    columns = header.columns
    for name in ("axiom", *_PARTS, "score", "label"):
        if columns.count(name) > 1:
            raise AxiomScoreError(f"two columns are called {name}", line=header.line)
    rows = csv.reader(
        islice(source.text(), header.line, None),
        delimiter=header.delimiter,
        skipinitialspace=True,
        strict=True,  # or an open quote swallows the rows below it
    )
    line = header.line + 1
    try:
        for cells in rows:
            joined = "".join(cells).strip()
            if joined and not joined.startswith("#") and _column(cells[0]) != (columns[0] or None):
                if len(cells) > len(columns) and "".join(cells[len(columns) :]).strip():
                    cause = f"{len(cells)} cells under {len(columns)} columns"
                    advice = f"put a cell that holds {header.delimiter!r} in double quotes"
                    raise AxiomScoreError(f"{cause}; {advice}", line=line)
                yield line, dict(zip(columns, chain(cells, repeat("")), strict=False))
            line = header.line + rows.line_num + 1
    except csv.Error as error:
        raise AxiomScoreError(
            f"not valid CSV: {error}; is a quote left open?", line=line
        ) from error


def _json_records(source: Input) -> Iterator[Record]:
    text = source.text().read()
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise AxiomScoreError(f"not valid JSON: {error.msg}", line=error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise AxiomScoreError("the JSON nests too deep, or has too long a number") from error
    if isinstance(document, dict):
        document = document.get("entities", document)
    if isinstance(document, dict):  # RDFminer 1.0: {axiom: [results]}
        lines = _lines_of(r'\)"\s*:', text)
        entries = [
            (
                line,
                {**result, "axiom": axiom}
                if isinstance(result, dict)
                else {"axiom": axiom, "score": result},
            )
            for line, (axiom, results) in zip(lines, document.items(), strict=False)
            for result in (results if isinstance(results, list) else [results])
        ]
    else:
        lines = _lines_of(r'(?i)"(?:axiom|left)"\s*:', text)
        entries = list(zip(lines, document if isinstance(document, list) else [{}], strict=False))
    for line, entry in entries:
        cells = _json_cells(entry)
        if "axiom" not in cells and not set(_PARTS) <= set(cells):
            raise AxiomScoreError('an entry lacks "axiom", or "type", "left" and "right"')
        yield _record(line, cells)


def _json_cells(entry: Any) -> dict[str, str]:
    fields = entry.items() if isinstance(entry, dict) else [("axiom", entry)]
    return {
        _column(name): "" if cell is None else str(cell)
        for name, cell in fields
        if not isinstance(cell, list | dict)
    }


def _lines_of(mark: str, text: str) -> Iterator[int]:
    """The line of each match; the json module keeps no places."""
    line, start = 1, 0
    for match in re.finditer(mark, text):
        line += text.count("\n", start, match.start())
        start = match.start()
        yield line
    yield from repeat(line)


def _record(line: int, cells: dict[str, str]) -> Record:
    if "axiom" in cells:
        cells["axiom"] = cells["axiom"].strip()
    else:
        cells["axiom"] = _axiom_text(*(cells[part].strip() for part in _PARTS))
    return line, cells


def _axiom_text(keyword: str, left: str, right: str) -> str:
    if not (keyword and left):
        return ""
    operands = [_operand(cell) for cell in (left, right) if cell]
    if (
        kind_of(keyword) is None
        or not right
        or (kind_of(keyword) == keyword and _are_names(operands))
    ):
        return f"{keyword}({' '.join(operands)})"
    return f" {keyword} ".join(operands)


def _are_names(operands: Sequence[str]) -> bool:
    return all(
        operand.startswith("<") and operand.find(">") == len(operand) - 1 for operand in operands
    )


def _operand(cell: str) -> str:
    """A cell needs neither brackets round an IRI nor quotes round a label."""
    if BARE_IRI.fullmatch(cell):
        return f"<{cell}>"
    words = cell.split()
    is_expression = not OPERATORS.isdisjoint(words) or re.match(
        r"""[<'"{(]|(?:Object|Data)\w+\(""", cell
    )
    return cell if is_expression or len(words) < 2 else quoted(cell)
