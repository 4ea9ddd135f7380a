"""Disjointness between siblings, from how far their overlap falls short of what is usual."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.context import Context, Request, from_counts
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.overlaps import CONFIRMED
from axiomscore.scoring.scorer import ENOUGH

KINDS = (Kind.DISJOINT,)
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
    declared: Mask

    @property
    def are_kinds(self) -> bool:
        """The ontology declares most of the children disjoint."""
        return bool(2 * self.declared.sum() >= len(self.declared))

    @property
    def mixed(self) -> Mask:
        """Per pair: it overlaps by more than strays."""
        mixed: Mask = (self.shared > np.maximum(1, STRAYS * self.smaller)) & ~self.declared
        return mixed

    @property
    def are_roles(self) -> bool:
        """Many of the children overlap a sibling. Under the top, that is only noise."""
        ends = np.array([self.left, self.right])
        overlapping = len(np.unique(ends[:, self.mixed])) / len(np.unique(ends))
        return bool(self.parent) and overlapping >= _ROLES


@from_counts
def propose(context: Context, kind: Kind) -> Iterator[Finding]:
    return context.once(_Siblings).proposals()


def outside_roles(context: Context, request: Request, found: list[Finding]) -> Iterator[Finding]:
    """Guesses at disjointness, less those in a branch whose classes often overlap."""
    pairs = np.array([context.kb.signature.ids(each.axiom) for each in found])
    mixing = context.once(_Siblings).are_roles(*pairs.T) if found else ()
    for each, roles in zip(found, mixing, strict=True):
        if not roles:
            yield each
        elif request.ranked:
            yield each.doubted(", but classes in this branch often overlap", 0.5)


class _Siblings:
    def __init__(self, context: Context) -> None:
        self._overlaps = context.overlaps

    def are_roles(self, left: Ids, right: Ids) -> Mask:
        """Whether both terms lie under one whose children often overlap, as a person's roles do."""
        hierarchy = self._overlaps.hierarchy

        def deepest(branches: list[_Branch]) -> Ids:
            parents = [0, *(branch.parent for branch in branches)]
            above = hierarchy.node_ancestors[:, parents]
            both = above[hierarchy.node[left]].multiply(above[hierarchy.node[right]])
            depths: Ids = both.multiply(hierarchy.node_depth[parents]).max(axis=1).toarray().ravel()
            return depths

        # A division into declared kinds further down overrules it.
        return deepest(self._roles) > deepest([each for each in self._branches if each.are_kinds])

    def proposals(self) -> Iterator[Finding]:
        """Those with a few counterexamples too."""
        overlaps, branches = self._overlaps, self._branches
        if overlaps.evidence.single_typed or not branches:
            return
        term = overlaps.term
        usual = sum(b.shared.sum() for b in branches) / sum(b.by_chance.sum() for b in branches)
        for branch in branches:
            _, left, right, shared, smaller, by_chance, declared = branch
            # How freely members combine types here, judged by the other pairs.
            others, others_by_chance = shared.sum() - shared, by_chance.sum() - by_chance
            mixing = (others + _PRIOR_MEMBERS * usual) / (others_by_chance + _PRIOR_MEMBERS)
            expected = by_chance * np.minimum(mixing, 1)
            strays = np.minimum(STRAYS * smaller, _STRAYS_OF_EXPECTED * expected)
            # Among roles, only a division that holds while most others mix: male and female.
            telling = (2 * branch.mixed.sum() > len(shared)) & (expected >= ENOUGH)
            roles = self.are_roles(term[left], term[right])
            wanted = (shared <= strays) & (telling | ~roles)
            for pair in np.flatnonzero(wanted & ~declared).tolist():
                if not roles[pair] or self._divide(branch.parent, left[pair], right[pair]):
                    yield self._proposal(branch, pair, expected[pair])

    def _divide(self, parent: int, left: int, right: int) -> bool:
        """Whether the two, and the siblings that overlap neither, make up their parent."""
        overlaps = self._overlaps
        children = row(overlaps.children, parent)
        shared = overlaps.shared(children, left) + overlaps.shared(children, right)
        parts = np.append(children[shared <= STRAYS * overlaps.sizes[children]], [left, right])
        return bool(overlaps.members_of(parts) >= CONFIRMED * overlaps.sizes[parent])

    def _proposal(self, branch: _Branch, pair: int, expected: float) -> Finding:
        overlaps, left, right = self._overlaps, branch.left[pair], branch.right[pair]
        shared = branch.shared[pair]
        reason = (
            f"{overlaps.name(left)} ({overlaps.sizes[left]:,}) and {overlaps.name(right)} "
            f"({overlaps.sizes[right]:,}) share {shared or 'no'} "
            f"individual{'s' * int(shared != 1)}, "
        )
        if expected >= _EXPECTED:
            reason += f"where siblings of their size usually share about {expected:,.0f}"
        elif branch.are_kinds:
            reason += "and most of their siblings are declared disjoint"
        else:
            reason += "though few were to be expected"
        strength = (expected - shared) / (expected + 1)
        if branch.are_kinds and not shared:
            strength = max(strength, branch.smaller[pair] / (branch.smaller[pair] + 2))
        doubtful = expected < _EXPECTED and not branch.are_kinds
        kb = overlaps.evidence.kb
        axiom = kb.signature.axiom(Kind.DISJOINT, *overlaps.term[[left, right]])
        group = kb.classes.iris[overlaps.term[branch.parent]]
        return proposal(axiom, reason, strength, doubtful)._replace(group=group)

    @cached_property
    def _roles(self) -> list[_Branch]:
        return [branch for branch in self._branches if branch.are_roles]

    @cached_property
    def _branches(self) -> list[_Branch]:
        overlaps, sizes, branches = self._overlaps, self._overlaps.sizes, []
        at_home = overlaps.hierarchy.node_parents @ overlaps.home
        for parent in np.flatnonzero(
            overlaps.children @ (sizes >= ENOUGH).astype(int) > 1
        ).tolist():
            children = row(overlaps.children, parent)
            if not overlaps.home[parent]:
                # An imported class is only a mapping for those that have a parent at home.
                children = children[~at_home[children]]
            children = children[np.argsort(-sizes[children], kind="stable")][:_WIDEST]
            children = children[sizes[children] >= ENOUGH]
            first, second = np.triu_indices(len(children), 1)
            terms = overlaps.term[children]
            free = ~overlaps.logic.share_descendant(terms[first], terms[second])
            if free.any():
                shared = overlaps.table[children][:, children].toarray()[first, second][free]
                left, right = children[first[free]], children[second[free]]
                by_chance = sizes[left] / sizes[parent] * sizes[right]
                declared = overlaps.logic.disjoint(overlaps.term[left], overlaps.term[right])
                branches.append(
                    _Branch(parent, left, right, shared, sizes[right], by_chance, declared)
                )
        return branches
