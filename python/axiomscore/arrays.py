"""Array types, and the few array operations that several packages share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ids: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array; SciPy ships no types


def no_pairs() -> Ids:
    return np.empty((0, 2), dtype=np.int64)


def incidence(rows: Ids, columns: Ids, shape: tuple[int, int]) -> Sparse:
    """A boolean CSR matrix that is true at each (row, column)."""
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shape)


def distinct(numbers: Ids) -> Ids:
    """As `np.unique`, whose hash table is several times slower than sorting."""
    found: Ids = np.sort(numbers)
    return found.compress(np.diff(found, prepend=found[:1] - 1) != 0)


def present(numbers: Ids) -> Ids:
    """The distinct ones among many small numbers."""
    seen = np.zeros(numbers.max(initial=0) + 1, dtype=bool)
    seen[numbers] = True
    return np.flatnonzero(seen)


def alike(*columns: Ids) -> list[Ids]:
    """The places that agree in all the columns, which hold no negative number."""
    if not len(columns[0]):
        return []
    key = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns[::-1]:
        if int(key.max() + 1) * (width := int(column.max()) + 1) >= 2**63:
            key = np.unique(key, return_inverse=True)[1]
        key = key * width + column
    order = np.argsort(key, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(key[order])) + 1)


def ranges(starts: Ids, counts: Ids) -> Ids:
    """So many numbers from each start on."""
    found: Ids = np.arange(counts.sum()) + np.repeat(starts - np.cumsum(counts) + counts, counts)
    return found


def row(matrix: Sparse, index: int) -> Ids:
    """The columns stored in one row of a CSR matrix."""
    columns: Ids = matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]
    return columns


def distinct_rows(matrix: Sparse) -> tuple[Sparse, Ids]:
    """The distinct rows of a boolean CSR matrix, shortest first, and which one each row is."""
    matrix.sum_duplicates()
    lengths = np.diff(matrix.indptr)
    # As many columns at a time as fit in a number beside the label of those before.
    label, width = lengths.copy(), max(matrix.shape[1], 2)
    rows, place, fresh = (
        np.flatnonzero(lengths).astype(np.int32),
        0,
        int(lengths.max(initial=0)) + 1,
    )
    while len(rows):
        keys, room, last = label[rows].astype(np.int64), 2**62 // fresh, lengths[rows] - 1
        while (room := room // width) and place <= last.max():
            keys *= width
            keys += matrix.indices[matrix.indptr[rows] + np.minimum(place, last)]
            place += 1
        order = np.argsort(keys).astype(np.int32)
        keys.sort()
        ranks = np.cumsum(np.append(False, keys[1:] != keys[:-1]), dtype=np.int32)
        label[rows[order]], fresh = fresh + ranks, fresh + int(ranks[-1]) + 1
        rows = rows[last >= place]
    is_used = np.zeros(fresh, dtype=bool)
    is_used[label] = True
    inverse = np.cumsum(is_used, dtype=np.int32)[label] - 1
    first = np.zeros(np.count_nonzero(is_used), dtype=np.int32)
    first[inverse] = np.arange(len(label), dtype=np.int32)
    return narrow(matrix[first]), inverse


def keeping(matrix: Sparse, entries: Mask) -> Sparse:
    """A boolean CSR matrix with only these of its stored entries."""
    found = matrix.copy()
    found.data &= entries
    found.eliminate_zeros()
    return found


def by_entry(matrix: Sparse, per_row: NDArray[Any]) -> NDArray[Any]:
    return np.repeat(per_row, np.diff(matrix.indptr))


def narrow(matrix: Sparse) -> Sparse:
    """With 32-bit indices where they fit. SciPy keeps whatever width it is given."""
    if matrix.nnz < 2**31:
        matrix.indices, matrix.indptr = (
            part.astype(np.int32, copy=False) for part in (matrix.indices, matrix.indptr)
        )
    return matrix


def lowest_connected(size: int, pairs: Ids) -> Ids:
    """For each of so many points, the lowest that the pairs connect it with."""
    from scipy.sparse.csgraph import connected_components

    if not len(pairs):
        return np.arange(size, dtype=np.int32)
    part = connected_components(incidence(pairs[:, 0], pairs[:, 1], (size, size)))[1]
    lowest: Ids = np.unique(part, return_index=True)[1].astype(np.int32)[part]
    return lowest


def in_one_chain(ancestors: Sparse, term: int, others: Iterable[int]) -> bool:
    """Whether the term lies at, above or below any of the others."""
    return any(x in row(ancestors, term) or term in row(ancestors, x) for x in others)
