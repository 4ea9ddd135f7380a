"""The asserted facts, numbered for the rules."""

from collections.abc import Iterator, Set
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from axiomscore.arrays import (
    Ids,
    Mask,
    Sparse,
    incidence,
    lowest_connected,
    narrow,
    no_pairs,
    present,
    ranges,
)
from axiomscore.axioms.terms import THING, Axiom, Literal
from axiomscore.axioms.unscored import statement
from axiomscore.ontology.data_ranges import identity_of
from axiomscore.ontology.facts import Facts, Links
from axiomscore.ontology.packed import joined, places
from axiomscore.reasoning.theory import TOP, Theory

_BLOCK = 1 << 17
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
        ids = places(facts.names, theory.nominals.keys())
        extra = [name for name in theory.nominals if name not in ids]
        ids |= {name: len(facts.names) + n for n, name in enumerate(extra)}
        self.names = joined(facts.names, extra)
        counted = np.flatnonzero(facts.unnamed)
        self.set_of: Ids = np.concatenate(
            [facts.set_of, np.zeros(len(extra), np.int32), counted], dtype=np.int32
        )
        self.size = len(self.set_of)
        self._nominals = np.array([[ids[x], c] for x, c in theory.nominals.items()], int).reshape(
            -1, 2
        )
        self.same_as: Ids = lowest_connected(self.size, self.links.same)
        self.has_names = np.zeros(self.size, dtype=bool)
        """Whether `owl:sameAs` speaks of it."""
        self.has_names[self.links.same] = True
        self.named_elsewhere = self.has_names | bool(theory.uses["naming"])
        """Those that an axiom or an identity may speak of."""
        self.named_elsewhere[self._nominals[:, 0]] = True
        self.alone = ~self.named_elsewhere
        for ends in (*self.links.relations.T[::2], self.links.values[:, 0]):
            self.alone[ends] = False
        lone, first = np.flatnonzero(self.alone), np.zeros(len(facts.unnamed), dtype=np.int32)
        first[self.set_of[lone[::-1]]] = lone[::-1]
        self.node: Ids = np.where(self.alone, first[self.set_of], self.same_as)
        self.concepts = np.array([theory.classes.get(iri, TOP) for iri in facts.types], np.int32)
        """Of each column of the type sets."""
        self.literals: list[Literal] = []
        """One spelling of each value."""
        self._values: dict[object, int] = {}
        self.values = {
            concept: self._value(x) if isinstance(x, Literal) else int(self.node[ids[x]])
            for concept, (_, x) in theory.values.items()
        }
        self._first = {"relations": 0, "values": len(theory.signature.properties)}
        """The number among all properties of each table's first."""
        self.used = {
            2 * (first + column)
            for table, first in self._first.items()
            for column in present(getattr(self.links, table)[:, 1]).tolist()
        } - {0}
        self.given = {
            *self.concepts[present(facts.sets.indices)].tolist(),
            *self._nominals[:, 1].tolist(),
            *(theory.subjects(role ^ flip) for role in self.used for flip in (0, 1)),
            TOP,
        }
        """The concepts that some individual has from the start."""

    def blocks(self, among: Mask) -> list[Ids]:
        """These individuals, few enough at a time to work on."""
        found = np.flatnonzero(among).astype(np.int32)
        return np.split(found, range(_BLOCK, len(found), _BLOCK))

    def memberships(self, concepts: list[int], among: Mask) -> Iterator[tuple[Seed, Ids, Ids, Ids]]:
        """Nodes in these concepts, each with its individual or its row. Types come first."""
        columns = np.flatnonzero(np.isin(self.concepts, concepts))
        stand_ins = np.flatnonzero(among & self.stands_in).astype(np.int32)
        typed = self.facts.sets[self.set_of[stand_ins]][:, columns].tocoo()
        who = stand_ins[typed.row]
        yield Seed("type"), self.node[who], self.concepts[columns][typed.col], who
        if TOP in concepts:
            yield Seed("type"), self.node[stand_ins], np.zeros_like(stand_ins), stand_ins
        is_wanted = np.isin(self._nominals[:, 1], concepts) & among[self._nominals[:, 0]]
        who, nominal = self._nominals[is_wanted].T
        yield Seed("nominal"), self.node[who], nominal, who
        for seed in (Seed("relations"), Seed("relations", 2), Seed("values")):
            table, first = getattr(self.links, seed.table), 2 * self._first[seed.table]
            roles = np.arange(first + seed.column // 2, self._theory.roles.named, 2, dtype=np.int32)
            having = self._theory.subjects(0) + roles
            rows = np.flatnonzero(np.isin(having, concepts)[table[:, 1]])
            rows = rows[among[table[rows, seed.column]]]
            yield seed, self.node[table[rows, seed.column]], having[table[rows, 1]], rows

    def held(self, individuals: Ids) -> Sparse:
        """Individual × concept: what each has from the start."""
        size, count = self._theory.size, len(individuals)
        types, uses = self.facts.sets[self.set_of[individuals]], self._uses[individuals]
        found = csr_array((types.data, self.concepts[types.indices], types.indptr), (count, size))
        found.sum_duplicates()
        found += csr_array((uses.data, uses.indices, uses.indptr), (count, size))
        who, nominal = self._nominals[np.isin(self._nominals[:, 0], individuals)].T
        order = np.argsort(individuals) if len(who) else who
        rows = np.append(np.arange(count), order[np.searchsorted(individuals[order], who)])
        return found + narrow(incidence(rows, np.pad(nominal, (count, 0)), (count, size)))

    @cached_property
    def _uses(self) -> Sparse:
        """Individual × the concept of being the subject or the object of a property."""
        first, links = self._theory.subjects(0), self.links
        shape = self.size, first + self._theory.roles.named
        found = incidence(links.relations[:, 0], first + 2 * links.relations[:, 1], shape)
        found += incidence(links.relations[:, 2], first + 2 * links.relations[:, 1] + 1, shape)
        if len(links.values):
            columns = first + 2 * (self._first["values"] + links.values[:, 1])
            found += incidence(links.values[:, 0], columns, shape)
        return found

    @cached_property
    def stands_in(self) -> Mask:
        """False for those that another with the same types stands for."""
        found: Mask = ~self.alone | (self.node == np.arange(self.size, dtype=np.int32))
        return found

    def ends(self, roles: Set[int]) -> Iterator[Ids]:
        """The individuals that these roles are asserted of, or with."""
        for name, first in self._first.items():
            table = getattr(self.links, name)
            is_wanted = np.isin(np.arange(2 * first, self._theory.roles.named, 2), list(roles))
            yield table[is_wanted[table[:, 1]], : 1 if name == "values" else 3 : 2]

    def pairs(self, role: int) -> tuple[Seed, Ids, Ids, Ids]:
        """The subject, the target and the row of each asserted pair."""
        table = "values" if self._theory.roles.is_data(role) else "relations"
        rows = self.links.rows_of(table, (role >> 1) - self._first[table])
        subjects, _, targets = getattr(self.links, table)[rows].T
        if table == "relations":
            return Seed(table, -1), self.node[subjects], self.node[targets], rows
        distinct, place = np.unique(targets, return_inverse=True)
        values = np.array([self._value(self.links.literals[x]) for x in distinct.tolist()], int)
        return Seed(table, -1), self.node[subjects], values[place], rows

    def members(self, node: int) -> Ids:
        nodes, others = self._others
        return np.append(node, others[slice(*np.searchsorted(nodes, [node, node + 1]))])

    def members_of(self, nodes: Ids) -> Ids:
        owners, others = self._others
        starts, ends = np.searchsorted(owners, [nodes, nodes + 1])
        return np.append(nodes, others[ranges(starts, ends - starts)])

    def weights(self, nodes: Ids) -> Ids:
        """How many each node stands for. Several names of one individual count once."""
        starts, ends = np.searchsorted(self._others[0], [nodes, nodes + 1])
        counted = np.maximum(self.facts.unnamed[self.set_of[nodes]] - 1, 0)
        found: Ids = 1 + (ends - starts + counted) * self.alone[nodes]
        return found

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
    def _others(self) -> tuple[Ids, Ids]:
        """The individuals that are not their own node, after those nodes, which are sorted."""
        others = np.flatnonzero(self.node != np.arange(self.size, dtype=np.int32))
        others = others[np.argsort(self.node[others], stable=True)]
        return self.node[others].astype(np.int64), others
