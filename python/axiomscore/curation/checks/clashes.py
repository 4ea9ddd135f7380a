"""Asserted axioms that individuals speak against, and classes that can have no member."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from axiomscore.arrays import Ids, row
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import NOTHING, Axiom
from axiomscore.curation.finding import Finding, Standing, Violators
from axiomscore.curation.overlaps import CONFIRMED, share
from axiomscore.curation.violators import Naming, clash, for_instance, largest_first
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import distinct_rows
from axiomscore.reasoning.instances import Individuals
from axiomscore.reasoning.theory import Theory

_SEVERAL = 5


def unsatisfiable_classes(theory: Theory, reasoned: frozenset[int]) -> Iterator[Finding]:
    """Causes come before the classes that merely inherit from them."""
    kb = theory.kb
    empty = theory.logic.unsatisfiable[: theory.first_role].copy()
    empty[list(reasoned)] = True
    pairs = kb.axioms(Kind.DISJOINT)
    meant = set(pairs[pairs[:, 0] == 0, 1].tolist())
    depth = theory.hierarchy.node_depth[theory.hierarchy.node]
    for term in sorted(set(np.flatnonzero(empty).tolist()) - meant, key=lambda t: (depth[t], t)):
        above = theory.above(term)
        causes = [
            t for t in above.tolist() if t < len(empty) and empty[t] and depth[t] < depth[term]
        ]
        clashes = pairs[np.isin(pairs, above).all(axis=1)].tolist()
        if causes:
            root = min(causes, key=lambda t: depth[t])
            reason = f"{theory.spell(theory.chain([term], root))}, which is unsatisfiable"
        elif clashes:
            chains = (theory.chain([term], side) for side in clashes[0])
            reason = f"it lies under two disjoint classes: {clash(theory, *chains)}"
        else:
            reason = "the reasoner finds that it can have no member"
        axiom = Axiom(Kind.SUBCLASS, (kb.classes.iris[term], NOTHING))
        yield Finding(axiom, Standing.UNSATISFIABLE, reason)


def violated_axioms(
    theory: Theory, evidence: Evidence, individuals: Individuals, naming: Naming
) -> Iterator[Finding]:
    yield from _disjoint_classes(evidence, naming)
    yield from _parents(evidence, naming)
    if evidence.local and len(theory.logic.disjoint_pairs):
        yield from _domains(theory, evidence, individuals, naming)
    if evidence.local and len(theory.kb.axioms(Kind.DISJOINT_PROPERTIES)):
        yield from _disjoint_properties(evidence, naming)


def _violated(axiom: Axiom, support: int, groups: tuple[Violators, ...], what: str) -> Finding:
    against = sum(group.total for group in groups)
    reason = f"{what}; for example {for_instance(groups[0])}"
    return Finding(axiom, Standing.VIOLATED, reason, None, None, support, against, None, groups)


def _broken(evidence: Evidence, kind: Kind) -> Iterator[tuple[int, int, int, int, float]]:
    pairs = evidence.kb.axioms(kind)
    counts = evidence.counts(kind, pairs[:, 0], pairs[:, 1])
    columns = *pairs.T, counts.support, counts.counterexamples, counts.score
    return zip(*(column[counts.counterexamples > 0].tolist() for column in columns), strict=True)


def _disjoint_classes(evidence: Evidence, naming: Naming) -> Iterator[Finding]:
    iris = evidence.kb.classes.iris
    for left, right, support, against, score in _broken(evidence, Kind.DISJOINT):
        axiom = Axiom(Kind.DISJOINT, (iris[left], iris[right]))
        what = f"{against:,} individual{'s are' if against > 1 else ' is'} in both"
        finding = _violated(axiom, support, naming.whole_sets(naming.in_both(left, right)), what)
        yield finding._replace(score=score, source=Source.EXACT)


def _parents(evidence: Evidence, naming: Naming) -> Iterator[Finding]:
    """A parent that brings nearly all the individuals of a class into a clash."""
    sizes, iris = evidence.sizes, evidence.kb.classes.iris
    asserted = set(map(tuple, evidence.kb.axioms(Kind.SUBCLASS).tolist()))
    blamed: dict[tuple[int, int], dict[int, list[list[int]]]] = defaultdict(dict)
    for left, right, *_ in _broken(evidence, Kind.DISJOINT):
        for type_set, chains in naming.in_both(left, right):
            for edge in asserted.intersection(edge for each in chains for edge in pairwise(each)):
                blamed[edge].setdefault(type_set, chains)
    for (child, parent), sets in sorted(blamed.items()):
        against = int(evidence.types.weights[list(sets)].sum())
        if against >= max(_SEVERAL, CONFIRMED * sizes[child]):
            what = f"it puts {share(against, sizes[child])} individuals in two disjoint classes"
            axiom = Axiom(Kind.SUBCLASS, (iris[child], iris[parent]))
            yield _violated(axiom, int(sizes[child]), naming.whole_sets(sets.items()), what)


def _domains(
    theory: Theory, evidence: Evidence, individuals: Individuals, naming: Naming
) -> Iterator[Finding]:
    """A domain or range that gives individuals a class disjoint from one that they have."""
    kb, hierarchy, population = theory.kb, theory.hierarchy, evidence.population
    kinds, kind_of = distinct_rows(individuals.terms)
    closed = (kinds @ hierarchy.ancestors).tocsr()
    pairs = theory.logic.disjoint_pairs
    clashing = closed[:, pairs[:, 0]].multiply(closed[:, pairs[:, 1]]).tocsr()
    blamed: dict[tuple[int, int], dict[tuple[int, str], set[int]]] = defaultdict(dict)
    for individual in np.flatnonzero(np.diff(clashing.indptr)[kind_of]).tolist():
        terms = row(kinds, kind_of[individual])
        type_set = int(population.set_of[individual])
        for chains in _clashes(theory, terms, pairs[row(clashing, kind_of[individual])]):
            for role, stated in (edge for chain in chains for edge in pairwise(chain)):
                if theory.is_role(role) and stated < theory.first_role:
                    group = type_set, clash(theory, *chains)
                    blamed[role, stated].setdefault(group, set()).add(individual)

    for (role, stated), found in sorted(blamed.items()):
        groups, seen = [], set[int]()
        for (type_set, chain), members in sorted(found.items(), key=lambda item: -len(item[1])):
            if fresh := sorted(members - seen):
                groups.append(naming.some(type_set, fresh, chain))
                seen |= members
        property_id, inverse = theory.property_of(role)
        ends = population.objects if inverse else population.subjects
        support = max(len(row(ends, property_id)), len(seen))
        operands = kb.properties.iris[property_id], kb.classes.iris[stated]
        what = (
            f"it puts {share(len(seen), support)} {'objects' if inverse else 'subjects'} "
            "in two disjoint classes"
        )
        axiom = Axiom(Kind.RANGE if inverse else Kind.DOMAIN, operands)
        yield _violated(axiom, support, largest_first(groups), what)


def _clashes(theory: Theory, terms: Ids, pairs: Ids) -> Iterator[list[list[int]]]:
    """The two chains to each disjoint pair, from asserted types wherever those suffice."""
    types = terms[terms < theory.first_role].tolist()
    typed = {above for term in types for above in theory.above(term).tolist()}
    for pair in pairs.tolist():
        yield [theory.chain(types if side in typed else terms.tolist(), side) for side in pair]


def _disjoint_properties(evidence: Evidence, naming: Naming) -> Iterator[Finding]:
    population, terms = evidence.population, evidence.kb.properties
    for left, right, support, against, score in _broken(evidence, Kind.DISJOINT_PROPERTIES):
        both = population.relation(left).multiply(population.relation(right)).tocoo()
        operands = terms.iris[left], terms.iris[right]
        chain = f"{' and '.join(map(terms.label, operands))} relate them to the same individual"
        groups = []
        for type_set in np.unique(population.set_of[both.row]).tolist():
            subjects = both.row[population.set_of[both.row] == type_set]
            groups.append(naming.some(type_set, subjects.tolist(), chain))
        what = f"{against:,} pair{'s are' if against > 1 else ' is'} related by both"
        axiom = Axiom(Kind.DISJOINT_PROPERTIES, operands)
        finding = _violated(axiom, support, largest_first(groups), what)
        yield finding._replace(score=score, source=Source.EXACT)
