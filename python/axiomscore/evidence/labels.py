"""An informative sample of candidate axioms with their exact scores, to train on."""

import numpy as np

from axiomscore.arrays import Floats, Ids, Sparse, incidence, no_pairs
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.ontology import Ontology

MIN_LABELS = 20
"""Fewer pairs with individuals on both sides are too few to learn from."""
_SAMPLE = 6000


def sample_labels(
    evidence: Evidence, kind: Kind, seed: int, least: int = 1, telling: bool = True
) -> tuple[Ids, Floats]:
    """(left, right) rows and their scores; none if the evidence is too thin.

    Each side has `least` members and is not the top, and a symmetric type has each pair once.
    Most pairs score alike, so `telling` ones are drawn on purpose. A model that learned from such a
    sample would expect too much overlap of a class that it has not seen.
    """
    if kind not in CLASS_KINDS and not evidence.has_links:
        return no_pairs(), np.empty(0)
    kb, rng = evidence.kb, np.random.default_rng(seed)
    left, right = (kb.logic_of(sort).hierarchy for sort in kind.sorts)
    overlaps, sizes = _overlaps(evidence, kind)
    lefts, rights = (
        np.flatnonzero(h.node * (n >= least)) for h, n in zip((left, right), sizes, strict=True)
    )
    if len(lefts) * len(rights) <= _SAMPLE * (1 + kind.symmetric):
        pairs = np.column_stack([np.repeat(lefts, len(rights)), np.tile(rights, len(lefts))])
    else:
        sampler = _Sampler(rng, lefts, rights)
        strata = [sampler.anywhere(0.4 if telling else 0.6)]
        if left is right:
            strata += _related(kb, kind, left, sampler)
        if telling:
            near = (_siblings(left), 0.15) if left is right else (overlaps @ _siblings(right), 0.3)
            strata += [sampler.among(overlaps, 0.3), sampler.among(*near)]
        pairs = np.concatenate(strata)
    if left is right:
        pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    pairs = np.unique(np.sort(pairs, axis=1) if kind.symmetric else pairs, axis=0)
    if len(pairs) < MIN_LABELS:
        return no_pairs(), np.empty(0)
    return pairs.astype(np.int64), evidence.counts(kind, *pairs.T).score


def overlapping(evidence: Evidence, kind: Kind, least: int) -> tuple[Ids, Floats, tuple[Ids, Ids]]:
    """Every pair that shares a member, with its score, and the sizes of each side's terms.

    A term with fewer than `least` members is taken to have none.
    """
    overlaps, sizes = _overlaps(evidence, kind)
    first, second = (x * (x >= least) for x in sizes)
    left, right = overlaps.nonzero()
    kept = (first[left] > 0) & (second[right] > 0) & ((left <= right) | (not kind.symmetric))
    pairs = np.column_stack([left, right])[kept].astype(np.int64)
    return pairs, evidence.counts(kind, *pairs.T).score, (first, second)


def _overlaps(evidence: Evidence, kind: Kind) -> tuple[Sparse, tuple[Ids, Ids]]:
    """Among the terms of the ontology, with the sizes of each side's."""
    left, right = (len(evidence.kb.signature.of(sort)) for sort in kind.sorts)
    if kind.compares:
        found = evidence.extents(kind.sorts[0]).overlaps[:left, :right]
    else:
        found = (evidence.population.usage(kind) @ evidence.types.closed)[:left, :right]
    return found, (found[:, [0]].toarray()[:, 0], evidence.extents(kind.sorts[1]).sizes[:right])


def _related(kb: Ontology, kind: Kind, hierarchy: Hierarchy, sampler: "_Sampler") -> list[Ids]:
    """Pairs that the ontology relates in any way.

    This is the paper's counter-type trick: what is asserted as one type of axiom gives the low
    scores of another.
    """
    above = sampler.among(hierarchy.ancestors, 0.1)
    disjoint = kb.logic_of(kind.sorts[0]).disjoint_pairs
    return [
        above,
        above[:, ::-1],
        sampler.of(np.concatenate([disjoint, disjoint[:, ::-1]]), 0.05),
    ]


def _siblings(hierarchy: Hierarchy) -> Sparse:
    """Term × term: each with the next few children of each of its parents, in a ring.

    All sibling pairs of a flat hierarchy would not fit in memory.
    """
    children = hierarchy.node_parents[hierarchy.node].T.tocsr()
    sizes = np.diff(children.indptr)
    start, size = np.repeat(children.indptr[:-1], sizes), np.repeat(sizes, sizes)
    steps = np.arange(-4, 5)[:, None]
    others = children.indices[start + (np.arange(children.nnz) - start + steps) % size]
    return incidence(np.tile(children.indices, len(steps)), others.ravel(), (hierarchy.size,) * 2)


class _Sampler:
    """Draws pairs of populated terms, each stratum a share of the sample."""

    def __init__(self, rng: np.random.Generator, lefts: Ids, rights: Ids) -> None:
        self._rng, self._lefts, self._rights = rng, lefts, rights

    def anywhere(self, share: float) -> Ids:
        # Every term takes its turn, so that none goes unseen by chance.
        size = int(share * _SAMPLE)
        sides = (np.resize(self._rng.permutation(s), size) for s in (self._lefts, self._rights))
        return np.column_stack([self._rng.permutation(side) for side in sides])

    def among(self, matrix: Sparse, share: float) -> Ids:
        return self.of(np.column_stack(matrix.nonzero()), share)

    def of(self, pairs: Ids, share: float) -> Ids:
        pairs = pairs[np.isin(pairs[:, 0], self._lefts) & np.isin(pairs[:, 1], self._rights)]
        return self._rng.permutation(pairs)[: int(share * _SAMPLE)]
