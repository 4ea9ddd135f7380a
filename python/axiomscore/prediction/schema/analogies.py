"""Pairs of classes whose labels differ in the same words, and so should be related alike."""

from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.prediction.schema.matrices import lengths, owners, transposed, uses
from axiomscore.prediction.schema.texts import Lexicon

_MOST = 200
"""How many classes with a word are tried."""


class Tally(NamedTuple):
    under: Ids
    apart: Ids
    siblings: Ids
    """Among those that are apart. None count where the parent's words are all the child's too."""

    @property
    def oddness(self) -> Floats:
        """How many like pairs are siblings, if none has one under the other."""
        found: Floats = np.log1p(self.siblings) * (self.under == 0)
        return found


class Analogies:
    """A label is the sum of a random number for each word, so a difference is a subtraction."""

    def __init__(self, lexicon: Lexicon, hierarchy: Hierarchy, live: Mask) -> None:
        self._hierarchy, self._live, self._labels = hierarchy, live, lexicon.classes.label
        self._bearers, self._uses = transposed(self._labels), uses(self._labels)
        self._sums = self._labels @ np.random.default_rng(0).integers(2**48, size=len(self._uses))
        self._order = np.flatnonzero(live)[np.argsort(self._sums[live], kind="stable")]
        self._sorted = self._sums[self._order]

    def of(self, child: Ids, parent: Ids) -> Tally:
        """For each pair: in how many like it the first lies under the second, and does not."""
        own = (self._labels[child] > self._labels[parent]).tocsr()
        rows = np.flatnonzero(lengths(own))
        rarest = own.indices[np.lexsort((self._uses[own.indices], owners(own)))][own.indptr[rows]]
        counts = np.minimum(self._uses[rarest], _MOST)
        starts = np.repeat(self._bearers.indptr[rarest] - np.cumsum(counts) + counts, counts)
        rows, left = (
            np.repeat(rows, counts),
            self._bearers.indices[starts + np.arange(counts.sum())],
        )
        wanted = self._sums[left] + self._sums[parent[rows]] - self._sums[child[rows]]
        right = self._order[np.minimum(np.searchsorted(self._sorted, wanted), len(self._order) - 1)]
        kept = (self._sums[right] == wanted) & self._live[left]
        rows, left, right = rows[kept], left[kept], right[kept]
        # The child's descendants go wherever it goes.
        holds = self._hierarchy.above.holds
        others, under = ~holds(left, child[rows]), holds(left, right)
        parents = self._hierarchy.node_parents
        beside = ~under & (lengths(parents[left].multiply(parents[right]).tocsr()) > 0)
        beside &= (lengths((self._labels[parent] > self._labels[child]).tocsr()) > 0)[rows]
        return Tally(
            *(np.bincount(rows[others & x], minlength=len(child)) for x in (under, ~under, beside))
        )
