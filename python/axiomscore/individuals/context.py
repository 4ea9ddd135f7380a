"""A context, and the distances between individuals that it induces."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array
from scipy.special import entr

from axiomscore.arrays import Floats, Ids, Mask, Sparse, distinct_rows
from axiomscore.axioms.terms import Term
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.progress import track

WEIGHTS = ("uniform", "entropy", "variance")
MAX_ORDER = 8
_BLOCK_CELLS = 1 << 21


def feature_weights(scheme: str, inside: Floats, outside: Floats | float = 0.0) -> Floats:
    """Weights that sum to 1, from each feature's shares of members and of non-members."""
    unknown = np.maximum(1 - inside - outside, 0)
    weights: Floats
    if scheme == "uniform":
        weights = np.ones(len(inside))
    elif scheme == "entropy":
        weights = entr(inside) + entr(outside) + entr(unknown)
    elif scheme == "variance":
        weights = np.maximum(inside + unknown * inside**2 - (inside + unknown * inside) ** 2, 0)
    else:
        raise AxiomScoreError(f"unknown weights {scheme!r}; choose from {', '.join(WEIGHTS)}")
    return weights / (weights.sum() or 1)


def check_order(p: float) -> None:
    if not 1 <= p <= MAX_ORDER:
        raise AxiomScoreError(f"the order p must be from 1 to {MAX_ORDER}, not {p}")


def membership(evidence: Evidence, features: Sequence[Term]) -> Sparse:
    """Individual × feature, boolean."""
    columns = [np.flatnonzero(evidence.extension(term)).astype(np.int32) for term in features]
    rows = np.concatenate([np.zeros(0, dtype=np.int32), *columns])
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    shape = len(evidence.population), len(features)
    return csc_array((np.ones(len(rows), dtype=bool), rows, starts), shape=shape).tocsr()


class Context:
    """The distance d(a, b) = (Σ wᵢ |πᵢ(a) − πᵢ(b)|ᵖ)^(1/p) over some features.

    πᵢ is 1 for a member of feature i, 0 for a non-member, and otherwise the prior: the share of
    individuals that are members. Individuals with equal projections share a *profile*, and
    distances are between profiles. Without `negation`, nobody counts as a non-member.
    """

    def __init__(
        self,
        evidence: Evidence,
        features: Sequence[Term],
        *,
        weights: str = "uniform",
        p: float = 2,
        negation: bool = True,
    ) -> None:
        check_order(p)
        self.features, self.p = features, p
        self.members = membership(evidence, features)
        """Individual × feature, boolean."""
        self.priors: Floats = self.members.sum(axis=0) / self.members.shape[0]

        # Non-membership follows from types, so one individual stands for each type set.
        _, first, set_of, counts = np.unique(
            evidence.population.set_of, return_index=True, return_inverse=True, return_counts=True
        )
        outside = np.zeros((len(first), len(features)), dtype=bool)
        for column in np.flatnonzero(self.priors * negation).tolist():
            outside[:, column] = evidence.negation(features[column])[first]
        self.weights = feature_weights(weights, self.priors, counts @ outside / len(set_of))

        _, kept, alike = np.unique(
            np.packbits(outside, axis=1), axis=0, return_index=True, return_inverse=True
        )
        inside, row_of = distinct_rows(self.members)
        keys, profile_of = np.unique(row_of * len(kept) + alike[set_of], return_inverse=True)
        self.profile_of: Ids = profile_of
        """The profile of each individual."""
        self.profiles = len(keys)
        self._inside = inside[keys // len(kept)].astype(float)
        self._outside: Mask = outside[kept]
        self._outside_of = keys % len(kept)

    def project(self, profiles: Ids) -> Floats:
        """Profile × feature: the projections."""
        others = self.priors * ~self._outside[self._outside_of[profiles]]
        projections: Floats = np.maximum(others, self._inside[profiles].toarray())
        return projections

    def distances(self, profiles: Ids) -> Floats:
        """Given profile × every profile."""
        projections = self.project(profiles).T
        # A feature has three values, so the sum is linear in the other side's two indicators.
        to_unknown, to_member, to_other = (
            self.weights[:, None] * np.abs(projections - value) ** self.p
            for value in (self.priors[:, None], 1, 0)
        )
        powers = self._inside @ (to_member - to_unknown) + to_unknown.sum(axis=0)
        powers += (self._outside_values @ (to_other - to_unknown))[self._outside_of]
        powers[profiles, np.arange(len(profiles))] = 0  # whatever the rounding
        distances: Floats = powers.clip(0, 1).T ** (1 / self.p)
        return distances

    def blocks(self, profiles: Ids) -> Iterator[tuple[Ids, Floats]]:
        """Some of the profiles at a time, with their distances, in bounded memory."""
        step = max(1, _BLOCK_CELLS // max(self.profiles, len(self.features)))
        for start in track(range(0, len(profiles), step), "Comparing individuals"):
            block = profiles[start : start + step]
            yield block, self.distances(block)

    @cached_property
    def _outside_values(self) -> Floats:
        return self._outside.astype(float)
