import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator

from axiomscore.individuals.estimators import METHODS, NearestNeighbours, SupportVectorMachine

RANDOM = np.random.default_rng(1)
X = RANDOM.random((150, 6)) < 0.4
Y = np.where(X[:, 0], 1, np.where(X[:, 1], -1, 0))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_learns_three_answers(method):
    assert cross_val_score(METHODS[method], csr_array(X), Y, cv=3).mean() > 0.85
    shares = clone(METHODS[method]).fit(X, Y).predict_proba(X)
    assert shares.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize("decay", ["inverse", "linear"])
def test_neighbours_vote_as_in_the_formula(decay, p):
    labels = np.random.default_rng(2).integers(-1, 2, 100)
    projections = np.where(X, 1, X[:100].mean(axis=0))
    d = cdist(projections[100:], projections[:100], "minkowski", p=p, w=np.full(6, 1 / 6))
    votes = np.maximum(d, 1e-6) ** -2 if decay == "inverse" else (1 - d) ** 2
    votes = votes * (d <= np.sort(d)[:, [4]] + 1e-9) @ (labels[:, None] == [-1, 0, 1])
    model = NearestNeighbours(k=5, decay=decay, p=p).fit(X[:100], labels)
    expected = votes / votes.sum(axis=1, keepdims=True)
    assert model.predict_proba(X[100:]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("estimator", [NearestNeighbours(), SupportVectorMachine()])
def test_scikit_learn_conventions(estimator):
    reason = "needs real-valued features"
    check_estimator(
        estimator, expected_failed_checks={"check_classifiers_classes": reason}, on_skip=None
    )
