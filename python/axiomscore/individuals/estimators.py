"""Classifiers over a context, as scikit-learn estimators.

X is individual × feature, sparse or dense, and not zero where the individual is a member. All else
projects to the feature's prior. Equal rows are handled once, so the cost follows the distinct ones.

>>> NearestNeighbours(k=1).fit([[1, 0], [0, 1]], [1, -1]).predict([[1, 0]]).tolist()
[1]
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_chunked
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from axiomscore.arrays import Floats, Ids, Sparse, distinct_rows
from axiomscore.errors import AxiomScoreError
from axiomscore.individuals.context import check_order, feature_weights

_BLOCK_MEGABYTES = 32


class ContextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What the methods share. They see points whose squared Euclidean distance is dᵖ."""

    weights: str
    p: float

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_order(self.p)
        members, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        members = csr_array(members != 0)
        priors = members.sum(axis=0) / members.shape[0]
        self.scale_ = np.sqrt(feature_weights(self.weights, priors) * (1 - priors) ** self.p)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.points_, point_of = self.embed(members)
        self.counts_ = np.zeros((self.points_.shape[0], len(self.classes_)))
        """Distinct point × label: how many training individuals there are."""
        np.add.at(self.counts_, (point_of, labels), 1)
        if len(self.classes_) > 1:
            self._learn()
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        members = validate_data(self, X, accept_sparse="csr", reset=False)
        points, point_of = self.embed(csr_array(members != 0))
        votes = self._votes(points) if len(self.classes_) > 1 else np.ones((points.shape[0], 1))
        shares: Floats = votes / votes.sum(axis=1, keepdims=True)
        return shares[point_of]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def embed(self, members: Sparse) -> tuple[Sparse, Ids]:
        """The distinct points, and which one each row is."""
        rows, point_of = distinct_rows(members)
        # csr_matrix narrows the indices to 32 bits, which liblinear needs.
        parts = self.scale_[rows.indices], rows.indices, rows.indptr
        return csr_matrix(parts, shape=rows.shape), point_of

    def distance(self, euclidean: Floats) -> Floats:
        """The context's distance, from that between points."""
        return euclidean ** (2 / self.p)

    def _learn(self) -> None:
        pass

    def _votes(self, points: Sparse) -> Floats:
        """Point × label. By default, the training individuals vote with their `_proximity`."""
        blocks = pairwise_distances_chunked(
            points,
            self.points_,
            reduce_func=lambda block, _: self._proximity(self.distance(block)) @ self.counts_,
            working_memory=_BLOCK_MEGABYTES,
        )
        return np.concatenate(list(blocks))

    def _proximity(self, distances: Floats) -> Floats:
        raise NotImplementedError

    def _fit_weighted(self, model: Any, inputs: Any) -> Any:
        points, labels = self.counts_.nonzero()
        return model.fit(inputs[points], labels, sample_weight=self.counts_[points, labels])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # on real-valued X, where every row is the same
        return tags


class NearestNeighbours(ContextClassifier):
    """The k nearest vote, with all that tie, by 1/dᵇ ("inverse") or (1 − d)ᵇ ("linear")."""

    def __init__(
        self,
        *,
        k: int = 7,
        decay: str = "inverse",
        b: float = 2,
        weights: str = "uniform",
        p: float = 2,
    ) -> None:
        self.k, self.decay, self.b, self.weights, self.p = k, decay, b, weights, p

    def _learn(self) -> None:
        if self.k < 1 or self.b <= 0 or self.decay not in ("inverse", "linear"):
            raise AxiomScoreError("k and b must be positive, and decay 'inverse' or 'linear'")

    def _proximity(self, distances: Floats) -> Floats:
        reach = min(self.k, distances.shape[1])
        nearest = np.argpartition(distances, reach - 1, axis=1)[:, :reach]
        rows = np.arange(len(distances))[:, None]
        nearest = nearest[rows, distances[rows, nearest].argsort(axis=1)]
        too_few = self.counts_.sum(axis=1)[nearest].cumsum(axis=1) < self.k
        last = nearest[rows, np.minimum(too_few.sum(axis=1, keepdims=True), reach - 1)]
        near = distances <= distances[rows, last] * (1 + 1e-9)
        proximity = np.zeros_like(distances)
        # The floors keep a twin's weight finite, and that of the farthest above zero.
        if self.decay == "inverse":
            proximity[near] = np.maximum(distances[near], 1e-6) ** -self.b
        else:
            proximity[near] = np.maximum(1 - distances[near], 1e-6) ** self.b
        return proximity


class ParzenWindow(ContextClassifier):
    """Everyone votes, through a Gaussian window `width` times as wide as the data's spread."""

    def __init__(self, *, width: float = 0.15, weights: str = "uniform", p: float = 2) -> None:
        self.width, self.weights, self.p = width, weights, p

    def _learn(self) -> None:
        sizes = self.counts_.sum(axis=1)
        centre = sizes @ self.points_ / sizes.sum()
        spread = np.sqrt(max(centre @ (self.scale_ - centre), 1e-12))
        self.bandwidth_ = self.width * spread ** (2 / self.p)

    def _proximity(self, distances: Floats) -> Floats:
        squares = (distances / self.bandwidth_) ** 2
        # Relative to the nearest, so that a far point's votes do not all round to zero.
        proximity: Floats = np.exp((squares.min(axis=1, keepdims=True) - squares) / 2)
        return proximity


class RbfNetwork(ContextClassifier):
    """Gaussian units centred on sampled points of unit length, under a logistic output layer."""

    def __init__(
        self, *, units: int = 500, weights: str = "uniform", p: float = 2, random_state: int = 0
    ) -> None:
        self.units, self.weights, self.p, self.random_state = units, weights, p, random_state

    def _learn(self) -> None:
        units = min(self.units, self.points_.shape[0])
        self.hidden_ = Nystroem(gamma=0.5, n_components=units, random_state=self.random_state)
        activations = self.hidden_.fit_transform(normalize(self.points_))
        self.output_ = self._fit_weighted(LogisticRegression(C=100, max_iter=1000), activations)

    def _votes(self, points: Sparse) -> Floats:
        return np.asarray(self.output_.predict_proba(self.hidden_.transform(normalize(points))))


class SupportVectorMachine(ContextClassifier):
    """An SVM whose kernel is the cosine between points. It trains in linear time."""

    def __init__(self, *, C: float = 1, weights: str = "uniform", p: float = 2) -> None:
        self.C, self.weights, self.p = C, weights, p

    def _learn(self) -> None:
        self.svm_ = self._fit_weighted(LinearSVC(C=self.C, dual=False), normalize(self.points_))

    def _votes(self, points: Sparse) -> Floats:
        margins = self.svm_.decision_function(normalize(points))
        if margins.ndim == 1:
            margins = np.column_stack([-margins, margins])
        # Under the squared hinge loss a margin estimates 2P − 1, so no folds are needed.
        return np.asarray(np.clip((margins + 1) / 2, 0.005, 0.995))


METHODS: dict[str, ContextClassifier] = {
    "svm": SupportVectorMachine(),
    "knn": NearestNeighbours(),
    "knn-linear": NearestNeighbours(decay="linear"),
    "parzen": ParzenWindow(),
    "rbf": RbfNetwork(),
}


def estimator_for(method: str, *, weights: str, p: float, seed: int) -> ContextClassifier:
    if method not in METHODS:
        raise AxiomScoreError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    estimator: ContextClassifier = clone(METHODS[method]).set_params(weights=weights, p=p)
    if isinstance(estimator, RbfNetwork):
        estimator.random_state = seed
    return estimator
