"""Scores with what must be known to read them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Floats, Ids
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.entailment import Status
from axiomscore.rows import Table


class Score(NamedTuple):
    axiom: Any
    score: float
    low: float
    high: float
    logic: str
    source: str


class Scores(Table, Sequence[Score]):
    """Arrays with an entry for each axiom, in input order. NaN stands for an absent figure."""

    fields = Score._fields

    def __init__(self, size: int, axioms: Sequence[Any] = ()) -> None:
        self.axioms = axioms
        """As they were given; empty if that was as ids."""
        self.score: Floats = np.full(size, np.nan, dtype=np.float32)
        self.low, self.high = self.score.copy(), self.score.copy()
        """An interval that holds the true score nine times in ten."""
        self.logic: NDArray[np.int8] = np.zeros(size, np.int8)
        """A `Status`: 0 open, 1 entailed, 2 contradicted."""
        self.source: NDArray[Any] = np.full(size, "", dtype=object)
        """A `Source`, or "" for a row in `errors`."""
        self.errors: dict[int, AxiomScoreError] = {}

    def __len__(self) -> int:
        return len(self.score)

    def __iter__(self) -> Iterator[Score]:
        axioms = [getattr(each, "axiom", each) for each in self.axioms or [None] * len(self)]
        figures = (column.tolist() for column in (self.score, self.low, self.high))
        return map(Score._make, zip(axioms, *figures, *self.words(), strict=True))

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return list(self)[at]
        row = range(len(self))[at]
        given = self.axioms[row] if len(self.axioms) else None
        figures = (float(column[row]) for column in (self.score, self.low, self.high))
        logic = "" if row in self.errors else str(Status(self.logic[row]))
        return Score._make((getattr(given, "axiom", given), *figures, logic, self.source[row]))

    def words(self) -> tuple[list[str], list[str]]:
        """The columns `logic` and `source`."""
        logic = np.array(list(map(str, Status)), dtype=object)[self.logic]
        logic[list(self.errors)] = ""
        return logic.tolist(), self.source.tolist()

    def fill(self, rows: Ids, parts: "Scores") -> None:
        """Set ascending rows from their parts. A row that has several takes its worst."""
        worst = starts = np.flatnonzero(np.diff(rows, prepend=-1))
        if len(starts) < len(rows):
            worst = np.lexsort((np.nan_to_num(parts.score, nan=-np.inf), rows))[starts]
        for column in ("score", "low", "high", "source"):
            getattr(self, column)[rows[starts]] = getattr(parts, column)[worst]
        for place, error in parts.errors.items():
            self.refuse(rows[[place]], error)

    def replace(self, rows: Ids, scores: Floats | float, source: str) -> None:
        """Give rows scores that have no interval."""
        self.score[rows], self.source[rows] = scores, np.array(source, dtype=object)
        self.low[rows] = self.high[rows] = np.nan
        for row in rows.tolist() if self.errors else ():
            self.errors.pop(row, None)

    def refuse(self, rows: Ids, error: AxiomScoreError) -> None:
        self.replace(rows, np.nan, "")
        self.errors.update(dict.fromkeys(rows.tolist(), error))

    def checked(self, keep_going: bool = False) -> "Scores":
        """Raise the first error, unless told to keep going."""
        if self.errors and not keep_going:
            row = min(self.errors)
            raise self.errors[row].at(None, row + 1 if len(self) > 1 else None)
        return self
