"""The rules of OWL 2 RL that a theory calls for, as joins over tables of individuals."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Set
from typing import NamedTuple

from axiomscore.reasoning.roles import Cause
from axiomscore.reasoning.steps import Steps
from axiomscore.reasoning.tables import Atom, Slot
from axiomscore.reasoning.theory import TOP, Theory

GIVEN = "given"
"""(individual, concept), asserted or implied in one step. Some of these are refused."""
CLAIMED = "claimed"
"""All of `GIVEN`, closed upward."""
TYPE = "type"
"""What is not refused of `GIVEN`, closed upward."""
REFUSED = "refused"
UP = "up"
"""(concept, a concept above it that some rule looks for)"""
GROUP = "group"
"""(concept, a group of disjoint ones that it is in)"""
SAME = "same"
MERGED = "merged"
"""(individual, the one that stands for it since)"""
CLASH = "clash"


class Rule(NamedTuple):
    body: tuple[Atom, ...]
    head: Atom
    cause: Cause = None
    per: tuple[str, ...] | None = None
    """If given, the values of the head's left are all one where these variables agree."""
    data_range: int = TOP
    """What the literal "y" must be in."""
    climb: tuple[int, int] | None = None
    """For a rule of the property hierarchy, its two roles."""


def links(role: int) -> Hashable:
    return "link", role >> 1


def link(role: int, subject: Slot, target: Slot) -> Atom:
    return Atom(links(role), *(subject, target)[:: -1 if role & 1 else 1])


def typed(individual: str, concept: int) -> tuple[Atom, ...]:
    return (Atom(TYPE, individual, concept),) * (concept != TOP)


class Rules:
    """Only for properties that some pair can have, and that more than a domain depends on.

    `used` holds the roles with asserted pairs, and `values` the individual or literal that each
    concept of `theory.values` names.
    """

    def __init__(
        self, theory: Theory, steps: Steps, used: Set[int], values: dict[int, int]
    ) -> None:
        self._steps = steps
        self._theory, self._values, roles = theory, values, theory.roles
        fed = {*used, *theory.loops, *(role for role, _ in theory.values.values())}
        while True:
            fed = {above ^ flip for role in fed for above in roles.above(role) for flip in (0, 1)}
            if not (more := {x.whole for x in roles.chains if {x.first, x.second} <= fed} - fed):
                break
            fed |= more
        wanted = {
            *(role for role, _ in theory.recognised),
            *(role for role, _ in theory.values.values()),
            *theory.loops,
            *(limit.role for limit in theory.limits),
            *(role for key in theory.keys for role in key.roles),
            *(role for chain in roles.chains for role in chain[:3]),
            *(role for pair in roles.apart for role in pair[:2]),
            # Counting closes relations under the hierarchy by itself, but not values.
            *(up for role in filter(roles.is_data, used) for up in roles.above(role) - {role}),
        }
        self._wanted = {role & ~1 for role in wanted & fed}
        self.active = self._wanted | {role & ~1 for role in roles.below(wanted)} & used
        self._transitive = {x.whole & ~1: x.cause for x in roles.chains if len({*x[:3]}) == 1}
        self.rows: dict[Hashable, list[tuple[int, int, Cause | list[Cause]]]] = defaultdict(list)
        """The tables that hold parts of axioms."""
        self.all = [*self._of_concepts(), *self._of_roles(), *self._of_equality()]
        self.triggers = {
            theory.bottom,
            *theory.values,
            *theory.loops.values(),
            *(limit[0] for limit in theory.limits if limit.role < 0),
        }
        """The concepts for which a rule fires on their own."""
        self.looked_for = {
            theory.bottom,
            *(x.right for rule in self.all for x in rule.body if x.table == TYPE),
            *(x for meet in theory.meets for x in meet[:2]),
            *(x for group in theory.groups for x in group.members),
            *(row[0] for x in self.active for y in (x, x ^ 1) for row in self._having(y)),
            *theory.values,
        }

    def _has(self, *roles: int) -> bool:
        return all(role & ~1 in self.active for role in roles)

    def _having(self, role: int) -> list[tuple[int, int, Cause | list[Cause]]]:
        return self.rows.get(("having", role), [])

    def _derived(self, role: int, subject: Slot, target: Slot) -> Atom:
        """A transitive closure grows by single steps, which are kept apart: far fewer joins."""
        atom = link(role, subject, target)
        return atom._replace(table=("step", role >> 1)) if role & ~1 in self._transitive else atom

    def asserted(self, role: int) -> Hashable:
        """The table for a role's asserted pairs."""
        return self._derived(role, "x", "y").table

    def _of_concepts(self) -> Iterator[Rule]:
        theory, rows = self._theory, self.rows
        given = Atom(GIVEN, "x", "d")
        for number, (first, second, result, cause) in enumerate(theory.meets):
            rows["first"].append((first, number, None))
            rows["second"].append((second, number, None))
            rows["meet"].append((number, result, cause))
        for number, group in enumerate(theory.groups):
            rows[GROUP] += [(member, number, None) for member in group.members]
        halves = Atom("first", "a", "m"), Atom("second", "b", "m")
        yield Rule(
            (Atom("meet", "m", "d"), *halves, Atom(TYPE, "x", "a"), Atom(TYPE, "x", "b")), given
        )
        for (role, filler), concept in theory.recognised.items():
            if self._has(role) and theory.roles.is_data(role):
                yield Rule((link(role, "x", "y"),), Atom(GIVEN, "x", concept), data_range=filler)
            elif self._has(role):
                rows["having", role].append((filler, concept, None))
        # A path may end at an individual that has no name, and so is in no table.
        for role in sorted(self.active) if theory.has_anonymous else ():
            for first in (role, role ^ 1):
                if found := [*self._steps.through(first)]:
                    rows["having", first] += found
        for concept, (role, _) in theory.values.items():
            rows["value", role].append((concept, self._values[concept], None))
        for role in (each ^ flip for each in sorted(self.active) for flip in (0, 1)):
            if ("having", role) in rows:
                having = Atom(("having", role), "c", "d")
                yield Rule((link(role, "x", "y"), Atom(TYPE, "y", "c"), having), given)
            if ("value", role) in rows:
                body = Atom(TYPE, "x", "c"), Atom(("value", role), "c", "y")
                yield Rule(body, self._derived(role, "x", "y"))
        for role, concept in theory.loops.items():
            yield Rule(typed("x", concept), self._derived(role, "x", "x"))
            yield Rule((link(role, "x", "x"),), Atom(GIVEN, "x", concept))

    def _of_roles(self) -> Iterator[Rule]:
        theory, roles = self._theory, self._theory.roles
        for role in sorted(self.active):
            for above in sorted(roles.above(role) - {role}):
                if above & ~1 in self._wanted:
                    head = self._derived(above, "x", "y")
                    yield Rule((link(role, "x", "y"),), head, climb=(role, above))
        for role, cause in self._transitive.items():
            if self._has(role):
                step = self._derived(role, "x", "y")
                yield Rule((step,), link(role, "x", "y"))
                yield Rule((step, link(role, "y", "z")), link(role, "x", "z"), cause)
        for first, second, whole, cause in roles.chains:
            if self._has(first, second) and not first == second == whole:
                body = link(first, "x", "y"), link(second, "y", "z")
                yield Rule(body, self._derived(whole, "x", "z"), cause)
                for end in (whole, whole ^ 1) if whole < roles.named else ():
                    yield Rule((link(end, "x", "y"),), Atom(GIVEN, "x", theory.subjects(end)))
        for first, second, cause in roles.apart:
            if self._has(first, second):
                body = link(first, "x", "y"), link(second, "x", "y")
                yield Rule(body, Atom((CLASH, cause, first, second), "x", "y"), cause)
        for role in sorted({role for role, _ in theory.values.values()}):
            if not roles.is_data(role):
                yield Rule((link(role, "y", "x"),), Atom(GIVEN, "x", theory.subjects(role ^ 1)))

    def _of_equality(self) -> Iterator[Rule]:
        theory, same = self._theory, Atom(SAME, "y", "y")
        for owner, role, filler, cause in theory.limits:
            if role < 0:
                yield Rule(typed("x", owner), Atom(SAME, "x", "x"), cause, ())
            elif self._has(role) and theory.roles.is_data(role):
                head = Atom((CLASH, cause), "y", "y")
                yield Rule((link(role, "x", "y"), *typed("x", owner)), head, cause, ("x",), filler)
            elif self._has(role):
                body = link(role, "x", "y"), *typed("x", owner), *typed("y", filler)
                yield Rule(body, same, cause, ("x",))
        for owner, roles, cause in theory.keys:
            if roles and self._has(*roles):
                values = tuple(f"v{place}" for place in range(len(roles)))
                body = *map(link, roles, "x" * len(roles), values), *typed("x", owner)
                yield Rule(body, Atom(SAME, "x", "x"), cause, values)
        merged = Atom(MERGED, "old", "x")
        yield Rule((merged, Atom(GIVEN, "old", "c")), Atom(GIVEN, "x", "c"))
        for role in (each ^ flip for each in sorted(self.active) for flip in (0, 1)):
            if not (role & 1 and theory.roles.is_data(role)):
                yield Rule((merged, link(role, "old", "y")), self._derived(role, "x", "y"))
