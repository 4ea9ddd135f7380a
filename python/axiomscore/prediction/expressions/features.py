"""What the regressor sees of a pair of encoded expressions."""

from collections.abc import Sequence

import numpy as np

from axiomscore.arrays import Floats
from axiomscore.axioms.kinds import Kind
from axiomscore.evidence.counts import possibility
from axiomscore.prediction.expressions.encoder import Encoder, either

FEATURES = (
    *("estimated score", "is a disjointness", "is an equivalence"),
    *("members of the left", "members of the right", "shared members"),
    *("confirming share", "refuting share", "chance of no counterexample"),
    *("share of the left in the right", "share of the right in the left"),
    *("greatest possible shared share", "certainty of the left", "certainty of the right"),
)
ESTIMATE, IS_DISJOINTNESS = map(FEATURES.index, ("estimated score", "is a disjointness"))
SIZES = [FEATURES.index(f"members of the {side}") for side in ("left", "right")]
EMPTY = 1e-4
"""A side with fewer expected members is taken to have none."""
_CHUNK = 128


def features(
    encoder: Encoder, kinds: Sequence[Kind], lefts: Sequence[Floats], rights: Sequence[Floats]
) -> Floats:
    """One row of `FEATURES` for each pair of sides."""
    disjoint = np.array([kind is Kind.DISJOINT for kind in kinds])
    equivalent = np.array([kind is Kind.EQUIVALENT for kind in kinds])
    parts = [
        _estimates(encoder, lefts[start : start + _CHUNK], rights[start : start + _CHUNK])
        for start in range(0, len(kinds), _CHUNK)
    ]
    estimates = np.concatenate(parts, axis=1, dtype=float)
    both, most = estimates[:2]
    sides = estimates[2:].reshape(2, 4, -1)
    # A symmetric axiom scores the same either way round: the smaller side goes first.
    swapped = (disjoint | equivalent) & (sides[0, 0] > sides[1, 0])
    first, second = np.where(swapped, sides[::-1], sides)
    left, left_sure, refuting, log_clean = first
    right, right_sure, refuting_back, log_clean_back = second
    left, right = np.maximum(left, 1e-9), np.maximum(right, 1e-9)

    support = np.where(equivalent, left + right - both, left)
    refuting = np.where(disjoint, both, refuting + equivalent * refuting_back)
    clean = np.exp(np.where(disjoint, -both, log_clean + equivalent * log_clean_back))
    confirming = np.minimum(both, support)
    if_refuted = possibility(support, np.minimum(refuting / np.maximum(1 - clean, 1e-6), support))
    index = clean * (1 - possibility(support, confirming)) + (1 - clean) * (if_refuted - 1)
    columns = (
        np.where(disjoint, possibility(support, confirming), index),
        *(disjoint, equivalent, left, right, both),
        *(confirming / support, refuting / support, clean, both / left, both / right),
        *(most / support, left_sure / left, right_sure / right),
    )
    return np.column_stack(columns).astype(np.float32)


def _estimates(encoder: Encoder, lefts: Sequence[Floats], rights: Sequence[Floats]) -> Floats:
    """Expected counts, a column for each pair: two of the pair, then four of each side."""
    total = encoder.sizes.__matmul__
    (left, not_left), (right, not_right) = (
        np.array(each).transpose(1, 2, 0).copy() for each in (lefts, rights)
    )
    left_unmet, right_unmet = encoder.unmet(left), encoder.unmet(right)
    rows = [total(left * right), total(np.minimum(left, right))]
    for own, own_unmet, other_unmet, violating in (
        (left, left_unmet, right_unmet, not_right),
        (right, right_unmet, left_unmet, not_left),
    ):
        # No counterexample: no type has a member here and none on the other side.
        log_clean = np.log(1 + 1e-6 - (1 - own_unmet) * other_unmet).sum(axis=0).clip(max=0)
        log_clean += total(np.log1p(-np.minimum(own * violating, 1 - 1e-6)))
        refuting = total(own * either(encoder.negated(other_unmet), violating))
        rows += [total(own), total(own * own), refuting, log_clean]
    return np.array(rows)
