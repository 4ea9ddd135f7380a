"""Grouping individuals into profiles."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, Sparse, incidence
from axiomscore.axioms.terms import Literal
from axiomscore.evidence.data_ranges import is_ordered, value_of
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import Extents, distinct_rows
from axiomscore.evidence.population import Population
from axiomscore.prediction.expressions.profiles import Profiles, role_number

MIN_HOLDERS = 5
"""A name or value goes into the model only if so many individuals refer to it."""
_CLASS_GROUPS = 1024
_TYPE_GROUPS = 384
_ROLE_GROUPS = 384
_ENOUGH_GROUPS = 512
"""Below this, groups are also split by their neighbours, which nested restrictions look at."""
_NEIGHBOUR_ROUNDS = 2
_LANDMARKS = 64
_COMMON_VALUES = 64
_BANDS = 32
_EXACT_DEGREES = 8
_EMPTY: list[Ids] = [np.empty((0, width), dtype=np.int64) for width in (4, 5, 3)]
_NO_DEGREES, _NO_EDGES, _NO_LOOPS = _EMPTY


def summarise(evidence: Evidence) -> Profiles:
    types = evidence.types
    if not evidence.has_links:
        sets = np.flatnonzero(types.weights)
        profile = _renumbered(_type_groups(types)[sets])
        members = csr_array((types.weights[sets], (sets, profile)), (len(types.weights), len(sets)))
        return Profiles(*_type_tables(types, members), _NO_DEGREES, _NO_EDGES, _NO_LOOPS, {}, {})

    population, signature = evidence.population, evidence.signature
    relations = {
        role_number(signature, p, inverse=inverse, data=False): (p, inverse)
        for inverse in (False, True)
        for p in population.used.tolist()
    }
    profile, landmarks = _profile_of(evidence)
    count = int(profile.max()) + 1
    degrees, edges, loops, literals = [_NO_DEGREES], [_NO_EDGES], [_NO_LOOPS], {}

    def add(role: int, subjects: Ids, targets: Ids) -> None:
        holders, degree = np.unique(subjects, return_counts=True)
        rounded = np.rint(2 ** (np.rint(2 * np.log2(degree)) / 2))
        degree = np.where(degree > _EXACT_DEGREES, rounded, degree).astype(np.int64)
        degrees.append(_tally(role, profile[holders], degree))
        edges.append(_edges(role, profile, subjects, targets))

    for role, (p, inverse) in relations.items():
        subjects, targets = population.pairs_of(p)[0].T[:: -1 if inverse else 1]
        add(role, subjects, profile[targets])
        if not inverse:
            own = profile[subjects[subjects == targets]]
            loops.append(_tally(p, own, own)[:, [0, 1, 3]])
    for iri in population.valued:
        matrix, values = population.values(iri)
        literals[iri], place = _stand_ins(values, matrix.sum(axis=0))
        subjects, targets = matrix.nonzero()
        column = signature.data_properties.ids[iri]
        add(role_number(signature, column, inverse=False, data=True), subjects, place[targets])

    ones = np.ones(len(profile), dtype=np.int64)
    members = csr_array((ones, (population.set_of, profile)), (len(types.weights), count))
    return Profiles(
        *_type_tables(types, members),
        np.concatenate(degrees),
        np.concatenate(edges),
        np.concatenate(loops),
        {population.names[x]: int(profile[x]) for x in landmarks.tolist()},
        literals,
    )


def _type_tables(types: Extents, members: Sparse) -> tuple[Ids, Ids, Ids]:
    """Sizes, closed and asserted types, from set × profile counts."""
    tables = [
        (sets.T @ members).tocsr().sorted_indices().tocoo()
        for sets in (types.closed, types.asserted)
    ]
    closed, asserted = (np.column_stack([t.row, t.col, t.data]) for t in tables)
    return np.trim_zeros(members.sum(axis=0), "b"), closed, asserted[asserted[:, 0] > 0]


def _tally(role: int, profiles: Ids, others: Ids) -> Ids:
    width = int(others.max(initial=0)) + 1
    keys, counts = np.unique(profiles * width + others, return_counts=True)
    return np.column_stack([np.full(len(keys), role), *np.divmod(keys, width), counts])


def _edges(role: int, profile: Ids, subjects: Ids, targets: Ids) -> Ids:
    _, subject, target, pairs = _tally(role, subjects, targets).T
    table = _tally(role, profile[subject], target)
    order = np.lexsort((target, profile[subject]))
    starts = np.cumsum(table[:, 3]) - table[:, 3]
    total, least = (ufunc.reduceat(pairs[order], starts) for ufunc in (np.add, np.minimum))
    had_by_all = table[:, 3] == np.bincount(profile[np.unique(subject)])[table[:, 1]]
    return np.column_stack([table[:, :3], total, least * had_by_all])


def _renumbered(labels: Ids) -> Ids:
    return np.unique(labels, return_inverse=True)[1]


def _refine(coarse: Ids, fine: Ids, weights: Ids | None, limit: int) -> Ids:
    """Split the heaviest `limit` fine groups off their coarse ones."""
    fine = _renumbered(coarse * (int(fine.max()) + 1) + fine)
    heaviest = np.argsort(-np.bincount(fine, weights), kind="stable")[:limit]
    return _renumbered(np.where(np.isin(fine, heaviest), fine, -1 - coarse))


def _type_groups(types: Extents) -> Ids:
    """Per type set. Common sets stand alone; the others go with their rarest class."""
    by_size = np.argsort(-types.sizes, kind="stable")
    closed = types.closed
    rarest = np.maximum.reduceat(np.argsort(by_size)[closed.indices], closed.indptr[:-1])
    groups = _refine(np.sign(types.weights), rarest, types.weights, _CLASS_GROUPS)
    return _refine(groups, np.arange(len(groups)), types.weights, _TYPE_GROUPS)


def _profile_of(evidence: Evidence) -> tuple[Ids, Ids]:
    """Each individual's profile, and the individuals that are one by themselves."""
    population = evidence.population
    roles = [population.subjects[1:], population.objects[1:]]
    for iri in population.valued:
        holders = np.flatnonzero(np.diff(population.values(iri)[0].indptr))
        roles.append(incidence(np.zeros_like(holders), holders, (1, len(population))))
    _, role_set = distinct_rows(vstack(roles).T.tocsr())
    profile = _refine(_type_groups(evidence.types)[population.set_of], role_set, None, _ROLE_GROUPS)
    for _ in range(_NEIGHBOUR_ROUNDS):
        if (room := _ENOUGH_GROUPS - int(profile.max()) - 1) > 0:
            profile = _refine(profile, _neighbourhoods(population, profile), None, room)

    referrers = np.zeros(len(population), dtype=np.int64)
    for p in population.used.tolist():
        targets, counts = np.unique(population.pairs_of(p)[0][:, 1], return_counts=True)
        referrers[targets] = np.maximum(referrers[targets], counts)
    landmarks = np.argsort(-referrers, kind="stable")[:_LANDMARKS]
    landmarks = landmarks[referrers[landmarks] >= MIN_HOLDERS]
    profile[landmarks] = -1 - landmarks
    return _renumbered(profile), landmarks


def _neighbourhoods(population: Population, profile: Ids) -> Ids:
    """One number for the individuals whose successors, role by role, have the same profiles."""
    count, none = int(profile.max()) + 1, np.empty((0, 2), dtype=np.int64)
    ends = [
        population.pairs_of(p)[0][:, ::way] for p in population.used.tolist() for way in (1, -1)
    ]
    role = np.repeat(np.arange(len(ends)), np.array([*map(len, ends)], dtype=np.int64))
    subject, target = np.concatenate([none, *ends]).T
    shape = len(profile), max(1, len(ends) * count)
    return distinct_rows(incidence(subject, role * count + profile[target], shape))[1]


def _stand_ins(literals: Sequence[Literal], holders: Ids) -> tuple[list[tuple[Literal, bool]], Ids]:
    """Common literals as they are, others by the middle of their band or just their datatype."""
    common = np.argsort(-holders, kind="stable")[:_COMMON_VALUES]
    common = common[holders[common] >= MIN_HOLDERS]
    kept = [(literals[index], True) for index in common.tolist()]
    place = np.full(len(literals), -1)
    place[common] = np.arange(len(common))
    rare = defaultdict(list)
    for index in np.flatnonzero(place < 0).tolist():
        literal = literals[index]
        rare[literal.datatype, literal.language, is_ordered(literal)].append(index)
    for (datatype, language, ordered), indices in rare.items():
        if ordered:
            indices.sort(key=lambda index: value_of(literals[index]).value)
        bands = min(_BANDS, max(1, len(indices) // MIN_HOLDERS)) if ordered else 1
        for band in np.array_split(indices, bands):
            place[band] = len(kept)
            middle = literals[band[len(band) // 2]]
            kept.append((middle if ordered else Literal("", datatype, language), False))
    return kept, place
