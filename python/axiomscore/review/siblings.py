"""Disjointness between siblings, from how far their overlap falls short of what is usual."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.review.census import CONFIRMED, ENOUGH, Census, counted
from axiomscore.review.proposal import Proposal

STRAYS = 0.01
"""Up to this share of the smaller class may be mistyped."""
_EXPECTED = 5.0
"""No overlap is telling only where at least this much was to be expected (p < 0.01)."""
_STRAYS_OF_EXPECTED = 0.1
_PRIOR_MEMBERS = 20
_ROLES = 0.25
_WIDEST = 300


class _Branch(NamedTuple):
    """The pairs of a node's populated children that have no common descendant."""

    parent: int
    left: Ids
    right: Ids
    shared: Ids
    smaller: Ids
    by_chance: Floats
    """The overlap if the two were independent within the parent."""

    @property
    def overlapping(self) -> float:
        """The share of the children that overlap a sibling by more than strays."""
        ends = np.array([self.left, self.right])
        mixed = ends[:, self.shared > np.maximum(1, STRAYS * self.smaller)]
        return len(np.unique(mixed)) / len(np.unique(ends))


class Siblings:
    def __init__(self, census: Census) -> None:
        self._census = census

    def are_roles(self, left: Ids, right: Ids) -> Mask:
        """Whether both terms lie under one whose children often overlap, as a person's roles do."""
        hierarchy = self._census.hierarchy
        above = hierarchy.node_ancestors[:, self._role_parents]
        both = above[hierarchy.node[left]].multiply(above[hierarchy.node[right]])
        roles: Mask = np.diff(both.indptr) > 0
        return roles

    def proposals(self) -> Iterator[Proposal]:
        """Those with a few counterexamples too."""
        census, branches = self._census, self._branches
        if census.single_typed or not branches:
            return
        term, sizes = census.term, census.sizes
        usual = sum(b.shared.sum() for b in branches) / sum(b.by_chance.sum() for b in branches)
        for branch in branches:
            parent, left, right, shared, smaller, by_chance = branch
            # How freely members combine types here, judged by the other pairs.
            others, others_by_chance = shared.sum() - shared, by_chance.sum() - by_chance
            mixing = (others + _PRIOR_MEMBERS * usual) / (others_by_chance + _PRIOR_MEMBERS)
            expected = by_chance * np.minimum(mixing, 1)
            strays = np.minimum(STRAYS * smaller, _STRAYS_OF_EXPECTED * expected)
            # Among roles, only two that split their parent while all others mix: male and female.
            splits = sizes[left] + sizes[right] - shared >= CONFIRMED * sizes[parent]
            splits &= (2 * others > others_by_chance) & (expected >= ENOUGH)
            wanted = (shared <= strays) & (splits | ~self.are_roles(term[left], term[right]))
            for pair in np.flatnonzero(wanted).tolist():
                yield self._proposal(branch, pair, expected[pair])

    def _proposal(self, branch: _Branch, pair: int, expected: float) -> Proposal:
        census, left, right = self._census, branch.left[pair], branch.right[pair]
        shared, classes = branch.shared[pair], census.sort is Sort.CLASS
        reason = (
            f"{census.name(left)} ({census.sizes[left]:,}) and {census.name(right)} "
            f"({census.sizes[right]:,}) share {shared or 'no'} "
            f"{'individual' if classes else 'pair'}{'s' * int(shared != 1)}, "
        )
        if expected >= _EXPECTED:
            reason += f"where siblings of their size usually share about {expected:,.0f}"
        else:
            reason += "though few were to be expected"
        kind = Kind.DISJOINT if classes else Kind.DISJOINT_PROPERTIES
        confidence = (expected - shared) / (expected + 1)
        proposal = counted(
            kind, census.term[left], census.term[right], confidence, reason, expected < _EXPECTED
        )
        return proposal._replace(group=int(census.term[branch.parent]))

    @cached_property
    def _role_parents(self) -> list[int]:
        # The top has no roles: overlap there is noise, or a missing parent.
        return [b.parent for b in self._branches if b.parent and b.overlapping >= _ROLES]

    @cached_property
    def _branches(self) -> list[_Branch]:
        census, sizes, branches = self._census, self._census.sizes, []
        for parent in np.flatnonzero(census.children @ (sizes >= ENOUGH).astype(int) > 1).tolist():
            children = row(census.children, parent)
            children = children[np.argsort(-sizes[children], kind="stable")][:_WIDEST]
            children = children[sizes[children] >= ENOUGH]
            first, second = np.triu_indices(len(children), 1)
            terms = census.term[children]
            free = ~census.logic.share_descendant(terms[first], terms[second])
            if free.any():
                shared = census.overlaps[children][:, children].toarray()[first, second][free]
                left, right = children[first[free]], children[second[free]]
                by_chance = sizes[left] / sizes[parent] * sizes[right]
                branches.append(_Branch(parent, left, right, shared, sizes[right], by_chance))
        return branches
