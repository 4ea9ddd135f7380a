"""Parents and equivalents, of classes or of properties, that their members confirm."""

from collections.abc import Iterator

import numpy as np
from scipy.special import bdtrc

from axiomscore.arrays import row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.curation.context import Context, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import CONFIRMED, ENOUGH_USES, Overlaps, share
from axiomscore.scoring.scorer import ENOUGH

KINDS = [kind for kind in Kind if kind.compares and not kind.is_disjointness]
_CHANCE = 0.01


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    sort = kind.sorts[0]
    overlaps = (
        context.overlaps if sort is Sort.CLASS else Overlaps(context.evidence, sort, context.scope)
    )
    sizes, name = overlaps.sizes, overlaps.name
    confirmed = {
        (child, parent): both
        for child, parent, both in _mostly_inside(overlaps)
        if _stands_on_its_own(overlaps, child, parent, both)
    }
    for (child, parent), both in confirmed.items():
        axiom, mutual = (
            context.axiom(kind, *overlaps.term[[child, parent]]),
            (parent, child) in confirmed,
        )
        strength = (both + 1) / (sizes[child] + 2)
        doubtful = sort is Sort.PROPERTY and both < max(ENOUGH_USES, sizes[child])
        if kind.is_equivalence:
            if mutual and child < parent and _coincide(overlaps, child, parent, both):
                either = f"{share(both, sizes[child] + sizes[parent] - both)} {kind.counted}"
                reason = f"{either} of {name(child)} or {name(parent)} belong to both"
                yield proposal(axiom, reason, strength, doubtful)
        elif not (mutual and _breadth(overlaps, child) > _breadth(overlaps, parent)):
            members = f"{share(both, sizes[child])} {kind.counted} of {name(child)}"
            found = proposal(axiom, f"{members} belong to {name(parent)}", strength, doubtful)
            if not overlaps.is_noisy or _refines(overlaps, child, parent):
                yield found
            elif len(overlaps.below(parent)) > 1 or not overlaps.are_kin(child, parent):
                # Not for a leaf close by: that is how a catch-all type from a faulty tool looks.
                yield found.doubted(", but the hierarchy has it elsewhere and they may be mistyped")


def _mostly_inside(overlaps: Overlaps) -> Iterator[tuple[int, int, int]]:
    table, term, hierarchy = overlaps.table.tocoo(), overlaps.term, overlaps.hierarchy
    size = overlaps.sizes[table.row]
    inside = (size >= ENOUGH) & (table.data >= CONFIRMED * size)
    child, parent, both = table.row[inside], table.col[inside], table.data[inside]
    # A term that holds nearly all of its parent shows what was sampled, not an equivalence.
    new = ~hierarchy.below(term[child], term[parent]) & ~hierarchy.below(term[parent], term[child])
    return zip(child[new].tolist(), parent[new].tolist(), both[new].tolist(), strict=True)


def _stands_on_its_own(overlaps: Overlaps, child: int, parent: int, both: int) -> bool:
    """Whether the confirmations are neither inherited, nor from one part only, nor chance."""
    sizes, parts = overlaps.sizes, overlaps.below(child)
    inherited = overlaps.members_of(np.intersect1d(parts, overlaps.below(parent)))
    free, confirming = sizes[child] - inherited, both - inherited
    if free < ENOUGH or confirming < CONFIRMED * free:
        return False
    if ((sizes[parts] >= ENOUGH) & (2 * overlaps.shared(parts, parent) < sizes[parts])).any():
        return False
    if sizes[parent] == sizes[0]:
        return bool(overlaps.hierarchy.node_depth[child] == 2)
    kin = row(overlaps.hierarchy.node_parents, child)
    usual = (overlaps.shared(kin, parent) - both + 0.5) / (sizes[kin] - sizes[child] + 1)
    return bool(bdtrc(confirming - 1, free, usual.max()) <= _CHANCE)


def _coincide(overlaps: Overlaps, first: int, second: int, both: int) -> bool:
    sizes = overlaps.sizes[[first, second]]
    nested = (sizes == both).sum() == 1
    return not nested and not (_unseen(overlaps, first) or _unseen(overlaps, second))


def _unseen(overlaps: Overlaps, node: int) -> int:
    return int((overlaps.sizes[overlaps.below(node)] == 0).sum())


def _breadth(overlaps: Overlaps, node: int) -> tuple[int, int, bool, int]:
    """Of two terms with much the same members, the broader is the likelier parent."""
    placed = bool(overlaps.hierarchy.node_depth[node] > 2)
    return int(overlaps.sizes[node]), _unseen(overlaps, node), placed, node


def _refines(overlaps: Overlaps, child: int, parent: int) -> bool:
    """The child has no place yet, or moves down into a branch of the place that it has."""
    kin = row(overlaps.hierarchy.node_parents, child)
    above = row(overlaps.hierarchy.node_ancestors, parent)
    return not kin.any() or (len(overlaps.below(parent)) > 1 and bool(np.isin(kin, above).any()))
