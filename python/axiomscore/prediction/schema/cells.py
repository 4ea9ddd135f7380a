"""A search for the nearest vectors whose cost does not grow with their number."""

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.prediction.schema.matrices import nearest
from axiomscore.prediction.schema.vectors import normalised

_CELL, _SEARCHED = 1024, 32
"""The most vectors in a cell, and how many cells are searched."""


class Cells:
    """The vectors are halved along their widest spread, until each part is small."""

    def __init__(self, vectors: Floats) -> None:
        parts: list[Ids] = [np.arange(len(vectors))]
        while len(parts[0]) > _CELL:
            parts = [half for part in parts for half in _halves(part, vectors[part])]
        self._members = np.array([np.resize(part, len(parts[0])) for part in parts])
        self._blocks = vectors[self._members].transpose(0, 2, 1).copy()
        for block, part in zip(self._blocks, parts, strict=True):
            block[:, len(part) :] = 0  # padding
        self._centres = normalised(self._blocks.sum(axis=2))

    def nearest(self, queries: Floats, count: int) -> Ids:
        cells, size = nearest(queries @ self._centres.T, _SEARCHED)[0], self._members.shape[1]
        likeness = np.empty((*cells.shape, size), dtype=np.float32)
        for cell in np.unique(cells).tolist():
            rows, places = np.nonzero(cells == cell)
            likeness[rows, places] = queries[rows] @ self._blocks[cell]
        places, inside = np.divmod(nearest(likeness.reshape(len(queries), -1), count)[0], size)
        found: Ids = self._members[np.take_along_axis(cells, places, axis=1), inside]
        return found


def _halves(members: Ids, vectors: Floats) -> list[Ids]:
    widest = np.linalg.eigh(np.cov(vectors.T))[1][:, -1]
    return np.array_split(members[np.argsort(vectors @ widest, kind="stable")], 2)
