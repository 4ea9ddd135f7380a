"""The clues for and against one parent of a class, given its texts and its other parents."""

from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.prediction.schema.clues import Clues, Shortlists
from axiomscore.prediction.schema.matrices import capped, lengths, peak_of, scaled, unit

_NEVER = 1e-6
_LIKELY = -5.0
"""The log of a chance that is worth a look."""


class Edges(NamedTuple):
    """A row for each. The classes are not `present` in the clues."""

    child: Ids
    parent: Ids
    others: Sparse
    """The child's other parents."""
    lists: Ids
    """The child's row of the shortlists."""


class Weighed(NamedTuple):
    clues: dict[str, Floats]
    rivals: Ids
    """The candidates that could take the parent's place, as the shortlist has them."""
    chances: Floats
    """Of each rival; 0 for one that cannot, or that is no likelier than the parent."""


def weighed(clues: Clues, edges: Edges, lists: Shortlists, chances: Floats) -> Weighed:
    hierarchy, (_, parent, others, at) = clues.schema.kb.hierarchy, edges
    listed, found = lists.parents[at], chances[at]
    place = (listed == parent[:, None]).argmax(axis=1)
    above, ups = hierarchy.node_ancestors, hierarchy.node_parents[parent]
    kept = capped(others @ clues.above)
    uncles = capped(ups @ clues.schema.children)
    uncles = (uncles > capped(kept + above[parent])).tocsr()

    def among(matrix: Sparse) -> Mask:
        rows = np.repeat(np.arange(len(at)), listed.shape[1])
        inside: Mask = matrix[rows, listed.ravel()].reshape(listed.shape) > 0
        return inside

    def log_sum(mask: Mask) -> Floats:
        total: Floats = np.log((found * mask).sum(axis=1) + _NEVER)
        return total

    under = hierarchy.above.holds(listed.ravel(), parent.repeat(listed.shape[1])).reshape(
        listed.shape
    )
    over, has, beside = among(above[parent]), among(kept), among(uncles)
    free, own = ~(under | over | has), found[np.arange(len(at)), place]
    cousins = ups[np.repeat(np.arange(len(at)), listed.shape[1])].multiply(above[listed.ravel()])
    best = np.log((found * (beside & free)).max(axis=1) + _NEVER)
    placing = {
        "parent": np.log(own + _NEVER),
        "at or under it": log_sum(under),
        "far-fetched": np.minimum(log_sum(under) - _LIKELY, 0),
        "above it": log_sum(over & ~under),
        "anywhere": log_sum(found > 0),
        "at the other parents": log_sum(has & ~over & ~under),
        "near it": log_sum(free & (lengths(cousins.tocsr()).reshape(listed.shape) > 0)),
        "beside it": log_sum(beside & free),
        "best rival": np.log((found * free).max(axis=1) + _NEVER),
        "lead from above": np.maximum(log_sum(over & ~under & ~has) - log_sum(under), 0),
        "best uncle": np.exp(best),
        "likely uncle": np.maximum(best - _LIKELY, 0),
        "uncle's lead": np.maximum(best - log_sum(under), 0),
        "rank": np.log1p((found > own[:, None]).sum(axis=1)),
        "rank among uncles": np.log1p(((found > own[:, None]) & beside & free).sum(axis=1)),
    }
    features = {
        f"parent: {x}": y
        for x, y in zip(lists.names, lists.features[at, place].T, strict=True)
        if not x.endswith("squared") and x != "any"
    }
    rest = _by_kin(clues, edges, kept, uncles) | _by_words(clues, edges, kept, uncles)
    return Weighed(
        placing | rest | features, listed, found * (~under & ~has & (found > own[:, None]))
    )


def _by_kin(clues: Clues, edges: Edges, kept: Sparse, uncles: Sparse) -> dict[str, Floats]:
    """Where the child's siblings by other parents, and its own descendants, have parents."""
    hierarchy, (child, parent, others, _) = clues.schema.kb.hierarchy, edges
    rows, below = np.arange(len(child)), hierarchy.node_descendants[child]
    sizes, children = lengths(hierarchy.node_descendants), lengths(clues.children)
    siblings = others @ clues.child_shares
    siblings = (siblings - siblings.multiply(below)).tocsr()
    kin = siblings @ clues.above
    outward = (below > incidence(rows, child, below.shape)).astype(
        np.float32
    ) @ hierarchy.node_parents
    outward = unit((outward - outward.multiply(below)).tocsr(), 1) @ clues.above
    telling = np.log(len(sizes) / lengths(clues.below))
    shared = peak_of(scaled(clues.above[parent].multiply(kept).tocsr(), telling))
    return {
        "other parents": np.log1p(lengths(others)),
        "descendants": np.log(sizes[child]),
        "only child": children[parent] == 0,
        "uncles": np.log1p(lengths(uncles)),
        "no uncle": lengths(uncles) == 0,
        "siblings under it": np.sqrt(kin[rows, parent]),
        "a sibling under it": kin[rows, parent] > 0,
        "siblings under an uncle": np.sqrt(peak_of(kin.multiply(uncles).tocsr())),
        "a descendant under it": outward[rows, parent] > 0,
        "descendants under an uncle": np.sqrt(peak_of(outward.multiply(uncles).tocsr())),
        "near the other parents": shared / (telling[parent] + 1),
    }


def _by_words(clues: Clues, edges: Edges, kept: Sparse, uncles: Sparse) -> dict[str, Floats]:
    schema, (child, parent, others, _) = clues.schema, edges
    lexicon, texts = schema.lexicon, schema.lexicon.classes
    label, meaning = texts.label[parent].astype(np.float32), texts.meaning
    own = capped(texts.named[child] + texts.definition[child])
    lineage = capped(own + kept @ texts.label)
    below = capped(schema.kb.hierarchy.node_descendants[child] @ texts.named)
    # The words that set the parent apart from its own ancestors.
    marks = unit(
        scaled((label - label.multiply(clues.inherited[parent])).tocsr(), lexicon.rarity), 1
    )
    usual = (clues.children[parent] @ capped(texts.named + texts.definition)).multiply(
        label - label.multiply(own)
    )
    custom = peak_of(usual.tocsr()) / (lengths(clues.children)[parent] + 1)
    alike = (meaning[child] * meaning[parent]).sum(axis=1)
    under, apart, _ = like = schema.analogies.of(child, parent)
    return {
        "like pairs under": np.log1p(under),
        "like pairs apart": np.log1p(apart),
        "like pairs are siblings": like.oddness,
        "a like pair under": under > 0,
        "its marks in the text": marks.multiply(own).sum(axis=1),
        "its marks in the lineage": marks.multiply(lineage).sum(axis=1),
        "its marks in descendants": marks.multiply(below).sum(axis=1),
        "its name in the lineage": lexicon.label_shares[parent].multiply(lineage).sum(axis=1),
        "lacks its children's word": custom**2,
        "longer name": np.log1p(lengths(label)) - np.log1p(lengths(texts.label)[child]),
        "more alike than uncles": alike - (unit(uncles, 1) @ meaning * meaning[child]).sum(axis=1),
        "like the other parents": (unit(others, 1) @ meaning * meaning[parent]).sum(axis=1),
        "opposed": schema.opposed(child, parent),
    }
