"""Counting the axioms about properties that no hierarchy holds.

The table of axiom types names a function here for each. It takes the relation of each operand.
A missing pair is no counterexample in an open world, unless the data has not one that would confirm
the axiom: that is how two classes without a common member count against each other too.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from axiomscore.arrays import Ids, Mask, Sparse, incidence

_PATHS = 20_000_000
"""How many paths of two steps are followed. Past that, only the first subjects count."""


class Tally(NamedTuple):
    support: int
    confirmations: int
    against: Sparse
    """Individual × individual or value: a pair for each counterexample."""


def several_values(relation: Sparse) -> Tally:
    counts = np.diff(relation.indptr)
    wrong = np.flatnonzero(counts > 1)
    last = relation.indices[relation.indptr[wrong + 1] - 1]
    return _forbidden(int(np.count_nonzero(counts)), incidence(wrong, last, relation.shape))


def several_subjects(relation: Sparse) -> Tally:
    found = several_values(relation.T.tocsr())
    return found._replace(against=found.against.T.tocsr())


def mutual_pairs(relation: Sparse) -> Tally:
    return _forbidden(relation.nnz, relation.multiply(relation.T).tocsr())


def loops(relation: Sparse) -> Tally:
    looping: Ids = np.flatnonzero(relation.diagonal())
    subjects = int(np.count_nonzero(np.diff(relation.indptr)))
    return _forbidden(subjects, incidence(looping, looping, relation.shape))


def ways_back(relation: Sparse) -> Tally:
    return included_pairs(_without_loops(relation), relation.T)


def shortcuts(relation: Sparse) -> Tally:
    steps = _without_loops(relation)
    paths = np.cumsum(steps @ np.diff(steps.indptr).astype(np.int64))
    first = steps.multiply((paths <= max(_PATHS, paths[paths > 0][:1].sum()))[:, None]).tocsr()
    return included_pairs(first @ steps, relation)


def loops_everywhere(relation: Sparse) -> Tally:
    return included_pairs(eye_array(relation.shape[0], dtype=bool, format="csr"), relation)


def included_pairs(left: Sparse, right: Sparse) -> Tally:
    left.eliminate_zeros()
    both = left.multiply(right).nnz
    return Tally(
        left.nnz * bool(right.nnz), both, csr_array(left.shape, dtype=bool) if both else left
    )


def same_pairs(left: Sparse, right: Sparse) -> Tally:
    found = included_pairs(left + right, left.multiply(right))
    return found._replace(support=(left + right).nnz * bool(left.nnz and right.nnz))


def mirrored_pairs(left: Sparse, right: Sparse) -> Tally:
    return same_pairs(left, right.T.tocsr())


def shared_pairs(left: Sparse, right: Sparse) -> Tally:
    return _forbidden(min(left.nnz, right.nnz), left.multiply(right).tocsr())


def values_within(relation: Sparse, inside: Mask, outside: Mask) -> Tally:
    """Per value: it is known to lie in the range, and known not to."""
    pairs = relation.tocoo()
    wrong = outside[pairs.col]
    against = incidence(pairs.row[wrong], pairs.col[wrong], relation.shape)
    return Tally(relation.nnz, int(inside[pairs.col].sum()), against)


def _forbidden(support: int, against: Sparse) -> Tally:
    return Tally(support, support - against.nnz, against)


def _without_loops(relation: Sparse) -> Sparse:
    """A loop would confirm both symmetry and transitivity, and shows neither."""
    return relation > loops(relation).against
