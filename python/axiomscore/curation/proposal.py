"""A candidate axiom on its way to becoming a suggestion."""

from typing import NamedTuple

from axiomscore.axioms.kinds import Kind, Source


class Proposal(NamedTuple):
    """Between two term ids. It has yet to be checked for novelty, scope and safety."""

    kind: Kind
    left: int
    right: int
    score: float
    source: Source
    confidence: float
    """From 0 to 1: how likely a curator is to want it. Proposals are ranked by this."""
    reason: str
    question: bool = False
    """Too uncertain to recommend."""
    group: int | None = None
    """The parent that two disjoint siblings share."""
    support: int | None = None
    counterexamples: int | None = None
