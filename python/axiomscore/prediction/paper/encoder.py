"""The paper's encoding as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from axiomscore.arguments import wrong
from axiomscore.arrays import Floats
from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.similarity import similarities
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.pairs import checked_pairs, sides_of
from axiomscore.prediction.paper.axiom_space import axiom_similarities

MAX_AXIOMS = 12_000
MAX_TABLE_CELLS = 100_000_000


class TooLarge(AxiomScoreError):
    pass


class AxiomEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns (n, 2) pairs of ids into (n, m) similarities to the m axioms seen in `fit`.

    `combine` joins the two sides' concept similarities: "average" or "minimum".
    """

    def __init__(
        self, ontology: Ontology, kind: str = Kind.SUBCLASS, *, combine: str = "average"
    ) -> None:
        self.ontology = ontology
        self.kind = kind
        self.combine = combine

    def fit(self, X: Any, y: Any = None) -> Self:
        if not isinstance(self.ontology, Ontology):
            raise wrong("ontology", self.ontology, "what `read_labels` returned")
        self.sides_ = sides_of(self.ontology, Kind(self.kind))
        self.basis_ = checked_pairs(X, self.ontology, Kind(self.kind))
        self.n_features_in_ = 2
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        pairs, symmetric = (
            checked_pairs(X, self.ontology, Kind(self.kind)),
            Kind(self.kind).symmetric,
        )
        left, right = (side.hierarchy for side in self.sides_)
        return axiom_similarities((left, right), symmetric, pairs, self.basis_, self.combine)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return np.array([f"axiom{index}" for index in range(len(self.basis_))], dtype=object)

    def add_to(self, graph: Graph) -> Value:
        """The same encoding in ONNX, from the inputs `left` and `right`."""
        symmetric = Kind(self.kind).symmetric
        rows, places = [], []
        for side, name in enumerate(("left", "right")):
            hierarchy = self.sides_[side].hierarchy
            known = np.unique(self.basis_ if symmetric else self.basis_[:, side])
            if not (symmetric and side):
                block = similarities(hierarchy, hierarchy.representative, known)
                table = graph.constant(block.astype(np.float32))
            rows.append(table.take(graph.ids(name, hierarchy.node)))
            places.append(np.searchsorted(known, self.basis_[:, side]))

        def joined(first: Value, second: Value) -> Value:
            first, second = first.take(places[0], axis=1), second.take(places[1], axis=1)
            return (first + second) * 0.5 if self.combine == "average" else first.op("Min", second)

        return joined(*rows).op("Max", joined(*rows[::-1])) if symmetric else joined(*rows)


def refuse_too_large(ontology: Ontology, kind: Kind, pairs: Any) -> None:
    """The encoding is dense in both the training axioms and the classes."""
    nodes = max(side.hierarchy.nodes for side in sides_of(ontology, kind))
    cells = nodes * len(np.unique(pairs))
    if len(pairs) > MAX_AXIOMS:
        reason = f"a {len(pairs):,} × {len(pairs):,} matrix (the limit is {MAX_AXIOMS:,} axioms)"
    elif cells > MAX_TABLE_CELLS:
        reason = f"{cells:,} concept similarities (the limit is {MAX_TABLE_CELLS:,})"
    else:
        return
    raise TooLarge(
        f"the paper's methods would exhaust memory on these {kind} axioms: they need {reason}; "
        "use --method auto"
    )
