"""An ontology's axioms in normal form: Horn rules over numbered concepts and roles.

The concepts are the classes by their ids, then owl:Nothing, then the subjects of each role, so that
a domain or a range is a parent like any other, and then the parts of class expressions.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from axiomscore.axioms.terms import NOTHING, Axiom, Literal, Term
from axiomscore.axioms.vocabulary import Signature
from axiomscore.reasoning.roles import Cause, Roles
from axiomscore.reasoning.trail import Trail

TOP = 0


class Group(NamedTuple):
    """Concepts of which no two have a common member."""

    members: frozenset[int]
    cause: Cause


class Meet(NamedTuple):
    """What is in the first two is in the third."""

    first: int
    second: int
    result: int
    cause: Cause


class Limit(NamedTuple):
    """A member of the owner has at most one successor in the filler.

    Without a role, which is then −1, it is the owner that has at most one member.
    """

    owner: int
    role: int
    filler: int
    cause: Cause


class Key(NamedTuple):
    owner: int
    roles: tuple[int, ...]
    cause: Cause


class Theory:
    """`normalise.Normaliser` fills it. What an axiom between named terms adds can be undone."""

    def __init__(self, signature: Signature) -> None:
        self.signature, self.trail = signature, Trail()
        self.roles = Roles(signature, self.trail)
        self.bottom = len(signature.classes)
        self.first_part = self.size = self.bottom + 1 + self.roles.named
        self.classes = {**signature.classes.ids, NOTHING: self.bottom}
        self.parents: dict[int, list[tuple[int, Cause]]] = defaultdict(list)
        self.meets: list[Meet] = []
        self.groups: list[Group] = []
        self.successors: dict[int, tuple[int, int]] = {}
        """Concept -> the role and the filler of a successor that its members have."""
        self.recognised: dict[tuple[int, int], int] = {}
        """(role, filler) -> the concept of whatever has such a successor."""
        self.values: dict[int, tuple[int, str | Literal]] = {}
        """Concept -> a role, and the individual or literal that it relates the members to."""
        self.loops: dict[int, int] = {}
        """Role -> the concept of what it relates to itself."""
        self.nominals: dict[str, int] = {}
        """Individual -> the concept that has it alone."""
        self.data_ranges: dict[int, Term] = {}
        """The fillers of data properties."""
        self.ranging: dict[object, list[Axiom]] = defaultdict(list)
        """The concept of having a value in one of those -> the axioms that use it."""
        self.datatypes: dict[str, int] = {}
        """The concept of each built-in datatype that is a range."""
        self.limits: list[Limit] = []
        self.constraints: list[tuple[Term, int]] = []
        """Each characteristic of a property, or range of a data property, with its role."""
        self.keys: list[Key] = []
        self.partial: dict[Axiom, None] = {}
        """The axioms that say more than these rules do."""
        self.uses: dict[str, list[tuple[int, Cause]]] = defaultdict(list)
        """The roles of each "successor" called for or "recognised"; and, under "naming", the
        axioms that give a class a particular individual, literal or loop."""

    def new_concept(self) -> int:
        self.size += 1
        return self.size - 1

    def subjects(self, role: int) -> int:
        return self.bottom + 1 + role

    def role_of(self, concept: int) -> int | None:
        """The role whose subjects a concept is, if any."""
        return concept - self.bottom - 1 if self.bottom < concept < self.first_part else None

    def include(self, child: int, parent: int, cause: Cause) -> None:
        self.trail.append(self.parents[child], (parent, cause))

    def include_role(self, child: int, parent: int, cause: Cause) -> None:
        self.roles.include(child, parent, cause)
        for flip in (0, 1):
            self.include(self.subjects(child ^ flip), self.subjects(parent ^ flip), cause)

    def separate(self, members: Iterable[int], cause: Cause) -> None:
        distinct = set[int]()
        for member in members:
            if member in distinct:
                self.include(member, self.bottom, cause)
            distinct.add(member)
        self.trail.append(self.groups, Group(frozenset(distinct), cause))

    @property
    def has_anonymous(self) -> bool:
        """Whether it calls for individuals that have no name, which OWL 2 RL never does."""
        return bool(self.uses["successor"])

    def entangled(self) -> list[Axiom]:
        """The axioms whose rules are exact for the data, but may fall short for classes.

        Saturation lets all who need the same successor share one, and passes nothing down to it.
        """
        roles, called = self.roles, {role for role, _ in self.uses["successor"]}
        up = {above for role in called for above in roles.above(role)}
        down = {role ^ 1 for role in up}
        looking = roles.below(role for role, _ in self.uses["recognised"])
        down.update(above for role in looking if role ^ 1 in looking for above in roles.above(role))
        # Transitivity is exact by itself, unless it is a wider role that is looked at.
        seen = {role & ~1 for role, _ in self.uses["recognised"]}
        has_chain = any(
            len({*x[:3]}) > 1 or any(up & ~1 in seen for up in roles.above(x.whole) - {x.whole})
            for x in roles.chains
        )
        causes = [
            *(cause for role, cause in self.uses["recognised"] if role in down),
            *(limit.cause for limit in self.limits if limit.role in up or limit.role ^ 1 in up),
            *(chain.cause for chain in roles.chains if has_chain),
            *(cause for _, cause in self.uses["naming"]),
        ]
        return list(dict.fromkeys(filter(None, causes)))
