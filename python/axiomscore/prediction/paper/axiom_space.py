"""The paper's axiom vector space: an axiom is its similarity to each training axiom."""

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.similarity import similarities

COMBINATIONS = ("average", "minimum")
_CACHED_TERMS = 16  # pairs go in blocks of so many right terms, whose rows then stay in the cache


def axiom_similarities(
    sides: tuple[Hierarchy, Hierarchy],
    symmetric: bool,
    pairs: Ids,
    basis: Ids,
    combine: str = "average",
) -> Floats:
    """The similarity (float32) of each (left, right) pair to each pair of the basis.

    A symmetric type takes the better of its two orientations.
    """
    if combine not in COMBINATIONS:
        raise AxiomScoreError(f"combine must be one of {COMBINATIONS}, not {combine!r}")
    join, scale = (np.add, 0.5) if combine == "average" else (np.minimum, 1.0)

    def rows(side: int, terms: Ids, basis_sides: list[int]) -> tuple[list[Floats], Ids]:
        """Each distinct term against those sides of the basis, and each term's place among them."""
        distinct, place = np.unique(terms, return_inverse=True)
        columns, column = np.unique(basis[:, basis_sides], return_inverse=True)
        block = similarities(sides[side], distinct, columns).astype(np.float32) * scale
        return list(block.take(column.T, axis=1)), place

    result = np.empty((len(pairs), len(basis)), dtype=np.float32)
    # Row by row, no temporary leaves the cache: several times faster than whole-array gathers.
    if symmetric:
        both, place = rows(0, pairs, [0, 1])
        first, second = [row[0] for row in both], [row[1] for row in both]
        mirrored = np.empty(len(basis), dtype=np.float32)
        order = np.lexsort((place[:, 0], place[:, 1] // _CACHED_TERMS))
        for row, left, right in zip(order.tolist(), *place[order].T.tolist(), strict=True):
            out = result[row]
            join(first[left], second[right], out=out)
            join(second[left], first[right], out=mirrored)
            np.maximum(out, mirrored, out=out)
    else:
        (first, lefts), (second, rights) = rows(0, pairs[:, 0], [0]), rows(1, pairs[:, 1], [1])
        for out, left, right in zip(result, lefts.tolist(), rights.tolist(), strict=True):
            join(first[left][0], second[right][0], out=out)
    return result
