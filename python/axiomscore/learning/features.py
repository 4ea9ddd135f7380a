"""Class expressions as rows of truth values over some individuals. Each has its negation too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, Sparse
from axiomscore.axioms.terms import Term


class Sample(NamedTuple):
    """Individuals, with how much of the positive and of the negative examples leads to each."""

    individuals: Ids
    masses: Floats
    """Two rows, which each sum to 1."""

    def telling(self, sums: Floats) -> Floats:
        """How well each feature parts the two sides, from the two masses of its members."""
        share = (sums[0] + sums[1]) / 2
        found: Floats = (sums[0] - sums[1]) ** 2 / (share * (1 - share) + 1e-3)
        return found


class Features(NamedTuple):
    rows: Mask
    lengths: Ids
    """Feature × (its length, that of its negation)."""
    extra: Floats
    """The bits that its numbers and individuals cost, beyond its length."""
    term: Callable[[int], Term]
    """Few are ever asked for, so they are built only then."""

    @staticmethod
    def of(
        rows: Mask,
        length: int,
        extra: float,
        term: Callable[[int], Term],
        negated: int | None = None,
    ) -> "Features":
        lengths = np.full((len(rows), 2), [length, negated or length + 1])
        return Features(rows, lengths, np.full(len(rows), extra), term)

    @staticmethod
    def joined(parts: "Sequence[Features]") -> "Features":
        ends, terms = np.cumsum([len(each.rows) for each in parts]), [each.term for each in parts]

        def term(at: int) -> Term:
            part = int(np.searchsorted(ends, at, side="right"))
            return terms[part](at - (ends[part - 1] if part else 0))

        rows, lengths, extra = (np.concatenate([each[at] for each in parts]) for at in range(3))
        return Features(rows, lengths, extra, term)

    def take(self, places: Ids) -> "Features":
        term = self.term
        return Features(
            self.rows[places], self.lengths[places], self.extra[places], lambda at: term(places[at])
        )

    @property
    def bits(self) -> Floats:
        found: Floats = np.minimum(*self.lengths.T) + self.extra
        return found

    def distinct(self) -> "Features":
        """The cheapest for each set of members, without those that hold of all or of none."""
        order = np.argsort(self.bits, kind="stable")
        keys = keys_of(self.rows[order])
        first = dict(zip(keys[::-1], range(len(keys) - 1, -1, -1), strict=True))
        for key in keys_of(np.full((2, self.rows.shape[1]), [[False], [True]])):
            first.pop(key, None)
        return self.take(order[sorted(first.values())])

    def best(self, sample: Sample, count: int) -> "Features":
        """The most telling, and a quarter of cheap ones, which may tell only in company."""
        if len(self.rows) <= count:
            return self
        merit, bits = self.merit(sample), self.bits
        merit[np.lexsort((-merit, bits))[: count // 4]] = np.inf
        return self.take(np.sort(np.argsort(-merit, kind="stable")[:count]))

    def merit(self, sample: Sample) -> Floats:
        found: Floats = sample.telling(sample.masses @ self.rows.T) / np.sqrt(self.bits)
        return found


def keys_of(rows: Mask) -> list[bytes]:
    packed = np.ascontiguousarray(np.packbits(rows, axis=1))
    keys: list[bytes] = packed.view(f"V{packed.shape[1]}").ravel().tolist()
    return keys


def entries(matrix: Sparse, rows: Ids) -> tuple[Ids, Ids]:
    """For each entry of these rows of a CSR matrix: its place in `rows`, and in the matrix."""
    starts = matrix.indptr[rows]
    counts = matrix.indptr[rows + 1] - starts
    owners = np.repeat(np.arange(len(rows)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


def common(
    sample: Sample, owners: Ids, columns: Ids, count: int, least: int = 1
) -> tuple[Ids, Mask]:
    """The most telling of the columns that at least so many individuals have, and who has each."""
    uses = np.bincount(columns)
    kept = np.flatnonzero(uses >= least)
    if len(kept) > count:
        sums = np.array([np.bincount(columns, mass[owners])[kept] for mass in sample.masses], float)
        kept = np.sort(kept[np.argsort(-sample.telling(sums), kind="stable")[:count]])
    slot = np.full(len(uses), len(kept))
    slot[kept] = np.arange(len(kept))
    rows = np.zeros((len(kept) + 1, len(sample.individuals)), dtype=bool)
    rows[slot[columns], owners] = True
    return kept, rows[:-1]
