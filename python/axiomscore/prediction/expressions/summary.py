"""Grouping individuals into profiles."""

import numpy as np
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, Mask, Sparse, distinct_rows, incidence
from axiomscore.axioms.terms import THING
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.population import Population
from axiomscore.prediction.expressions.bands import stand_ins
from axiomscore.prediction.expressions.profiles import Profiles, role_number
from axiomscore.prediction.privacy import Public, too_few

_CLASS_GROUPS = 1024
_TYPE_GROUPS = 384
_ROLE_GROUPS = 384
_ENOUGH_GROUPS = 512
"""Below this, groups are also split by their neighbours, which nested restrictions look at."""
_TRAITS = 64
_NEIGHBOUR_ROUNDS = 2
_LANDMARKS = 64
_EXACT_DEGREES = 8
_EMPTY: list[Ids] = [np.empty((0, width), dtype=np.int64) for width in (4, 5, 3)]
_NO_DEGREES, _NO_EDGES, _NO_LOOPS = _EMPTY


def summarise(evidence: Evidence, public: Public) -> Profiles | None:
    """None if the private individuals are too few to hide among each other."""
    types = evidence.types
    if not evidence.has_links:
        sets = np.flatnonzero(types.weights)
        weights = types.weights[sets]
        profile = _Groups(types, sets, weights, weights * (not public.has(THING))).of
        members = csr_array((types.weights[sets], (sets, profile)), (len(types.weights), len(sets)))
        return Profiles(*_type_tables(types, members), _NO_DEGREES, _NO_EDGES, _NO_LOOPS, {}, {})

    population, signature = evidence.population, evidence.signature
    relations = {
        role_number(signature, p, inverse=inverse, data=False): (p, inverse)
        for inverse in (False, True)
        for p in population.used.tolist()
    }
    private = np.array([not public.has(name) for name in population.names])
    if too_few(private.sum()):
        return None
    profile, landmarks = _profile_of(evidence, private)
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
        subjects, targets = matrix.nonzero()
        holders = np.bincount(targets, 1 / np.bincount(subjects)[subjects]).astype(float)
        literals[iri], place = stand_ins(values, holders, public.has(iri))
        role = role_number(signature, signature.data_properties.ids[iri], inverse=False, data=True)
        if (kept := place[targets] >= 0).any():
            add(role, subjects[kept], place[targets[kept]])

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


class _Groups:
    """Type sets or individuals, grouped ever more finely, but never into too few private ones."""

    def __init__(self, types: Extents, sets: Ids, weights: Ids, private: Ids | Mask) -> None:
        self._weights, self._private = weights, private
        self.of: Ids = np.zeros(len(sets), dtype=np.int64)
        # Common sets stand alone; the others go with their rarest class, or else their commonest.
        rank = np.argsort(np.argsort(-types.sizes, kind="stable"))[types.closed.indices]
        rank[too_few(types.sizes)[types.closed.indices] & private.any()] = 0
        starts = types.closed.indptr[:-1]
        self.split(
            np.minimum.reduceat(np.where(rank, rank, len(rank)), starts)[sets], _CLASS_GROUPS
        )
        self.split(np.maximum.reduceat(rank, starts)[sets], _CLASS_GROUPS)
        self.split(sets, _TYPE_GROUPS)

    def split(self, by: Ids, limit: int) -> None:
        """Give the `limit` largest parts of the present groups a group of their own."""
        if limit <= 0:
            return
        part = _renumbered(self.of * (int(by.max()) + 1) + by)
        private, group = np.bincount(part, self._private), self.of[np.unique(part, True)[1]]
        order = np.argsort(-np.bincount(part, self._weights), kind="stable")
        chosen = order[~too_few(private[order])][:limit]
        # Where too few would stay behind, the smallest private part stays with them.
        behind = np.bincount(group, private * ~np.isin(np.arange(len(group)), chosen))
        spare = chosen[(private[chosen] > 0) & too_few(behind)[group[chosen]]][::-1]
        chosen = np.setdiff1d(chosen, spare[np.unique(group[spare], return_index=True)[1]])
        self.of = _renumbered(np.where(np.isin(part, chosen), part, -1 - self.of))


def _profile_of(evidence: Evidence, private: Mask) -> tuple[Ids, Ids]:
    """Each individual's profile, and the public individuals that are one by themselves."""
    population = evidence.population
    roles = [population.subjects[1:], population.objects[1:]]
    for iri in population.valued:
        holders = np.flatnonzero(np.diff(population.values(iri)[0].indptr))
        roles.append(incidence(np.zeros_like(holders), holders, (1, len(population))))
    _, role_set = distinct_rows(vstack(roles).T.tocsr())
    groups = _Groups(evidence.types, population.set_of, np.ones_like(role_set), private)
    groups.split(role_set, _ROLE_GROUPS)
    # Those that are pooled for being few can often still be told apart by one class or role.
    traits = vstack([evidence.types.closed[population.set_of].T, *roles]).tocsr()
    for trait in np.argsort(-np.diff(traits.indptr), kind="stable")[:_TRAITS].tolist():
        groups.split(traits[[trait]].toarray()[0], _ENOUGH_GROUPS - int(groups.of.max()) - 1)
    for _ in range(_NEIGHBOUR_ROUNDS):
        if (room := _ENOUGH_GROUPS - int(groups.of.max()) - 1) > 0:
            groups.split(_neighbourhoods(population, groups.of), room)
    landmarks = np.argsort(
        -np.bincount(population.ends[:, 1], minlength=len(population)), kind="stable"
    )
    landmarks = landmarks[~private[landmarks]][:_LANDMARKS]
    groups.of[landmarks] = -1 - landmarks
    return _renumbered(groups.of), landmarks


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
