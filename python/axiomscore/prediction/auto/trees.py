"""The trees on top of the ridge. Walking them is most of the time that a prediction takes."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.prediction.auto.features import RELATED, RIDGE, HeldOut
from axiomscore.prediction.graph import Value
from axiomscore.prediction.runtime import threads

_CHECK_FOLDS = 4
_MAX_LEAVES = 2000
_WORK_A_THREAD = 50_000
_SPECIAL_SHARE = 0.75
_RELEARNED = 0.5  # of the ridge's prediction, by the large forest, so that the two err differently


class Size(NamedTuple):
    trees: int
    depth: int
    leaf: int

    def forest(self, rows: int, seed: int) -> ExtraTreesRegressor:
        return ExtraTreesRegressor(
            self.trees,
            max_depth=self.depth,
            min_samples_leaf=max(self.leaf, rows // _MAX_LEAVES),
            max_features=0.75,
            random_state=seed,
        )


class Trees:
    """A small forest for all pairs, and perhaps a large one that joins in for related pairs.

    Few of the pairs that a search tries are related, and they are the hard ones.
    """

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
            general, special = self._fit(target, ~out)
            predictions[out] = general.predict(self._features[out])
            if special and (rows := out & self._related).any():
                chosen = self._features[rows]
                predictions[rows] = _mixed(
                    predictions[rows], special.predict(chosen), chosen[:, RIDGE]
                )
        return predictions

    def add_to(self, features: Value, target: Floats) -> Value:
        """Fit to all rows, and predict in the graph."""
        general, special = self._fit(target, np.ones(len(target), dtype=bool))
        predictions = features.graph.regressor(general, features)
        if special is None:
            return predictions
        rows = features.take(RELATED, axis=1).op("NonZero").reshape(-1)
        chosen = features.take(rows)
        special = features.graph.regressor(special, chosen)
        mixed = _mixed(predictions.take(rows), special, chosen.take(RIDGE, axis=1))
        return predictions.op("ScatterElements", rows, mixed)

    def _fit(self, target: Floats, rows: Mask) -> tuple[Any, Any]:
        def fitted(size: Size | None, chosen: Mask, values: Floats) -> ExtraTreesRegressor | None:
            if size is None or not chosen.any():
                return None
            forest = size.forest(int(chosen.sum()), self._seed)
            forest.n_jobs = min(threads(), 1 + int(chosen.sum()) * size.trees // _WORK_A_THREAD)
            forest.fit(self._features[chosen], values[chosen], self._weights[chosen])
            forest.n_jobs = 1  # threads would add up the trees' predictions in any order
            return forest

        widened = target + _RELEARNED * self._features[:, RIDGE]
        special = fitted(self._size_if_related, rows & self._related, widened)
        return fitted(self._size, rows, target), special


def _mixed(general: Any, special: Any, ridge: Any) -> Any:
    return general + (special - ridge * _RELEARNED - general) * _SPECIAL_SHARE
