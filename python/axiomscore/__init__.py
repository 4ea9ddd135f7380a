"""Score candidate OWL axioms, and find the missing and the wrong ones."""

from importlib import import_module

__version__ = "0.1.0"

# Imported on first use, so that the command line starts without NumPy.
_HOMES = {
    "AxiomScoreError": "errors",
    "AxiomEncoder": "prediction.encoders",
    "Model": "prediction.model",
    "Reviewer": "operations.findings",
    "approximate": "operations.individuals",
    "assess": "operations.assess",
    "audit": "operations.findings",
    "classify": "operations.individuals",
    "cluster": "operations.individuals",
    "decide": "operations.findings",
    "evaluate": "operations.evaluate",
    "export": "operations.export",
    "load": "prediction.model",
    "read_evidence": "operations.assess",
    "read_labels": "operations.labels",
    "read_ontology": "ontology.read",
    "review_candidates": "operations.active_review",
    "score": "operations.score",
    "similar": "operations.individuals",
    "suggest": "operations.findings",
    "train": "operations.train",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'axiomscore' has no attribute {name!r}")
    return getattr(import_module(f"axiomscore.{_HOMES[name]}"), name)
