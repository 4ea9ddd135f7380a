"""The best-scoring partners of a class without enough individuals.

They are only ever questions: even an exact score of 0.98 can stand for 80% confirmation.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.kinds import CLASS_KINDS, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import share
from axiomscore.curation.sources.disjoint_siblings import outside_roles
from axiomscore.evidence.exact import count_axioms
from axiomscore.ontology.entailment import Status
from axiomscore.progress import track
from axiomscore.scoring.scorer import ENOUGH

KINDS = CLASS_KINDS
_HIGH = 0.95
_PER_CLASS = 5


def propose(context: Context, request: Request) -> Iterable[Finding]:
    scorer, evidence, kind = context.scorer, context.evidence, request.kind
    predicts = scorer.model and scorer.model.learned_from(kind) not in (None, Source.SCHEMA)
    # A few individuals are worth showing when asked for, but that they miss each other is not.
    shows_counts = request.ranked and not kind.is_disjointness
    classes = [
        c for c in request.sparse.tolist() if predicts or (shows_counts and evidence.sizes[c])
    ]
    steps = classes if request.ranked else track(classes, f"Predicting {kind}")
    axioms = [axiom for left in steps for axiom in _best(context, request, left)]
    found = []
    for axiom, score, low, high, _, source in scorer.score(evidence.reader().read(axioms)):
        if source == Source.PREDICTED:
            reason = f"the model predicts a score of {score:.2f}; too few individuals to check"
            each = proposal(axiom, reason, score / 2, True, Source.PREDICTED)
            found.append(each._replace(score=score, low=low, high=high))
        elif source == Source.EXACT and shows_counts:
            counts = count_axioms(context.counted, [axiom])
            both, support = int(counts.confirmations[0]), int(counts.support[0])
            reason = f"{share(both, support)} of its individuals confirm it"
            each = proposal(axiom, reason, both / (support + 2) / 2, doubtful=True)
            if (
                both
                and not counts.counterexamples[0]
                and evidence.sizes[evidence.kb.classes.ids[axiom.operands[0]]] < ENOUGH
            ):
                found.append(
                    each._replace(score=float(counts.score[0]), support=support, counterexamples=0)
                )
    return outside_roles(context, request, found) if kind.is_disjointness else found


def _best(context: Context, request: Request, left: int) -> Iterator[Axiom]:
    kb, kind, hierarchy = context.kb, request.kind, context.kb.hierarchy
    wanted = kb.classes.usable.copy()
    if kind.is_disjointness:
        siblings = context.overlaps.children[row(hierarchy.node_parents, hierarchy.node[left])]
        wanted &= np.isin(hierarchy.node, siblings.indices)
    right = np.flatnonzero(wanted)
    scores = context.scorer.score_partners(kind, left, right)
    high = np.flatnonzero(scores >= (kind.acceptance if request.ranked else _HIGH))
    right = right[high[np.argsort(-scores[high], kind="stable")]]
    lefts = np.full_like(right, left)
    unrelated = ~hierarchy.below(lefts, right) & ~hierarchy.below(right, lefts)
    right = right[unrelated & (kb.logic.status(kind, lefts, right) == Status.OPEN)]
    return (context.axiom(kind, left, other) for other in right[: 2 * request.ranked or _PER_CLASS])
