"""What the trees see: the ridge's prediction, and a profile of each side."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.auto.lookup import ABOVE, BELOW, CASES, DISJOINT, SAME, UNRELATED
from axiomscore.prediction.auto.ridge import Ridge
from axiomscore.prediction.auto.traits import Traits
from axiomscore.prediction.graph import Value
from axiomscore.prediction.pairs import folds

_FOLDS = 10
_OF_SIDE = (
    *("unscored", "scored axioms", "depth", "descendants", "label length", "annotations"),
    *("effect above", "effect below", "effect unrelated", "scored axioms in case", "effect"),
    *("mean deviation", "spread", "mean less effect", "least less effect", "most less effect"),
)
FEATURES = (
    "ridge",
    *(f"{side} {name}" for side in ("left", "right") for name in _OF_SIDE),
    *("same", "disjoint", "mean of case", "related"),
    *("labels alike", "difference in depth"),
)
IN_GRAPH = len(FEATURES) - 2
"""The others are too slow for the graph, and serve only the pairs that are tabulated."""
RIDGE, CASE_MEAN, RELATED = map(FEATURES.index, ("ridge", "mean of case", "related"))
UNSCORED = FEATURES.index("left unscored"), FEATURES.index("right unscored")
_PENALTIES = (0.15, 0.6, 2.4, 10.0, 40.0)
_RANK = 22
_PRIOR = 0.2  # axioms' worth of weight on the case's mean, in a node's own mean


class HeldOut(NamedTuple):
    """Rows for the trees to learn from: several for each training axiom."""

    features: Floats
    axioms: Ids
    scores: Floats
    pair_fold: Ids
    left_fold: Ids
    without_pair: Mask
    """The ridge lacked the axiom's fold of pairs, rather than one of its terms."""
    without_left: Mask


class Features:
    """Fits the ridge, and describes each training axiom as if it had been held out.

    An axiom is described once without its fold of pairs, and once without the fold of each of its
    two terms. So the trees learn how far to trust the ridge, also for a term that nobody scored.
    """

    def __init__(
        self,
        traits: tuple[Traits, Traits],
        kind: Kind,
        rows: Ids,
        scores: Floats,
        groups: Ids,
        seed: int,
    ) -> None:
        self._traits, self._symmetric, self._scores = traits, kind.symmetric, scores
        self._seed = seed
        self._nodes, self._cases = rows[:2], rows[2]
        self._pair_fold = folds(groups, _FOLDS, seed)
        self._term_folds = folds(self._nodes.ravel(), _FOLDS, seed).reshape(2, -1)
        fold = np.arange(_FOLDS)
        by_pair = self._pair_fold[:, None] != fold
        by_term = (self._term_folds[:, :, None] != fold).all(axis=0)
        self._known = np.column_stack([by_pair, by_term, np.ones(len(scores), dtype=bool)])
        self._ridge = Ridge(traits, kind.symmetric, self._nodes, self._cases, scores)
        self.penalty = self._best_penalty(by_pair)
        self._held_out = self._ridge.fit(self._known, self.penalty)

    def held_out(self, most: int) -> HeldOut:
        omitted = np.argwhere(~self._known.T)
        sample = np.random.default_rng(self._seed).permutation(len(omitted))[:most]
        subsets, axioms = omitted[np.sort(sample)].T
        blocks = []
        for subset in np.unique(subsets):
            chosen = axioms[subsets == subset]
            left, right = self._nodes[:, chosen]
            place = np.arange(len(chosen)), self._cases[chosen]
            profiles = [table[place] for table in self._profiles(subset, (left, right))]
            ridge = self._held_out[chosen, subset]
            blocks.append(np.column_stack([ridge, *profiles, *self._of_pairs(left, right)]))
        left_fold = self._term_folds[0, axioms]
        return HeldOut(
            np.concatenate(blocks, dtype=np.float32),
            axioms,
            self._scores[axioms],
            self._pair_fold[axioms],
            left_fold,
            without_pair=subsets < _FOLDS,
            without_left=subsets == _FOLDS + left_fold,
        )

    def of(self, rows: Ids) -> Floats:
        """All the features of left nodes, right nodes and cases."""
        left, right, case = rows
        first, second, *profiles = (
            x[y, case] for x, y in zip(self._tables, [left, right] * 2, strict=True)
        )
        columns = (first * second).sum(axis=1), *profiles, *self._of_pairs(left, right)
        return np.column_stack(columns).astype(np.float32)

    def add_to(self, left: Value, right: Value) -> tuple[Value, Value]:
        """The ridge's prediction and the features, from rows as `Lookup.graph` gives them."""
        # Half precision halves the file; ONNX Runtime widens it once, on loading.
        stored = (
            np.vstack([x[:, UNRELATED], x[:, DISJOINT]], dtype=np.float16) for x in self._tables
        )
        first, second, *profiles = (
            row.graph.constant(table).cast().take(row)
            for table, row in zip(stored, [left, right] * 2, strict=True)
        )
        ridge = (first * second) @ np.ones((_RANK + 2, 1), dtype=np.float32)
        return ridge.reshape(-1), ridge.op("Concat", *profiles, axis=1)

    @cached_property
    def _tables(self) -> tuple[Floats, ...]:
        """Each side's vectors, whose product is the ridge's prediction, and then its profiles."""
        everything = np.arange(len(self._traits[0].shape)), np.arange(len(self._traits[1].shape))
        own_left, own_right = (e[:, :, None] for e in self._ridge.effects(-1, everything))
        lefts, rights = self._ridge.factors(-1, _RANK)
        own_left = own_left + self._ridge.means[:, -1:]
        return (
            np.concatenate([lefts, own_left, np.ones_like(own_left)], 2, dtype=np.float32),
            np.concatenate([rights, np.ones_like(own_right), own_right], 2, dtype=np.float32),
            *self._profiles(-1, everything),
        )

    def _of_pairs(self, left: Ids, right: Ids) -> tuple[Floats, Floats]:
        first, second = self._traits
        alike = np.einsum("ij,ij->i", first.sound[left], second.sound[right])
        return alike, np.exp(first.shape[left, 0]) - np.exp(second.shape[right, 0])

    def _best_penalty(self, known: Mask) -> float:
        # On many axioms a few folds tell as much as all.
        known = known[:, : max(2, 10_000 // len(known))]
        best, least = _PENALTIES[0], np.inf
        for penalty in _PENALTIES:
            errors = (self._ridge.fit(known, penalty) - self._scores[:, None])[~known]
            if (error := np.square(errors).sum()) > 0.99 * least:
                break
            best, least = penalty, error
        return best

    def _profiles(self, subset: int, nodes: tuple[Ids, Ids]) -> tuple[Floats, ...]:
        """For each side, nodes × cases × features."""
        known, means = self._known[:, subset], self._ridge.means[:, subset]
        tables = []
        for side, effects in enumerate(self._ridge.effects(subset, nodes)):
            ends, cases, scores = self._nodes[side], self._cases, self._scores
            counted = known
            if self._symmetric:
                ends, cases, scores = (
                    np.append(ends, self._nodes[1 - side]),
                    np.tile(cases, 2),
                    np.tile(scores, 2),
                )
                counted = np.append(known, known & (self._cases >= DISJOINT))
            deviations = (scores - means[cases])[counted]
            record = _record(nodes[side], ends[counted], cases[counted], deviations)
            count, mean, spread, least, greatest = record
            total = count.sum(axis=1)
            shape = self._traits[side].shape[nodes[side]]
            whole = [total == 0, np.log1p(total), *shape.T, *effects.T[[ABOVE, BELOW, UNRELATED]]]
            columns = [column[:, None] for column in whole] + [np.log1p(count), effects, mean]
            columns += [spread, mean - effects, least - effects, greatest - effects]
            if side:
                case = np.arange(CASES)
                columns += [case == SAME, case == DISJOINT, means, case < DISJOINT]
            tables.append(np.stack(np.broadcast_arrays(*columns), axis=2, dtype=np.float32))
        return tuple(tables)


def _record(wanted: Ids, nodes: Ids, cases: Ids, deviations: Floats) -> list[Floats]:
    """Count, mean, spread, least and greatest of the deviations; each wanted nodes × cases."""
    distinct, place = np.unique(np.append(wanted, nodes), return_inverse=True)
    cells, size = place[len(wanted) :] * CASES + cases, len(distinct) * CASES
    count = np.bincount(cells, minlength=size)
    mean, square = (np.bincount(cells, deviations**p, size) / (count + _PRIOR) for p in (1, 2))
    least, greatest = np.where(count > 0, [[np.inf], [-np.inf]], 0.0)
    np.minimum.at(least, cells, deviations)
    np.maximum.at(greatest, cells, deviations)
    figures = count * 1.0, mean, np.sqrt(np.maximum(square - mean**2, 0)), least, greatest
    return [figure.reshape(-1, CASES)[place[: len(wanted)]] for figure in figures]
