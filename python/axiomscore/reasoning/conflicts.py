"""Restrictions that might contradict each other in one individual: only a reasoner can tell."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.evidence.evidence import Evidence
from axiomscore.reasoning.theory import Restriction, Theory, by_role


def find_conflicts(theory: Theory, evidence: Evidence) -> Sparse:
    """Node × node: nothing may gain the first while it has the second."""
    hierarchy = theory.hierarchy
    used = set(evidence.population.used.tolist()) if evidence.local else set()
    pairs = [
        (owner, role)
        for owner, role, _ in theory.universals + theory.maxima + theory.complements
        if owner and theory.property_of(role)[0] in used
    ]
    pairs += theory.data_restrictions
    pairs += [(owner, 0) for owner in theory.enumerated]
    if theory.described:  # "not A" may rule out any class, by way of unions and definitions
        pairs += [(term, theory.any_described) for term in range(theory.first_role)]
    for owner, options in theory.unions:
        nodes, bars = np.unique(
            theory.logic.excluded[hierarchy.node[options]].indices, return_counts=True
        )
        pairs += [(owner, other) for other in hierarchy.representative[nodes[bars == len(options)]]]
    tables = [np.array(pairs, dtype=np.int64).reshape(-1, 2)]
    for restriction, owners in _threats(theory):
        if restriction.owner:
            # Two that some class of the ontology has together already are taken to agree.
            below = hierarchy.node_descendants[[hierarchy.node[restriction.owner]]]
            owners = owners[
                ~np.isin(hierarchy.node[owners], (below @ hierarchy.node_ancestors).indices)
            ]
        # Under a functional property, any two successors that are called for must be one.
        held = np.column_stack(
            [owners, np.full(len(owners), restriction.owner or restriction.role)]
        )
        tables += [held, held[:, ::-1]] if restriction.owner else [held]
    gained, conflicting = hierarchy.node[np.concatenate(tables)].T
    return incidence(gained, conflicting, (hierarchy.nodes, hierarchy.nodes))


def _threats(theory: Theory) -> Iterator[tuple[Restriction, Ids]]:
    """Each restriction on successors, with the terms whose own may contradict it."""
    needed: dict[int, list[Restriction]] = defaultdict(list)
    for role, existentials in by_role(theory.existentials).items():
        for above in theory.roles_above(role):
            needed[above] += existentials
    tables = {role: np.array(existentials).T for role, existentials in needed.items()}

    def within(restrictions: list[Restriction]) -> Iterator[tuple[Restriction, Ids, Mask]]:
        for each in restrictions:
            if each.role in tables:
                owners, _, fillers = tables[each.role]
                yield (
                    each,
                    owners,
                    theory.hierarchy.below(fillers, np.full_like(fillers, each.filler)),
                )

    yield from ((each, owners[~inside]) for each, owners, inside in within(theory.universals))
    yield from ((each, owners[inside]) for each, owners, inside in within(theory.complements))
    yield from ((each, owners) for each, owners, _ in within(theory.maxima))
    # A successor that is called for has to meet all the universal restrictions at once.
    for role, universals in by_role(theory.universals).items():
        owners, _, fillers = np.array(universals).T
        for each in universals if role in tables else ():
            filler, below = np.full_like(fillers, each.filler), theory.hierarchy.below
            yield each, owners[~below(fillers, filler) & ~below(filler, fillers)]
