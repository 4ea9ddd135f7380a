"""Axioms as (left, right) pairs of ids, and how they are split into folds."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.logic import Logic
from axiomscore.ontology.ontology import Ontology

Sides: TypeAlias = tuple[Logic, Logic]
RELATIONS = 4


class Labels(NamedTuple):
    """Scored axioms of one type."""

    pairs: Ids
    scores: Floats

    def __repr__(self) -> str:
        return f"<Labels: {len(self.scores):,} pairs with their scores>"

    @staticmethod
    def decided(decided: Decided, kind: Kind) -> "Labels":
        """The highest score for what was accepted, and the lowest for what was rejected."""
        rejected, accepted = decided.rejected(kind), decided.accepted(kind)
        scores = np.repeat(kind.score_range, [len(rejected), len(accepted)])
        return Labels(np.vstack([rejected, accepted]), scores)

    def joined(self, other: "Labels") -> "Labels":
        """Both, with this one's score for a pair that they share."""
        pairs, scores = np.vstack([self.pairs, other.pairs]), np.append(self.scores, other.scores)
        kept = np.sort(np.unique(pairs, axis=0, return_index=True)[1])
        return Labels(pairs[kept], scores[kept])


class Overlaps(NamedTuple):
    """All that the data says of the terms with enough members: other pairs of them share none."""

    labels: Labels
    """The exact score of each pair that shares a member."""
    sizes: tuple[Ids, Ids]
    """The members of each left and each right term; 0 if they are too few to count."""


def are_open(ontology: Ontology, kind: Kind, pairs: Ids) -> Mask:
    """Per pair: the ontology neither entails nor contradicts it, as for any domain or range."""
    if not kind.compares:
        return np.ones(len(pairs), dtype=bool)
    found: Mask = ontology.logic_of(kind.sorts[0]).status(kind, *pairs.T) == Status.OPEN
    return found


def sides_of(ontology: Ontology, kind: Kind) -> Sides:
    if kind not in PAIR_KINDS:
        raise AxiomScoreError(f"{kind} is only counted, not predicted")
    left, right = kind.sorts
    return ontology.logic_of(left), ontology.logic_of(right)


def checked_pairs(pairs: Any, ontology: Ontology, kind: Kind) -> Ids:
    array = np.asarray(pairs)
    if array.ndim != 2 or array.shape[1] != 2 or array.dtype.kind not in "iu":
        raise AxiomScoreError("expected an (n, 2) array of integer ids")
    ontology.signature.check(kind, *array.T)
    return array.astype(np.int64, copy=False)


def relations(ontology: Ontology, kind: Kind, pairs: Ids) -> Ids:
    """0 neither, 1 below, 2 above, 3 the same. For a symmetric type, above counts as below."""
    left, right = sides_of(ontology, kind)
    if left is not right:
        return np.zeros(len(pairs), dtype=np.int64)
    below, above = left.hierarchy.below(*pairs.T), left.hierarchy.below(*pairs.T[::-1])
    relation: Ids = (below | above) + 2 * (below & above) if kind.symmetric else below + 2 * above
    return relation


def pair_groups(pairs: Ids) -> Ids:
    """One number for an axiom, its repeats and its mirror image."""
    groups: Ids = pairs.min(axis=1) * (pairs.max(initial=0) + 1) + pairs.max(axis=1)
    return groups


def folds(groups: Ids, count: int, seed: int) -> Ids:
    """Each row's fold. Groups are dealt out at random, and stay whole."""
    distinct, place = np.unique(groups, return_inverse=True)
    fold: Ids = np.random.default_rng(seed).permutation(len(distinct))[place] % count
    return fold
