"""Operations on CSR matrices that SciPy lacks, or does only after sorting each row."""

import numpy as np
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Floats, Ids, Mask, Sparse

_STRIPE = 16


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


def peak_of(matrix: Sparse) -> Floats:
    """The greatest stored entry of each row, or 0."""
    found: Floats = np.maximum.reduceat(np.append(matrix.data, np.float32(0)), matrix.indptr[:-1])
    return found * (lengths(matrix) > 0)


def peaks(matrix: Sparse) -> Floats:
    """For each stored entry, the greatest in its row."""
    return np.repeat(peak_of(matrix), lengths(matrix))


def from_rows(columns: Ids, values: Floats, width: int) -> Sparse:
    """A matrix from as many (column, value) entries for each row."""
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    parts = values.ravel(), columns.astype(np.int32).ravel(), starts
    return refilled(csr_array(parts, (len(columns), width)), parts[0])


def greatest(matrix: Sparse, count: int) -> Sparse:
    """Only the greatest entries of each row."""
    is_long = lengths(matrix) > count
    kept = np.repeat(~is_long, lengths(matrix))
    starts, ends = matrix.indptr[:-1][is_long].tolist(), matrix.indptr[1:][is_long].tolist()
    for start, end in zip(starts, ends, strict=True):
        kept[start + matrix.data[start:end].argpartition(-count)[-count:]] = True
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


def best_columns(matrix: Sparse, count: int) -> tuple[Ids, Floats]:
    """The columns and values of each row's greatest entries, padded with zeros."""
    kept = greatest(matrix, count)
    filled = np.arange(count) < lengths(kept)[:, None]
    columns, values = np.zeros(filled.shape, dtype=np.int64), np.zeros(filled.shape, np.float32)
    columns[filled], values[filled] = kept.indices, kept.data
    return columns, values


def nearest(likeness: Floats, count: int) -> tuple[Ids, Floats]:
    """As `best_columns`, for a dense matrix."""
    rows, width = likeness.shape
    # The best entries lie in the stripes with the best peaks, which are far fewer to rank.
    stripes = width // _STRIPE
    if stripes > count:
        tops = likeness[:, : stripes * _STRIPE].reshape(rows, _STRIPE, stripes).max(axis=1)
        best = np.argpartition(tops, -count)[:, -count:]
        inside = (best[:, :, None] + stripes * np.arange(_STRIPE)).reshape(rows, -1)
        columns = np.hstack([inside, np.tile(np.arange(stripes * _STRIPE, width), (rows, 1))])
    else:
        columns = np.tile(np.arange(width), (rows, 1))
    values, count = np.take_along_axis(likeness, columns, axis=1), min(count, width)
    best = np.argpartition(values, -count)[:, -count:]
    return np.take_along_axis(columns, best, axis=1), np.take_along_axis(values, best, axis=1)


def products(table: Floats, rows: Ids, vectors: Floats) -> Floats:
    """Each vector with its own rows of the table, one by one so that they stay in the cache."""
    found = [table[own] @ vector for own, vector in zip(rows, vectors, strict=True)]
    return np.array(found, dtype=np.float32).reshape(rows.shape)


def summed(matrices: list[Sparse]) -> Sparse:
    """In one pass, as a product, since adding them one by one copies the sum each time."""
    rows = matrices[0].shape[0]
    columns = np.arange(rows)[:, None] + rows * np.arange(len(matrices))
    stacked = vstack(matrices, format="csr")
    return from_rows(columns, np.ones(columns.shape), stacked.shape[0]) @ stacked


def gathered(matrices: list[Sparse], columns: Ids) -> list[Floats]:
    """Each matrix's entries at the given columns of each row."""
    count, width = columns.shape
    used, place = np.unique(columns), np.zeros(matrices[0].shape[1], dtype=np.int32)
    place[used] = np.arange(1, len(used) + 1)
    slots = np.full((count, len(used) + 1), width, dtype=np.uint8)
    np.put_along_axis(slots, place[columns], np.arange(width), axis=1)
    found = np.zeros((len(matrices), count, width + 1), dtype=np.float32)
    for target, matrix in zip(found, matrices, strict=True):
        rows = owners(matrix)
        target[rows, slots.take(rows * slots.shape[1] + place[matrix.indices])] = matrix.data
    return list(found[:, :, :width])


def row_dots(
    candidates: Ids, name: str, matrix: Sparse, vectors: dict[str, Sparse]
) -> dict[str, Floats]:
    """The dot product of each class's row in each of `vectors` with its candidates' rows."""
    rows, (count, width) = matrix[candidates.ravel()], candidates.shape
    # Only the columns that the classes have matter. All others share the first.
    used = np.zeros(rows.shape[1], dtype=bool)
    for vector in vectors.values():
        used[vector.indices] = True
    place, span = np.cumsum(used, dtype=np.int32) * used, int(used.sum()) + 1
    # With columns of its own for each class, one product with a vector gives them all.
    shift = np.repeat(np.arange(count, dtype=np.int32) * span, np.diff(rows.indptr[::width]))
    parts = rows.data.astype(np.float32), place[rows.indices] + shift, rows.indptr
    spread, found = csr_array(parts, (count * width, count * span)), {}
    for key, vector in vectors.items():
        dense = np.zeros(count * span, dtype=np.float32)
        dense[owners(vector) * span + place[vector.indices]] = vector.data
        found[f"{name} {key}"] = (spread @ dense).reshape(count, width)
    return found
