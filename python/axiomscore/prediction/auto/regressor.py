"""The default method as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.utils.validation import check_is_fitted

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.knowledge import KnowledgeBase
from axiomscore.prediction.auto.features import FOLDS, UNSCORED, Features
from axiomscore.prediction.auto.lookup import add_lookup
from axiomscore.prediction.auto.traits import traits_of
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.pairs import checked_pairs, pair_groups, sides_of
from axiomscore.prediction.runtime import Session

COVERAGE = 0.9

# Walking the trees is most of the time that a prediction takes.
_CORRECTION = {"n_estimators": 26, "max_depth": 11, "min_samples_leaf": 4, "max_features": 0.6}
_WIDTH = {"n_estimators": 4, "max_depth": 7, "min_samples_leaf": 12, "max_features": 0.6}
_CHECK_TREES, _CHECK_FOLDS = 10, 4
_MAX_TREE_ROWS = 60_000
_LEAST_WIDTH = 1e-3


class AutoRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts the scores of (n, 2) pairs of ids, with 90% intervals. See docs/methods.md."""

    def __init__(self, ontology: KnowledgeBase, kind: Kind, *, seed: int = 0) -> None:
        self.ontology = ontology
        self.kind = kind
        self.seed = seed

    def fit(self, X: Any, y: Any) -> Self:
        sides = sides_of(self.ontology, self.kind)
        pairs, scores = checked_pairs(X, sides), np.asarray(y, dtype=float)
        traits = {
            sort: traits_of(
                self.ontology.logic_of(sort).hierarchy, self.ontology.signature.of(sort)
            )
            for sort in set(self.kind.sorts)
        }
        left_traits, right_traits = (traits[sort] for sort in self.kind.sorts)
        graph = Graph()
        left, right = add_lookup(graph, sides, self.kind)
        lookup = Session(graph.build({"first": left.cast(), "second": right.cast()}))
        rows = np.array([*_run(lookup, pairs).values()], dtype=np.int64)
        features = Features(
            (left_traits, right_traits), self.kind, rows, scores, pair_groups(pairs), self.seed
        )
        table, axioms, subsets = features.held_out()
        kept = np.random.default_rng(self.seed).permutation(len(table))[:_MAX_TREE_ROWS]
        table, axioms, subsets = table[kept], axioms[kept], subsets[kept]
        truth, ridge = scores[axioms], table[:, 0]

        # The trees are checked like the ridge: by pairs, and by terms for an unscored left term.
        by_pair, by_term = features.pair_fold[axioms], features.term_folds[0, axioms]
        check = _CORRECTION | {"n_estimators": _CHECK_TREES}
        correction = np.where(
            subsets == FOLDS + by_term,
            self._cross_predict(check, table, truth - ridge, by_term),
            self._cross_predict(check, table, truth - ridge, by_pair),
        )
        errors = np.abs(np.clip(ridge + correction, *self.kind.score_range) - truth)
        ratios = errors / (self._cross_predict(_WIDTH, table, errors, by_pair) + _LEAST_WIDTH)
        ordinary = subsets < FOLDS
        stretch = _conformal(ratios, ordinary)
        stretches = np.zeros(table.shape[1], dtype=np.float32)
        for column in UNSCORED:
            stretches[column] = max(0, _conformal(ratios, table[:, column] > 0) - stretch)

        column, matrix = features.add_to(left, right)
        trees = self._trees(_CORRECTION).fit(table, truth - ridge)
        score = (column.reshape(-1) + graph.regressor(trees, matrix)).op(
            "Clip", *self.kind.score_range
        )
        width = graph.regressor(self._trees(_WIDTH).fit(table, errors + _LEAST_WIDTH), matrix)
        width *= matrix @ stretches + stretch
        least, greatest = self.kind.score_range
        ends = {
            "low": (score - width).op("Max", least),
            "high": (score + width).op("Min", greatest),
        }
        self.graph_ = graph.build({"score": score, **ends})
        self.facts_ = {
            "validation_rmse": round(float(np.sqrt(np.mean(errors[ordinary] ** 2))), 4),
            "penalty": features.penalty,
        }
        return self

    def predict(self, X: Any) -> Floats:
        return self.predict_interval(X)[0]

    def predict_interval(self, X: Any) -> tuple[Floats, Floats, Floats]:
        """Score, low and high."""
        pairs = checked_pairs(X, sides_of(self.ontology, self.kind))
        outputs = _run(Session(self.to_onnx()), pairs)
        return outputs["score"], outputs["low"], outputs["high"]

    def to_onnx(self) -> bytes:
        check_is_fitted(self)
        return self.graph_

    def _trees(self, settings: dict[str, Any]) -> ExtraTreesRegressor:
        return ExtraTreesRegressor(**settings, random_state=self.seed)

    def _cross_predict(
        self, settings: dict[str, Any], table: Floats, target: Floats, folds: Ids
    ) -> Floats:
        """Each row from trees that did not see its fold; 0 if all rows share one."""
        predictions = np.zeros(len(target))
        for fold in np.unique(folds % _CHECK_FOLDS):
            if not (out := folds % _CHECK_FOLDS == fold).all():
                trees = self._trees(settings).fit(table[~out], target[~out])
                predictions[out] = trees.predict(table[out])
        return predictions


def _run(session: Session, pairs: Ids) -> dict[str, Any]:
    return session.run(left=pairs[:, 0].copy(), right=pairs[:, 1].copy())


def _conformal(ratios: Floats, chosen: Mask) -> float:
    """The factor by which the widths must grow to cover the chosen rows' errors."""
    if not (size := int(chosen.sum())):
        return 0.0
    return float(np.quantile(ratios[chosen], min(1, COVERAGE * (size + 1) / size)))
