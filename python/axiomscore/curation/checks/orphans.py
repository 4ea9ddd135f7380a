"""A class without any parent, where that does not look meant."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import THING, Axiom
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault

_RARE = 0.05
"""The share of all classes that the strays, with those under them, may make up."""
_SMALL = 0.01
"""A root of more than this share of the classes is taken for the top of a branch."""


def check(context: Context) -> Iterator[Finding]:
    kb, earlier, above = context.kb, context.earlier, context.knowledge.saturation.of
    terms, hierarchy, own = kb.classes, kb.hierarchy, context.scope.own[Sort.CLASS]
    roots = own & context.scope.home[Sort.CLASS] & (hierarchy.node_depth[hierarchy.node] == 2)
    roots[kb.axioms(Kind.SUBCLASS)[:, 0]] = False  # owl:Thing as a parent says that it is meant
    sizes = np.diff(hierarchy.node_descendants.indptr)[hierarchy.node]
    found = [
        x
        for x in np.flatnonzero(roots).tolist()
        if all(x in above(y) for y in above(x) if 0 < y < len(terms))
    ]
    described = {*terms.labels, *terms.definitions} or {*terms.iris} - kb.upkeep.undeclared
    # Disjointness, a definition or a metaclass each give a class a place of their own.
    apart = {*kb.axioms(Kind.DISJOINT).ravel().tolist()} | kb.defined
    apart |= {terms.ids.get(name, 0) for name, _ in kb.assertions.types}
    strays = [
        x
        for x in found
        if sizes[x] <= max(1, _SMALL * own.sum()) and x not in apart and terms.iris[x] in described
    ]
    reasons = {}
    if sizes[strays].sum() <= _RARE * own.sum():
        reasons = dict.fromkeys(strays, "has no parent, though nearly all other classes have one")
    for x in found if earlier else ():
        assert earlier
        edges = earlier.axioms(Kind.SUBCLASS)
        lost = edges[edges[:, 0] == earlier.classes.ids.get(terms.iris[x], -1), 1]
        if lost.any():
            name = earlier.classes.label(earlier.classes.iris[lost.max()])
            reasons[x] = f"has lost all its parents, such as {name}"
    for x, reason in sorted(reasons.items()):
        iri = terms.iris[x]
        under = f"; classes under it: {sizes[x] - 1:,}" * bool(sizes[x] > 1)
        axiom = Axiom(Kind.SUBCLASS, (iri, THING))
        yield fault(axiom, Standing.ORPHAN, f"{terms.label(iri)} {reason}{under}")
