"""The property hierarchy, over roles: role 2k is property k, and role 2k + 1 its inverse."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from axiomscore.axioms.terms import Axiom, Expression, Term
from axiomscore.axioms.vocabulary import Signature
from axiomscore.reasoning.trail import Trail

Cause: TypeAlias = Axiom | None
"""The axiom behind a step; None if the step holds by itself."""


class Chain(NamedTuple):
    first: int
    second: int
    whole: int
    cause: Cause

    @property
    def inverse(self) -> "Chain":
        return Chain(self.second ^ 1, self.first ^ 1, self.whole ^ 1, self.cause)


class Roles:
    """Object properties come first, by their ids, then data properties, then parts of chains."""

    def __init__(self, signature: Signature, trail: Trail) -> None:
        self._trail = trail
        self.iris = [*signature.properties.iris, *signature.data_properties.iris]
        self._first_data = 2 * len(signature.properties)
        self.objects = {iri: 2 * k for k, iri in enumerate(signature.properties.iris) if k}
        self.data = {x: self._first_data + 2 * k for x, k in signature.data_properties.ids.items()}
        self.named = self._next = 2 * len(self.iris)
        self.parents: dict[int, list[tuple[int, Cause]]] = defaultdict(list)
        self._children: dict[int, list[tuple[int, Cause]]] = defaultdict(list)
        self.chains: list[Chain] = []
        self.apart: list[tuple[int, int, Cause]] = []
        """Roles that relate no common pair."""
        self._above: dict[int, frozenset[int]] = {}

    def of(self, term: Term, data: bool = False) -> int:
        """Raises KeyError for the top property, and for what is no property of that sort."""
        if isinstance(term, Expression):
            return self.of(term.args[0]) ^ 1
        return (self.data if data else self.objects)[str(term)]

    def is_data(self, role: int) -> bool:
        return self._first_data <= role < self.named

    def include(self, child: int, parent: int, cause: Cause) -> None:
        for flip in (0, 1):
            self._trail.append(self.parents[child ^ flip], (parent ^ flip, cause))
            self._trail.append(self._children[parent ^ flip], (child ^ flip, cause))
        self._above.clear()
        self._trail.note(self._above.clear)

    def new_role(self) -> int:
        self._next += 2
        return self._next - 2

    def chain(self, links: list[int], whole: int, cause: Cause) -> None:
        while len(links) > 2:
            self.chains.append(Chain(links[-2], links[-1], rest := self.new_role(), cause))
            links = [*links[:-2], rest]
        self.chains.append(Chain(links[0], links[1], whole, cause))

    def above(self, role: int) -> frozenset[int]:
        """The role, and those that it implies."""
        if role not in self._above:
            self._above[role] = frozenset(_reached([role], self.parents))
        return self._above[role]

    def below(self, roles: Iterable[int]) -> set[int]:
        return set(_reached(roles, self._children))

    def why(self, child: int, parent: int) -> list[Cause]:
        """The axioms on a shortest climb."""
        came, causes = _reached([child], self.parents), []
        while (step := came[parent]) is not None:
            parent, cause = step
            causes.append(cause)
        return causes[::-1]


def _reached(
    starts: Iterable[int], edges: Mapping[int, list[tuple[int, Cause]]]
) -> dict[int, tuple[int, Cause] | None]:
    came: dict[int, tuple[int, Cause] | None] = dict.fromkeys(starts)
    waiting = list(came)
    for role in waiting:
        for other, cause in edges.get(role, ()):
            if other not in came:
                came[other] = role, cause
                waiting.append(other)
    return came
