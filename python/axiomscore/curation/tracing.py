"""Which violators are traced to their causes. All are counted, but past a limit few are traced."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from axiomscore.arrays import Ids, alike, distinct
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.repair.traits import Sample
from axiomscore.reasoning.clashes import Breach, Clash, Clashes, whole
from axiomscore.reasoning.found import all_clashes, least_plain, reasoned
from axiomscore.reasoning.knowledge import Knowledge

T = TypeVar("T")

MOST_TRACED = 10_000
_SAMPLED, _MOST_SAMPLED = 1_000, 100_000
"""How many violators the sample that blames an axiom has, and how many individuals at most."""
_GROUPS, _FEWEST_GROUPS = 500, 4
"""Type sets that are traced in all, and for each axiom."""


class Traced(NamedTuple):
    clashes: list[Clash]
    rest: Ids = np.zeros(0, np.int32)
    """The nodes that break the axiom too."""


class Tracing:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._seeds, self._task = (
            knowledge,
            knowledge.data.seeds,
            knowledge.reasoner.task(),
        )
        seeds, loose = self._seeds, knowledge.data.loose
        self.sample: Sample | None = None
        is_clashing = loose.nodes.copy() if loose else np.zeros(seeds.size, dtype=bool)
        is_clashing[self._clashes().clashing()] = True
        if (count := int(np.count_nonzero(is_clashing[seeds.node]))) <= MOST_TRACED:
            self.clashes = all_clashes(knowledge)
            """Those that the blame is worked out from."""
            self.by_axiom = {x: Traced(y) for x, y in _grouped(self.clashes, self._blamed).items()}
            return
        self._nodes = self._violators()
        most = max(_FEWEST_GROUPS, _GROUPS // len(self._nodes))
        shown = {axiom: self._largest(nodes, most) for axiom, nodes in self._nodes.items()}
        drawn = np.zeros(seeds.size, dtype=bool)
        size = min(seeds.size * _SAMPLED // count, _MOST_SAMPLED, seeds.size)
        drawn[np.random.default_rng(0).choice(seeds.size, size, replace=False, shuffle=False)] = (
            True
        )
        looked_at = drawn.copy()
        looked_at[[nodes[0] for groups, _ in shown.values() for nodes in groups]] = True
        looked_at[seeds.node[looked_at]] = True
        self.sample = Sample(drawn, looked_at, is_clashing)
        knowledge.data.wake(looked_at)
        self.clashes = [x for each in self._breaches() for x in each.traced(looked_at[each.nodes])]
        self.by_axiom = {
            axiom: self._traced(own, *shown[axiom])
            for axiom, own in _grouped(self.clashes, self._blamed).items()
        }

    def like(self, clashes: list[Clash]) -> Traced:
        """With all that clash as those of the sample do: with their types, against one axiom."""
        if self.sample is None:
            return Traced(clashes)
        set_of, found = self._seeds.set_of, []
        for axiom, own in _grouped(clashes, self._blamed).items():
            sets, nodes = set_of[[each.nodes[0] for each in own]], self._nodes[axiom]
            found.append(nodes[np.isin(set_of[nodes], sets)])
        nodes = distinct(np.concatenate(found))
        return self._traced(clashes, *self._largest(nodes, len(clashes)))

    def _blamed(self, each: Clash | Breach) -> Axiom:
        return least_plain(self._knowledge.stated([each.blamed], self._task)).ordered()

    def _clashes(self) -> Clashes:
        return Clashes(self._knowledge.data, self._knowledge.theory, self._knowledge.proofs)

    def _breaches(self) -> list[Breach]:
        return [*self._clashes().breaches(), *map(whole, reasoned(self._knowledge))]

    def _violators(self) -> dict[Axiom, Ids]:
        """The rules tell what is to blame for each way of clashing, from one node that has it."""
        data = self._knowledge.data
        ways, firsts = data.loose.ways if data.loose else {}, np.zeros(self._seeds.size, dtype=bool)
        firsts[[nodes[0] for nodes in ways.values()]] = True
        data.wake(firsts)
        return {
            axiom: distinct(
                np.concatenate(
                    [
                        *(x.nodes for x in own),
                        *(ways[x] for x in ways.keys() & {x.way for x in own}),
                    ]
                )
            )
            for axiom, own in _grouped(self._breaches(), self._blamed).items()
        }

    def _largest(self, nodes: Ids, most: int) -> tuple[list[Ids], Ids]:
        """The nodes of each of the commonest type sets, and the rest."""
        _, place = np.unique(self._seeds.set_of[nodes], return_inverse=True)
        sizes = np.bincount(place, self._seeds.weights(nodes))
        rank = np.argsort(np.argsort(-sizes, stable=True))[place]
        shown = nodes[rank < most]
        return [shown[rows] for rows in alike(rank[rank < most])], nodes[rank >= most]

    def _traced(self, clashes: list[Clash], groups: list[Ids], rest: Ids) -> Traced:
        """One node's clash stands for those of all with the same types."""
        set_of, chosen = self._seeds.set_of, dict[int, Clash]()
        for each in sorted(clashes, key=lambda x: (x.nodes[:1].tolist(), len(x.chain), x.chain)):
            chosen.setdefault(int(set_of[each.nodes[0]]) if len(each.nodes) else -1, each)
        found = [chosen[int(set_of[x[0]])]._replace(nodes=x) for x in groups]
        return Traced(found or clashes, rest)


def _grouped(items: Sequence[T], key: Callable[[T], Axiom]) -> dict[Axiom, list[T]]:
    found = defaultdict(list)
    for each in items:
        found[key(each)].append(each)
    return found
