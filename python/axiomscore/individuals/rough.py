"""Rough concepts: a class as seen through a context."""

import numpy as np

from axiomscore.arrays import Mask
from axiomscore.individuals.context import Context


def approximations(context: Context, members: Mask, tolerance: float = 0) -> tuple[Mask, Mask]:
    """The lower and the upper approximation. Those within `tolerance` are indiscernible."""
    with_member, with_other = (
        np.bincount(context.profile_of[side], minlength=context.profiles) > 0
        for side in (members, ~members)
    )
    lower, upper = ~with_other, with_member.copy()
    if tolerance > 0:
        for block, distances in context.blocks(np.flatnonzero(with_member)):
            near = distances <= tolerance * (1 + 1e-9)
            lower[block] = ~(near & with_other).any(axis=1)
            upper |= near.any(axis=0)
    return lower[context.profile_of], upper[context.profile_of]
