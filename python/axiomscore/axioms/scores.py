"""Files of scored axioms."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from axiomscore.arguments import wrong
from axiomscore.axioms.batch import text_of
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.tables import Record, read_table
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike, open_input

log = logging.getLogger(__name__)

ScoresInput: TypeAlias = PathLike | Iterable[Any]
"""A file; a mapping, pairs or result rows; or a data frame with `axiom` and `score`."""

_NUMBER = re.compile(r"'?([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)\s*(%?)")
_ROUNDING = 1e-6


class ScoredAxiom(NamedTuple):
    axiom: Axiom
    score: float
    line: int


def read_scores(scores: ScoresInput, names: Names) -> list[ScoredAxiom]:
    """The axioms in the order and form in which each first appears, with repeats averaged.

    A full or prefixed IRI need not be in the ontology.
    """
    if not isinstance(scores, str | os.PathLike):
        return _scored(_records(scores), names, origin(scores))
    with open_input(scores) as source:
        if (records := read_table(source)) is None:
            source.text().read(len(source.head))  # a wrong encoding is the likelier cause
            raise AxiomScoreError(
                "found no header; the columns are axiom,score or type,left,right,score"
            )
        return _scored(records, names, source.name)


def origin(scores: ScoresInput) -> str:
    """What messages call them."""
    return os.fspath(scores) if isinstance(scores, str | os.PathLike) else "scores"


def _records(scores: Any) -> Iterator[Record]:
    if {"axiom", "score"} <= set(getattr(scores, "columns", ())):
        scores = zip(scores["axiom"], scores["score"], strict=True)
    for line, row in enumerate(scores.items() if hasattr(scores, "items") else scores, 1):
        try:
            axiom, score = (row.axiom, row.score) if hasattr(row, "score") else row
            missing = score is None or str(score) == "nan"
            yield line, {"axiom": text_of(axiom), "score": str(score), "refc": str(1 - missing)}
        except (TypeError, ValueError):
            raise wrong("a row", row, "(axiom, score)").at("scores", line) from None


def _scored(records: Iterable[Record], names: Names, name: str) -> list[ScoredAxiom]:
    names, rows, unsupported = names.allowing_unknown(), [], 0
    for line, cells in records:
        if cells.get("referencecardinality", cells.get("refc")) == "0":
            unsupported += 1
            continue
        try:
            axiom = parse_axiom(cells["axiom"], names)
            rows.append(ScoredAxiom(axiom, _score(axiom.kind, cells), line))
        except AxiomScoreError as error:
            raise error.at(name, line) from None
    if not rows:
        raise AxiomScoreError("it holds no scored axioms", name)
    if unsupported:
        log.warning(
            "%s: left out %d axioms without support, which have no score", name, unsupported
        )
    return _merged(rows, name)


def _score(kind: Kind, cells: dict[str, str]) -> float:
    possibility = cells.get("possibility", cells.get("poss"))
    necessity = cells.get("necessity", cells.get("nec"))
    if (given := cells.get("score", cells.get("label"))) is not None:
        score = kind.score_of(given == "True") if given in ("True", "False") else _number(given)
    elif kind.is_disjointness and possibility is not None:
        score = _number(possibility)
    elif "ari" in cells:
        score = _number(cells["ari"])
    elif possibility is not None and necessity is not None:
        score = _number(possibility) + _number(necessity) - 1
    else:
        raise AxiomScoreError(f"no column is called score or label; found {', '.join(cells)}")
    low, high = kind.score_range
    if not low - _ROUNDING <= score <= high + _ROUNDING:
        raise AxiomScoreError(
            f"the score {score:g} is outside {low:g}..{high:g}, the range of {kind}"
        )
    return min(max(score, low), high)


def _number(cell: str) -> float:
    cell = cell.strip()
    if not cell:
        raise AxiomScoreError("the score is empty")
    # No score reaches a thousand, so a comma can only be a decimal one.
    match = _NUMBER.fullmatch(cell.replace(",", ".").replace("−", "-"))
    if match is None:
        raise AxiomScoreError(f"the score {cell[:50]!r} is not a number")
    return float(match[1]) / (100 if match[2] else 1)


def _merged(rows: Iterable[ScoredAxiom], name: str) -> list[ScoredAxiom]:
    groups = defaultdict(list)
    for row in rows:
        kind, operands = row.axiom
        groups[kind, frozenset(operands) if kind.symmetric else operands].append(row)
    repeated = [group for group in groups.values() if len(group) > 1]
    if repeated:
        repeats = sum(len(group) - 1 for group in repeated)
        log.info("%s: merged %d rows that repeat or mirror an earlier axiom", name, repeats)
    if differing := [group for group in repeated if _spread(group) > _ROUNDING]:
        worst = max(differing, key=_spread)
        lines = ", ".join(str(row.line) for row in worst[:5])
        log.warning(
            "%s: averaged %d repeated axioms whose scores differ, by up to %.3g (lines %s)",
            *(name, len(differing), _spread(worst), lines),
        )
    return [group[0]._replace(score=fmean(row.score for row in group)) for group in groups.values()]


def _spread(group: list[ScoredAxiom]) -> float:
    return max(row.score for row in group) - min(row.score for row in group)
