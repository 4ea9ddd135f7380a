"""From support, confirmations and counterexamples to a possibilistic score."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.evidence.tallies import Tally


@dataclass(frozen=True)
class Counts:
    """What the individuals say about each axiom of a batch."""

    support: Ids
    confirmations: Ids
    counterexamples: Ids
    evident: Mask
    """Both sides have members. Otherwise possibility is 1, necessity 0 and the score NaN."""
    disjointness: Mask

    @classmethod
    def of(
        cls, kind: Kind, left: Ids, right: Ids, both: Ids, refuting: Ids, *, union: bool = False
    ) -> "Counts":
        """From the sizes of two sets and of their intersection.

        `refuting` counts the members of the left that are known not to be in the right and, for an
        equivalence, the reverse too. `union` takes both sets as the support of a disjointness.
        """
        either = left + right - both
        if kind.is_disjointness:
            support = either if union else np.minimum(left, right)
            counts = support, support - both, both
        else:
            counts = either if kind.is_equivalence else left, both, refuting
        return cls(*counts, (left > 0) & (right > 0), np.full(len(left), kind.is_disjointness))

    @classmethod
    def of_tallies(cls, found: Iterable[Tally], disjointness: bool = False) -> "Counts":
        rows = [
            (each.support, each.confirmations, each.against.nnz * bool(each.support))
            for each in found
        ]
        support, confirmations, against = np.array(rows, int).reshape(-1, 3).T
        return cls(support, confirmations, against, support > 0, np.full(len(rows), disjointness))

    @classmethod
    def joined(cls, parts: list["Counts"]) -> "Counts":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __getitem__(self, rows: Ids) -> "Counts":
        return Counts(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.support)

    @cached_property
    def possibility(self) -> Floats:
        return np.where(self.evident, possibility(self.support, self.counterexamples), 1.0)

    @cached_property
    def necessity(self) -> Floats:
        degree = necessity(self.support, self.confirmations, self.counterexamples)
        return np.where(self.evident, degree, 0.0)

    @cached_property
    def score(self) -> Floats:
        index = self.possibility + self.necessity - 1
        return np.where(self.evident, np.where(self.disjointness, self.possibility, index), np.nan)


def possibility(support: Ids | Floats, counterexamples: Ids | Floats) -> Floats:
    return 1 - _weight(support, counterexamples)


def necessity(
    support: Ids | Floats, confirmations: Ids | Floats, counterexamples: Ids | Floats
) -> Floats:
    return np.where(counterexamples == 0, _weight(support, confirmations), 0.0)


def _weight(support: Ids | Floats, count: Ids | Floats) -> Floats:
    """√(1 − ((u − k)/u)²), in a form that keeps its precision when k is far below u."""
    share = count / np.where(support > 0, support, 1)
    weight: Floats = np.sqrt(share * (2 - share))
    return weight
