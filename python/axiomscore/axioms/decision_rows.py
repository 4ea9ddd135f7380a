"""The rows of a decisions file, also after a spreadsheet or a git merge has had it."""

import csv
import logging
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.files.outputs import DECISIONS_TITLE

log = logging.getLogger(__name__)

FORMAT = 2
COLUMNS = ["verdict", "finding", "type", "left", "right", "note", "violators"]
_NEEDED = set(COLUMNS[:5])
_TITLE = re.compile(rf'(?m)(?:^|[\t,;])"?{DECISIONS_TITLE}([^\s",;]*)')
_MARK = re.compile(r"([<|=>])\1{6}(?:\s|$)")
_STARTS_A_ROW = re.compile(
    r'(?i)(?:accept|reject|reject-branch)"?[\t,;]"?(?:suggest|audit|remove|add)\b'
)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    extra: tuple[tuple[str, str], ...]


def read_rows(path: Path) -> Iterator[Row]:
    """Columns go by their names. Where git left a conflict, the rows of both sides count."""
    with open_input(path) as source:
        text = source.text().read()
        formats = set(_TITLE.findall(text))
        if text.strip() and not formats:
            cause = f"not a decisions file: it must begin with '{DECISIONS_TITLE}{FORMAT}'"
            raise AxiomScoreError(cause, line=1)
        if newer := formats - {"1", "2"}:
            cause = f"this version reads decisions up to format {FORMAT}, not {newer.pop()!r}"
            raise AxiomScoreError(cause, line=1)
        lines = re.findall(r".*\n?", text)
        headers = (x for line in lines for mark in "\t,;" if (x := _header(line, mark)))
        names, delimiter = next(headers, (COLUMNS[: 6 + ("2" in formats)], "\t"))
        for line, cells in _records(_without_conflicts(lines, path), delimiter):
            if header := _header(lines[line - 1], delimiter):
                names = header[0]
            elif sum(map(bool, cells)) > 2 * bool(_TITLE.search(lines[line - 1])):
                yield _row(line, names, cells)


def _header(line: str, delimiter: str) -> tuple[list[str], str] | None:
    if "verdict" not in line.lower():
        return None
    names = [cell.strip('" \n') for cell in line.split(delimiter)]
    names = [name.lower() if name.lower() in COLUMNS else name for name in names]
    return (names, delimiter) if _NEEDED.issubset(names) else None


def _without_conflicts(lines: list[str], path: Path) -> list[str]:
    kept, side, conflicts = [], "", 0
    for line in lines:
        if mark := _MARK.match(line.lstrip('"')):
            side, conflicts = mark[1], conflicts + (mark[1] == "<")
        # What follows ||||||| is the version that both sides started from.
        kept.append("\n" if mark or side == "|" else line)
    if conflicts:
        log.warning("%s has %d merge conflicts; the decisions of both sides count", path, conflicts)
    return kept


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may span lines, but a stray quote must not swallow the decisions below it."""
    at = 0
    while at < len(lines):
        reader = csv.reader(map(lines.__getitem__, range(at, len(lines))), delimiter=delimiter)
        try:
            cells, span = next(reader), reader.line_num
            if any(map(_STARTS_A_ROW.search, cells)) and span > 1:
                cells, span = next(csv.reader([lines[at]], delimiter=delimiter)), 1
        except csv.Error as error:
            raise AxiomScoreError(f"{error}; is a quote left open?", line=at + 1) from None
        yield at + 1, [cell.strip() for cell in cells]
        at += span


def _row(line: int, names: list[str], cells: list[str]) -> Row:
    if len(cells) < 4:
        raise AxiomScoreError(f"expected the columns {', '.join(filter(None, names))}", line=line)
    for name in COLUMNS:
        if names.count(name) > 1:
            raise AxiomScoreError(f"two columns are called {name}", line=line)
    own, extra = {}, []
    for place, (name, cell) in enumerate(zip_longest(names, cells, fillvalue=""), 1):
        if name in COLUMNS:
            own[name] = cell
        elif cell:
            extra.append((name if name and names.count(name) == 1 else f"column {place}", cell))
    return Row(line, own, tuple(extra))
