"""A subsumption hierarchy of classes or of properties."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence, row
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.entailment import Relation

MAX_ANCESTOR_PAIRS = 50_000_000


class Hierarchy:
    """Terms 0..size-1 under term 0, from (child, parent) edges.

    Equivalent terms and cycles collapse into one *node*. Nodes are numbered parents first, and
    node 0 is the top. Methods take term ids unless they say otherwise.
    """

    def __init__(self, size: int, edges: Ids) -> None:
        self.size = size
        self.edges = np.unique(np.asarray(edges, dtype=np.int64).reshape(-1, 2), axis=0)
        component = _components(size, self.edges)
        links = _links(component, self.edges)
        depth = _depths(links, int(component[0]))
        first_member = np.unique(component, return_index=True)[1]
        order = np.lexsort((first_member, depth))
        self.node: Ids = np.argsort(order)[component]
        """The node of each term."""
        self.representative: Ids = first_member[order]
        """The lowest term of each node."""
        self.node_depth: Ids = depth[order]
        """1 for the top, otherwise 1 + the greatest depth of a parent."""
        self.node_parents: Sparse = links[order][:, order].sorted_indices()
        """Node × node: the asserted parents, or the top for a node without any."""

    @property
    def nodes(self) -> int:
        return len(self.node_depth)

    @property
    def height(self) -> int:
        return int(self.node_depth[-1])

    @cached_property
    def climbs(self) -> Sparse:
        """Node × node: the cheapest climb to each ancestor and, as a stored zero, to itself.

        A step to parent p costs 2^-depth(p).
        """
        _refuse_past_limit(int(self.node_depth.sum()))
        step = np.exp2(-self.node_depth.astype(float))
        reached: list[Ids] = [np.zeros(1, dtype=np.int32)]
        costs: list[Floats] = [np.zeros(1)]
        total = 1
        for node in range(1, self.nodes):
            parents = row(self.node_parents, node).tolist()
            above = np.concatenate([*(reached[p] for p in parents), [node]], dtype=np.int32)
            cost = np.concatenate([*(costs[p] + step[p] for p in parents), [0.0]])
            if len(parents) > 1:
                order = np.lexsort((cost, above))
                cheapest = order[np.diff(above[order], prepend=-1) > 0]
                above, cost = above[cheapest], cost[cheapest]
            reached.append(above)
            costs.append(cost)
            total += len(above)
            _refuse_past_limit(total)
        starts = np.cumsum([0, *map(len, reached)], dtype=np.int32)
        shape = (self.nodes, self.nodes)
        return csr_array((np.concatenate(costs), np.concatenate(reached), starts), shape=shape)

    @cached_property
    def node_ancestors(self) -> Sparse:
        """Node × node, boolean: each node's ancestors and itself."""
        climbs = self.climbs
        return csr_array((np.ones(climbs.nnz, bool), climbs.indices, climbs.indptr), climbs.shape)

    @cached_property
    def node_descendants(self) -> Sparse:
        return self.node_ancestors.T.tocsr()

    @cached_property
    def members(self) -> Sparse:
        """Node × term, boolean."""
        return incidence(self.node, np.arange(self.size), (self.nodes, self.size))

    @cached_property
    def ancestors(self) -> Sparse:
        """Term × term, boolean: each term's ancestors, its equivalents and itself."""
        sizes = np.bincount(self.node)
        _refuse_past_limit(int(sizes @ (self.node_ancestors @ sizes)))
        return (self.node_ancestors @ self.members)[self.node].sorted_indices()

    @cached_property
    def above(self) -> Relation:
        """`node_ancestors`, for looking up pairs."""
        pairs = self.node_ancestors.tocoo()
        return Relation.of(pairs.row, pairs.col, self.nodes)

    def below(self, left: Ids, right: Ids) -> Mask:
        """Whether each left term is subsumed by (or equivalent to) its right term."""
        return self.above.holds(self.node[left], self.node[right])


def _refuse_past_limit(pairs: int) -> None:
    if pairs > MAX_ANCESTOR_PAIRS:
        raise AxiomScoreError(
            f"the hierarchy is too deep: it has over {MAX_ANCESTOR_PAIRS:,} "
            "(term, ancestor) pairs, which is the limit"
        )


def _components(size: int, edges: Ids) -> Ids:
    # Everything is under the top, so a term that the top is under joins it.
    children = np.concatenate([edges[:, 0], np.arange(size)])
    parents = np.concatenate([edges[:, 1], np.zeros(size, dtype=np.int64)])
    graph = incidence(children, parents, (size, size))
    component: Ids = connected_components(graph, connection="strong")[1].astype(np.int64)
    return component


def _links(component: Ids, edges: Ids) -> Sparse:
    count, top = int(component.max()) + 1, component[0]
    child, parent = component[edges[component[edges[:, 0]] != component[edges[:, 1]]]].T
    orphans = np.setdiff1d(np.arange(count), np.append(child, top))
    parent = np.append(parent, np.full(len(orphans), top))
    return incidence(np.append(child, orphans), parent, (count, count))


def _depths(links: Sparse, top: int) -> Ids:
    children = links.T.tocsr()
    starts, below = children.indptr.tolist(), children.indices.tolist()
    waiting = np.diff(links.indptr).tolist()
    depth = [1] * len(waiting)
    ready = [top]
    for node in ready:
        for child in below[starts[node] : starts[node + 1]]:
            waiting[child] -= 1
            if not waiting[child]:
                # Breadth first, so the last parent to arrive is a deepest one.
                depth[child] = depth[node] + 1
                ready.append(child)
    return np.array(depth)
