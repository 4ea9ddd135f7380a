"""Counting the examples that class expressions hold of, in a closed world."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.parse import parse_expression
from axiomscore.axioms.terms import Expression, Op
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.normal import normalise


def coverage(evidence: Evidence, sides: Sequence[Sequence[str]], expressions: Sequence[str]) -> Ids:
    """Expression × side: how many of those individuals it holds of; -1 if it cannot be read."""
    world, names = evidence.closed_world, evidence.names()
    masks = [world.members(Expression(Op.ONE_OF, tuple(each))) for each in sides]
    counts = np.full((len(expressions), len(sides)), -1)
    for at, text in enumerate(expressions):
        with suppress(AxiomScoreError):
            members = world.members(normalise(parse_expression(text, names)))
            counts[at] = [(members & mask).bit_count() for mask in masks]
    return counts
