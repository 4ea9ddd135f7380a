"""Who is to blame: an axiom that most of its individuals break, or else a few statements."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from axiomscore.axioms.decisions import Decision, Topic, Verdict
from axiomscore.axioms.terms import Axiom, renamed
from axiomscore.curation.finding import Suspect
from axiomscore.curation.repair.axioms import Axioms
from axiomscore.curation.repair.conflicts import Conflict, Option, conflicts
from axiomscore.curation.repair.traits import Sample, Traits
from axiomscore.reasoning.clashes import Clash
from axiomscore.reasoning.knowledge import Knowledge


def trusted(decisions: Iterable[Decision]) -> set[Axiom]:
    """The axioms that a curator has said are right."""
    return {
        x.axiom for x in decisions if x.topic is not Topic.SUGGEST and x.verdict is Verdict.REJECT
    }


class Culprits:
    """The `trusted` axioms are not blamed. Unless `sparing`, each conflict loses a statement."""

    def __init__(
        self,
        knowledge: Knowledge,
        clashes: Sequence[Clash],
        trusted: Collection[Axiom] = (),
        sparing: bool = True,
        sample: Sample | None = None,
    ) -> None:
        self._knowledge, self._seeds = knowledge, knowledge.data.seeds
        nodes = np.concatenate([np.zeros(0, dtype=np.int64), *(each.nodes for each in clashes)])
        self.traits = Traits(knowledge, nodes, sample)
        self.conflicts = list(conflicts(knowledge, self.traits, clashes))
        self.axioms = dict(Axioms(knowledge, self.traits, self.conflicts).blamed(trusted))
        self._excused = {
            x.node: axiom for axiom, each in self.axioms.items() for x in each.conflicts
        }
        settled = {id(x.options) for each in self.axioms.values() for x in each.conflicts}
        rest = [x for x in self.conflicts if x.options and id(x.options) not in settled]
        # What an unsatisfiable class's members break is settled with the axiom that empties it.
        empty = (knowledge.theory.bottom,)
        rest = [x for x in rest if x.clash.apart != empty or x.node not in self._excused]
        self.chosen = _hitting_set(rest, sparing)
        """The conflicts that no axiom is blamed for, each with the option to take."""
        self._by_place = {(x.individual, x.clash.chain): y for x, y in self.chosen}
        self._by_node = {(x.node, x.clash.chain): (x.individual, y) for x, y in self.chosen}

    def suspect(self, individual: int, name: str, chain: str) -> Suspect | None:
        seeds = self._seeds
        node = int(seeds.node[individual])
        if option := self._by_place.get((individual, chain)):
            return Suspect(name, option.statements, option.reason)
        if (node, chain) in self._by_node:  # another name for it, or another with its types
            stand_in, option = self._by_node[node, chain]
            same = {seeds.name(stand_in): name} if seeds.alone[node] else {}
            return Suspect(name, tuple(renamed(x, same) for x in option.statements), option.reason)
        if axiom := self._excused.get(node):
            return Suspect(name, (axiom,), self.axioms[axiom].reason)
        return None


def _hitting_set(all_: list[Conflict], sparing: bool) -> list[tuple[Conflict, Option]]:
    """The clearest cases go first. Then whatever later choices have made needless is put back."""
    if not sparing:
        return [(each, each.options[0]) for each in all_]
    shared = Counter(x for each in all_ for o in each.options if not o.traits for x in o.statements)
    gone, among = dict[Axiom, None](), defaultdict[Axiom, list[Conflict]](list)

    def cost(option: Option) -> float:
        if option.traits:
            left = sum(x not in gone for x in option.statements)
            return option.support * left / len(option.statements)
        return (option.support + 2) / shared[option.statements[0]]

    def taken(conflict: Conflict) -> Option | None:
        return next((x for x in conflict.options if all(y in gone for y in x.statements)), None)

    for conflict in sorted(all_, key=lambda x: x.options[0].support - x.options[-1].support):
        if not taken(conflict):
            gone |= dict.fromkeys(min(conflict.options, key=cost).statements)
    for conflict in all_:
        for statement in (x for option in conflict.options for x in option.statements if x in gone):
            among[statement].append(conflict)
    for statement in reversed([*gone]):
        del gone[statement]
        if not all(map(taken, among[statement])):
            gone[statement] = None
    return [(each, option) for each in all_ if (option := taken(each))]
