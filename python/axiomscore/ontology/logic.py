"""A hierarchy together with its declared disjointness."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.entailment import Entailment, Status
from axiomscore.ontology.hierarchy import Hierarchy

__all__ = ["Logic", "Status"]


class Logic:
    """`Entailment` over a hierarchy, and the disjointness as matrices."""

    def __init__(self, hierarchy: Hierarchy, disjoint_pairs: Ids) -> None:
        self.hierarchy = hierarchy
        self.disjoint_pairs = np.asarray(disjoint_pairs, dtype=np.int64).reshape(-1, 2)

    @cached_property
    def entailment(self) -> Entailment:
        return Entailment(self.hierarchy.node, self.hierarchy.above, self.disjoint_pairs)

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

    def disjoint(self, left: Ids, right: Ids) -> Mask:
        return self.entailment.disjoint(left, right)

    def share_descendant(self, left: Ids, right: Ids) -> Mask:
        return self.entailment.share_descendant(left, right)

    def status(self, kind: Kind, left: Ids, right: Ids) -> NDArray[np.int8]:
        return self.entailment.status(kind, left, right)
