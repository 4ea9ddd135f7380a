"""What follows for a subject from the concepts of its successor.

Chains are followed without relating any concepts: whatever has an `s` successor in C passes that
on, as a concept, to what leads to it by `r`, where `r` then `s` implies a role that matters for C.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from axiomscore.reasoning.roles import Cause
from axiomscore.reasoning.theory import TOP, Theory


class Rule(NamedTuple):
    """The first role and then the second imply the whole."""

    first: int
    second: int
    whole: int
    causes: list[Cause]


class Steps:
    def __init__(self, theory: Theory) -> None:
        self._theory, roles = theory, theory.roles
        stated = [Rule(*x[:3], [x.cause]) for x in roles.chains + [x.inverse for x in roles.chains]]
        self._chains: dict[int, list[Rule]] = defaultdict(list)
        for chain in stated:
            self._chains[chain.second].append(chain)
        for chain in list(self._regrouped(stated)):
            self._chains[chain.second].append(chain)
        self._wanted: dict[int, set[int]] = defaultdict(set)
        self._concepts = {
            key: x for key, x in theory.recognised.items() if not roles.is_data(key[0])
        }
        for role, filler in self._concepts:
            self._wanted[filler].add(role)
        self.fillers = frozenset(self._wanted)
        self._meaning = {x: key for key, x in self._concepts.items() if key[0] in self._chains}
        self._meaning |= {theory.subjects(x): (x, TOP) for x in self._chains if x < roles.named}
        self._telling = {theory.bottom, *self.fillers, *self._meaning}
        self.forget()

    def _regrouped(self, chains: list[Rule]) -> Iterator[Rule]:
        """Paths are read from their far end, so "(a, b), c" is needed as "a, (b, c)"."""
        roles, rests = self._theory.roles, dict[tuple[int, int], int]()

        @cache
        def implied(first: int, second: int) -> set[int]:
            found = (x for up in roles.above(second) for x in self._chains.get(up, ()))
            return {
                up for x in found if x.first in roles.above(first) for up in roles.above(x.whole)
            }

        for a, b, both, causes in chains:
            for first, c, whole, more in chains:
                if first in roles.above(both) and not any(
                    whole in implied(a, x) for x in implied(b, c)
                ):
                    if (b, c) not in rests:
                        rests[b, c] = roles.new_role()
                        yield Rule(b, c, rests[b, c], [])
                    yield Rule(a, rests[b, c], whole, [*causes, *roles.why(both, first), *more])

    def forget(self) -> None:
        """For when the role hierarchy has changed."""
        self._tables: dict[int, _Table] = {}
        self._tails, self._needed = cache(self._find_tails), cache(self._find_needed)

    def back(self, role: int, concepts: set[int]) -> set[int]:
        if role not in self._tables:
            self._tables[role] = _Table(self, role)
        return set().union(*map(self._tables[role].__getitem__, concepts & self._telling))

    def ways(self, role: int, concept: int) -> Iterator[tuple[int, int, Rule | None]]:
        """Each concept that follows, with the role that it is about and the chain, if any."""
        theory, above = self._theory, self._theory.roles.above
        if concept == theory.bottom:
            yield concept, role, None
        if concept in self.fillers:
            for wanted in above(role) & self._needed(concept):
                yield self._concept(wanted, concept), wanted, None
        second, filler = self._meaning.get(concept, (-1, TOP))
        for chain in self._chains.get(second, ()):
            if chain.first in above(role):
                wholes = above(chain.whole) & self._needed(filler) if filler else [chain.whole]
                for whole in wholes:
                    yield self._concept(whole, filler), whole, chain

    def through(self, first: int) -> Iterator[tuple[int, int, list[Cause]]]:
        """Each concept of a successor by this role that a chain turns into one of its subject."""
        roles = self._theory.roles
        for second, chains in self._chains.items():
            for chain in (each for each in chains if each.first == first):
                for filler in sorted(x for x in self.fillers if second in self._needed(x)):
                    for whole in sorted(roles.above(chain.whole) & self._needed(filler)):
                        causes = [*chain.causes, *roles.why(chain.whole, whole)]
                        yield self._concept(second, filler), self._concept(whole, filler), causes

    def _concept(self, role: int, filler: int) -> int:
        if filler == TOP and role < self._theory.roles.named:
            return self._theory.subjects(role)
        if (role, filler) not in self._concepts:
            concept = self._concepts[role, filler] = self._theory.new_concept()
            self._meaning[concept] = role, filler
            self._telling.add(concept)
        return self._concepts[role, filler]

    def _find_needed(self, filler: int) -> frozenset[int]:
        return frozenset().union(*map(self._tails, self._wanted[filler]))

    def _find_tails(self, role: int) -> frozenset[int]:
        """The role, and those that end a chain which implies one of these."""
        found, above = {role}, self._theory.roles.above
        while more := {
            second
            for second, chains in self._chains.items()
            if second not in found and any(found & above(chain.whole) for chain in chains)
        }:
            found |= more
        return frozenset(found)


class _Table(dict[int, tuple[int, ...]]):
    def __init__(self, steps: Steps, role: int) -> None:
        self._steps, self._role = steps, role

    def __missing__(self, concept: int) -> tuple[int, ...]:
        self[concept] = tuple({way[0] for way in self._steps.ways(self._role, concept)})
        return self[concept]
