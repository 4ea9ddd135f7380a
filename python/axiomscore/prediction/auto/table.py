"""The finished graph: a table of related, scored and overlapping pairs, and trees for the rest."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.prediction.auto.features import IN_GRAPH, RIDGE, Features
from axiomscore.prediction.auto.intervals import Intervals, Limits
from axiomscore.prediction.auto.lookup import DISJOINT, Lookup
from axiomscore.prediction.auto.trees import Size
from axiomscore.prediction.graph import Value
from axiomscore.prediction.pairs import Labels, Overlaps

_AT_ONCE = 20_000
_ESTIMATE, _WIDTH = Size(3, 12, 2), Size(1, 9, 4)
_LESSONS = 3000, 30_000


class Fitted(NamedTuple):
    lookup: Lookup
    features: Features
    intervals: Intervals
    beside_ridge: Callable[[Floats], Floats]
    trust: float
    """An estimate is this share of the ridge's prediction, and what comes beside it."""
    recall: float
    """How far a scored pair moves from its estimate towards its score."""


def graph_of(fitted: Fitted, scored: Labels, overlaps: Overlaps | None, seed: int) -> bytes:
    lookup, features, intervals, beside_ridge, trust, recall = fitted
    kind, (least, greatest) = intervals.kind, intervals.kind.score_range
    rows, given = _listed(lookup, scored.joined(overlaps.labels) if overlaps else scored)
    # One more individual moves the score of a small class a long way.
    margins = [
        np.divide(greatest - least, x, np.zeros(len(x), np.float32), where=x > 0)[y.representative]
        for x, y in zip(overlaps.sizes if overlaps else (), lookup.hierarchies, strict=False)
    ]

    def limits(left: Any = None, right: Any = None) -> Limits:
        """From the two margins, for a pair that is not known to share a member."""
        if left is None:
            return Limits(least, greatest)
        counted, apart = left * right > 0.0, (1.0, 1.0) if kind.is_disjointness else (-1.0, 0.0)
        floor, ceiling = counted * (apart[0] - least), counted * (apart[1] - greatest)
        return Limits(floor + least, ceiling + greatest, left.clip(right, None) * counted)

    def tabulated(span: slice) -> Floats:
        matrix, known = features.of(rows[:, span]), given[span]
        guess = beside_ridge(matrix) + trust * matrix[:, RIDGE]
        width, is_known = intervals.width(matrix), ~np.isnan(known)
        # The trees saw only held-out axioms, and would smooth away a known exception.
        guess = np.where(is_known, guess + recall * (known - guess), guess)
        bounds = limits(*(x[y] for x, y in zip(margins, rows[:, span], strict=False)))
        if overlaps:
            margin = np.where(bounds.margin > 0, bounds.margin, width * is_known)
            floor, ceiling = (np.where(is_known, known, x) for x in bounds[:2])
            bounds = Limits(floor, ceiling, margin)
        return np.column_stack(intervals.around(guess, width, bounds)).astype(np.float32)

    def computed(*sides: Value) -> tuple[Value, ...]:
        """Walking trees is most of the time, so a few learn to imitate the forests."""
        (ridge, matrix), lessons = features.add_to(*sides), _lessons(fitted, scored.pairs, seed)
        rest, width = (
            matrix.graph.regressor(
                size.forest(len(lessons), seed, 1.0).fit(lessons[:, :IN_GRAPH], teacher(lessons)),
                matrix,
            )
            for size, teacher in ((_ESTIMATE, beside_ridge), (_WIDTH, intervals.width))
        )
        own = (y.graph.constant(np.tile(x, 2)).at(y) for x, y in zip(margins, sides, strict=False))
        return intervals.around(ridge * trust + rest, width, limits(*own))

    spans = (slice(start, start + _AT_ONCE) for start in range(0, len(given), _AT_ONCE))
    return lookup.graph(rows, np.concatenate([*map(tabulated, spans)]), computed)


def _lessons(fitted: Fitted, pairs: Ids, seed: int) -> Floats:
    """The features of unrelated pairs, mostly of the terms that were scored."""
    random, size = np.random.default_rng(seed), int(np.clip(6 * len(pairs), *_LESSONS))
    drawn = [
        np.where(
            random.random(size) < 0.25,
            random.integers(side.size, size=size),
            random.choice(x, size),
        )
        for side, x in zip(fitted.lookup.hierarchies, pairs.T, strict=True)
    ]
    rows = np.unique(fitted.lookup.rows(np.vstack([np.column_stack(drawn), pairs])), axis=1)
    is_unrelated = rows[2] >= DISJOINT
    return fitted.features.of(rows[:, is_unrelated] if is_unrelated.any() else rows)


def _listed(lookup: Lookup, scored: Labels) -> tuple[Ids, Floats]:
    """The rows of the scored and the related pairs, each once, with its mean score or NaN."""
    rows = np.hstack([lookup.rows(scored.pairs), lookup.related()])
    _, first, place = np.unique(rows[0] << 31 | rows[1], True, True)
    own = place[: len(scored.scores)]
    counts, sums = (np.bincount(own, x, len(first)) for x in (None, scored.scores))
    return rows[:, first], sums / np.where(counts, counts, np.nan)
