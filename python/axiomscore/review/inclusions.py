"""Parents and equivalents, of classes or of properties, that their members confirm."""

from collections.abc import Iterator

import numpy as np
from scipy.special import bdtrc

from axiomscore.arrays import row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.review.census import CONFIRMED, ENOUGH, ENOUGH_USES, Census, counted, share
from axiomscore.review.proposal import Proposal

_CHANCE = 0.01
_NOISY = 0.001
_KINDS = {
    Sort.CLASS: (Kind.SUBCLASS, Kind.EQUIVALENT, "individuals"),
    Sort.PROPERTY: (Kind.SUBPROPERTY, Kind.EQUIVALENT_PROPERTIES, "pairs"),
}


def is_noisy(census: Census) -> bool:
    """The data breaks the ontology's own disjointness often, and in many ways."""
    return len(census.clashing) >= ENOUGH and census.clashing.sum() >= _NOISY * census.sizes[0]


def inclusions(census: Census) -> Iterator[Proposal]:
    below, same, members = _KINDS[census.sort]
    sizes, term, name = census.sizes, census.term, census.name
    confirmed = {
        (child, parent): both
        for child, parent, both in _mostly_inside(census)
        if _stands_on_its_own(census, child, parent, both)
    }
    for (child, parent), both in confirmed.items():
        confidence = (both + 1) / (sizes[child] + 2)
        doubtful = census.sort is Sort.PROPERTY and both < max(ENOUGH_USES, sizes[child])
        if (parent, child) in confirmed:
            if child < parent and _coincide(census, child, parent, both):
                either = share(both, sizes[child] + sizes[parent] - both)
                reason = f"{either} {members} of {name(child)} or {name(parent)} belong to both"
                yield counted(same, term[child], term[parent], confidence, reason, doubtful)
            if _breadth(census, child) > _breadth(census, parent):
                continue
        reason = f"{share(both, sizes[child])} {members} of {name(child)} belong to {name(parent)}"
        proposal = counted(below, term[child], term[parent], confidence, reason, doubtful)
        if not is_noisy(census) or _refines(census, child, parent):
            yield proposal
        elif len(census.below(parent)) > 1 or not census.are_kin(child, parent):
            # Not for a leaf close by: that is how a catch-all type from a faulty tool looks.
            doubt = f"{reason}, but the hierarchy has it elsewhere and they may be mistyped"
            yield proposal._replace(reason=doubt, question=True)


def _mostly_inside(census: Census) -> Iterator[tuple[int, int, int]]:
    table, term, hierarchy = census.overlaps.tocoo(), census.term, census.hierarchy
    size = census.sizes[table.row]
    inside = (size >= ENOUGH) & (table.data >= CONFIRMED * size)
    child, parent, both = table.row[inside], table.col[inside], table.data[inside]
    # A term that holds nearly all of its parent shows what was sampled, not an equivalence.
    new = ~hierarchy.below(term[child], term[parent]) & ~hierarchy.below(term[parent], term[child])
    return zip(child[new].tolist(), parent[new].tolist(), both[new].tolist(), strict=True)


def _stands_on_its_own(census: Census, child: int, parent: int, both: int) -> bool:
    """Whether the confirmations are neither inherited, nor from one part only, nor chance."""
    sizes, parts = census.sizes, census.below(child)
    inherited = census.members_of(np.intersect1d(parts, census.below(parent)))
    free, confirming = sizes[child] - inherited, both - inherited
    if free < ENOUGH or confirming < CONFIRMED * free:
        return False
    if ((sizes[parts] >= ENOUGH) & (2 * census.shared(parts, parent) < sizes[parts])).any():
        return False
    if sizes[parent] == sizes[0]:
        return bool(census.hierarchy.node_depth[child] == 2)
    kin = row(census.hierarchy.node_parents, child)
    usual = (census.shared(kin, parent) - both + 0.5) / (sizes[kin] - sizes[child] + 1)
    return bool(bdtrc(confirming - 1, free, usual.max()) <= _CHANCE)


def _coincide(census: Census, first: int, second: int, both: int) -> bool:
    sizes = census.sizes[[first, second]]
    nested = (sizes == both).sum() == 1
    return not nested and not (_unseen(census, first) or _unseen(census, second))


def _unseen(census: Census, node: int) -> int:
    return int((census.sizes[census.below(node)] == 0).sum())


def _breadth(census: Census, node: int) -> tuple[int, int, bool, int]:
    """Of two terms with much the same members, the broader is the likelier parent."""
    placed = bool(census.hierarchy.node_depth[node] > 2)
    return int(census.sizes[node]), _unseen(census, node), placed, node


def _refines(census: Census, child: int, parent: int) -> bool:
    """The child has no place yet, or moves down into a branch of the place that it has."""
    kin = row(census.hierarchy.node_parents, child)
    above = row(census.hierarchy.node_ancestors, parent)
    return not kin.any() or (len(census.below(parent)) > 1 and bool(np.isin(kin, above).any()))
