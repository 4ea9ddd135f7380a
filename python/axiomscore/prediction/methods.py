"""The methods by name. Their libraries are imported only when one is chosen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    from axiomscore.ontology.ontology import Ontology

METHODS = ("auto", "paper-rf", "paper-svr", "paper-mlp")
BASELINES = ("mean", "rule", "paper-rf")


def check_method(method: str, known: Sequence[str] = METHODS) -> None:
    if method not in known:
        raise AxiomScoreError(f"unknown method {method!r}; choose from {', '.join(known)}")


def regressor(method: str, ontology: "Ontology", kind: str, seed: int = 0) -> Any:
    """An unfitted scikit-learn regressor over (n, 2) pairs of ids: a method or a baseline.

    Once fitted, a method has `facts_` for the manifest, and `to_onnx()`.
    """
    from sklearn.dummy import DummyRegressor

    from axiomscore.prediction.auto.regressor import AutoRegressor
    from axiomscore.prediction.baselines import RuleRegressor
    from axiomscore.prediction.paper.regressor import PaperRegressor

    if method == "mean":
        return DummyRegressor()
    if method == "rule":
        return RuleRegressor(ontology, Kind(kind))
    if method == "auto":
        return AutoRegressor(ontology, Kind(kind), seed=seed)
    check_method(method)
    return PaperRegressor(ontology, Kind(kind), method=method, seed=seed)
