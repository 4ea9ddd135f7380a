"""From an estimate to a score with its 90% interval."""

from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.auto.features import UNSCORED, HeldOut
from axiomscore.prediction.auto.trees import Size, Trees

# The checks have less data and fewer trees than the final model, which then covers 90%.
_CHECKED_COVERAGE = 0.885
_TREES = Size(3, 7, 12)
_LEAST_WIDTH = 1e-3


class Limits(NamedTuple):
    """What a score is known to lie between, and the least that its interval reaches each way."""

    floor: Any
    ceiling: Any
    margin: Any = 0.0


class Intervals:
    """The expected error, stretched until it covers held-out errors, more for unscored terms.

    The open axioms that deserve accepting are too rare to count in that, and are what a search is
    for. So an interval also runs to the top wherever that is needed to cover those.
    """

    def __init__(
        self, kind: Kind, held: HeldOut, predicted: Floats, is_open: Mask, seed: int
    ) -> None:
        trees, sizes = Trees(_TREES, None, held, seed), abs(predicted - held.scores) + _LEAST_WIDTH
        expected = np.maximum(trees.cross_predict(sizes, held.pair_fold), _LEAST_WIDTH)
        self.kind, self._trees, ratios = kind, trees.fit(sizes), sizes / expected
        self._usual = _covering(ratios[held.without_pair])
        unscored = (ratios[held.features[:, x] > 0] for x in UNSCORED)
        self._extra = np.array([max(0, _covering(x) - self._usual) for x in unscored])
        widths = self._stretched(expected, held.features)
        gaps = (kind.acceptance - predicted) / widths
        gaps[sizes <= widths] = -np.inf
        wanted = held.without_pair & is_open & (held.scores > kind.acceptance)
        self._reach = _covering(gaps[wanted]) if wanted.any() else -np.inf

    def width(self, features: Floats) -> Floats:
        return self._stretched(self._trees.predict(features), features)

    def around(self, estimate: Any, width: Any, limits: Limits) -> tuple[Any, Any, Any]:
        """Score, low and high, from arrays or from the values of a graph."""
        (least, greatest), (floor, ceiling, margin) = self.kind.score_range, limits
        score = estimate.clip(floor, ceiling)
        low, high = score - width, score + width
        if self._reach > -np.inf:
            high += (score + width * self._reach > self.kind.acceptance) * (greatest - least)
        low = low.clip(floor, score - margin).clip(least, None)
        return score, low, high.clip(None, ceiling).clip(score + margin, greatest)

    def _stretched(self, expected: Floats, features: Floats) -> Floats:
        widths: Floats = expected * (features[:, UNSCORED] @ self._extra + self._usual)
        return widths


def _covering(values: Floats) -> float:
    level = min(1, _CHECKED_COVERAGE * (1 + 1 / max(1, len(values))))
    return float(np.quantile(values, level, method="higher")) if len(values) else 0.0
