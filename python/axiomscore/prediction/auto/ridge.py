"""A ridge regression that is additive and bilinear in the two sides, for each case of relation.

It is solved for many subsets of the axioms at once, one a column, which gives held-out predictions
for the price of a wider matrix product.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from axiomscore.arrays import Floats, Ids, Mask, Sparse, incidence
from axiomscore.prediction.auto.lookup import BELOW, CASES, DISJOINT, SAME, UNRELATED
from axiomscore.prediction.auto.traits import Traits

# Case × set of weights: a rare case also uses the weights of the common case that it refines.
_SHARING = np.eye(CASES, dtype=np.float32)
_SHARING[DISJOINT, UNRELATED] = _SHARING[SAME, BELOW] = 1
_SHARING[DISJOINT, DISJOINT] = _SHARING[SAME, SAME] = 0.5
_MAX_STEPS = 120
_TOLERANCE = 1e-6


class Ridge:
    """Over axioms given as left nodes, right nodes and cases."""

    def __init__(
        self, traits: tuple[Traits, Traits], symmetric: bool, nodes: Ids, cases: Ids, scores: Floats
    ) -> None:
        self._traits, self._symmetric = traits, symmetric
        self._nodes, self._cases, self._scores = nodes, cases, scores
        sharing = sparse.csr_array(_SHARING)[cases]
        blocks = self._blocks(sharing, *nodes)
        if symmetric:
            # With no relation to tell the sides apart, both orders are one axiom.
            loose = sharing.multiply(cases[:, None] >= DISJOINT).tocsr()
            loose.eliminate_zeros()
            moved, _, mirrored = self._blocks(loose, *nodes[::-1])
            kept = self._blocks(sharing - loose, *nodes)[1]
            blocks = [blocks[0] + moved, kept, blocks[2] + mirrored]
        self._keys, compact = zip(*map(_without_empty_columns, blocks), strict=True)
        self._starts = np.cumsum([0, *map(len, self._keys)])
        self._design = sparse.hstack(compact, "csr")

    def fit(self, known: Mask, penalty: float) -> Floats:
        """Fit each column of `known` (axioms × subsets), and predict the axioms that it omits."""
        by_case = incidence(self._cases, np.arange(len(known)), (CASES, len(known)))
        counts, sums = by_case @ (known * 1.0), by_case @ (known * self._scores[:, None])
        related = _SHARING @ (_SHARING > 0).T > 0
        means = np.broadcast_to(sums.sum(axis=0) / np.maximum(counts.sum(axis=0), 1), sums.shape)
        for total, count in ((related @ sums, related @ counts), (sums, counts)):
            means = np.where(count > 0, total / np.maximum(count, 1), means)
        self.means: Floats = means
        targets = (self._scores[:, None] - means[self._cases]).astype(np.float32)

        # A feature of a single axiom only acts as noise on it. Most are such, so leave them out.
        lone = np.bincount(self._design.indices) == 1
        shared, self._lone = self._design[:, ~lone], self._design[:, lone]
        trust = (known / (penalty + self._lone.power(2).sum(axis=1))[:, None]).astype(np.float32)
        self._weights = _solve(shared, trust, targets)
        fitted = shared @ self._weights
        self._duals, self._is_lone = trust * (targets - fitted), lone
        predictions: Floats = fitted + means[self._cases]
        return predictions

    def effects(self, subset: int, nodes: tuple[Ids, Ids]) -> tuple[Floats, Floats]:
        """The additive effect (nodes × cases) of left nodes and of right nodes."""
        weights = []
        for keys, values, side in zip(self._keys, self._split(subset), self._traits, strict=False):
            dense = np.zeros((CASES, side.alone.shape[1]), dtype=np.float32)
            dense.flat[keys] = values
            weights.append(dense)
        if self._symmetric:
            weights[1][DISJOINT:] = weights[0][DISJOINT:]
        left, right = (
            side.alone[rows] @ (_SHARING @ dense).T
            for side, rows, dense in zip(self._traits, nodes, weights, strict=True)
        )
        return left, right

    def factors(self, subset: int, rank: int) -> tuple[Floats, Floats]:
        """Vectors (nodes × cases × rank) whose dot product approximates the bilinear part."""
        left, right = (side.paired for side in self._traits)
        owner, cell = np.divmod(self._keys[2], left.shape[1] * right.shape[1])
        rows, columns = np.divmod(cell, right.shape[1])
        values = self._split(subset)[2]
        factors = [np.zeros((side.shape[0], CASES, rank), np.float32) for side in (left, right)]
        for case in range(CASES):
            weights = sparse.csr_array(
                (values * _SHARING[case, owner], (rows, columns)), (left.shape[1], right.shape[1])
            )
            weights.eliminate_zeros()
            if not weights.nnz:
                continue
            seen = self._nodes[:, (_SHARING @ _SHARING[case] > 0)[self._cases]]
            if self._symmetric and case >= DISJOINT:
                weights, seen = weights + weights.T, np.tile(seen.ravel(), (2, 1))
            # The error should be least where the axioms are.
            lefts, rights = (
                sparse.diags_array(np.sqrt(np.bincount(ends))) @ side[: ends.max() + 1]
                for ends, side in zip(seen, (left, right), strict=True)
            )
            operator = (
                aslinearoperator(lefts) @ aslinearoperator(weights) @ aslinearoperator(rights.T)
            )
            u, s, v = _truncated_svd(operator, rank)
            factors[0][:, case, : len(s)] = left @ (weights @ (rights.T @ (v / np.sqrt(s))))
            factors[1][:, case, : len(s)] = right @ (weights.T @ (lefts.T @ (u / np.sqrt(s))))
        return factors[0], factors[1]

    def _blocks(self, sharing: Sparse, left: Ids, right: Ids) -> list[Sparse]:
        first, second = self._traits
        return [
            _row_products(sharing, first.alone[left]),
            _row_products(sharing, second.alone[right]),
            _row_products(_row_products(sharing, first.paired[left]), second.paired[right]),
        ]

    def _split(self, subset: int) -> list[Floats]:
        """One subset's weights for the left, the right and the bilinear block."""
        weights = np.empty(len(self._is_lone), dtype=np.float32)
        weights[~self._is_lone] = self._weights[:, subset]
        weights[self._is_lone] = self._lone.T @ self._duals[:, subset]
        return [weights[start:end] for start, end in pairwise(self._starts)]


def _row_products(first: Sparse, second: Sparse) -> Sparse:
    """Each row is the flattened outer product of the two matrices' rows."""
    counts = np.diff(first.indptr)
    repeated = second[np.repeat(np.arange(len(counts)), counts)]
    sizes = np.diff(repeated.indptr)
    columns = np.repeat(first.indices.astype(np.int64) * second.shape[1], sizes) + repeated.indices
    return sparse.csr_array(
        (np.repeat(first.data, sizes) * repeated.data, columns, repeated.indptr[first.indptr]),
        shape=(len(counts), first.shape[1] * second.shape[1]),
    )


def _without_empty_columns(matrix: Sparse) -> tuple[Ids, Sparse]:
    keys, columns = np.unique(matrix.indices, return_inverse=True)
    arrays = matrix.data, columns.astype(np.int32), matrix.indptr.astype(np.int32)
    return keys, sparse.csr_array(arrays, shape=(matrix.shape[0], len(keys)))


def _solve(design: Sparse, trust: Floats, targets: Floats) -> Floats:
    """Minimise Σ trust · (design · w - targets)² + |w|² for each column, by conjugate gradients."""
    transposed = design.T.tocsr()
    scale = 1 / (transposed.power(2) @ trust + 1)
    residual = transposed @ (trust * targets)
    weights, direction = np.zeros_like(residual), scale * residual
    size = start = np.einsum("ij,ij->j", residual, direction)
    for _ in range(_MAX_STEPS):
        if (size <= _TOLERANCE * start).all():
            break
        image = transposed @ (trust * (design @ direction)) + direction
        step = size / (np.einsum("ij,ij->j", direction, image) + 1e-30)
        weights += step * direction
        residual -= step * image
        descent = scale * residual
        size, previous = np.einsum("ij,ij->j", residual, descent), size
        direction = descent + size / (previous + 1e-30) * direction
    solution: Floats = weights
    return solution


def _truncated_svd(operator: Sparse, rank: int) -> tuple[Floats, Floats, Floats]:
    """By subspace iteration, which unlike `svds` takes any rank and any shape."""
    basis = np.random.default_rng(0).standard_normal((operator.shape[0], rank + 8))
    for _ in range(3):
        basis = np.linalg.qr(operator @ (operator.T @ basis))[0]
    v, s, ut = np.linalg.svd(operator.T @ basis, full_matrices=False)
    kept = np.flatnonzero(s[:rank] > 1e-4 * s[0] + 1e-9)
    return basis @ ut[kept].T, s[kept], v[:, kept]
