"""The asserted facts, numbered for the rules."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from axiomscore.arrays import Ids, Sparse, incidence, lowest_connected, no_pairs, row
from axiomscore.axioms.terms import THING, Axiom, Literal
from axiomscore.axioms.unscored import statement
from axiomscore.ontology.data_ranges import identity_of
from axiomscore.ontology.facts import Facts, Links
from axiomscore.reasoning.theory import TOP, Theory

_NO_LINKS = Links(np.zeros((0, 3), np.int64), np.zeros((0, 3), np.int64), (), no_pairs())


class Seed(NamedTuple):
    """Memberships of one origin: "type", "nominal", or a table of `Links` and a column of it."""

    table: str
    column: int = 0


class Seeds:
    """The individuals are those of the facts, those that only axioms name, and then one for each
    type set that an endpoint counted.

    Names that `owl:sameAs` joins are one *node*. So are individuals that have nothing but the same
    types, since the same follows for each.
    """

    def __init__(self, theory: Theory, facts: Facts) -> None:
        self._theory, self.facts, self.links = theory, facts, facts.links or _NO_LINKS
        ids = (
            {x: n for n, x in enumerate(facts.names) if x in theory.nominals}
            if theory.nominals
            else {}
        )
        extra = [name for name in theory.nominals if name not in ids]
        ids |= {name: len(facts.names) + n for n, name in enumerate(extra)}
        self.names = facts.names + extra if extra else facts.names
        counted = np.flatnonzero(facts.unnamed)
        self.set_of: Ids = np.concatenate([facts.set_of, np.zeros(len(extra), np.int32), counted])
        self.size = len(self.set_of)
        self._nominals = np.array([[ids[x], c] for x, c in theory.nominals.items()], int).reshape(
            -1, 2
        )
        self.same_as: Ids = lowest_connected(self.size, self.links.same)
        self.alone = np.full(self.size, not theory.uses["naming"])
        for ends in (self.links.relations[:, ::2], self.links.values[:, 0], self.links.same):
            self.alone[ends] = False
        self.alone[self._nominals[:, 0]] = False
        lone, first = np.flatnonzero(self.alone), np.zeros(len(facts.unnamed), dtype=np.int64)
        first[self.set_of[lone[::-1]]] = lone[::-1]
        self.node: Ids = np.where(self.alone, first[self.set_of], self.same_as)
        self.concepts = np.array([theory.classes.get(iri, TOP) for iri in facts.types])
        """Of each column of the type sets."""
        self.literals: list[Literal] = []
        """One spelling of each value."""
        self._values: dict[object, int] = {}
        self.values = {
            concept: self._value(x) if isinstance(x, Literal) else int(self.node[ids[x]])
            for concept, (_, x) in theory.values.items()
        }
        first_data = 2 * len(theory.signature.properties)
        self._roles = {
            "relations": 2 * self.links.relations[:, 1].astype(np.int64),
            "values": first_data + 2 * self.links.values[:, 1].astype(np.int64),
        }
        self.used = {
            role for roles in self._roles.values() for role in np.unique(roles).tolist()
        } - {0}
        self.given = {
            *self.concepts[np.unique(facts.sets.indices)].tolist(),
            *self._nominals[:, 1].tolist(),
            *(theory.subjects(role ^ flip) for role in self.used for flip in (0, 1)),
            TOP,
        }
        """The concepts that some individual has from the start."""

    def memberships(self, concepts: list[int]) -> Iterator[tuple[Seed, Ids, Ids, Ids]]:
        """Nodes in these concepts, each with its individual or its row. Types come first."""
        columns = np.flatnonzero(np.isin(self.concepts, concepts))
        stand_ins = np.flatnonzero(~self.alone | (self.node == np.arange(self.size)))
        typed = self.facts.sets[:, columns][self.set_of[stand_ins]].tocoo()
        who = stand_ins[typed.row]
        yield Seed("type"), self.node[who], self.concepts[columns[typed.col]], who
        if TOP in concepts:
            yield Seed("type"), self.node[stand_ins], np.zeros_like(stand_ins), stand_ins
        who, nominal = self._nominals[np.isin(self._nominals[:, 1], concepts)].T
        yield Seed("nominal"), self.node[who], nominal, who
        for seed in (Seed("relations"), Seed("relations", 2), Seed("values")):
            having = self._theory.subjects(0) + self._roles[seed.table] + seed.column // 2
            rows = np.flatnonzero(np.isin(having, concepts))
            yield (
                seed,
                self.node[getattr(self.links, seed.table)[rows, seed.column]],
                having[rows],
                rows,
            )

    def pairs(self, role: int) -> tuple[Seed, Ids, Ids, Ids]:
        """The subject, the target and the row of each asserted pair."""
        table = "values" if self._theory.roles.is_data(role) else "relations"
        rows = row(self._rows_by_role[table], role)
        subjects, _, targets = getattr(self.links, table)[rows].T
        if table == "relations":
            return Seed(table, -1), self.node[subjects], self.node[targets], rows
        distinct, place = np.unique(targets, return_inverse=True)
        values = np.array([self._value(self.links.literals[x]) for x in distinct.tolist()], int)
        return Seed(table, -1), self.node[subjects], values[place], rows

    def members(self, node: int) -> Ids:
        return row(self._members, node)

    def statements(self, seed: Seed, origin: int, concept: int) -> list[Axiom]:
        """An asserted fact, and the `owl:sameAs` that bring it to its nodes."""
        signature, ends = self._theory.signature, [origin]
        if seed.table in ("type", "nominal"):
            stated = seed.table == "type" and concept != TOP
            iri = signature.classes.iris[concept] if stated else THING
            found = [statement("ClassAssertion", iri, self.name(origin))] * stated
        else:
            subject, _, target = getattr(self.links, seed.table)[origin].tolist()
            found, both = [self.link(seed.table, origin)], [subject, target]
            ends = {0: [subject], 2: [target]}.get(
                seed.column, both[: 1 + (seed.table != "values")]
            )
        return found + [each for end in ends for each in self._joining(end)]

    def link(self, table: str, number: int) -> Axiom:
        """The statement in a row of `Links`."""
        signature = self._theory.signature
        subject, column, target = getattr(self.links, table)[number].tolist()
        if table == "values":
            iri, value = signature.data_properties.iris[column], self.links.literals[target]
            return statement("DataPropertyAssertion", iri, self.name(subject), value)
        iri = signature.properties.iris[column]
        return statement("ObjectPropertyAssertion", iri, self.name(subject), self.name(target))

    def name(self, individual: int) -> str:
        return self.names[individual] if individual < len(self.names) else f"_:e{individual}"

    def _joining(self, individual: int) -> Iterator[Axiom]:
        if (root := int(self.same_as[individual])) != individual:
            members = self.members(root)
            graph = self._same[members][:, members]
            came = breadth_first_order(graph, 0, directed=False)[1]
            place = int(np.searchsorted(members, individual))
            while place:
                names = (self.name(members[x]) for x in (place, came[place]))
                yield statement("SameIndividual", *sorted(names))
                place = came[place]

    def _value(self, literal: Literal) -> int:
        number = self._values.setdefault(identity_of(literal), len(self.literals))
        if number == len(self.literals):
            self.literals.append(literal)
        return number

    @cached_property
    def _same(self) -> Sparse:
        return incidence(self.links.same[:, 0], self.links.same[:, 1], (self.size, self.size))

    @cached_property
    def _members(self) -> Sparse:
        return incidence(self.node, np.arange(self.size), (self.size, self.size))

    @cached_property
    def _rows_by_role(self) -> dict[str, Sparse]:
        named = self._theory.roles.named
        return {k: incidence(x, np.arange(len(x)), (named, len(x))) for k, x in self._roles.items()}
