"""The members of every term of a hierarchy, grouped by the terms they have.

Members with the same terms are interchangeable, so all counting is over the distinct sets. The
members are individuals and the terms classes, or the members are pairs and the terms properties.
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property, reduce
from operator import add
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Mask, Sparse, incidence, narrow, row
from axiomscore.axioms.kinds import Kind
from axiomscore.evidence.counts import Counts
from axiomscore.ontology.logic import Logic
from axiomscore.parallel import in_blocks

_SETS = 1 << 18
_BLOCK_CELLS = 1 << 23
_CELLS_A_SET = 64  # a set's temporary arrays take about the room of so many cells


def cells(matrix: Sparse, rows: Ids, columns: Ids) -> Ids:
    """matrix[rows, columns] as a vector, also when there are none."""
    return np.asarray(matrix[rows, columns] if len(rows) else [], dtype=np.int64)


def _overlaps(weights: Ids, closed: Sparse) -> Sparse:
    by_term = closed.T.tocsr()
    return (
        csr_array((weights[by_term.indices], by_term.indices, by_term.indptr), by_term.shape)
        @ closed
    )


class Extents:
    """Term 0 is the top term, and set 0 the empty set."""

    def __init__(
        self, asserted: Sparse, weights: Ids, ancestors: Sparse, logic: Logic | None = None
    ) -> None:
        """`ancestors` is term × term. Any further column of `asserted` hangs under the top.

        With `logic`, a term refutes one that it is declared disjoint from, whatever they share.
        """
        self.logic = logic
        self.asserted = asserted
        """Set × term, boolean. The top is asserted only of members that have no other term."""
        self.weights = weights
        """How many members each set has."""
        terms = asserted.shape[1]
        known, extra = ancestors.tocoo(), np.arange(ancestors.shape[0], terms)
        rows, columns = np.append(known.row, extra), np.append(known.col, extra)
        self._upward = narrow(incidence(rows, columns, (terms, terms)))

    @cached_property
    def closed(self) -> Sparse:
        """Set × term, boolean: the asserted terms and all above them."""
        return self._closing(self.asserted, self._upward).sorted_indices()

    @cached_property
    def sizes(self) -> Ids:
        """How many members each term has."""
        found: Ids = self._summed(lambda weights, closed: weights @ closed)
        return found

    def _closing(self, sets: Sparse, upward: Sparse) -> Sparse:
        rows = np.arange(sets.shape[0], dtype=np.int32)
        return narrow(sets + incidence(rows, rows * 0, sets.shape)) @ upward

    def _summed(self, count: Callable[[Ids, Sparse], Any], terms: Ids | None = None) -> Any:
        """Over the weights and the closed sets: a part at a time, if they are very many."""
        if len(self.weights) <= _SETS:
            return count(self.weights, self.closed if terms is None else self.closed[:, terms])
        upward = self._upward if terms is None else self._upward[:, terms]
        parts = [slice(at, at + _SETS) for at in range(0, len(self.weights), _SETS)]
        found = in_blocks(
            lambda x: count(self.weights[x], self._closing(self.asserted[x], upward)), parts
        )
        return reduce(add, found)

    @cached_property
    def holders(self) -> Sparse:
        """Term × set: how many of a term's members each set holds."""
        sets = self._closed_by_term
        return csr_array((self.weights[sets.indices], sets.indices, sets.indptr), sets.shape)

    @cached_property
    def overlaps(self) -> Sparse:
        """Term × term: how many members two terms share."""
        return self._summed(_overlaps).sorted_indices()

    def shared(self, left: Ids, right: Ids) -> Ids:
        """Cells of `overlaps`. Where the sets are very many, a few cells do not repay them all."""
        if "overlaps" in vars(self) or len(self.weights) < _SETS:
            return cells(self.overlaps, left, right)
        terms, place = np.unique(np.append(left, right), return_inverse=True)
        return cells(self._summed(_overlaps, terms), *place.reshape(2, -1))

    def with_overlaps(self, overlaps: Sparse) -> "Extents":
        other = copy(self)
        other.overlaps, other._compatible = overlaps, overlaps.astype(bool)
        return other

    @cached_property
    def _compatible(self) -> Sparse:
        """Term × term, boolean: they share a member, and are not declared disjoint."""
        shared = self.overlaps.tocoo()
        kept = ~self.declared_disjoint(shared.row, shared.col)
        return incidence(shared.row[kept], shared.col[kept], shared.shape)

    def declared_disjoint(self, left: Ids, right: Ids) -> Mask:
        found = np.zeros(len(left), dtype=bool)
        if self.logic and len(self.logic.disjoint_pairs):
            known = np.maximum(left, right) < len(self.logic.node)
            found[known] = self.logic.disjoint(left[known], right[known])
        return found

    def ruled_out_by(self, term: int) -> Mask:
        """Per term: whether it is declared disjoint from this one."""
        terms = np.arange(len(self.sizes))
        return self.declared_disjoint(np.full_like(terms, term), terms)

    @cached_property
    def _below_top(self) -> Sparse:
        # If an ancestor shares no member with a term, neither does the asserted term below it.
        return self.asserted[:, 1:]

    @cached_property
    def _closed_by_term(self) -> Sparse:
        return self.closed.T.tocsr()

    def sets_of(self, term: int) -> Ids:
        return row(self._closed_by_term, term)

    def met_by(self, sets: Mask) -> Mask:
        """Per term: whether it has a member in one of these sets."""
        met: Mask = self._closed_by_term @ sets
        return met

    def apart_from(self, met: Mask) -> Mask:
        """Per set: whether it has a term, other than the top, that is not among those met."""
        apart: Mask = self._below_top @ ~met[1:]
        return apart

    def refuting(self, holders: Sparse, left: Ids, right: Ids) -> Ids:
        """How many of the members in each left row of `holders` lie in Neg(right term).

        Only the sets of each left row are looked at, not all of them as in `apart_from`.
        """
        totals = np.zeros(len(left), dtype=np.int64)
        order = np.argsort(right)
        fresh = np.diff(right[order], prepend=-1) > 0
        cost = np.diff(holders.indptr)[left[order]] * _CELLS_A_SET + fresh * len(self.sizes)
        for rows in np.split(order, np.flatnonzero(np.diff(np.cumsum(cost) // _BLOCK_CELLS)) + 1):
            terms, place = np.unique(right[rows], return_inverse=True)
            met = self._compatible[terms].toarray()
            held = holders[left[rows]]
            asserted = self._below_top[held.indices]
            # Column 0 of `_below_top` is term 1.
            offsets = np.repeat(place * met.shape[1] + 1, np.diff(asserted.indptr[held.indptr]))
            asserted.data = ~met.take(offsets + asserted.indices)
            held.data *= asserted @ np.ones(asserted.shape[1], dtype=bool)
            if self._compatible.nnz < self.overlaps.nnz:  # a member confirms, even if it clashes
                refuted = np.flatnonzero(held.data)
                terms = np.repeat(right[rows], np.diff(held.indptr))[refuted]
                held.data[refuted] *= 1 - cells(self.closed, held.indices[refuted], terms)
            totals[rows] = held.sum(axis=1)
        return totals

    def counts(self, kind: Kind, left: Ids, right: Ids, *, union: bool = False) -> Counts:
        refuting: Ids = np.zeros(len(left), dtype=np.int64)
        if kind.is_equivalence:
            both_ways = self.refuting(self.holders, np.append(left, right), np.append(right, left))
            refuting = both_ways.reshape(2, -1).sum(axis=0)
        elif not kind.is_disjointness:
            refuting = self.refuting(self.holders, left, right)
        both = self.shared(left, right)
        return Counts.of(kind, self.sizes[left], self.sizes[right], both, refuting, union=union)
