"""Questions from a model's predicted scores, for classes without enough individuals."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Ids, row
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.proposal import Proposal
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.ontology import Ontology
from axiomscore.progress import track

if TYPE_CHECKING:
    from axiomscore.prediction.model import Model

_HIGH = 0.95
_PER_CLASS = 5


def predicted(
    kb: Ontology, model: "Model", kind: Kind, classes: Ids, ranked: int
) -> Iterator[Proposal]:
    """Only ever questions: even an exact score of 0.98 can stand for 80% confirmation.

    With `ranked`, that many for each class among those that the literature would accept.
    """
    if kind not in model.kinds:
        return
    known, iris = model.signature.classes.ids, kb.classes.iris
    in_model = np.array([known.get(iri, 0) for iri in iris])
    for left in track(classes[in_model[classes] > 0].tolist(), f"Predicting {kind}"):
        right = _siblings(kb, left) if kind.is_disjointness else np.arange(len(iris))
        right = right[in_model[right] > 0]
        scores = model.score_ids(kind, np.full(len(right), in_model[left]), in_model[right])
        high = np.flatnonzero(scores >= (kind.acceptance if ranked else _HIGH))
        high = high[kb.logic.status(kind, np.full(len(high), left), right[high]) == Status.OPEN]
        best = right[high[np.argsort(-scores[high], kind="stable")][: 2 * ranked or _PER_CLASS]]
        if not len(best):
            continue
        found = model.predict_ids(kind, np.full(len(best), in_model[left]), in_model[best])
        for other, score, source in zip(
            best.tolist(), found.score.tolist(), found.source, strict=True
        ):
            if source == Source.PREDICTED:
                reason = f"the model predicts a score of {score:.2f}; too few individuals to check"
                yield Proposal(kind, left, other, score, Source.PREDICTED, score / 2, reason, True)


def _siblings(kb: Ontology, term: int) -> Ids:
    hierarchy = kb.hierarchy
    parents = np.zeros(hierarchy.nodes, dtype=bool)
    parents[row(hierarchy.node_parents, hierarchy.node[term])] = True
    return np.flatnonzero((hierarchy.node_parents @ parents)[hierarchy.node])
