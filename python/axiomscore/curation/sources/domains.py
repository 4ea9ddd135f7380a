"""A class that holds nearly all of a property's typed subjects or, for a range, objects."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.context import Context, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import CONFIRMED, ENOUGH_USES, Overlaps, share
from axiomscore.reasoning.theory import Theory
from axiomscore.scoring.scorer import ENOUGH

KINDS = Kind.DOMAIN, Kind.RANGE


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    overlaps, theory, population = context.overlaps, context.theory, context.evidence.population
    typed = np.diff(overlaps.closed.indptr) > 1
    counts = (population.usage(kind).multiply(typed).tocsr() @ overlaps.closed).sorted_indices()
    for property_id in population.used.tolist():
        span = slice(*counts.indptr[property_id : property_id + 2])
        nodes, members = counts.indices[span], counts.data[span]
        total = int(members.max(initial=0))
        if total < ENOUGH or _is_stated(theory, theory.role(property_id, kind is Kind.RANGE)):
            continue
        name, found = context.kb.signature.label(context.kb.properties.iris[property_id]), []
        for node, inside in zip(nodes.tolist(), members.tolist(), strict=True):
            if node and inside >= CONFIRMED * total and not _is_all_there_is(overlaps, node):
                reason = f"{share(inside, total)} typed {kind.counted} of {name} belong to "
                reason += overlaps.name(node) + ", but they are few" * (total < ENOUGH_USES)
                axiom = context.axiom(kind, property_id, overlaps.term[node])
                doubtful = inside < max(total, ENOUGH_USES)
                found.append(proposal(axiom, reason, (inside + 1) / (total + 2), doubtful))
        yield from [each for each in found if not each.is_question] or found


def _is_all_there_is(overlaps: Overlaps, node: int) -> bool:
    """The data has little else, though the ontology is mostly about other things."""
    minor = 2 * len(overlaps.below(node)) < overlaps.hierarchy.nodes
    return minor and bool(overlaps.sizes[node] >= CONFIRMED * overlaps.sizes[0])


def _is_stated(theory: Theory, role: int) -> bool:
    """Whether the property has its own, which is not ours to narrow. It may still inherit one."""
    node = theory.hierarchy.node
    alike = np.flatnonzero(node == node[role]).tolist()
    stated = (parent for term in alike for parent in theory.parents[term])
    return any(0 < term < theory.first_role for term in stated) or any(
        owner in alike for owner, _ in theory.unions
    )
