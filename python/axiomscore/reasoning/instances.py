"""Sets of terms that one thing may have to be at once. No suggestion may make one impossible."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, Sparse, incidence, row
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import distinct_rows
from axiomscore.reasoning.theory import Restriction, Theory, by_role

Seed = frozenset[int]
_HOPS = 2


class Individuals:
    """Each individual as terms: its asserted types and expressions, its roles and its values."""

    def __init__(self, theory: Theory, evidence: Evidence) -> None:
        self._theory, self._evidence = theory, evidence
        asserted = evidence.types.asserted[:, : theory.first_role].tocoo()
        shape = asserted.shape[0], theory.size
        self.type_sets: Sparse = incidence(asserted.row, asserted.col, shape)

    @cached_property
    def terms(self) -> Sparse:
        """Individual × term. An endpoint gives no relations, and so no rows."""
        theory = self._theory
        if not self._evidence.local:
            return self.type_sets[:0]
        population = self._evidence.population
        roles = vstack([population.subjects, population.objects]).tocoo()
        rows, columns = [roles.col], [roles.row + theory.first_role]
        for iri, valued in theory.valued.items():
            if iri in theory.kb.signature.data_properties.ids:
                rows.append(np.flatnonzero(np.diff(population.values(iri)[0].indptr)))
                columns.append(np.full(len(rows[-1]), valued))
        for name, term in theory.described:
            if name in population.ids:
                rows.append([population.ids[name]] * 2)
                columns.append([term, theory.any_described])
        shape = len(population), theory.size
        linked = incidence(np.concatenate(rows), np.concatenate(columns), shape)
        return self.type_sets[population.set_of] + linked

    def instances(self) -> Sparse:
        """The distinct sets, with the types that restrictions pass along relations."""
        terms = self.terms
        for _ in range(_HOPS if terms.nnz else 0):
            terms = terms + self._passed_on(terms)
        punned = _matrix(_punned(self._theory), self._theory.size)
        return distinct_rows(vstack([self.type_sets, terms, punned]).tocsr())[0]

    def _passed_on(self, terms: Sparse) -> Sparse:
        theory, population = self._theory, self._evidence.population
        closed = terms @ theory.hierarchy.ancestors
        passed = csr_array(terms.shape, dtype=bool)
        for role, universals in by_role(theory.universals).items():
            owners, _, fillers = np.array(universals).T
            gives = incidence(owners, fillers, (theory.size, theory.size))
            relation = population.relation(*theory.property_of(role))
            passed += relation.T @ (closed @ gives) if relation.nnz else 0
        for role, maxima in by_role(theory.maxima).items():
            relation = population.relation(*theory.property_of(role))
            several = np.flatnonzero(np.diff(relation.indptr) > 1)
            bounded = closed[several][:, [most.owner for most in maxima]]
            # The successors of these may be one individual under several names.
            crowded = relation[several[np.diff(bounded.indptr) > 0]]
            passed += crowded.T @ (crowded @ terms)
        return passed


def _punned(theory: Theory) -> Iterator[Seed]:
    """Classes and properties with types or relations: no evidence, but a reasoner sees them."""
    kb, terms = theory.kb, defaultdict(set)
    punned = {*kb.classes.iris, *kb.properties.iris, *kb.signature.data_properties.iris}
    for name, iri in kb.assertions.types:
        if name in punned:
            terms[name].add(kb.classes.ids[iri])
    for subject, iri, target in kb.assertions.relations:
        for inverse, name in enumerate((subject, target)):
            if name in punned:
                terms[name].add(theory.role(kb.properties.ids[iri], bool(inverse)))
    return map(frozenset, terms.values())


def instances(theory: Theory, individuals: Individuals) -> tuple[Sparse, Sparse]:
    """Two instance × node tables, closed upward: what has to exist, and one way a union may go.

    The first begins with the nodes themselves, in order.
    """
    hierarchy = theory.hierarchy
    direct = vstack([hierarchy.members, individuals.instances()]).tocsr()
    direct = vstack([direct, _matrix(_successors(theory, direct), theory.size)]).tocsr()
    closure = hierarchy.node_ancestors[hierarchy.node]
    return direct @ closure, _matrix(_branches(theory, direct), theory.size) @ closure


def _successors(theory: Theory, contexts: Sparse) -> Iterator[Seed]:
    """What each successor that a restriction calls for has to be."""
    universals, maxima = by_role(theory.universals), by_role(theory.maxima)
    bound: dict[int, list[tuple[Restriction, list[int]]]] = defaultdict(list)
    above = {role: theory.roles_above(role) for role in {some.role for some in theory.existentials}}
    for some in theory.existentials:
        yield frozenset((some.filler, theory.inverse(some.role)))
        if tight := [role for role in above[some.role] if role in universals or role in maxima]:
            bound[some.owner].append((some, tight))
    owners = sorted({*bound, *(each.owner for each in theory.universals + theory.maxima)})
    held = distinct_rows(contexts @ theory.hierarchy.ancestors[:, owners])[0] if bound else None
    for index in range(0 if held is None else held.shape[0]):
        context = {owners[place] for place in row(held, index).tolist()}
        existentials = [found for owner in context for found in bound.get(owner, ())]
        shared: dict[int, set[int]] = {}
        for role in {role for _, tight in existentials for role in tight}:
            shared[role] = {
                only.filler for only in universals.get(role, ()) if only.owner in context
            }
            for most in maxima.get(role, ()):
                if most.owner in context and not most.filler:
                    shared[role].update(
                        some.filler for some, tight in existentials if role in tight
                    )
        for some, tight in existentials:
            own = (some.filler, theory.inverse(some.role))
            yield frozenset(chain(own, *(shared[role] for role in tight)))


def _branches(theory: Theory, contexts: Sparse) -> Iterator[Seed]:
    """Each option of a union that an instance has to choose from, when no choice is plain."""
    if not theory.unions:
        return
    hierarchy, logic = theory.hierarchy, theory.logic
    holders = (contexts @ hierarchy.ancestors).T.tocsr()
    for owner, options in theory.unions:
        settled = np.concatenate([row(holders, option) for option in options])
        undecided = np.setdiff1d(row(holders, owner), settled)
        above = [set(theory.above(option).tolist()) for option in options]
        for index in undecided.tolist():
            seed = frozenset(row(contexts, index).tolist())
            classes = {term for term in seed if term < theory.first_role and term != owner}
            if classes and any(classes <= terms for terms in above):
                continue
            left, right = np.repeat(list(seed), len(options)), np.tile(options, len(seed))
            barred = logic.disjoint(left, right).reshape(len(seed), -1).any(axis=0)
            yield from (seed | {option} for option in np.array(options)[~barred].tolist())


def _matrix(seeds: Iterable[Seed], size: int) -> Sparse:
    distinct = list(dict.fromkeys(seeds))
    rows: Ids = np.repeat(np.arange(len(distinct)), [len(seed) for seed in distinct])
    columns = np.fromiter(chain.from_iterable(distinct), dtype=np.int64)
    return incidence(rows, columns, (len(distinct), size))
