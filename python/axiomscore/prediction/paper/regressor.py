"""The paper's three regressors over the axiom vector space."""

from typing import Any, Self
from warnings import catch_warnings

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.pairs import folds, pair_groups
from axiomscore.prediction.paper.axiom_space import COMBINATIONS
from axiomscore.prediction.paper.encoder import AxiomEncoder, refuse_too_large
from axiomscore.prediction.runtime import batch_for

_INNER_FOLDS = 3
_ONE_FOLD_SUFFICES = 1500


class _RbfKernel(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """The kernel through BLAS; libsvm's own loop takes minutes on thousands of columns."""

    def __init__(self, sharpness: float = 1.0) -> None:
        self.sharpness = sharpness

    def fit(self, X: Floats, y: Any = None) -> Self:
        self.vectors_ = X
        self.gamma_ = self.sharpness / (float(X.var(axis=0, dtype=float).sum()) or 1.0)
        return self

    def transform(self, X: Floats) -> Any:
        return rbf_kernel(X.astype(float), self.vectors_.astype(float), gamma=self.gamma_)


def steps_and_grid(method: str, seed: int) -> tuple[list[tuple[str, Any]], dict[str, list[Any]]]:
    if method == "paper-rf":
        forest = RandomForestRegressor(100, max_features="sqrt", random_state=seed)
        return [("forest", forest)], {"forest__min_samples_leaf": [1, 4]}
    if method == "paper-svr":
        steps = [("kernel", _RbfKernel()), ("svr", SVR(kernel="precomputed", epsilon=0.03))]
        return steps, {"kernel__sharpness": [1.0, 4.0], "svr__C": [1.0, 10.0]}
    network = MLPRegressor(
        hidden_layer_sizes=(64, 32),
        batch_size=64,
        learning_rate_init=5e-4,
        max_iter=80,
        random_state=seed,
    )
    steps = [("centre", StandardScaler(with_std=False)), ("network", network)]
    return steps, {"network__alpha": [1e-3, 1e-1]}


class PaperRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """An encoder and a regressor, grid-searched inside the training data."""

    def __init__(self, ontology: Ontology, kind: Kind, *, method: str, seed: int = 0) -> None:
        self.ontology = ontology
        self.kind = kind
        self.method = method
        self.seed = seed

    def fit(self, X: Ids, y: Floats) -> Self:
        refuse_too_large(self.ontology, self.kind, X)
        steps, grid = steps_and_grid(self.method, self.seed)
        fold = folds(pair_groups(X), _INNER_FOLDS, self.seed)
        if len(X) > _ONE_FOLD_SUFFICES:
            fold = np.where(fold == 0, 0, -1)
        search = GridSearchCV(
            Pipeline([("encoder", AxiomEncoder(self.ontology, self.kind)), *steps]),
            {"encoder__combine": list(COMBINATIONS), **grid},
            scoring="neg_root_mean_squared_error",
            cv=PredefinedSplit(fold),
            error_score="raise",
        )
        # The network warns when its fixed budget of epochs ends, or a batch exceeds the data.
        with catch_warnings(action="ignore", category=UserWarning):
            search.fit(X, y)
        self.pipeline_ = search.best_estimator_
        self.facts_ = {
            "validation_rmse": round(-float(search.best_score_), 4),
            "features": ["similarity to each training axiom"],
            "batch": batch_for(len(X)),
            **{name.split("__")[1]: value for name, value in search.best_params_.items()},
        }
        return self

    def predict(self, X: Ids) -> Floats:
        scores: Floats = np.clip(self.pipeline_.predict(X), *self.kind.score_range)
        return scores

    def to_onnx(self) -> bytes:
        graph = Graph()
        vectors = self.pipeline_["encoder"].add_to(graph)
        if self.method == "paper-svr":
            score = _support_vector_nodes(vectors, self.pipeline_["kernel"], self.pipeline_["svr"])
        else:
            score = graph.regressor(self.pipeline_[1:], vectors)
        return graph.build({"score": score.op("Clip", *self.kind.score_range)})


def _support_vector_nodes(vectors: Value, kernel: _RbfKernel, svr: SVR) -> Value:
    """In float64: ONNX's SVMRegressor works in float32 and is off by up to 1e-2 here."""
    # Constant scores leave no support vector, and MatMul needs one.
    support = kernel.vectors_[svr.support_] if len(svr.support_) else kernel.vectors_[:1]
    weights = svr.dual_coef_[0] if len(svr.support_) else np.zeros(1)
    x = vectors.cast(np.float64)
    products = x @ vectors.graph.constant(support.T).cast(np.float64)
    norms = (x * x).sum().reshape(-1, 1) + np.square(support, dtype=float).sum(axis=1)
    similarity = ((norms - products - products) * np.float64(-kernel.gamma_)).op("Exp")
    score: Value = similarity @ weights + svr.intercept_
    return score.cast()
