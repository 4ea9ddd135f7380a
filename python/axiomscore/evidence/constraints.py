"""Counting the axioms that constrain one property.

The table of axiom types names a function here for each. It takes the property's relation and gives
the subjects that break the constraint. Findings quote its name: a subject has
"several values".
"""

import numpy as np

from axiomscore.arrays import Ids, Sparse


def several_values(relation: Sparse) -> Ids:
    return np.flatnonzero(np.diff(relation.indptr) > 1)
