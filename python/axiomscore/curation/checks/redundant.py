"""A stated parent that follows from another."""

from collections.abc import Iterator

from axiomscore.curation.changes import detours
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault

_MANY = 20


def check(context: Context) -> Iterator[Finding]:
    kb = context.kb
    for kind, edges in kb.stated.items():
        sort = kind.sorts[0]
        terms = kb.signature.of(sort)
        edges = edges[terms.usable[edges[:, 1]] & context.scope.own[sort][edges[:, 0]]]
        found = []
        for (child, parent), via in detours(kb.logic_of(sort).hierarchy, edges).items():
            names = (terms.label(terms.iris[each]) for each in (child, via, parent))
            axiom, reason = context.axiom(kind, child, parent), " -> ".join(names)
            found.append(
                fault(axiom, Standing.REDUNDANT, f"it follows from {reason}", remove=(axiom,))
            )
        if len(found) > max(_MANY, len(edges) / 3):
            reason = (
                f"{found[0].reason}, and so do {len(found) - 1:,} more of the {len(edges):,} "
                "parents, so the file seems to hold a reasoner's output"
            )
            found = [found[0]._replace(reason=reason, remove=tuple(x.axiom for x in found))]
        yield from found
