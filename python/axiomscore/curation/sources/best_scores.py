"""The partners that a model predicts for a class that was asked about, and has few members."""

from collections.abc import Iterator

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.kinds import CLASS_KINDS, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, proposal
from axiomscore.ontology.entailment import Status
from axiomscore.scoring.scorer import ENOUGH

KINDS = CLASS_KINDS


def propose(context: Context, request: Request) -> Iterator[Finding]:
    scorer, kind = context.scorer, request.kind
    if not (request.ranked and scorer.model) or scorer.model.learned_from(kind) in (None, "schema"):
        return
    classes = request.classes[context.evidence.sizes[request.classes] < ENOUGH].tolist()
    axioms = [axiom for left in classes for axiom in _best(context, request, left)]
    for axiom, score, low, high, _, source in scorer.score(context.evidence.reader().read(axioms)):
        # No curator's verdicts have been fitted for these, so they stay under an even chance.
        if source == Source.PREDICTED and (chance := score / 2) >= request.floor:
            reason = f"the model predicts a score of {score:.2f}; too few individuals to check"
            yield proposal(axiom, reason, chance, Source.PREDICTED, score=score, low=low, high=high)


def _best(context: Context, request: Request, left: int) -> Iterator[Axiom]:
    kb, kind, hierarchy = context.kb, request.kind, context.kb.hierarchy
    wanted = kb.classes.usable.copy()
    if kind.is_disjointness:
        siblings = context.overlaps.children[row(hierarchy.node_parents, hierarchy.node[left])]
        wanted &= np.isin(hierarchy.node, siblings.indices)
    right = np.flatnonzero(wanted)
    scores = context.scorer.score_partners(kind, left, right)
    high = np.flatnonzero(scores >= kind.acceptance)
    right = right[high[np.argsort(-scores[high], kind="stable")]]
    lefts = np.full_like(right, left)
    unrelated = ~hierarchy.below(lefts, right) & ~hierarchy.below(right, lefts)
    right = right[unrelated & (kb.logic.status(kind, lefts, right) == Status.OPEN)]
    return (context.axiom(kind, left, other) for other in right[: 2 * request.ranked])
