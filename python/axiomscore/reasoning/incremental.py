"""A hierarchy that grows one axiom at a time, and refuses those that would break it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy

from scipy.sparse import vstack

from axiomscore.arrays import Sparse, row
from axiomscore.ontology.logic import Logic

Nodes = frozenset[int]


class _Rows(dict[int, Nodes]):
    """A sparse matrix's rows as sets, made on demand; or changes on top of other rows."""

    def __init__(self, base: "Sparse | _Rows") -> None:
        self._base = base

    def __missing__(self, index: int) -> Nodes:
        if isinstance(self._base, _Rows):
            return self._base[index]
        self[index] = frozenset(row(self._base, index).tolist())
        return self[index]

    def fork(self) -> "_Rows":
        if not isinstance(self._base, _Rows):
            return _Rows(self)
        forked = _Rows(self._base)
        forked.update(self)
        return forked


class IncrementalHierarchy:
    """Methods take term ids. Change only a `fork`, which is cheap to make.

    `instances` is instance × node and closed upward, and begins with the nodes themselves.
    `options` are further instances that veto only a disjointness. An instance may not gain a node
    while it has one of that node's `conflicts` (node × node).
    """

    def __init__(self, logic: Logic, instances: Sparse, options: Sparse, conflicts: Sparse) -> None:
        hierarchy = logic.hierarchy
        self._node: list[int] = hierarchy.node.tolist()
        self._nodes = hierarchy.nodes
        self._above = _Rows(hierarchy.node_ancestors)
        self._parents = _Rows(hierarchy.node_parents)
        self._apart = _Rows(logic.declared)
        self._holders = _Rows(vstack([instances, options]).T.tocsr())
        self._certain = instances.shape[0]
        self._conflicts = _Rows(conflicts)
        self._barred: dict[int, set[int]] = {}

    def fork(self) -> "IncrementalHierarchy":
        forked = copy(self)
        forked._above, forked._parents = self._above.fork(), self._parents.fork()
        forked._apart, forked._holders = self._apart.fork(), self._holders.fork()
        return forked

    def forbid(self, edges: Sequence[Sequence[int]], apart: Sequence[Sequence[int]]) -> None:
        """From now on, refuse what would entail one of these edges or disjoint pairs."""
        self._barred, together = defaultdict(set), defaultdict(set)
        for child, parent in edges:
            self._barred[self._node[parent]].add(self._node[child])
        # Each pair gets an imagined common instance, numbered below zero.
        for number, (left, right) in enumerate(apart, 1):
            if not self.disjoint(left, right):
                for node in self._above[self._node[left]] | self._above[self._node[right]]:
                    together[node].add(-number)
        for node, instances in together.items():
            self._holders[node] |= instances

    def below(self, child: int, parent: int) -> bool:
        return self._node[parent] in self._above[self._node[child]]

    def disjoint(self, left: int, right: int) -> bool:
        return any(self._clashes(self._node[left], self._node[right]))

    def add_parent(
        self, child: int, parent: int, *, role: bool = False, likely: Nodes = frozenset()
    ) -> bool:
        """Add the edge if no instance clashes, and say whether it was added.

        The `likely` instances may have the child although they do not show it.
        """
        if self.disjoint(child, child) or self.disjoint(parent, parent):
            return False
        low, high = self._node[child], self._node[parent]
        gained, holders = self._above[high] - self._above[low], self._holders[low]
        certain = {instance for instance in holders if instance < self._certain} | likely
        for node in gained:
            if not holders.intersection(self._barred.get(node, ())) <= self._holders[node]:
                return False
            if opposed := self._apart[node] | self._conflicts[node]:
                gainers = certain - self._holders[node]
                for other in opposed:
                    # Merely having a property does not contradict a restriction on it.
                    exposed = gainers - {low} if role and other == low else gainers
                    if not exposed.isdisjoint(self._holders[other]):
                        return False
        for node in gained:
            self._holders[node] |= holders
        for instance in holders:
            if 0 <= instance < self._nodes:
                self._above[instance] |= gained
        self._parents[low] |= {high}
        return True

    def add_disjoint(self, left: int, right: int) -> bool:
        """Add the disjointness if that is safe, and say whether it was."""
        first, second = self._node[left], self._node[right]
        if not self._holders[first].isdisjoint(self._holders[second]):
            return False
        self._apart[first] |= {second}
        self._apart[second] |= {first}
        return True

    def has_other_path(self, child: int, parent: int) -> bool:
        """Whether an edge follows from another parent of the child."""
        low, high = self._node[child], self._node[parent]
        others = (self._above[other] for other in self._parents[low] - self._above[high])
        return any(high in above and low not in above for above in others)

    def has_wider_disjointness(self, left: int, right: int) -> bool:
        """Whether a disjointness follows from one between more general terms."""
        first, second = self._node[left], self._node[right]
        return any(
            first not in self._above[a] or second not in self._above[b]
            for a, b in self._clashes(first, second)
        )

    def _clashes(self, first: int, second: int) -> Iterator[tuple[int, int]]:
        above = self._above[second]
        return ((a, b) for a in self._above[first] for b in self._apart[a] & above)
