"""A class that holds nearly all of a property's typed subjects or, for a range, objects."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.curation.context import Context, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import CONFIRMED, ENOUGH_USES, Overlaps, share
from axiomscore.scoring.scorer import ENOUGH

KINDS = Kind.DOMAIN, Kind.RANGE


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    overlaps, population, stated = (
        context.overlaps,
        context.evidence.population,
        _stated(context, kind),
    )
    typed = np.diff(overlaps.closed.indptr) > 1
    counts = (population.usage(kind).multiply(typed).tocsr() @ overlaps.closed).sorted_indices()
    for property_id in population.used.tolist():
        span = slice(*counts.indptr[property_id : property_id + 2])
        nodes, members = counts.indices[span], counts.data[span]
        total = int(members.max(initial=0))
        if total < ENOUGH or property_id in stated:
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


def _stated(context: Context, kind: Kind) -> set[int]:
    """The properties with one of their own, which is not ours to narrow. Others may inherit one."""
    roles, stated = context.knowledge.theory.roles, set[int]()
    for each in context.knowledge.axioms:
        if each.kind in KINDS and each.operands[1] != THING:
            with suppress(KeyError):
                role = roles.of(each.operands[0]) ^ (each.kind is not kind)
                stated.update(x for x in roles.above(role) if role in roles.above(x))
    return {role >> 1 for role in stated if not role & 1}
