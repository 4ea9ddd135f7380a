"""How much each asserted parent looks like a slip.

Each class is taken out of the hierarchy and placed by its texts. The ontology then teaches what a
slip looks like in it: its real parents are set against classes near them.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import eye_array

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence, row
from axiomscore.parallel import in_parallel
from axiomscore.prediction.confidence import WEIGHTS
from axiomscore.prediction.schema.choice import Examples, chances, fitted
from axiomscore.prediction.schema.clues import SHORTLIST, Clues, ancestors_of
from axiomscore.prediction.schema.edges import Edges, weighed
from axiomscore.prediction.schema.exercises import batches, needed_edges
from axiomscore.prediction.schema.matrices import capped, lengths, owners, scaled
from axiomscore.prediction.schema.parents import ParentRanker
from axiomscore.prediction.schema.schema import Schema

_FEW_FOLDS, _MANY_FOLDS, _LARGE = 10, 16, 10_000
_SLIPS = 12_000
_FIRMNESS = 5.0
_SUNK = 0.2
_REMOVAL = (
    *("at or under it", "best rival", "other parents", "parent: alike in text, relative"),
    *("parent: alike in sound", "parent: unlike its children"),
)
_RIVALS = 4
_SMALL = 100
"""The descendants of a class with more are too varied to give it away."""


class Doubts(NamedTuple):
    """A row for each edge between nodes."""

    child: Ids
    parent: Ids
    is_real: Mask
    """False for a slip that was made up to learn from."""
    features: Floats
    rivals: Ids
    """The likeliest parents in its place, the best first; 0 is padding."""
    chances: Floats

    def take(self, rows: Ids | Mask) -> "Doubts":
        return Doubts._make(column[rows] for column in self)

    def lessons(self) -> Examples:
        """The slips, and the real parents of the same classes."""
        own = self.take(np.isin(self.child, self.child[~self.is_real]))
        right = np.column_stack([~own.is_real, own.is_real])
        return Examples(own.features[:, None], np.ones((len(right), 1), dtype=bool), right)


def doubts(ranker: ParentRanker) -> tuple[Doubts, list[str]]:
    """The edges that could go missing and some slips, with the names of their features."""
    schema, weights = ranker.schema, ranker.placing
    edges, shape = schema.edges[needed_edges(schema)], (schema.size, schema.size)
    needed = incidence(edges[:, 0], edges[:, 1], shape)
    above = ancestors_of(schema.kb.hierarchy.node_parents)
    is_small = lengths(schema.kb.hierarchy.node_descendants) <= _SMALL
    folds = _FEW_FOLDS if schema.size > _LARGE else _MANY_FOLDS
    fold, names = _folds(schema, folds), ["any"]
    teaches = schema.lots * 1e6 % 1 < _SLIPS / max(len(edges), 1)

    def judged(clues: Clues, nodes: Ids) -> Doubts:
        real = needed[nodes]
        at, parent = owners(real), real.indices
        # A class with more parents than a shortlist can hold has only the first of them judged.
        at, parent = (
            x[np.arange(len(at)) - real.indptr[at] < SHORTLIST // 4] for x in (at, parent)
        )
        child, count = nodes[at], len(at)
        others = (needed[child] > incidence(np.arange(count), parent, (count, schema.size))).astype(
            np.float32
        )
        slipped, uncle = _slips(clues, Edges(child, parent, others, at), teaches[child])
        rows = np.append(np.arange(count), slipped)
        all_ = Edges(child[rows], np.append(parent, uncle), others[rows], at[rows])
        lists = clues.for_absent(nodes, incidence(all_.lists, all_.parent, real.shape))
        found = weighed(clues, all_, lists, chances(weights, lists.features, lists.open))
        names[1:] = found.clues
        features = np.array([np.ones(len(rows)), *found.clues.values()], dtype=np.float32).T
        best = np.arange(len(rows))[:, None], np.argsort(-found.chances, kind="stable")[:, :_RIVALS]
        rivals = found.rivals[best] * (found.chances[best] > 0)
        return Doubts(
            all_.child,
            all_.parent,
            np.arange(len(rows)) < count,
            features,
            rivals,
            found.chances[best],
        )

    def one_fold(turn: int) -> list[Doubts]:
        gone = (fold == turn) & (lengths(needed) > 0)
        # Descendants go wherever a class goes, so they must not show where it was.
        counted = ~gone & ~(above @ (gone & is_small))
        stays = scaled(above, ~gone).multiply(~gone[:, None]).maximum(eye_array(schema.size))
        kept = schema.edges[~gone[schema.edges].any(axis=1)]
        clues = Clues(schema, kept, schema.live & ~gone, stays.tocsr(), counted)
        return [judged(clues, nodes) for nodes in batches(np.flatnonzero(gone))]

    turns = [(each,) for each in np.unique(fold[edges[:, 0]]).tolist()]
    parts = [x for each in in_parallel(one_fold, turns, "Checking parents") for x in each]
    return Doubts._make(map(np.concatenate, zip(*parts, strict=True))), names


def slip_odds(found: Doubts, names: list[str]) -> Floats:
    """The log of how much likelier each row's features are for a slip than for a real parent."""
    prior = np.array([WEIGHTS["slip"].get(name, 0) for name in names], dtype=np.float32)
    slips, real = (lessons := found.lessons()).right.sum(axis=0)
    if not slips:
        return found.features @ prior
    prior[0] += (balance := np.log(slips / real))
    odds: Floats = found.features @ fitted(lessons, prior, _FIRMNESS) - balance
    return odds


def _folds(schema: Schema, count: int) -> Ids:
    """No class shares its fold with a parent, and few do with a sibling of a parent."""
    hierarchy = schema.kb.hierarchy
    fold: Ids = (schema.lots * 1000 % 1 * count // 2).astype(int) * 2 + hierarchy.node_depth % 2
    for node in np.flatnonzero(lengths(hierarchy.node_parents) > 1).tolist():
        taken = set(fold[row(hierarchy.node_parents, node)].tolist())
        fold[node] = next(
            (x % count for x in range(fold[node], fold[node] + count, 2) if x % count not in taken),
            fold[node],
        )
    return fold


def _slips(clues: Clues, edges: Edges, wanted: Mask) -> tuple[Ids, Ids]:
    """Rows of the edges, each with a wrong parent that is drawn by the lots of both.

    That is a sibling of the parent or, for some, a sibling of the class.
    """
    schema, (child, parent, _, _) = clues.schema, edges
    hierarchy, sinks = schema.kb.hierarchy, schema.lots[child] * 1e5 % 1 < _SUNK
    uncles = (hierarchy.node_parents[parent] @ schema.children).multiply(~sinks[:, None])
    near: Sparse = capped((uncles + schema.children[parent].multiply(sinks[:, None])).tocsr())
    rows, found = (
        near > hierarchy.node_ancestors[child] + hierarchy.node_descendants[child]
    ).nonzero()
    kept = wanted[rows] & clues.present[found]
    kept &= sinks[rows] | ~hierarchy.above.holds(found, parent[rows])
    rows, found = rows[kept], found[kept]
    order = np.lexsort(((schema.lots[child[rows]] * 1e4 + schema.lots[found] * 1e3) % 1, rows))
    first = order[np.diff(rows[order], prepend=-1) > 0]
    return rows[first], found[first]


def removal_clues(found: Doubts, names: list[str]) -> dict[str, Floats]:
    """Curators also remove parents that were no slip. Within an ontology, these tell which."""
    columns = found.features[:, [*map(names.index, _REMOVAL)]]
    spread = (columns - columns.mean(axis=0)) / (columns.std(axis=0) + 1e-3)
    return dict(zip(_REMOVAL, spread.T, strict=True))
