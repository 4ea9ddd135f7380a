"""Array types, and the few array operations that several packages share."""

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


def row(matrix: Sparse, index: int) -> Ids:
    """The columns stored in one row of a CSR matrix."""
    columns: Ids = matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]
    return columns
