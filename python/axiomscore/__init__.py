"""Score candidate OWL axioms, and find the missing and the wrong ones."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from axiomscore.errors import AxiomScoreError
    from axiomscore.ontology.read import read_ontology
    from axiomscore.operations.active_review import review_candidates
    from axiomscore.operations.assess import assess, read_evidence
    from axiomscore.operations.evaluate import evaluate
    from axiomscore.operations.export import export
    from axiomscore.operations.findings import audit, decide, suggest
    from axiomscore.operations.individuals import approximate, classify, cluster, similar
    from axiomscore.operations.labels import read_labels
    from axiomscore.operations.learn import learn
    from axiomscore.operations.place import place
    from axiomscore.operations.reviewer import Reviewer
    from axiomscore.operations.score import score
    from axiomscore.operations.train import train
    from axiomscore.prediction.model import Model, load
    from axiomscore.prediction.paper.encoder import AxiomEncoder
else:
    # Each is imported on first use, so that a command loads only the libraries that it needs.
    _HOMES = {
        "errors": ["AxiomScoreError"],
        "ontology.read": ["read_ontology"],
        "operations.active_review": ["review_candidates"],
        "operations.assess": ["assess", "read_evidence"],
        "operations.findings": ["audit", "decide", "suggest"],
        "operations.reviewer": ["Reviewer"],
        "operations.individuals": ["approximate", "classify", "cluster", "similar"],
        "operations.labels": ["read_labels"],
        "prediction.model": ["Model", "load"],
        "prediction.paper.encoder": ["AxiomEncoder"],
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'axiomscore' has no attribute {name!r}")
        home = next((home for home, names in _HOMES.items() if name in names), f"operations.{name}")
        return getattr(import_module(f"axiomscore.{home}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "AxiomEncoder", "AxiomScoreError", "Model", "Reviewer", "approximate", "assess", "audit",
    "classify", "cluster", "decide", "evaluate", "export", "learn", "load", "place",
    "read_evidence",
    "read_labels", "read_ontology", "review_candidates", "score", "similar", "suggest", "train",
]  # fmt: skip
