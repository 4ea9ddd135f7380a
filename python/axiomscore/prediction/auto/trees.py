"""The trees on top of the ridge."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.parallel import threads
from axiomscore.prediction.auto.features import IN_GRAPH, RELATED, RIDGE, HeldOut

_CHECK_FOLDS = 4
_MAX_LEAVES = 2000
_WORK_A_THREAD = 50_000
_SPECIAL_SHARE = 0.75
_RELEARNED = 0.5  # of the ridge's prediction, by the second forest, so that the two err differently


class Size(NamedTuple):
    trees: int
    depth: int
    leaf: int

    def forest(self, rows: int, seed: int, features: float = 0.75) -> ExtraTreesRegressor:
        return ExtraTreesRegressor(
            self.trees,
            max_depth=self.depth,
            min_samples_leaf=max(self.leaf, rows // _MAX_LEAVES),
            max_features=features,
            random_state=seed,
        )


class Trees:
    """A forest for all pairs, and perhaps another that joins in for related pairs."""

    def __init__(self, size: Size, size_if_related: Size | None, held: HeldOut, seed: int) -> None:
        self._size, self._size_if_related, self._seed = size, size_if_related, seed
        self._features, self._related = held.features, held.features[:, RELATED] > 0
        # An axiom has one row without its pair, and two without a term.
        self._weights = np.where(held.without_pair, 1, 0.5)

    def cross_predict(self, target: Floats, folds: Ids) -> Floats:
        """Each row from trees that did not see its fold; 0 if all rows share one."""
        predictions, folds = np.zeros(len(target)), folds % _CHECK_FOLDS
        for fold in np.unique(folds):
            if (out := folds == fold).all():
                break
            predictions[out] = self.fit(target, ~out).predict(self._features[out])
        return predictions

    def fit(self, target: Floats, rows: Mask | bool = True) -> "Forests":
        def fitted(size: Size | None, chosen: Mask, values: Floats, width: int | None) -> Any:
            if size is None or not chosen.any():
                return None
            forest = size.forest(int(chosen.sum()), self._seed)
            forest.n_jobs = min(threads(), 1 + int(chosen.sum()) * size.trees // _WORK_A_THREAD)
            forest.fit(self._features[chosen, :width], values[chosen], self._weights[chosen])
            forest.n_jobs = 1  # threads would add up the trees' predictions in any order
            return forest

        widened = target + _RELEARNED * self._features[:, RIDGE]
        return Forests(
            fitted(self._size, np.broadcast_to(rows, len(target)), target, IN_GRAPH),
            fitted(self._size_if_related, self._related & rows, widened, None),
        )


class Forests(NamedTuple):
    general: ExtraTreesRegressor
    special: ExtraTreesRegressor | None

    def predict(self, features: Floats) -> Floats:
        found: Floats = self.general.predict(features[:, :IN_GRAPH])
        if self.special and (rows := features[:, RELATED] > 0).any():
            special = self.special.predict(features[rows]) - features[rows, RIDGE] * _RELEARNED
            found[rows] += (special - found[rows]) * _SPECIAL_SHARE
        return found
