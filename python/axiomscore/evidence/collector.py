"""Streaming triples into facts, in memory that follows the individuals and their type sets."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import Any, TypeVar

import numpy as np
import pyoxigraph
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, incidence
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import NOTHING, THING, Axiom, Literal
from axiomscore.axioms.vocabulary import Signature
from axiomscore.ontology.entities import Entities
from axiomscore.ontology.expressions import literal_of
from axiomscore.ontology.facts import Facts, Links, align, used_sets
from axiomscore.ontology.ontology import Assertions
from axiomscore.ontology.stated import AxiomReader
from axiomscore.ontology.statements import Statements, is_blank, is_structure

T = TypeVar("T")

_TYPE = pyoxigraph.NamedNode(RDF + "type")
_ASSERTING = "sameAs", "differentFrom", "sourceIndividual", "members", "distinctMembers"
_CHUNK = 1 << 20
_TELLING = THING, OWL + "AllDifferent", NOTHING
"""The first columns, whose triples are kept. That of the top also takes anonymous classes."""


def _numbering(*first: T) -> defaultdict[T, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count(len(first)).__next__, {key: n for n, key in enumerate(first)})


class _Columns(dict[Any, int]):
    """The column of each parsed type. An anonymous class tells only that there is a type."""

    def __init__(self, types: Mapping[str, int]) -> None:
        self._types = types

    def __missing__(self, node: Any) -> int:
        if type(node) is not pyoxigraph.NamedNode:
            return 0
        self[node] = self._types[node.value]
        return self[node]


class Collector:
    """Relations and values are kept if `linked`, and only those of the ontology's properties."""

    def __init__(self, signature: Signature, *, linked: bool) -> None:
        self._signature = signature
        self._linked = linked
        self._skipped_links = False
        self.individuals: defaultdict[str, int] = _numbering()
        self._types = _numbering(*_TELLING)
        self._literals: defaultdict[Literal, int] = _numbering()
        self._typed, self._relations, self._values = array("i"), array("i"), array("i")
        self._same = array("i")
        self._structure = Statements()
        """The triples that further assertions may be made of."""
        self._sets = csr_array((1, 1), dtype=bool)
        self._set_of: Ids = np.zeros(0, dtype=np.int32)

    def add_assertions(self, assertions: Assertions) -> None:
        self.add_types(assertions.types)
        if not self._linked:
            self._skipped_links |= any((assertions.relations, assertions.values, assertions.same))
            return
        ids, signature = self.individuals, self._signature
        self._same.extend(ids[name] for pair in assertions.same for name in pair)
        for name, predicate, other in assertions.relations:
            self._relations.extend((ids[name], signature.properties.ids[predicate], ids[other]))
        for name, predicate, literal in assertions.values:
            column = signature.data_properties.ids[predicate]
            self._values.extend((ids[name], column, self._literals[literal]))

    def add_types(self, types: Iterable[tuple[str, str]]) -> None:
        for name, iri in types:
            self._typed.extend((self.individuals[name], self._types[iri]))

    def add_triples(self, quads: Iterator[pyoxigraph.Quad]) -> None:
        ids, columns = self.individuals, _Columns(self._types)
        properties = {*self._signature.properties.iris, *self._signature.data_properties.iris}
        properties |= {OWL + name for name in _ASSERTING}
        while True:
            quad: Any = None
            push, telling = self._typed.append, len(_TELLING)
            # A chunk grows with what a fold costs, which keeps the whole linear.
            for quad in islice(quads, max(_CHUNK, self._sets.nnz // 2, len(ids) // 16)):
                if quad.predicate == _TYPE:
                    push(ids[quad.subject.value])
                    push(column := columns[quad.object])
                    if column < telling:
                        self._structure.add([quad])
                elif self._linked:
                    self._add_link(quad)
                elif not self._skipped_links:
                    self._skipped_links = quad.predicate.value in properties
            if quad is None:
                return
            self._fold()

    def finish(self, groups: Mapping[frozenset[str], int] | None = None) -> Facts:
        """The facts, with `groups` counting further individuals by their types."""
        groups = groups or {}
        columns = np.array([self._types[iri] for types in groups for iri in types], dtype=np.int64)
        self._fold()
        rows = np.repeat(np.arange(len(groups)), np.array([*map(len, groups)], dtype=np.int64))
        sets = vstack([self._sets, incidence(rows, columns, (len(groups), len(self._types)))])
        unnamed = np.pad(np.fromiter(groups.values(), np.int64), (self._sets.shape[0], 0))

        axioms = self._other_assertions()
        # Parsers give blank nodes random ids, and only IRIs hold a colon.
        names = [name if ":" in name else f"_:d{n}" for n, name in enumerate(self.individuals)]
        self.individuals.clear()
        tables = _rows(self._relations, 3), _rows(self._values, 3)
        links = Links(*tables, list(self._literals), _rows(self._same, 2), axioms)
        facts = Facts(names, list(self._types), sets, self._set_of, unnamed, links)
        return align(replace(facts, links=None) if self._skipped_links else facts, self._signature)

    def _add_link(self, quad: Any) -> None:
        ids, value, column = self.individuals, quad.object, None
        if type(value) is pyoxigraph.Literal:
            column = self._signature.data_properties.ids.get(quad.predicate.value)
            if column is not None:
                literal = self._literals[literal_of(value)]
                self._values.extend((ids[quad.subject.value], column, literal))
        elif type(value) is not pyoxigraph.Triple:
            column = self._signature.properties.ids.get(quad.predicate.value)
            if column is not None:
                self._relations.extend((ids[quad.subject.value], column, ids[value.value]))
            elif quad.predicate.value == OWL + "sameAs":
                self._same.extend((ids[quad.subject.value], ids[value.value]))
                return
        if column is None and is_structure(quad.predicate.value):
            self._structure.add([quad])

    def _other_assertions(self) -> list[Axiom]:
        """Those that are about the ontology's terms; class and property axioms are not read."""
        ids = self.individuals
        terms = [set(self._signature.of(sort).iris) for sort in Sort]
        reader = AxiomReader(
            self._structure,
            Entities(terms[0], terms[1], terms[2], set(), set()),
            lambda node: f"_:d{ids.get(node[2:], node[2:])}" if is_blank(node) else node,
        )
        found = list(dict.fromkeys(reader.assertions()))
        self._skipped_links |= not self._linked and any(
            is_blank(node) or node == NOTHING for node in self._structure.members
        )
        return found

    def _fold(self) -> None:
        """Move the buffered type triples into their subjects' sets."""
        members, types = _rows(self._typed, 2).T
        self._typed = array("i")
        set_of = np.pad(self._set_of, (0, len(self.individuals) - len(self._set_of)))
        touched, rows = np.unique(members, return_inverse=True)
        self._sets.resize((self._sets.shape[0], len(self._types)))
        added = incidence(rows, types, (len(touched), len(self._types)))
        sets = vstack([self._sets, self._sets[set_of[touched]] + added])
        set_of[touched] = self._sets.shape[0] + np.arange(len(touched))
        self._sets, self._set_of, _ = used_sets(sets, set_of, np.zeros(sets.shape[0], np.int64))


def _rows(buffer: "array[int]", width: int) -> Ids:
    return np.frombuffer(buffer, dtype=np.intc).reshape(-1, width)
