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


def row(matrix: Sparse, index: int) -> Ids:
    """The columns stored in one row of a CSR matrix."""
    columns: Ids = matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]
    return columns


def distinct_rows(matrix: Sparse) -> tuple[Sparse, Ids]:
    """The distinct rows of a boolean CSR matrix, shortest first, and which one each row is."""
    matrix.sum_duplicates()
    lengths = np.diff(matrix.indptr)
    label, fresh = np.zeros(len(lengths), dtype=np.int64), 1
    rows = np.flatnonzero(lengths)
    for place in range(lengths.max(initial=0)):
        rows = rows[lengths[rows] > place]
        prefixes = label[rows] * matrix.shape[1] + matrix.indices[matrix.indptr[rows] + place]
        distinct, inverse = np.unique(prefixes, return_inverse=True)
        label[rows] = fresh + inverse
        fresh += len(distinct)
    _, first, inverse = np.unique(label, return_index=True, return_inverse=True)
    return narrow(matrix[first]), inverse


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
