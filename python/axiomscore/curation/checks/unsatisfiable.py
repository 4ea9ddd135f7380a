"""Classes that can have no member. Causes come before the classes that inherit from them."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import NOTHING, THING, Axiom
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.violators import clash


def check(context: Context) -> Iterator[Finding]:
    kb, theory = context.kb, context.theory
    if not context.classified.consistent:
        reason = "the reasoner finds the ontology inconsistent"
        yield Finding(Axiom(Kind.SUBCLASS, (THING, NOTHING)), Standing.UNSATISFIABLE, reason)
    empty = theory.logic.unsatisfiable[: theory.first_role].copy()
    empty[list(context.classified.unsatisfiable)] = True
    pairs = kb.axioms(Kind.DISJOINT)
    meant = set(pairs[pairs[:, 0] == 0, 1].tolist())
    depth = theory.hierarchy.node_depth[theory.hierarchy.node]
    for term in sorted(set(np.flatnonzero(empty).tolist()) - meant, key=lambda t: (depth[t], t)):
        above = theory.above(term)
        causes = [
            t for t in above.tolist() if t < len(empty) and empty[t] and depth[t] < depth[term]
        ]
        if causes:
            root = min(causes, key=lambda t: depth[t])
            reason = f"{theory.spell(theory.chain([term], root))}, which is unsatisfiable"
        elif clashes := pairs[np.isin(pairs, above).all(axis=1)].tolist():
            chains = (theory.chain([term], side) for side in clashes[0])
            reason = f"it lies under two disjoint classes: {clash(theory, *chains)}"
        else:
            reason = "the reasoner finds that it can have no member"
        axiom = Axiom(Kind.SUBCLASS, (kb.classes.iris[term], NOTHING))
        yield Finding(axiom, Standing.UNSATISFIABLE, reason)
