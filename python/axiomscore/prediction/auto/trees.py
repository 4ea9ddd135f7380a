"""The trees on top of the ridge. Walking them is most of the time that a prediction takes."""

from typing import NamedTuple, Self

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from axiomscore.arrays import Floats, Ids
from axiomscore.prediction.auto.features import RELATED
from axiomscore.prediction.graph import Value

_CHECK_FOLDS = 4


class Size(NamedTuple):
    trees: int
    depth: int
    leaf: int

    def forest(self, seed: int) -> ExtraTreesRegressor:
        return ExtraTreesRegressor(
            self.trees,
            max_depth=self.depth,
            min_samples_leaf=self.leaf,
            max_features=0.5,
            random_state=seed,
        )


class Trees:
    """A small forest for all pairs, and perhaps a large one that takes over for related pairs.

    Few of the pairs that a search tries are related, and they are the hard ones.
    """

    def __init__(self, size: Size, size_if_related: Size | None, seed: int) -> None:
        self._sizes, self._seed = (size, size_if_related), seed

    def fit(self, features: Floats, target: Floats) -> Self:
        size, size_if_related = self._sizes
        related = features[:, RELATED] > 0
        self._special = None
        if size_if_related and related.any():
            self._special = size_if_related.forest(self._seed)
            self._special.fit(features[related], target[related])
            # With no unrelated pair to learn from, nothing can be said about one.
            target = np.zeros_like(target) if related.all() else target[~related]
            features = features if related.all() else features[~related]
        self._general = size.forest(self._seed).fit(features, target)
        return self

    def predict(self, features: Floats) -> Floats:
        predictions: Floats = self._general.predict(features)
        if self._special and (related := features[:, RELATED] > 0).any():
            predictions[related] = self._special.predict(features[related])
        return predictions

    def cross_predict(self, features: Floats, target: Floats, folds: Ids) -> Floats:
        """Each row from trees that did not see its fold; 0 if all rows share one."""
        predictions, folds = np.zeros(len(target)), folds % _CHECK_FOLDS
        for fold in np.unique(folds):
            if not (out := folds == fold).all():
                predictions[out] = self.fit(features[~out], target[~out]).predict(features[out])
        return predictions

    def add_to(self, features: Value) -> Value:
        predictions = features.graph.regressor(self._general, features)
        if self._special is None:
            return predictions
        rows = features.take(RELATED, axis=1).op("NonZero").reshape(-1)
        special = features.graph.regressor(self._special, features.take(rows))
        return predictions.op("ScatterElements", rows, special)
