"""A class that holds nearly all of a property's typed subjects or, for a range, objects."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import MOSTLY, Overlaps, share
from axiomscore.prediction.confidence import Clues
from axiomscore.prediction.schema.words import words
from axiomscore.scoring.scorer import ENOUGH

KINDS = Kind.DOMAIN, Kind.RANGE, Kind.DATA_DOMAIN


def propose(context: Context, request: Request) -> Iterator[Finding]:
    return about_properties(context, request, context.once(_candidates, request.kind))


def _candidates(context: Context, kind: Kind) -> list[tuple[list[int], str, Clues]]:
    overlaps, population, stated = (
        context.overlaps,
        context.evidence.population,
        _stated(context, kind),
    )
    sizes, hierarchy, rows = (
        overlaps.sizes,
        overlaps.hierarchy,
        list[tuple[list[int], str, Clues]](),
    )
    typed = np.diff(context.evidence.types.closed.indptr) > 1
    counts = (population.usage(kind).multiply(typed).tocsr() @ overlaps.closed).sorted_indices()
    terms = context.kb.signature.of(kind.sorts[0])
    for property_id in np.flatnonzero(terms.usable).tolist():
        span = slice(*counts.indptr[property_id : property_id + 2])
        nodes, members = counts.indices[span], counts.data[span]
        total = int(members.max(initial=0))
        if total < ENOUGH or property_id in stated:
            continue
        name = terms.label(terms.iris[property_id])
        holding = (members >= MOSTLY * total) & (nodes > 0)
        narrowest = sizes[nodes[holding]].min(initial=sizes[0])
        for node, inside in zip(nodes[holding].tolist(), members[holding].tolist(), strict=True):
            narrower = nodes[holding & (members == inside) & (sizes[nodes] >= MOSTLY * sizes[node])]
            # A wider class with hardly more members is true, but is not what anyone would state.
            if (
                _is_all_there_is(overlaps, node)
                or np.isin(narrower, overlaps.below(node)).sum() > 1
            ):
                continue
            reason = f"{share(inside, total)} typed {kind.counted} of {name} belong to "
            around = sizes[row(hierarchy.node_parents, node)].max()
            clues = {
                "uses": np.log10(total),
                "exceptions": np.log1p(total - inside),
                # A property of a rare kind may well hold for kinds that were not sampled.
                "share of the class": np.sqrt(min(inside / sizes[node], 1)),
                "share of its parent": sizes[node] / around,
                "wider than needed": np.log10(sizes[node] / narrowest),
                "depth": np.log(hierarchy.node_depth[node] - 1),
                "named in it": bool(set(words(overlaps.name(node))) & set(words(name))),
            }
            rows.append(([property_id, overlaps.term[node]], reason + overlaps.name(node), clues))
    return rows


def _is_all_there_is(overlaps: Overlaps, node: int) -> bool:
    """The data has little else, though the ontology is mostly about other things."""
    minor = 2 * len(overlaps.below(node)) < overlaps.hierarchy.nodes
    return minor and bool(overlaps.sizes[node] >= MOSTLY * overlaps.sizes[0])


def _stated(context: Context, kind: Kind) -> set[int]:
    """The properties with one of their own, even owl:Thing, which is not ours to narrow."""
    roles, stated = context.knowledge.theory.roles, set[int]()
    for each in context.knowledge.axioms:
        if each.kind in KINDS and each.kind.is_data == kind.is_data:
            with suppress(KeyError):
                role = roles.of(each.operands[0], kind.is_data) ^ (each.kind is not kind)
                stated.update(x for x in roles.above(role) if role in roles.above(x))
    first = len(context.kb.properties) * kind.is_data
    return {(role >> 1) - first for role in stated if not role & 1}
