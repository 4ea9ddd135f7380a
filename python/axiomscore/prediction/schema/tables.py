"""Plausibilities as ONNX graphs. What was learned is tabulated, so scoring is a look-up."""

import numpy as np
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Floats, Ids, Sparse
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.schema.matrices import (
    from_rows,
    lengths,
    max_product,
    owners,
    refilled,
    scaled,
)
from axiomscore.prediction.schema.parents import ParentRanker
from axiomscore.prediction.schema.siblings import Siblings

PARENTS = 32
NEGLIGIBLE = 1e-4
MAX_INHERITED = 3_000_000
_ROOT_DISCOUNT = 0.8
"""In training every class without a parent has lost one. A real root is often meant."""
_INDIRECT = 0.99
"""What follows from a plausible axiom is as plausible, but ranks just after it."""


def plausibilities(ranker: ParentRanker, nodes: Ids) -> Sparse:
    """A row for each of these nodes, which are in order, and a column for each node.

    C ⊑ D is certain if entailed, or else as likely as the best parent of C at or under D.
    """
    schema, blocks, order = ranker.schema, [], []
    above = schema.kb.hierarchy.node_ancestors
    follows = refilled(above, np.where(above.indices == owners(above), 1, _INDIRECT))
    trust = schema.live * np.where(lengths(ranker.clues.parents) > 0, 1, _ROOT_DISCOUNT)
    for batch, parents, chances, _ in ranker.rank(nodes, PARENTS, NEGLIGIBLE):
        direct = from_rows(parents, chances * trust[batch, None], schema.size)
        blocks.append(max_product(direct, follows).maximum(above[batch]).astype(np.float32))
        order.append(batch)
    return vstack(blocks, format="csr")[np.argsort(np.concatenate(order))]


def subclass_graph(ranker: ParentRanker) -> bytes:
    graph, schema = Graph(), ranker.schema
    left, right = (graph.ids(side, schema.node.astype(np.int32)) for side in ("left", "right"))
    plausibility = _look_up(plausibilities(ranker, np.arange(schema.size)), left, right)
    return graph.build({"score": Kind.SUBCLASS.score_of(plausibility)})


def disjoint_graph(siblings: Siblings, chances: Floats) -> bytes:
    """Two classes score as the likeliest disjointness between ancestors of theirs."""
    schema = siblings.schema
    direct = _direct(siblings, chances).maximum(schema.kb.logic.declared).tocsr()
    above = scaled(schema.kb.hierarchy.node_ancestors, lengths(direct) > 0)
    # Padded with the top, which is disjoint from nothing.
    padded = np.zeros((schema.size, max(lengths(above).max(), 1)), dtype=np.int32)
    padded[np.arange(padded.shape[1]) < lengths(above)[:, None]] = above.indices
    graph = Graph()
    left, right = (graph.ids(side, schema.node.astype(np.int32)) for side in ("left", "right"))
    found = _look_up(
        max_product(above, direct), left.op("Unsqueeze", [1]), graph.constant(padded).take(right)
    )
    return graph.build({"score": found.op("ReduceMax", [1], keepdims=0)})


def _direct(siblings: Siblings, chances: Floats) -> Sparse:
    """Node × node, symmetric: the likeliest open pairs, as many as their descendants can hold."""
    schema = siblings.schema
    best = siblings.likeliest(chances)
    left, right = siblings.left[best], siblings.right[best]
    heirs = lengths(schema.kb.hierarchy.node_descendants)
    fits = np.cumsum(heirs[left] + heirs[right]) <= MAX_INHERITED
    parts = chances[best[fits]].astype(np.float32), (left[fits], right[fits])
    upper = csr_array(parts, (schema.size, schema.size))
    return upper + upper.T


def _look_up(table: Sparse, rows: Value, columns: Value) -> Value:
    """`table[rows, columns]`, by a binary search in each row."""
    graph, table = rows.graph, table.sorted_indices()
    # Every row starts with an entry that no column reaches below, so that none is empty.
    starts = table.indptr[:-1]
    keys = graph.constant(np.insert(table.indices, starts, -1).astype(np.int32))
    values = graph.constant(np.insert(table.data, starts, 0).astype(np.float32))
    first = (starts + np.arange(len(starts))).astype(np.int32)
    place = graph.constant(first).take(rows)
    last = graph.constant(first + lengths(table).astype(np.int32)).take(rows)
    for bit in reversed(range(int(lengths(table).max()).bit_length())):
        ahead = (place + np.int32(1 << bit)).op("Min", last)
        place = place + (ahead - place) * keys.take(ahead).op("LessOrEqual", columns).cast(np.int32)
    return values.take(place) * keys.take(place).op("Equal", columns).cast()
