"""The axioms that are likelier wrong than the data, since most of their individuals clash."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scipy.special import bdtrc

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.overlaps import share
from axiomscore.curation.repair.conflicts import Conflict
from axiomscore.curation.repair.traits import Traits
from axiomscore.reasoning.knowledge import Knowledge

_SEVERAL = 5
"""Fewer individuals than this do not outweigh an axiom."""
_CHANCE = 1e-4
_UNSURE = 1e-3
"""The chance that a sample shows most in a clash where they are not."""
_ALIKE = 0.8


class Blame(NamedTuple):
    conflicts: list[Conflict]
    reason: str


class Axioms:
    def __init__(self, knowledge: Knowledge, traits: Traits, conflicts: Sequence[Conflict]) -> None:
        self._knowledge, self.traits, self.conflicts = knowledge, traits, conflicts
        self._proved: dict[tuple[int, int], frozenset[Axiom]] = {}
        self._members = cache(traits.members)

    def blamed(self, trusted: Collection[Axiom]) -> Iterator[tuple[Axiom, Blame]]:
        """The axiom that explains most goes first, and the next may explain only what is left."""
        weights, members = self.traits.weights, self._members
        caused = defaultdict[Axiom, list[tuple[Conflict, float]]](list)
        for conflict in self.conflicts:
            for axiom, support in self._causing(conflict):
                caused[axiom].append((conflict, support))
        sizes = {axiom: min(map(members, self._subjects(axiom))) for axiom in caused}
        settled = set[int]()
        while True:
            ranked = []
            for axiom, size in sizes.items():
                left = [x for x in caused[axiom] if id(x[0].options) not in settled]
                count = int(weights[[*{x.individual for x, _ in left}]].sum())
                is_empty = any(map(self._knowledge.saturation.is_empty, self._subjects(axiom)))
                is_most = 2 * count > size
                if self.traits.is_sampled:
                    is_most &= bdtrc(count - 1, max(count, int(size)), 0.5) < _UNSURE
                if left and is_most and (is_empty or self._is_pattern(axiom, left, count)):
                    support = sum(x for _, x in left) / len(left)
                    depth = len(self._knowledge.saturation.of(self._subjects(axiom)[0]))
                    key = count * min(1, count / max(size, 1)), -support, -depth, str(axiom)
                    ranked.append((key, axiom, [x for x, _ in left], count, max(count, int(size))))
            if not ranked:
                return
            _, axiom, own, count, size = max(ranked)
            settled.update(id(each.options) for each in own)
            sizes = {x[1]: sizes[x[1]] for x in ranked}
            reason = f"it brings {share(count, size)} individuals that it applies to into a clash"
            reason = "in a sample, " * self.traits.is_sampled + reason
            if axiom not in trusted:  # then the facts are to blame, and not the next best axiom
                yield axiom, Blame(own, reason)

    def _is_pattern(self, axiom: Axiom, caused: list[tuple[Conflict, float]], count: int) -> bool:
        """A small class may have been given to strangers by mistake. They have little in common."""
        if count < _SEVERAL or axiom.kind in (Kind.DOMAIN, Kind.RANGE):
            return count >= _SEVERAL
        traits, smaller = self.traits, min(self._subjects(axiom), key=self._members)
        wholes, singles = Counter[frozenset[int]](), Counter[int]()
        for each in {conflict.individual for conflict, _ in caused}:
            others = frozenset(x for x in traits.of(each) if not traits.leads_to(x, smaller))
            wholes[others] += (weight := int(traits.weights[each]))
            singles.update(dict.fromkeys(others, weight))
        chances = (
            bdtrc(n - 1, count, traits.usual[x]) for x, n in singles.items() if 2 * n > count
        )
        return max(wholes.values()) >= _ALIKE * count or min(chances, default=1) < _CHANCE

    def _causing(self, conflict: Conflict) -> Iterator[tuple[Axiom, float]]:
        """The axioms between named terms without which a side would not clash, with its support."""
        theory, apart = self._knowledge.theory, conflict.clash.apart
        if len(apart) < 2 or not (conflict.options and conflict.options[0].traits):
            return
        for option in conflict.options:
            ways = (
                self._steps(int(self.traits.concepts[x]), option.concept) for x in option.traits
            )
            yield from ((x, option.support) for x in frozenset.intersection(*ways))
        # One lone type against several traits is a mistake, rather than a true overlap.
        fewer, more = sorted(len(option.traits) for option in conflict.options)
        if max(apart) < theory.bottom and fewer >= min(2, more):
            axiom = theory.signature.axiom(Kind.DISJOINT, *apart).ordered()
            yield axiom, conflict.options[-1].support + 1

    def _steps(self, concept: int, goal: int) -> frozenset[Axiom]:
        if (concept, goal) not in self._proved:
            knowledge, kinds = self._knowledge, (Kind.SUBCLASS, Kind.DOMAIN, Kind.RANGE)
            causes = (
                x for x in knowledge.proofs.causes(concept, goal) if x not in knowledge.inferred
            )
            stated = (x for x in causes if x.kind in kinds and knowledge.kb.signature.ids(x))
            self._proved[concept, goal] = frozenset(stated)
        return self._proved[concept, goal]

    def _subjects(self, axiom: Axiom) -> list[int]:
        """The concepts whose members an axiom constrains."""
        theory, first = self._knowledge.theory, str(axiom.operands[0])
        if axiom.kind in (Kind.DOMAIN, Kind.RANGE):
            return [theory.subjects(theory.roles.objects[first] + (axiom.kind is Kind.RANGE))]
        return [theory.classes[str(x)] for x in axiom.operands[: 1 + axiom.kind.symmetric]]
