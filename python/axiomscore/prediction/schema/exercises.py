"""What an ontology teaches about parents: undo some of its curators' work, and ask for it back."""

from math import ceil

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.prediction.schema.choice import Examples
from axiomscore.prediction.schema.clues import Clues, Shortlists
from axiomscore.prediction.schema.matrices import lengths, scaled
from axiomscore.prediction.schema.schema import Schema
from axiomscore.progress import track

_FOLDS = 12
_ENOUGH = 3000
_BATCH = 256


def batches(nodes: Ids) -> list[Ids]:
    return [nodes[start : start + _BATCH] for start in range(0, len(nodes), _BATCH)]


def needed_edges(schema: Schema) -> Mask:
    """Which edges could go missing: between live classes, and not entailed by the others."""
    child, parent = schema.edges.T
    links = incidence(child, parent, (schema.size, schema.size)).astype(np.int32)
    routes = links @ schema.kb.hierarchy.node_ancestors
    needed: Mask = schema.live[child] & schema.live[parent]
    return needed & (routes[child, parent] == 1) if len(child) else needed


def picks(lists: Shortlists, right: Mask, none: Mask) -> Examples:
    return Examples(lists.features, lists.open, np.column_stack([right & lists.open, none]))


def exercises(schema: Schema, only_placing: bool = False) -> tuple[list[Examples], list[Examples]]:
    """Classes taken out, to be placed by their texts; and classes that may have lost a parent."""
    edges = schema.edges[needed_edges(schema)]
    size, placing, adding = schema.size, [], []
    has_parent = np.bincount(edges[:, 0], minlength=size) > 0
    folds = max(_FOLDS, 2 ** int(np.log2(has_parent.sum() / _ENOUGH + 1)))
    fold, lot = np.divmod(schema.lots * folds, 1)
    # One edge of each class, chosen by the lots of both its ends.
    edges = edges[np.argsort((lot[edges[:, 0]] * 1000 + lot[edges[:, 1]]) % 1)]
    lost = np.zeros(size, dtype=np.int64)
    lost[edges[:, 0]] = edges[:, 1]
    # New terms come in families, so the children of some parents are taken out together.
    family = np.where(lot[lost] < 0.5, fold[lost], fold)
    beside = _neighbours(lost, lot)
    # A round is not begun for the sake of a few more examples.
    rounds = min(folds, ceil(_ENOUGH * folds / max(has_parent.sum(), 1) - 1 / 3))
    for turn in track(range(rounds if len(edges) else 0), "Learning from the hierarchy"):
        gone = has_parent & (family == turn)
        moved, whole = (has_parent & ~gone & (fold == (turn + x) % folds) for x in (4, 8))
        moved &= ~gone[lost]
        links = _bridged(incidence(schema.edges[:, 0], schema.edges[:, 1], (size, size)), gone)
        nodes = np.flatnonzero(moved)
        hidden = incidence(nodes, lost[nodes], (size, size))
        rest = links > hidden
        # Curators mostly move a class down, so most are lifted to the parents of their parent.
        lifted = np.flatnonzero(moved & ((lengths(rest) == 0) | (lot < 0.4)))
        uncle = beside[lost[lifted]]
        # Others are put beside it, under a class that cannot close a cycle.
        aside = (lot[lifted] * 1000 % 1 < 0.5) & (uncle > 0) & (uncle < lifted) & ~gone[uncle]
        rest += incidence(lifted[~aside], lost[lifted[~aside]], (size, size)) @ links
        rest += incidence(lifted[aside], uncle[aside], (size, size))
        kept = np.column_stack(rest.nonzero())
        clues = Clues(schema, kept[~gone[kept[:, 0]]], schema.live & ~gone)
        for batch in batches(np.flatnonzero(gone)):
            lists = clues.for_terms(schema.lexicon.classes[batch], batch)
            placing.append(_asked(lists, links[batch]))
        asked = (moved | (whole & (lot < 0.4))) & (lengths(clues.parents) > 0)
        for batch in () if only_placing else batches(np.flatnonzero(asked)):
            adding.append(_asked(clues.for_classes(batch), hidden[batch]))
    return placing, adding


def _neighbours(parent: Ids, lot: Floats) -> Ids:
    """For each node, the next of its siblings by lot; 0 if it has none."""
    order = np.lexsort((lot, parent))
    found = np.zeros_like(parent)
    for step in (-1, 1):
        same = (parent[order] == np.roll(parent[order], step)) & (parent[order] > 0)
        found[order[same]] = np.roll(order, step)[same]
    return found


def _bridged(links: Sparse, gone: Mask) -> Sparse:
    """Child × parent, with each parent that is gone replaced by its own."""
    while (via := scaled(links, gone)).nnz:
        links = (scaled(links, ~gone) + via @ links) > 0
    return links


def _asked(lists: Shortlists, wanted: Sparse) -> Examples:
    right = np.take_along_axis(wanted.toarray(), lists.parents, axis=1) & lists.open
    return picks(lists, right, ~right.any(axis=1))
