"""What a model has to beat."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.pairs import RELATIONS, relations


class RuleRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """The mean training score of each of four relations: neither, below, above, the same."""

    def __init__(self, ontology: Ontology, kind: Kind) -> None:
        self.ontology = ontology
        self.kind = kind

    def fit(self, X: Ids, y: Floats) -> Self:
        relation = relations(self.ontology, self.kind, X)
        groups = (y[relation == each] for each in range(RELATIONS))
        self.means_ = np.array([np.mean(group if len(group) else y) for group in groups])
        return self

    def predict(self, X: Ids) -> Floats:
        scores: Floats = self.means_[relations(self.ontology, self.kind, X)]
        return scores
