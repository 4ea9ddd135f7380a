"""Ontological distance and concept similarity, as Corese defines them."""

from itertools import pairwise

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.ontology.hierarchy import Hierarchy

_CELLS_AT_ONCE = 4_000_000


def distances(hierarchy: Hierarchy, rows: Ids, columns: Ids) -> Floats:
    """For each row term and column term, the cheapest climb of both to a common ancestor."""
    starts, ends = hierarchy.node[rows], hierarchy.node[columns]
    # Only the columns' ancestors lie on a way down to a column.
    ways = np.unique(hierarchy.node_ancestors[np.unique(ends)].indices)
    parents = hierarchy.node_parents[ways][:, ways]
    depth = hierarchy.node_depth[ways]
    step = np.exp2(-depth.astype(float))[:, None]
    levels = [*(np.flatnonzero(np.diff(depth)) + 1), len(ways)]
    result = np.empty((len(starts), len(ends)))
    batch = max(1, _CELLS_AT_ONCE // max(1, parents.nnz))
    for first in range(0, len(starts), batch):
        climbs = hierarchy.climbs[starts[first : first + batch]][:, ways].tocoo()
        cost = np.full(climbs.shape[::-1], np.inf)
        cost[climbs.col, climbs.row] = climbs.data
        for low, high in pairwise(levels):
            offsets = parents.indptr[low : high + 1]
            above = parents.indices[offsets[0] : offsets[-1]]
            descent = cost[above]
            descent += step[above]
            if len(above) > high - low:  # some have several parents
                descent = np.minimum.reduceat(descent, offsets[:-1] - offsets[0])
            np.minimum(cost[low:high], descent, out=cost[low:high])
        result[first : first + batch] = cost[np.searchsorted(ways, ends)].T
    return result


def similarities(hierarchy: Hierarchy, rows: Ids, columns: Ids) -> Floats:
    """A block of the concept similarity matrix: 1 for equivalent terms, falling towards 0."""
    height = hierarchy.height
    block = distances(hierarchy, rows, columns)
    with np.errstate(over="ignore"):  # past 1,023 levels, far terms rightly come out as 0
        np.ldexp(block, height, out=block)
    unit = 200 * (1 - 2.0**-height)
    block += unit
    return np.divide(unit, block, out=block)
