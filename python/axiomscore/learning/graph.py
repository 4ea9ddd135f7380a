"""The data as the learner walks it: types, roles and values, each as rows for individuals."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Sparse, incidence
from axiomscore.axioms.terms import Expression, Op, Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.learning.values import Values


class Role(NamedTuple):
    term: Term
    property_id: int
    is_inverse: bool
    back: int
    """The role that leads the other way."""


class Graph:
    """Of roles that relate the same pairs, such as a symmetric one and its inverse, one is kept."""

    def __init__(self, evidence: Evidence, ignored: Collection[str] = ()) -> None:
        self.evidence, self.population = evidence, evidence.population
        population, signature, size = self.population, evidence.signature, len(self.population)
        self.classes = signature.classes.iris
        self.usable = np.array(
            [x not in ignored and x not in evidence.kb.classes.obsolete for x in self.classes]
        )
        self.usable[0] = False
        iris, lots = (
            signature.properties.iris,
            np.random.default_rng(0).integers(2**62, size=(2, size)),
        )
        used = [x for x in population.used.tolist() if iris[x] not in ignored]
        pairs = {x: population.pairs_of(x)[0] for x in used}
        ways = [(x, flip) for flip in (0, 1) for x in used]
        keys = {
            (x, f): int((lots[0, pairs[x][:, f]] * lots[1, pairs[x][:, 1 - f]]).sum())
            for x, f in ways
        }
        kept = {keys[way]: way for way in reversed(ways)}
        ways = [way for way in ways if kept[keys[way]] == way]
        place = {keys[way]: at for at, way in enumerate(ways)}
        self.roles = [
            Role(
                Expression(Op.INVERSE, (iris[x],)) if flip else iris[x],
                x,
                bool(flip),
                place[keys[x, 1 - flip]],
            )
            for x, flip in ways
        ]
        subjects = [np.zeros(0, dtype=np.int64), *(pairs[x][:, flip] for x, flip in ways)]
        columns = np.repeat(np.arange(-1, len(ways)), [*map(len, subjects)])
        self.degrees: Sparse = csr_array(
            (np.ones(len(columns), np.int32), (np.concatenate(subjects), columns)),
            (size, len(ways)),
        )
        """Individual × role: how many successors."""
        self.valued = [x for x in population.valued if x not in ignored]
        self.values = cache(lambda at: Values(self.valued[at], *population.values(self.valued[at])))
        owners = [
            np.zeros(0, dtype=np.int64),
            *(population.values(x)[0].nonzero()[0] for x in self.valued),
        ]
        columns = np.repeat(np.arange(-1, len(self.valued)), [*map(len, owners)])
        self.has_values: Sparse = incidence(
            np.concatenate(owners), columns, (size, len(self.valued))
        )
        self.unnameable = {population.ids[x] for x in ignored if x in population.ids}

    def successors(self, role: int) -> Sparse:
        return self.population.relation(*self.roles[role][1:3])

    def type_sets(self, individuals: Ids) -> Ids:
        sets: Ids = self.population.set_of[individuals]
        return sets
