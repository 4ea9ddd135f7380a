"""A domain or range that gives individuals a class disjoint from one that they have."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from axiomscore.arrays import Ids, row
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import share
from axiomscore.curation.violators import clash, violated
from axiomscore.evidence.extents import distinct_rows
from axiomscore.reasoning.theory import Theory


def check(context: Context) -> Iterator[Finding]:
    theory, pairs = context.theory, context.theory.logic.disjoint_pairs
    if not (context.evidence.local and len(pairs)):
        return
    population, (sets, set_of) = (
        context.evidence.population,
        distinct_rows(context.individuals.terms),
    )
    closed = (sets @ theory.hierarchy.ancestors).tocsr()
    clashing = closed[:, pairs[:, 0]].multiply(closed[:, pairs[:, 1]]).tocsr()
    blamed: dict[tuple[int, int], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for individual in np.flatnonzero(np.diff(clashing.indptr)[set_of]).tolist():
        own = set_of[individual]
        for chains in _clashes(theory, row(sets, own), pairs[row(clashing, own)]):
            for role, stated in (edge for chain in chains for edge in pairwise(chain)):
                if theory.is_role(role) and stated < theory.first_role:
                    blamed[role, stated][clash(theory, *chains)].add(individual)
    for (role, stated), found in sorted(blamed.items()):
        groups, seen = {}, set[int]()
        for chain, members in sorted(found.items(), key=lambda item: -len(item[1])):
            groups[chain] = sorted(members - seen)
            seen |= members
        property_id, inverse = theory.property_of(role)
        kind, ends = (
            (Kind.RANGE, population.objects) if inverse else (Kind.DOMAIN, population.subjects)
        )
        support = max(len(row(ends, property_id)), len(seen))
        what = f"it puts {share(len(seen), support)} {kind.counted} in two disjoint classes"
        axiom = context.axiom(kind, property_id, stated)
        yield violated(axiom, what, support, context.naming.by_type_set(groups))


def _clashes(theory: Theory, terms: Ids, pairs: Ids) -> Iterator[list[list[int]]]:
    """The two chains to each disjoint pair, from asserted types wherever those suffice."""
    types = terms[terms < theory.first_role].tolist()
    typed = {above for term in types for above in theory.above(term).tolist()}
    for pair in pairs.tolist():
        yield [theory.chain(types if side in typed else terms.tolist(), side) for side in pair]
