"""What `suggest` and `audit` return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from axiomscore.axioms.kinds import Source
from axiomscore.axioms.terms import Axiom


class Standing(StrEnum):
    SUGGESTED = "suggested"
    QUESTION = "question"
    """Safe to add, but with too little behind it to recommend."""
    BLOCKED = "blocked"
    """Likely true, but unsafe until a few individuals are fixed."""
    VIOLATED = "violated"
    UNSATISFIABLE = "unsatisfiable"


class Violators(NamedTuple):
    """Individuals with the same asserted types that speak against an axiom."""

    types: tuple[str, ...]
    total: int
    individuals: tuple[str, ...]
    """The first few of them."""
    chain: str
    """How their types lead to the clash."""


class Finding(NamedTuple):
    axiom: Axiom
    """Between two named terms. An unsatisfiable class C is SubClassOf(C owl:Nothing)."""
    standing: Standing
    reason: str
    score: float | None = None
    source: Source | None = None
    support: int | None = None
    counterexamples: int | None = None
    group: str | None = None
    """The parent that two disjoint siblings share."""
    violators: tuple[Violators, ...] = ()


@dataclass(frozen=True)
class Findings:
    """The findings, best first. Iterating leaves out the blocked ones."""

    ranked: Sequence[Finding]
    blocked: Sequence[Finding] = ()
    notes: Sequence[str] = ()
    """What was checked, which terms were covered, and where the evidence is thin."""

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.ranked)

    def __getitem__(self, index: int) -> Finding:
        return self.ranked[index]
