"""How many members the terms of a hierarchy have, and share."""

from functools import cached_property

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, row
from axiomscore.axioms.kinds import Sort
from axiomscore.curation.scope import Scope
from axiomscore.evidence.evidence import Evidence
from axiomscore.scoring.scorer import ENOUGH

ENOUGH_USES = 30
"""Fewer uses of a property than this often come from one corner of what it means."""
CONFIRMED = 0.95
_NOISY = 0.001


class Overlaps:
    """Counts by node. The members of a class are individuals, and those of a property are pairs."""

    def __init__(self, evidence: Evidence, sort: Sort, scope: Scope) -> None:
        self.evidence = evidence
        self.sort = sort
        self.logic = evidence.kb.logic_of(sort)
        self.hierarchy = hierarchy = self.logic.hierarchy
        extents = evidence.extents(sort)
        preference = scope.home[sort] * 1 + scope.own[sort] + evidence.kb.signature.of(sort).usable
        order = np.lexsort((-preference, hierarchy.node))
        self.term: Ids = order[np.unique(hierarchy.node[order], return_index=True)[1]]
        """The term that stands for each node: one of the ontology's own, if there is one."""
        self.home: Mask = scope.home[sort][self.term]
        self.weights = extents.weights
        self.closed: Sparse = extents.closed[:, self.term]
        """Set of members × node."""
        self.sizes: Ids = extents.sizes[self.term]
        self.table: Sparse = extents.overlaps[self.term][:, self.term].sorted_indices()
        self.children: Sparse = hierarchy.node_parents.T.tocsr()

    def name(self, node: int) -> str:
        terms = self.evidence.kb.signature.of(self.sort)
        return terms.label(terms.iris[self.term[node]])

    def shared(self, nodes: Ids, other: int) -> Ids:
        """How many members each of the nodes shares with the other."""
        shared: Ids = self.table[[other]].toarray()[0, nodes]
        return shared

    def below(self, node: int) -> Ids:
        return row(self.hierarchy.node_descendants, node)

    def are_kin(self, first: int, second: int) -> bool:
        """Whether the nodes have a common ancestor other than the top."""
        ancestors = self.hierarchy.node_ancestors
        return len(np.intersect1d(row(ancestors, first), row(ancestors, second))) > 1

    def members_of(self, nodes: Ids) -> int:
        """How many members the nodes have between them."""
        return int(self.weights[np.unique(self._sets[nodes].indices)].sum())

    @cached_property
    def clashing(self) -> Ids:
        """The size of each set of members that has two terms declared disjoint."""
        clashes = (self.closed @ self.logic.declared).multiply(self.closed)
        sizes: Ids = self.weights[(np.diff(clashes.indptr) > 0) & (self.weights > 0)]
        return sizes

    @property
    def is_noisy(self) -> bool:
        """The data breaks the ontology's own disjointness often, and in many ways."""
        return len(self.clashing) >= ENOUGH and self.clashing.sum() >= _NOISY * self.sizes[0]

    @cached_property
    def _sets(self) -> Sparse:
        return self.closed.T.tocsr()


def share(part: int, whole: int) -> str:
    return f"all {whole:,}" if part == whole else f"{part:,} of the {whole:,}"
