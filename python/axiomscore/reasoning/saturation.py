"""All that each concept lies under, by the rules of OWL 2 EL and those that run back along a role.

A concept is worked out when it is first asked for. Sets of concepts flow from parents to children,
and from a successor to the concept that calls for it.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import partial
from typing import NamedTuple, TypeAlias

from axiomscore.reasoning.roles import Cause
from axiomscore.reasoning.steps import Steps
from axiomscore.reasoning.theory import TOP, Group, Meet, Theory


class Step(NamedTuple):
    """From a successor."""

    role: int
    successor: int


class Apart(NamedTuple):
    """owl:Nothing, from two members of a group."""

    first: int
    second: int
    cause: Cause


Why: TypeAlias = int | Meet | Step | Apart | list[Cause]
"""How a concept was gained. A number is the concept that it was inherited from."""


class Emptied(Exception):
    """A watched concept has lost all its members. The argument is that concept."""


class Saturation:
    def __init__(self, theory: Theory) -> None:
        self.theory, self._trail, self.steps = theory, theory.trail, Steps(theory)
        self.above: dict[int, set[int]] = {}
        self.history: dict[int, list[tuple[tuple[int, ...], Why]]] = {}
        """What each concept gained, in order."""
        self.rank: dict[int, int] = {}
        """A concept comes after its parents and successors, unless they are in a cycle."""
        self.heirs: dict[int, list[int]] = defaultdict(list)
        self.watched: Callable[[int], bool] | None = None
        self._callers: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._calling: dict[int, list[int]] = defaultdict(list)
        """Role -> the concepts that call for a successor by it."""
        self._meets: dict[int, dict[int, list[Meet]]] = defaultdict(lambda: defaultdict(list))
        for meet in theory.meets:
            self._meets[meet.first][meet.second].append(meet)
            self._meets[meet.second][meet.first].append(meet)
        self._met = set(self._meets)
        # The later of two concepts is the more particular, and so in fewer meets.
        self._rare = {max(meet[:2]) for meet in theory.meets}
        self._groups: dict[int, list[Group]] = defaultdict(list)
        self._grouped: set[int] = set()
        self._joined: dict[tuple[int, ...], int] = {}
        self._inbox: dict[int, list[tuple[Set[int], Why]]] = {}
        self._queue: list[tuple[int, int, int]] = []
        self._now = 0, -1
        self._ranged: set[int] = set()
        for group in theory.groups:
            self._index(group)
        self._empty_roles()

    def of(self, concept: int) -> set[int]:
        if concept not in self.above:
            self.work_out([concept])
        return self.above[concept]

    def is_empty(self, concept: int) -> bool:
        return self.theory.bottom in self.of(concept)

    def work_out(self, concepts: Iterable[int]) -> None:
        for concept in concepts:
            self._start(concept)
        self._run()

    def joined(self, concepts: Iterable[int]) -> int:
        """A concept with just these parents, to be worked out."""
        if (key := tuple(concepts)) not in self._joined:
            concept = self._joined[key] = self.theory.new_concept()
            self.theory.parents[concept] = [(parent, None) for parent in key]
        return self._joined[key]

    def below(self, concept: int) -> set[int]:
        """Among the concepts that are worked out."""
        found, waiting = {concept}, [concept]
        for each in waiting:
            waiting += (new := [x for x in self.heirs.get(each, ()) if x not in found])
            found.update(new)
        return found

    def groups_of(self, concept: int) -> Iterator[frozenset[int]]:
        """The groups of disjoint concepts that have one above this."""
        return (
            x.members for above in self.of(concept) & self._grouped for x in self._groups[above]
        )

    def add_parent(self, child: int, parent: int) -> None:
        """Follow up a row that the theory has gained. So do the next two."""
        self.work_out((child, parent))
        self._inherit(child, parent)
        self._run()

    def add_group(self, group: Group) -> None:
        self._index(group)
        for concept in self.below(max(group.members, key=lambda each: len(self.of(each)))):
            self._separate(concept, group)
        self._run()

    def add_role(self, child: int, parent: int) -> None:
        self.steps.forget()
        self._trail.note(self.steps.forget)
        for flip in (0, 1):
            self.add_parent(*(self.theory.subjects(role ^ flip) for role in (child, parent)))
        below = self.theory.roles.below((child, child ^ 1))
        for successor, callers in self._callers.items() if self.theory.recognised else ():
            for caller, role in callers:
                if role in below:
                    self._step(caller, role, successor, self.above[successor])
        self.add_disjoint_roles()

    def add_disjoint_roles(self) -> None:
        self._empty_roles()
        self._run()

    def _index(self, group: Group) -> None:
        self._grouped |= group.members
        for member in group.members:
            self._trail.append(self._groups[member], group)

    def _empty_roles(self) -> None:
        theory, roles = self.theory, self.theory.roles
        for first, second, cause in roles.apart:
            for role in roles.below([first]) & roles.below([second]):
                self._start(concept := theory.subjects(role))
                causes = [*roles.why(role, first), *roles.why(role, second), cause]
                self._send(concept, {theory.bottom}, causes)

    def _successor_of(self, concept: int) -> tuple[int, int] | None:
        if (role := self.theory.role_of(concept)) is not None:
            return role, self.theory.subjects(role ^ 1)
        return self.theory.successors.get(concept)

    def _needs(self, concept: int) -> Iterator[int]:
        yield TOP
        yield from (parent for parent, _ in self.theory.parents.get(concept, ()))
        if successor := self._successor_of(concept):
            yield successor[1]

    def _start(self, root: int) -> None:
        """Depth first, so that most concepts are worked out once, after those that they need."""
        above = self.above
        if root in above:
            return
        above[root], path = set(), [(root, self._needs(root))]
        while path:
            concept, needs = path[-1]
            for other in needs:
                if other not in above:
                    above[other] = set()
                    path.append((other, self._needs(other)))
                    break
            else:
                path.pop()
                self._connect(concept)

    def _connect(self, concept: int) -> None:
        self.history[concept] = []
        self.rank.setdefault(concept, len(self.rank))
        self._trail.note(partial(self.above.pop, concept))
        self._send(concept, {concept}, concept)
        parents = self.theory.parents.get(concept, ())
        for parent, _ in parents:
            self._inherit(concept, parent)
        # A parent leads to the top, unless it leads back here.
        if not any(self.rank.get(parent, 1 << 62) < self.rank[concept] for parent, _ in parents):
            self._inherit(concept, TOP)
        if successor := self._successor_of(concept):
            self._call(concept, *successor)
            if concept in self.theory.successors:
                self._trail.append(self._calling[successor[0]], concept)
                self._ranged.add(successor[0])

    def _inherit(self, child: int, parent: int) -> None:
        self._trail.append(self.heirs[parent], child)
        if self.above[parent]:
            self._send(child, self.above[parent], parent)

    def _call(self, caller: int, role: int, successor: int) -> None:
        self._trail.append(self._callers[successor], (caller, role))
        self._step(caller, role, successor, self.above[successor])

    def _step(self, caller: int, role: int, successor: int, concepts: set[int]) -> None:
        if concepts and (found := self.steps.back(role, concepts)):
            self._send(caller, found, Step(role, successor))

    def _send(self, concept: int, concepts: Set[int], why: Why) -> None:
        if (inbox := self._inbox.get(concept)) is not None:
            inbox.append((concepts, why))
            return
        self._inbox[concept] = [(concepts, why)]
        (sweep, now), rank = self._now, self.rank[concept]
        heapq.heappush(self._queue, (sweep + (rank <= now), rank, concept))

    def _run(self) -> None:
        try:
            while self._queue or self._ranged:
                while self._queue:
                    sweep, rank, concept = heapq.heappop(self._queue)
                    self._now = sweep, rank
                    self._absorb(concept)
                if self._ranged:
                    self._apply_range(self._ranged.pop())
        finally:
            self._now, self._queue, self._inbox, self._ranged = (0, -1), [], {}, set()

    def _absorb(self, concept: int) -> None:
        theory, above, inbox = self.theory, self.above[concept], self._inbox[concept]
        gained: set[int] = set()
        while inbox:
            fresh, is_first, messages, inbox[:] = set[int](), not above, inbox[:], []
            for concepts, why in messages:
                if new := concepts - above:
                    self._gain(concept, new, why)
                    fresh |= new
            self._meet(concept, fresh & (self._rare if is_first else self._met))
            for member in fresh & self._grouped if theory.bottom not in above else ():
                for group in self._groups[member]:
                    self._separate(concept, group)
            gained |= fresh
        del self._inbox[concept]
        if gained:
            for heir in self.heirs.get(concept, ()):
                self._send(heir, gained, concept)
            for caller, role in self._callers.get(concept, ()):
                self._step(caller, role, concept, gained)
            if (own := theory.role_of(concept)) is not None and own ^ 1 in self._calling:
                self._ranged.add(own ^ 1)

    def _gain(self, concept: int, new: Set[int], why: Why) -> None:
        theory, above = self.theory, self.above[concept]
        above |= new
        self._trail.append(self.history[concept], (tuple(new), why))
        if self._trail.recording:
            self._trail.note(partial(above.difference_update, new))
            if self.watched and theory.bottom in new and self.watched(concept):
                raise Emptied(concept)
        if not isinstance(why, int):
            for other in [x for x in new if x < theory.first_part or x in theory.parents]:
                self._start(other)
                self._inherit(concept, other)

    def _meet(self, concept: int, fresh: Set[int]) -> None:
        above = self.above[concept]
        for one in fresh:
            partners = self._meets[one]
            for other in partners.keys() & above if len(partners) > 9 else partners:
                if other in above:
                    for meet in partners[other]:
                        if meet.result not in above:
                            self._send(concept, {meet.result}, meet)

    def _separate(self, concept: int, group: Group) -> None:
        if len(both := group.members & self.above[concept]) > 1:
            first, second, *_ = sorted(both)
            self._send(concept, {self.theory.bottom}, Apart(first, second, group.cause))

    def _apply_range(self, role: int) -> None:
        """A filler stands for the successor only while the role's range adds nothing to it."""
        theory = self.theory
        objects = theory.subjects(role ^ 1)
        telling = {
            x
            for x in self.above[objects]
            if theory.role_of(x) is None or x in self._met or x in self._grouped
        } | (self.above[objects] & self.steps.fillers)
        for caller in self._calling[role][:]:
            filler = theory.successors[caller][1]
            if not telling <= self.above[filler]:
                self._start(successor := self.joined((filler, objects)))
                if (caller, role) not in self._callers[successor]:
                    self._call(caller, role, successor)
