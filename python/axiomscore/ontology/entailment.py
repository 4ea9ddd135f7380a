"""What a hierarchy and its declared disjointness entail, without a reasoner.

NumPy only: importing SciPy would double the time to score one axiom from the shell.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.batch import Batch
from axiomscore.axioms.kinds import Kind, Sort

_ROWS_AT_ONCE = 1_000_000


class Status(IntEnum):
    OPEN = 0
    ENTAILED = 1
    CONTRADICTED = 2

    def __str__(self) -> str:
        return self.name.lower()


class Relation:
    """A set of pairs of nodes, as sorted keys `first * size + second`."""

    def __init__(self, keys: Ids, size: int) -> None:
        self.keys = keys
        self.size = size

    @classmethod
    def of(cls, first: Ids, second: Ids, size: int) -> "Relation":
        return cls(np.sort(first.astype(np.int64) * size + second), size)

    @cached_property
    def _starts(self) -> Ids:
        return np.searchsorted(self.keys, np.arange(self.size + 1) * self.size)

    def count(self, first: Ids) -> Ids:
        counts: Ids = self._starts[first + 1] - self._starts[first]
        return counts

    def holds(self, first: Ids, second: Ids) -> Mask:
        wanted = first * self.size + second
        found: Mask = self.keys.take(np.searchsorted(self.keys, wanted), mode="clip") == wanted
        return found

    def follow(self, first: Ids) -> Iterator[tuple[Ids, Ids]]:
        """Every partner of each node, as (places in `first`, partners), in bounded pieces."""
        counts = self.count(first)
        pieces = np.flatnonzero(np.diff(np.cumsum(counts) // _ROWS_AT_ONCE)) + 1
        for places in np.split(np.arange(len(first)), pieces):
            sizes = counts[places]
            shift = self._starts[first[places]] - (np.cumsum(sizes) - sizes)
            entries = np.arange(sizes.sum()) + np.repeat(shift, sizes)
            yield np.repeat(places, sizes), self.keys[entries] % self.size


def statuses(batch: Batch, entailment: Callable[[Sort], "Entailment"]) -> NDArray[np.int8]:
    """The `Status` of each axiom: entailed if all its pairs are, and contradicted if one is."""
    found = np.zeros(len(batch.given), dtype=np.int8)
    for kind, rows, operands, named in batch.groups():
        if named and kind.compares:
            status = entailment(kind.sorts[0]).status(kind, *operands)
            for value in (Status.ENTAILED, Status.OPEN, Status.CONTRADICTED):
                found[rows[status == value]] = value
    return found


class Entailment:
    """Answers for arrays of term ids, pair by pair.

    `node` maps terms to nodes; `above` pairs each node with itself and its ancestors.
    """

    def __init__(self, node: Ids, above: Relation, disjoint_pairs: Ids) -> None:
        self.node = node
        self.above = above
        self.disjoint_pairs = disjoint_pairs

    def below(self, left: Ids, right: Ids) -> Mask:
        return self.above.holds(self.node[left], self.node[right])

    def disjoint(self, left: Ids, right: Ids) -> Mask:
        """Whether the two terms, or ancestors of theirs, are declared disjoint."""
        declared, declaring = self._declarations
        found = np.zeros(len(left), dtype=bool)
        for rows, firsts in declaring.follow(self.node[left]):
            for places, seconds in declaring.follow(self.node[right][rows]):
                found[rows[places[declared.holds(firsts[places], seconds)]]] = True
        return found

    def share_descendant(self, left: Ids, right: Ids) -> Mask:
        """Whether some term, perhaps one of the two, lies under both."""
        found = self.below(left, right) | self.below(right, left)
        undecided = np.flatnonzero(~found)
        first, second = self.node[left][undecided], self.node[right][undecided]
        swap = self._joins.count(first) > self._joins.count(second)
        first, second = np.where(swap, second, first), np.where(swap, first, second)
        for places, joins in self._joins.follow(first):
            found[undecided[places[self.above.holds(joins, second[places])]]] = True
        return found

    def status(self, kind: Kind, left: Ids, right: Ids) -> NDArray[np.int8]:
        """The `Status` of each subsumption, equivalence or disjointness."""
        if kind.is_disjointness:
            entailed, contradicted = self.disjoint(left, right), self.share_descendant(left, right)
        else:
            entailed, contradicted = self.below(left, right), self.disjoint(left, right)
            if kind.is_equivalence:
                entailed &= self.below(right, left)
        status = np.where(entailed, Status.ENTAILED, contradicted * Status.CONTRADICTED)
        return status.astype(np.int8)

    @cached_property
    def _declarations(self) -> tuple[Relation, Relation]:
        """The disjoint nodes, and each node's ancestors among them."""
        size, keys = self.above.size, self.above.keys
        left, right = self.node[self.disjoint_pairs].T
        declared = Relation.of(np.append(left, right), np.append(right, left), size)
        declaring = declared.count(np.arange(size)) > 0
        return declared, Relation(keys[declaring[keys % size]], size)

    @cached_property
    def _joins(self) -> Relation:
        """Each node's descendants where two lines of ancestors meet.

        Unrelated nodes that share a descendant share one of these.
        """
        size = self.above.size
        lower, upper = np.divmod(self.above.keys, size)
        counts = self.above.count(np.arange(size))
        inherited = np.zeros(size, dtype=np.int64)
        np.maximum.at(inherited, lower, counts[upper] * (lower != upper))
        joining = (counts > inherited + 1)[lower]
        return Relation.of(upper[joining], lower[joining], size)
