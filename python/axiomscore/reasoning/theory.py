"""An ontology as one hierarchy that also holds its domains, ranges and restrictions.

Beside the classes, the hierarchy has a term for the subjects of each property and one for its
objects, so a domain or a range is a parent like any other. A *role* is a property or an inverse,
named by the term of its subjects.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask, no_pairs, row
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import NOTHING, THING, Axiom, Expression, Op, Term
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.logic import Logic
from axiomscore.ontology.ontology import Ontology

_COUNTED = (Op.MIN, Op.MAX, Op.EXACTLY)
_COUNTED_DATA = (Op.DATA_MIN, Op.DATA_MAX, Op.DATA_EXACTLY)
_DATA = (Op.DATA_SOME, Op.DATA_ONLY, Op.DATA_VALUE, *_COUNTED_DATA)


class Restriction(NamedTuple):
    owner: int
    role: int
    filler: int


def by_role(restrictions: list[Restriction]) -> dict[int, list[Restriction]]:
    grouped: dict[int, list[Restriction]] = {}
    for restriction in restrictions:
        grouped.setdefault(restriction.role, []).append(restriction)
    return grouped


class Theory:
    """`inferred` holds the (child, parent) classes that a reasoner has found."""

    def __init__(self, kb: Ontology, inferred: Ids) -> None:
        self.kb = kb
        self.first_role = len(kb.classes)
        self._properties = len(kb.properties)
        self.size = self.first_role + 2 * self._properties
        self.existentials: list[Restriction] = []
        """Each member of the owner has a successor in the filler."""
        self.universals: list[Restriction] = []
        """Each successor is in the filler."""
        self.maxima: list[Restriction] = []
        """The number of successors is limited."""
        self.complements: list[Restriction] = []
        """A successor in the filler may be a contradiction."""
        self.unions: list[tuple[int, list[int]]] = []
        """Each member of the owner is in one of the terms."""
        self.enumerated: list[int] = []
        """Terms whose members are listed."""
        self.data_restrictions: list[tuple[int, int]] = []
        """(owner, the term of those who have a value for the data property)"""
        self.valued: dict[str, int] = {}
        """Data property -> that term."""
        self._terms: dict[Term, int] = {}
        self._nothing = self._new_term()
        self.definitions: list[tuple[int, int]] = []
        """(term, a term whose members are all in it)"""
        self._edges: list[tuple[int, int]] = []
        self._opposites: dict[int, list[int]] = defaultdict(list)
        for left, right in kb.axioms(Kind.DISJOINT).tolist():
            self._opposites[left].append(right)
            self._opposites[right].append(left)
        self._read_expressions()
        self.described = [(name, self._term(term)) for name, term in kb.assertions.described]
        """(individual, the term of a class expression that it is asserted to be in)"""
        self.any_described = self._new_term()
        """The term that all those individuals have."""

        self.edges: Ids = np.concatenate(
            [
                kb.hierarchy.edges,
                inferred,
                kb.roles.edges + self.first_role,
                kb.axioms(Kind.DOMAIN) + np.array([self.role(0), 0]),
                kb.axioms(Kind.RANGE) + np.array([self.role(0, inverse=True), 0]),
                np.array(self._edges, dtype=np.int64).reshape(-1, 2),
            ]
        )
        self.hierarchy = Hierarchy(self.size, self.edges)
        while len(more := self._passed_back()):
            self.edges = np.concatenate([self.edges, more])
            self.hierarchy = Hierarchy(self.size, self.edges)
        self.logic = Logic(self.hierarchy, kb.axioms(Kind.DISJOINT))

    def role(self, property_id: int, inverse: bool = False) -> int:
        return self.first_role + property_id + inverse * self._properties

    def property_of(self, role: int) -> tuple[int, bool]:
        """The property of a role, and whether the role is its inverse."""
        inverse, property_id = divmod(role - self.first_role, self._properties)
        return property_id, bool(inverse)

    def inverse(self, role: int) -> int:
        property_id, inverse = self.property_of(role)
        return self.role(property_id, not inverse)

    def is_role(self, term: int) -> bool:
        return 0 <= term - self.first_role < 2 * self._properties

    def roles_above(self, role: int) -> list[int]:
        """The role, and those that it implies."""
        above = row(self.kb.roles.ancestors, role - self.first_role) + self.first_role
        return list(map(int, above))

    def above(self, term: int) -> Ids:
        return row(self.hierarchy.ancestors, term)

    @cached_property
    def inferable(self) -> Mask:
        """Per class: a reasoner may find members of it that nothing here shows."""
        mask = np.zeros(self.size, dtype=bool)
        mask[list(self.kb.defined)] = True
        for defined, definition in self.definitions:
            # Whatever meets the definition gains the parents that are not part of it.
            mask[np.setdiff1d(self.above(defined), self.above(definition), True)] = True
        return mask[: self.first_role]

    def chain(self, starts: list[int], goal: int) -> list[int]:
        """A shortest climb from one of the terms to the goal."""
        came_from, waiting = dict.fromkeys(starts, -1), list(starts)
        for term in waiting:
            for parent in self.parents[term]:
                if parent not in came_from:
                    came_from[parent] = term
                    waiting.append(parent)
        steps = [goal]
        while came_from.get(steps[-1], -1) >= 0:
            steps.append(came_from[steps[-1]])
        return steps[::-1]

    def spell(self, chain: list[int]) -> str:
        """A chain in words, without its anonymous steps."""
        return " -> ".join(filter(None, map(self._name, chain)))

    def _name(self, term: int) -> str | None:
        classes, properties = self.kb.classes, self.kb.properties
        if term < self.first_role:
            return classes.label(classes.iris[term])
        if self.is_role(term):
            property_id, inverse = self.property_of(term)
            name = properties.label(properties.iris[property_id])
            return f"{'object' if inverse else 'subject'} of {name}"
        for iri, valued in self.valued.items():
            if valued == term:
                return f"subject of {self.kb.signature.data_properties.label(iri)}"
        return None

    @cached_property
    def parents(self) -> dict[int, list[int]]:
        parents = defaultdict(list)
        for child, parent in self.edges.tolist():
            parents[child].append(parent)
        return parents

    def _passed_back(self) -> Ids:
        """New edges: what is part of something whose parts are all C is itself a C."""
        universals, edges, below = by_role(self.universals), [no_pairs()], self.hierarchy.below
        for role, existentials in by_role(self.existentials).items():
            owners, _, fillers = np.array(existentials).T
            for back in self.roles_above(self.inverse(role)):
                for only in universals.get(back, ()):
                    whole, _, part = (np.full_like(owners, term) for term in only)
                    new = below(fillers, whole) & ~below(owners, part)
                    edges.append(np.column_stack([owners, part])[new])
        return np.concatenate(edges)

    def _read_expressions(self) -> None:
        kb = self.kb
        for axiom in kb.complex_axioms:
            for owner, condition in self._conditions(axiom):
                self._describe(owner, condition)
        for inverse, properties in enumerate(
            (kb.axioms(Kind.FUNCTIONAL)[:, 0].tolist(), kb.inverse_functional)
        ):
            self.maxima += [
                Restriction(0, self.role(p, bool(inverse)), 0) for p in sorted(properties)
            ]
        self._edges += [(self._valued(iri), domain) for iri, domain in kb.data_domains]
        for individual, iri in kb.assertions.types:
            if (nominal := self._terms.get(Expression(Op.ONE_OF, (individual,)))) is not None:
                self._edges.append((nominal, self._term(iri)))

    def _conditions(self, axiom: Axiom) -> Iterator[tuple[int, Term]]:
        """Terms, each with an expression that holds for all its members."""
        left, right = axiom.operands[0], axiom.operands[-1]
        if axiom.kind is Kind.FUNCTIONAL:
            yield 0, Expression(Op.MAX, (1, left))
        elif axiom.kind not in CLASS_KINDS:
            if (role := self._role(left)) is not None:
                yield (role if axiom.kind is Kind.DOMAIN else self.inverse(role)), right
        elif axiom.kind is Kind.SUBCLASS:
            owner = self._term(left)
            yield owner, right
            if isinstance(left, Expression):
                self._define(right, left)
        else:
            for _, (first, second) in axiom.parts():
                for side, other in ((first, second), (second, first)):
                    if axiom.kind is Kind.DISJOINT:
                        yield self._term(side), Expression(Op.NOT, (other,))
                    elif isinstance(side, str):
                        yield self._term(side), other
                        self._define(side, other)

    def _define(self, defined: Term, definition: Term) -> None:
        # The members of a union of named classes are all found by climbing.
        if isinstance(definition, Expression) and not (
            definition.op is Op.OR and all(isinstance(part, str) for part in definition.args)
        ):
            self.definitions.append((self._term(defined), self._term(definition)))
            for opposite in self._opposites.get(self._term(defined), ()):
                self._forbid(opposite, definition)

    def _term(self, expression: Term) -> int:
        if expression == NOTHING:
            return self._nothing
        if not isinstance(expression, Expression):
            return self.kb.classes.ids.get(str(expression), 0)
        if expression not in self._terms:
            self._terms[expression] = self._new_term()
            if expression.op is not Op.ONE_OF or len(expression.args) > 1:
                self._describe(self._terms[expression], expression)
        return self._terms[expression]

    def _new_term(self) -> int:
        self.size += 1
        return self.size - 1

    def _valued(self, data_property: str) -> int:
        if data_property not in self.valued:
            self.valued[data_property] = self._new_term()
        return self.valued[data_property]

    def _role(self, expression: Term) -> int | None:
        if isinstance(expression, Expression):
            role = self._role(expression.args[0])
            return None if role is None else self.inverse(role)
        property_id = self.kb.properties.ids.get(str(expression))
        return None if property_id is None else self.role(property_id)

    def _describe(self, owner: int, condition: Term) -> None:
        if not isinstance(condition, Expression):
            self._edges.append((owner, self._term(condition)))
            return
        op, args = condition
        if op is Op.AND:
            for conjunct in args:
                self._describe(owner, conjunct)
        elif op is Op.OR:
            self.unions.append((owner, [self._term(option) for option in args]))
        elif op is Op.ONE_OF:
            self.enumerated.append(owner)
            self.unions.append((owner, [self._term(Expression(op, (one,))) for one in args]))
        elif op is Op.NOT:
            self._forbid(owner, args[0])
        elif op in _DATA:
            valued = self._valued(str(args[op in _COUNTED_DATA]))
            self.data_restrictions.append((owner, valued))
            if op not in (Op.DATA_ONLY, Op.DATA_MAX) and args[0] != 0:
                self._edges.append((owner, valued))
        else:
            self._restrict(owner, op, args)

    def _restrict(self, owner: int, op: Op, args: tuple[Term, ...]) -> None:
        count, name, *fillers = args if op in _COUNTED else (1, *args)
        role = self._role(name)
        if role is None:
            return
        if op is Op.VALUE:
            filler = self._term(Expression(Op.ONE_OF, tuple(fillers)))
        else:
            filler = self._term(fillers[0]) if fillers else 0
        restriction = Restriction(owner, role, filler)
        if op is Op.ONLY:
            self.universals.append(restriction)
            return
        if op in (Op.MAX, Op.EXACTLY):
            self.maxima.append(restriction)
        if op is not Op.MAX and count:
            self.existentials.append(restriction)
            self._edges.append((owner, role))
        if op is Op.SELF:
            self._edges.append((owner, self.inverse(role)))

    def _forbid(self, owner: int, expression: Term, negated: bool = False) -> None:
        """Note the successors that could put a member of the owner into the expression."""
        if not isinstance(expression, Expression):
            return
        op, args = expression
        if op in (Op.AND, Op.OR, Op.NOT):
            for part in args:
                self._forbid(owner, part, negated or op is Op.NOT)
        elif op is not Op.ONE_OF and op not in _DATA:
            plain = op is Op.SOME and not negated and isinstance(args[-1], str)
            filler = args[-1] if plain else THING
            if (role := self._role(args[op in _COUNTED])) is not None:
                self.complements.append(Restriction(owner, role, self._term(filler)))
