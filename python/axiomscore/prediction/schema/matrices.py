"""Operations on CSR matrices that SciPy lacks, or does only after sorting each row."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Floats, Ids, Mask, Sparse


def lengths(matrix: Sparse) -> Ids:
    counts: Ids = np.diff(matrix.indptr)
    return counts


def owners(matrix: Sparse) -> Ids:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), lengths(matrix))


def transposed(matrix: Sparse) -> Sparse:
    return matrix.T.tocsr()


def refilled(matrix: Sparse, values: Floats) -> Sparse:
    """A float32 matrix with these values in place of the stored ones, and no stored zero."""
    parts = values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()
    result = csr_array(parts, matrix.shape)
    result.eliminate_zeros()
    return result


def scaled(matrix: Sparse, columns: Floats | Mask) -> Sparse:
    return refilled(matrix, matrix.data * columns[matrix.indices])


def raised(matrix: Sparse, power: int) -> Sparse:
    return refilled(matrix, matrix.data**power)


def capped(matrix: Sparse) -> Sparse:
    return refilled(matrix, np.minimum(matrix.data, 1))


def unit(matrix: Sparse, norm: int = 2) -> Sparse:
    """Each row, of entries that are not negative, over its length in that norm."""
    rows = owners(matrix)
    sizes = np.bincount(rows, matrix.data**norm, matrix.shape[0]) ** (1 / norm)
    return refilled(matrix, matrix.data / (sizes[rows] + 1e-30))


def rarity(matrix: Sparse) -> Floats:
    """The inverse document frequency of each column."""
    weights: Floats = np.log((matrix.shape[0] + 1) / (uses(matrix) + 0.5), dtype=np.float32)
    return weights


def uses(matrix: Sparse) -> Ids:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def peaks(matrix: Sparse) -> Floats:
    """For each stored entry, the greatest in its row."""
    greatest = np.maximum.reduceat(np.append(matrix.data, np.float32(0)), matrix.indptr[:-1])
    return np.repeat(greatest, lengths(matrix))


def from_rows(columns: Ids, values: Floats, width: int) -> Sparse:
    """A matrix from as many (column, value) entries for each row."""
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    parts = values.ravel(), columns.astype(np.int32).ravel(), starts
    return refilled(csr_array(parts, (len(columns), width)), parts[0])


def greatest(matrix: Sparse, count: int) -> Sparse:
    """Only the greatest entries of each row."""
    kept = np.zeros(matrix.nnz, dtype=bool)
    for start, end in pairwise(matrix.indptr.tolist()):
        if end - start > count:
            kept[start + matrix.data[start:end].argpartition(-count)[-count:]] = True
        else:
            kept[start:end] = True
    return refilled(matrix, matrix.data * kept)


def max_product(first: Sparse, second: Sparse) -> Sparse:
    """The matrix product with the greatest term in place of the sum. Rows come out sorted."""
    expanded = second[first.indices]
    origin = owners(expanded)
    keys = owners(first)[origin] * second.shape[1] + expanded.indices
    values = first.data[origin].astype(np.float32) * expanded.data
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    places = np.divmod(keys[order[starts]], second.shape[1])
    best = np.maximum.reduceat(values[order], starts)
    return csr_array((best, places), (first.shape[0], second.shape[1]))
