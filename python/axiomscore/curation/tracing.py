"""Which violators are traced to their causes. All are counted, but past a limit few are traced."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.repair.traits import Sample
from axiomscore.reasoning.clashes import Breach, Clash, whole
from axiomscore.reasoning.found import all_clashes, least_plain, reasoned
from axiomscore.reasoning.knowledge import Knowledge
from axiomscore.reasoning.seeds import Seeds

T = TypeVar("T")

MOST_TRACED = 10_000
_SAMPLED, _MOST_SAMPLED = 1_000, 200_000
"""How many violators the sample that blames an axiom has, and how many individuals at most."""
_GROUPS, _FEWEST_GROUPS = 500, 4
"""Type sets that are traced in all, and for each axiom."""


class Traced(NamedTuple):
    clashes: list[Clash]
    rest: Ids = np.zeros(0, np.int32)
    """The nodes that break the axiom too."""


class Tracing:
    def __init__(self, knowledge: Knowledge) -> None:
        self._seeds, self._clashes = (seeds := knowledge.data.seeds), knowledge.clashes()
        task, clashing = knowledge.reasoner.task(), self._clashes.clashing()
        self.sample: Sample | None = None
        self.by_axiom: dict[Axiom, Traced] = {}

        def blamed(each: Clash | Breach) -> Axiom:
            return least_plain(knowledge.stated([each.blamed], task)).ordered()

        if len(seeds.members_of(clashing)) <= MOST_TRACED:
            self.clashes = all_clashes(knowledge)
            """Those that the blame is worked out from."""
            self.by_axiom = {x: Traced(own) for x, own in _grouped(self.clashes, blamed).items()}
            return
        breaches = [*self._clashes.breaches(), *map(whole, reasoned(knowledge))]
        grouped = _grouped(breaches, blamed)
        self._groups = max(_FEWEST_GROUPS, _GROUPS // len(grouped))
        self.by_axiom = {axiom: self._largest(own) for axiom, own in grouped.items()}
        share = min(_SAMPLED / len(seeds.members_of(clashing)), _MOST_SAMPLED / seeds.size)
        drawn = np.random.default_rng(0).random(seeds.size, np.float32) < share
        looked_at = drawn.copy()
        for each in (clash for own in self.by_axiom.values() for clash in own.clashes):
            looked_at[each.nodes[:2]] = True
        looked_at[seeds.node[looked_at]] = True
        self.sample = Sample(drawn, looked_at, clashing)
        self.clashes = [x for each in breaches for x in each.traced(looked_at[each.nodes])]

    def through(self, axiom: Axiom) -> Traced:
        return self._largest([self._clashes.through(axiom)])

    def _largest(self, breaches: Sequence[Breach]) -> Traced:
        seeds = self._seeds
        nodes = np.unique(np.concatenate([each.nodes for each in breaches]))
        sets, place = np.unique(seeds.set_of[nodes], return_inverse=True)
        sizes = np.bincount(place, seeds.weights[nodes])
        shown = sets[np.argsort(-sizes, kind="stable")[: self._groups]]
        traced = [x for each in breaches for x in each.traced(_in_sets(seeds, each.nodes, shown))]
        return Traced(traced, nodes[~_in_sets(seeds, nodes, shown)])


def _in_sets(seeds: Seeds, nodes: Ids, sets: Ids) -> Mask:
    return np.isin(seeds.set_of[nodes], sets, kind="sort")


def _grouped(items: Sequence[T], key: Callable[[T], Axiom]) -> dict[Axiom, list[T]]:
    found = defaultdict(list)
    for each in items:
        found[key(each)].append(each)
    return found
