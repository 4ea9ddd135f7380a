"""How many members the terms of a hierarchy have, and share."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy.special import bdtrc

from axiomscore.arrays import Floats, Ids, Mask, Sparse, row
from axiomscore.axioms.kinds import Sort
from axiomscore.curation.scope import Scope
from axiomscore.evidence.evidence import Evidence
from axiomscore.scoring.scorer import ENOUGH

MOSTLY = 0.9
"""A smaller share of confirming members makes no candidate."""
_NOISY = 0.001

Inclusions: TypeAlias = dict[tuple[int, int], tuple[int, float]]
"""By (child, parent) node: how many members confirm it, and how surprising that is."""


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

    @cached_property
    def inclusions(self) -> Inclusions:
        """The open pairs of which the first lies mostly inside the second."""
        table, term, hierarchy = self.table.tocoo(), self.term, self.hierarchy
        inside = table.data >= MOSTLY * self.sizes[table.row]
        child, parent, both = table.row[inside], table.col[inside], table.data[inside]
        # A term that holds nearly all of its parent shows what was sampled, not an equivalence.
        new = ~hierarchy.below(term[child], term[parent]) & ~hierarchy.below(
            term[parent], term[child]
        )
        pairs = zip(child[new].tolist(), parent[new].tolist(), both[new].tolist(), strict=True)
        return {(x, y): (count, self._surprise(x, y, count)) for x, y, count in pairs}

    def inclusion_clues(self, pairs: Sequence[tuple[int, int]]) -> dict[str, Floats]:
        """What the members say for and against each of some `inclusions`."""
        child, parent = np.array(pairs).T
        both, surprise = np.array([self.inclusions[pair] for pair in pairs]).T
        noisy = np.array([self.is_noisy and not self._refines(*pair) for pair in pairs])
        return {
            "confirmed": surprise * ~noisy,
            "members outside": np.log1p(self.sizes[child] - both),
            "holds nearly all": (self.sizes[parent] / self.sizes[0]) ** 4,
            "noisy types": noisy,
            "defined": np.isin(self.term[[child, parent]], list(self.evidence.kb.defined)).any(
                axis=0
            ),
        }

    @cached_property
    def coinciding(self) -> Inclusions:
        """Those that hold both ways, unless one term is seen to be, or may be, the wider."""
        return {
            (x, y): (both, min(surprise, self.inclusions[y, x][1]))
            for (x, y), (both, surprise) in self.inclusions.items()
            if x < y
            and surprise
            and self.inclusions.get((y, x), (0, 0))[1]
            and (self.sizes[x] == both) == (self.sizes[y] == both)
            and not (self.unseen(x) or self.unseen(y))
        }

    def is_broader(self, first: int, second: int) -> bool:
        """Of two terms with much the same members, the broader is the likelier parent."""
        one, other = (
            (self.sizes[x], self.unseen(x), self.hierarchy.node_depth[x] > 2, x)
            for x in (first, second)
        )
        return bool(one > other)

    def unseen(self, node: int) -> int:
        """How many terms under it have no member."""
        return int((self.sizes[self.below(node)] == 0).sum())

    def below(self, node: int) -> Ids:
        return row(self.hierarchy.node_descendants, node)

    def members_of(self, nodes: Ids) -> int:
        """How many members the nodes have between them."""
        return int(self.weights[np.unique(self._sets[nodes].indices)].sum())

    @cached_property
    def clashing(self) -> Ids:
        """The size of each set of members that has two terms declared disjoint."""
        clashes = (self.closed @ self.logic.declared).multiply(self.closed)
        sizes: Ids = self.weights[(np.diff(clashes.indptr) > 0) & (self.weights > 0)]
        return sizes

    @cached_property
    def is_noisy(self) -> bool:
        """The data breaks the ontology's own disjointness often, and in many ways."""
        return len(self.clashing) >= ENOUGH and self.clashing.sum() >= _NOISY * self.sizes[0]

    def _refines(self, child: int, parent: int) -> bool:
        """The child has no place yet, or moves down into a branch of the place that it has."""
        kin = row(self.hierarchy.node_parents, child)
        above = row(self.hierarchy.node_ancestors, parent)
        return not kin.any() or (len(self.below(parent)) > 1 and bool(np.isin(kin, above).any()))

    def _surprise(self, child: int, parent: int, both: int) -> float:
        """How unlikely the confirmations are by chance, on a scale that grows ever more slowly.

        Those that a common subclass brings do not count, nor any if a large part lies outside.
        """
        sizes, parts = self.sizes, self.below(child)
        inherited = self.members_of(np.intersect1d(parts, self.below(parent)))
        free, confirming = sizes[child] - inherited, both - inherited
        outside = (sizes[parts] >= ENOUGH) & (2 * self.shared(parts, parent) < sizes[parts])
        if confirming <= 0 or confirming < MOSTLY * free or outside.any():
            return 0.0
        kin = row(self.hierarchy.node_parents, child)
        usual = ((self.shared(kin, parent) - both + 0.5) / (sizes[kin] - sizes[child] + 1)).max()
        if sizes[parent] == sizes[0]:  # it holds everything, so it may be the missing root
            usual = 1.0 if kin.any() else 0.5
        chance = bdtrc(confirming - 1, free, min(usual, 1))
        return float(np.log1p(-np.log10(max(chance, 1e-300))))

    @cached_property
    def _sets(self) -> Sparse:
        return self.closed.T.tocsr()


def share(part: int, whole: int) -> str:
    return f"all {whole:,}" if part == whole else f"{part:,} of the {whole:,}"
