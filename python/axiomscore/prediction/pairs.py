"""Axioms as (left, right) pairs of ids, and how they are split into folds."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.logic import Logic
from axiomscore.ontology.ontology import Ontology

Sides: TypeAlias = tuple[Logic, Logic]
RELATIONS = 4


class Labels(NamedTuple):
    """Scored axioms of one type."""

    pairs: Ids
    scores: Floats


def sides_of(ontology: Ontology, kind: Kind) -> Sides:
    left, right = kind.sorts
    return ontology.logic_of(left), ontology.logic_of(right)


def checked_pairs(pairs: Any, sides: Sides) -> Ids:
    """The pairs as an int64 array, or an error if they are not ids of these sides."""
    array = np.asarray(pairs)
    if array.ndim != 2 or array.shape[1] != 2 or array.dtype.kind not in "iu":
        raise AxiomScoreError("expected an (n, 2) array of integer ids")
    sizes = [side.hierarchy.size for side in sides]
    outside = (array < 0) | (array >= sizes)
    if outside.any():
        row, side = np.argwhere(outside)[0]
        raise AxiomScoreError(f"id {array[row, side]} is out of range 0..{sizes[side] - 1}")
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
