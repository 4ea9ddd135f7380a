"""A hierarchy together with its declared disjointness."""

from functools import cached_property

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.ontology.entailment import Entailment, Relation
from axiomscore.ontology.hierarchy import Hierarchy


class Logic(Entailment):
    """`Entailment` over a hierarchy, and the disjointness as matrices."""

    def __init__(self, hierarchy: Hierarchy, disjoint_pairs: Ids) -> None:
        self.hierarchy, self.node, self.disjoint_pairs = hierarchy, hierarchy.node, disjoint_pairs

    @cached_property
    def above(self) -> Relation:  # type: ignore[override]
        return self.hierarchy.above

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
