"""Scores with what must be known to read them."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Floats, Ids
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.entailment import Status


@dataclass
class Predictions:
    """One entry for each axiom, in input order. NaN stands for an absent figure."""

    score: Floats
    low: Floats
    """With `high`, an interval that holds the true score nine times in ten."""
    high: Floats
    logic: NDArray[np.int8]
    """A `Status`: 0 open, 1 entailed, 2 contradicted."""
    source: NDArray[Any]
    """A `Source`, or "" for a row in `errors`."""
    errors: dict[int, AxiomScoreError] = field(default_factory=dict)

    @classmethod
    def empty(cls, size: int) -> "Predictions":
        score, low, high = np.full((3, size), np.nan, dtype=np.float32)
        return cls(score, low, high, np.zeros(size, np.int8), np.full(size, "", dtype=object))

    def __len__(self) -> int:
        return len(self.score)

    def fill(self, rows: Ids, pairs: "Predictions") -> None:
        """Set ascending rows from their pairs. A row that has several takes its worst."""
        starts = np.flatnonzero(np.diff(rows, prepend=-1))
        worst, logic = starts, pairs.logic
        if len(starts) < len(rows):
            worst = np.lexsort((pairs.score, rows))[starts]
            contradicted = np.maximum.reduceat(logic, starts) == Status.CONTRADICTED
            logic = np.where(contradicted, Status.CONTRADICTED, np.minimum.reduceat(logic, starts))
        for column in ("score", "low", "high", "source"):
            getattr(self, column)[rows[starts]] = getattr(pairs, column)[worst]
        self.logic[rows[starts]] = logic

    def replace(self, rows: Ids, scores: Floats | float, source: str) -> None:
        """Give rows scores that have no interval."""
        self.score[rows], self.source[rows] = scores, source
        self.low[rows] = self.high[rows] = np.nan
        for row in rows.tolist() if self.errors else ():
            self.errors.pop(row, None)

    def refuse(self, rows: Ids, error: AxiomScoreError) -> None:
        self.replace(rows, np.nan, "")
        self.errors.update(dict.fromkeys(rows.tolist(), error))

    def raise_first_error(self) -> None:
        if self.errors:
            row = min(self.errors)
            raise self.errors[row].at(None, row + 1 if len(self) > 1 else None)
