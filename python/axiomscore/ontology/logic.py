"""What a hierarchy and its declared disjointness entail, without a reasoner."""

from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.hierarchy import Hierarchy

_BATCH = 8192


class Status(IntEnum):
    OPEN = 0
    ENTAILED = 1
    CONTRADICTED = 2

    def __str__(self) -> str:
        return self.name.lower()


class Logic:
    """Answers for arrays of term ids, pair by pair."""

    def __init__(self, hierarchy: Hierarchy, disjoint_pairs: Ids) -> None:
        self.hierarchy = hierarchy
        self.disjoint_pairs = np.asarray(disjoint_pairs, dtype=np.int64).reshape(-1, 2)

    @cached_property
    def declared(self) -> Sparse:
        """Node × node, symmetric: the declared disjointness."""
        left, right = self.hierarchy.node[self.disjoint_pairs].T
        size = self.hierarchy.nodes
        return incidence(np.append(left, right), np.append(right, left), (size, size))

    @cached_property
    def excluded(self) -> Sparse:
        """Node × node: what is declared disjoint from a node or from one of its ancestors."""
        return (self.hierarchy.node_ancestors @ self.declared).sorted_indices()

    @cached_property
    def unsatisfiable(self) -> Mask:
        """Per term: it lies under two disjoint terms."""
        terms = np.arange(self.hierarchy.size)
        return self.disjoint(terms, terms)

    @cached_property
    def _joins(self) -> Sparse:
        # Unrelated nodes that share a descendant share one with several parents.
        joins = np.flatnonzero(np.diff(self.hierarchy.node_parents.indptr) > 1)
        return self.hierarchy.node_ancestors[joins].T.tocsr()

    def disjoint(self, left: Ids, right: Ids) -> Mask:
        """Whether the two terms, or ancestors of theirs, are declared disjoint."""
        return self._meet(self.excluded, left, self.hierarchy.node_ancestors, right)

    def share_descendant(self, left: Ids, right: Ids) -> Mask:
        """Whether some term, perhaps one of the two, lies under both."""
        related = self.hierarchy.below(left, right) | self.hierarchy.below(right, left)
        return related | self._meet(self._joins, left, self._joins, right)

    def status(self, kind: Kind, left: Ids, right: Ids) -> NDArray[np.int8]:
        """The `Status` of each subsumption, equivalence or disjointness."""
        if kind.is_disjointness:
            entailed, contradicted = self.disjoint(left, right), self.share_descendant(left, right)
        else:
            entailed, contradicted = self.hierarchy.below(left, right), self.disjoint(left, right)
            if kind.is_equivalence:
                entailed &= self.hierarchy.below(right, left)
        choices = [Status.ENTAILED, Status.CONTRADICTED]
        return np.select([entailed, contradicted], choices, Status.OPEN).astype(np.int8)

    def _meet(self, first: Sparse, left: Ids, second: Sparse, right: Ids) -> Mask:
        """Whether each left term's row of `first` shares a column with its partner's `second`."""
        left, right = self.hierarchy.node[left], self.hierarchy.node[right]
        meet = np.zeros(len(left), dtype=bool)
        possible = np.flatnonzero(
            (first.indptr[left + 1] > first.indptr[left])
            & (second.indptr[right + 1] > second.indptr[right])
        )
        for start in range(0, len(possible), _BATCH):
            part = possible[start : start + _BATCH]
            meet[part] = np.diff(first[left[part]].multiply(second[right[part]]).indptr) > 0
        return meet
