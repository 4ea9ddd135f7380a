"""The default method as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.auto.features import (
    CASE_MEAN,
    FEATURES,
    RIDGE,
    Features,
    HeldOut,
)
from axiomscore.prediction.auto.intervals import Intervals
from axiomscore.prediction.auto.lookup import Lookup
from axiomscore.prediction.auto.table import Fitted, graph_of
from axiomscore.prediction.auto.traits import traits_of
from axiomscore.prediction.auto.trees import Size, Trees
from axiomscore.prediction.pairs import (
    Labels,
    Overlaps,
    are_open,
    checked_pairs,
    pair_groups,
    sides_of,
)
from axiomscore.prediction.runtime import Session

_CORRECTION = Size(16, 12, 5), Size(32, 15, 5)
_CHECK = Size(8, 10, 5), Size(8, 15, 5)
_MAX_TREE_ROWS = 60_000
_FEW_AXIOMS = 28  # with so few, go only half way from the mean of the case to the prediction


class AutoRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts the scores of (n, 2) pairs of ids, with 90% intervals: docs/reference/methods.md."""

    def __init__(self, ontology: Ontology, kind: Kind, *, seed: int = 0) -> None:
        self.ontology = ontology
        self.kind = kind
        self.seed = seed

    def fit(self, X: Any, y: Any, overlaps: Overlaps | None = None) -> Self:
        sides = sides_of(self.ontology, self.kind)
        pairs, scores = checked_pairs(X, self.ontology, self.kind), np.asarray(y, dtype=float)
        traits = {
            sort: traits_of(
                self.ontology.logic_of(sort).hierarchy, self.ontology.signature.of(sort)
            )
            for sort in set(self.kind.sorts)
        }
        left_traits, right_traits = (traits[sort] for sort in self.kind.sorts)
        lookup = Lookup(sides, self.kind.symmetric)
        rows = lookup.rows(pairs)
        features = Features(
            (left_traits, right_traits), self.kind, rows, scores, pair_groups(pairs), self.seed
        )
        held = features.held_out(_MAX_TREE_ROWS)
        table, residuals = held.features, held.scores - held.features[:, RIDGE]

        # The trees are checked like the ridge: by pairs, and by terms for an unscored left term.
        check = Trees(*_CHECK, held, self.seed)
        predicted = table[:, RIDGE] + np.where(
            held.without_left,
            check.cross_predict(residuals, held.left_fold),
            check.cross_predict(residuals, held.pair_fold),
        )
        plain = table[:, CASE_MEAN]
        slope = _slope(
            *((values - plain)[held.without_pair] for values in (predicted, held.scores))
        )
        trust = slope / (1 + (_FEW_AXIOMS / len(scores)) ** 2)
        least, greatest = self.kind.score_range
        predicted = np.clip(plain + trust * (predicted - plain), least, greatest)
        errors, recall = np.abs(predicted - held.scores), _recall(rows, scores, held, predicted)
        is_open = are_open(self.ontology, self.kind, pairs)[held.axioms]
        intervals = Intervals(self.kind, held, predicted, is_open, self.seed)
        correction = Trees(*_CORRECTION, held, self.seed).fit(residuals)

        def beside_ridge(matrix: Floats) -> Floats:
            return matrix[:, CASE_MEAN] * (1 - trust) + correction.predict(matrix) * trust

        fitted = Fitted(lookup, features, intervals, beside_ridge, trust, recall)
        self.graph_ = graph_of(fitted, Labels(pairs, scores), overlaps, self.seed)
        self.facts_ = {
            "validation_rmse": round(float(np.sqrt(np.mean(errors[held.without_pair] ** 2))), 4),
            "features": FEATURES,
            "penalty": features.penalty,
            "trust": round(trust, 3),
            "recall": round(recall, 3),
        }
        return self

    def predict(self, X: Any) -> Floats:
        return self.predict_interval(X)[0]

    def predict_interval(self, X: Any) -> tuple[Floats, Floats, Floats]:
        """Score, low and high."""
        pairs = checked_pairs(X, self.ontology, self.kind)
        outputs = Session(self.to_onnx()).run(left=pairs[:, 0].copy(), right=pairs[:, 1].copy())
        return outputs["score"], outputs["low"], outputs["high"]

    def to_onnx(self) -> bytes:
        check_is_fitted(self)
        return self.graph_


def _slope(predicted: Floats, truth: Floats) -> float:
    """The least-squares factor on the predictions, from 0 to 1."""
    return float(np.clip((predicted @ truth + 1e-12) / (predicted @ predicted + 1e-12), 0, 1))


def _recall(rows: Ids, scores: Floats, held: HeldOut, predicted: Floats) -> float:
    """How far to move towards a pair's training score: as far as equivalent axioms bear out."""
    twins = np.unique(rows, axis=1, return_inverse=True)[1].ravel()
    others = (np.bincount(twins)[twins] - 1)[held.axioms]
    total = (np.bincount(twins, scores)[twins] - scores)[held.axioms]
    chosen = held.without_pair & (others > 0)
    pulls = total[chosen] / others[chosen] - predicted[chosen]
    # One imagined twin that agrees keeps a few real ones from deciding.
    misses = (held.scores - predicted)[chosen]
    return _slope(np.append(pulls, scores.std()), np.append(misses, scores.std()))
