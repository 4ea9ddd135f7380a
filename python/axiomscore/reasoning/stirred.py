"""The individuals that some rule may fire for. In a large graph, most can be left asleep."""

from collections.abc import Mapping, Set

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Mask, incidence
from axiomscore.reasoning.rules import Rules
from axiomscore.reasoning.seeds import Seeds
from axiomscore.reasoning.theory import Theory


def stirred(theory: Theory, seeds: Seeds, rules: Rules, closed: Mapping[int, Set[int]]) -> Mask:
    """`closed` has the concepts that rules look for above each given one."""
    found = seeds.named_elsewhere.copy()
    for ends in seeds.ends(rules.active):
        found[ends] = True
    # Without a relation that rules follow, it takes two concepts from one of these lists.
    lists = [
        *(group.members for group in theory.groups),
        *(meet[:2] for meet in theory.meets),
        *((each, each) for each in rules.triggers),
    ]
    concepts = sorted(x for x in seeds.given if closed[x])
    if found.all() or not concepts:
        return found
    places = np.array([(x, at) for at, each in enumerate(lists) for x in each]).T
    listed = csr_array((np.ones(places.shape[1], np.int32), places), (theory.size, len(lists)))
    steps = np.array([(x, above) for x in concepts for above in closed[x]]).T
    upward = incidence(steps[0], steps[1], (theory.size, theory.size))
    for block in seeds.blocks(seeds.node):
        given = [each[1:3] for each in seeds.memberships(concepts, block & ~found)]
        nodes, held = map(np.concatenate, zip(*given, strict=True))
        counts = (incidence(nodes, held, (seeds.size, theory.size)) @ upward @ listed).tocoo()
        found[counts.row[counts.data > 1]] = True
    return found
