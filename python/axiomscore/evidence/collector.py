"""Streaming triples into facts, in memory that follows the individuals and their type sets."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import Any, TypeVar

import numpy as np
import pyoxigraph
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, incidence
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.namespaces import OWL, RDF, SWRL
from axiomscore.axioms.terms import NOTHING, THING, Axiom, Literal, parts_of
from axiomscore.axioms.unscored import CHARACTERISTICS, is_assertion
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.ontology.entities import Entities, find_entities, may_state_facts
from axiomscore.ontology.expressions import literal_of
from axiomscore.ontology.facts import Facts, Links, align, used_sets
from axiomscore.ontology.ontology import Assertions, DataNotes, Ontology
from axiomscore.ontology.stated import AxiomReader
from axiomscore.ontology.statements import Statements, is_blank, is_structure

T = TypeVar("T")

_TYPE = pyoxigraph.NamedNode(RDF + "type")
_SAME = OWL + "sameAs"
_CHUNK = 1 << 20
_TELLING = (
    *(THING, NOTHING, SWRL + "Imp"),
    *(OWL + name for name in ("AllDifferent", "AllDisjointClasses", "AllDisjointProperties")),
    *(f"{OWL}{name}Property" for name in ("Annotation", "Functional", *CHARACTERISTICS)),
    OWL + "Ontology",
)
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


class _Predicates(dict[str, int]):
    """The column of each predicate among the properties of one sort; -1 if it is none of them.

    One that the ontology does not declare gets the next column.
    """

    def __init__(self, terms: Vocabulary, barred: Collection[str]) -> None:
        super().__init__(terms.ids)
        self.known, self._barred = len(terms), barred
        self.added: list[str] = []

    def __missing__(self, iri: str) -> int:
        self[iri] = -1
        if iri not in self._barred and may_state_facts(iri):
            self[iri] = self.known + len(self.added)
            self.added.append(iri)
        return self[iri]

    def in_order(self, rows: Ids, without: Collection[str]) -> tuple[list[str], Ids]:
        """The added ones by IRI, whatever the order of the data, and the rows to match."""
        if not self.added:
            return [], rows
        kept = sorted(iri for iri in self.added if iri not in without)
        place = np.append(np.arange(self.known), np.full(len(self.added), -1))
        place[[self[iri] for iri in kept]] = self.known + np.arange(len(kept))
        rows[:, 1] = place[rows[:, 1]]
        return kept, rows[rows[:, 1] >= 0]


class Collector:
    """Relations and values are kept if `linked`."""

    def __init__(self, kb: Ontology, *, linked: bool) -> None:
        self._kb, self._signature = kb, kb.signature
        objects, values = kb.properties, kb.signature.data_properties
        self._objects = _Predicates(objects, {*values.iris, *kb.annotation_properties})
        self._data = _Predicates(values, {*objects.iris, *kb.annotation_properties})
        self._mismatched = Counter[str]()
        self.is_related = False
        """Whether any triple has used a class or a property of the ontology."""
        self._linked = linked
        self.skipped_links = False
        self.individuals: defaultdict[str, int] = _numbering()
        self._types = _numbering(*_TELLING)
        self._literals: defaultdict[Literal, int] = _numbering()
        self._typed, self._relations, self._values = array("i"), array("i"), array("i")
        self._same = array("i")
        self.structure = Statements()
        """The triples that axioms, imports and further assertions may be made of."""
        self._sets = csr_array((1, 1), dtype=bool)
        self._set_of: Ids = np.zeros(0, dtype=np.int32)

    def add_assertions(self, assertions: Assertions) -> None:
        self.add_types(assertions.types)
        if not self._linked:
            self.skipped_links |= any((assertions.relations, assertions.values, assertions.same))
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
        while True:
            quad: Any = None
            push, telling = self._typed.append, len(_TELLING)
            # A chunk grows with what a fold costs, which keeps the whole linear.
            for quad in islice(quads, max(_CHUNK, self._sets.nnz // 2, len(ids) // 16)):
                if quad.predicate == _TYPE:
                    push(ids[quad.subject.value])
                    push(column := columns[quad.object])
                    if column < telling:
                        self.structure.add([quad])
                else:
                    self._add_link(quad)
            if quad is None:
                self.is_related |= any(x.value in self._signature.classes.ids for x in columns)
                return
            self._fold()

    def finish(self, groups: Mapping[frozenset[str], int] | None = None) -> tuple[Ontology, Facts]:
        """The ontology with the data's properties, and the facts.

        `groups` counts further individuals by their types.
        """
        groups = groups or {}
        columns = np.array([self._types[iri] for types in groups for iri in types], dtype=np.int64)
        self._fold()
        rows = np.repeat(np.arange(len(groups)), np.array([*map(len, groups)], dtype=np.int64))
        sets = vstack([self._sets, incidence(rows, columns, (len(groups), len(self._types)))])
        unnamed = np.pad(np.fromiter(groups.values(), np.int64), (self._sets.shape[0], 0))

        annotations, before = self.structure.typed(OWL + "AnnotationProperty"), self._kb.data
        objects, relations = self._objects.in_order(_rows(self._relations, 3), annotations)
        data, values = self._data.in_order(_rows(self._values, 3), annotations)
        added = (*before.properties, *objects), (*before.data_properties, *data)
        kb = self._kb.with_data(DataNotes(*added, tuple(self._left_out())))
        axioms = self._other_assertions(kb.signature)
        # Parsers give blank nodes random ids, and only IRIs hold a colon.
        names = [name if ":" in name else f"_:d{n}" for n, name in enumerate(self.individuals)]
        self.individuals.clear()
        links = Links(relations, values, list(self._literals), _rows(self._same, 2), axioms)
        facts = Facts(names, list(self._types), sets, self._set_of, unnamed, links)
        return kb, align(replace(facts, links=None) if self.skipped_links else facts, kb.signature)

    def _add_link(self, quad: Any) -> None:
        ids, predicate, value = self.individuals, quad.predicate.value, quad.object
        is_value = type(value) is pyoxigraph.Literal
        own, other = (self._data, self._objects) if is_value else (self._objects, self._data)
        if type(value) is pyoxigraph.Triple:
            return
        if (column := own[predicate]) >= 0:
            self.is_related |= column < own.known
            if not self._linked:
                self.skipped_links = True
            elif is_value:
                self._values.extend(
                    (ids[quad.subject.value], column, self._literals[literal_of(value)])
                )
            else:
                self._relations.extend((ids[quad.subject.value], column, ids[value.value]))
        elif predicate == _SAME and not is_value:
            self.skipped_links |= not self._linked
            if self._linked:
                self._same.extend((ids[quad.subject.value], ids[value.value]))
        elif is_structure(predicate):
            self.structure.add([quad])
        elif 0 <= other.get(predicate, -1) < other.known:
            self._mismatched[predicate] += 1

    def _left_out(self) -> Iterator[str]:
        if mismatched := self._mismatched:
            yield (
                f"{mismatched.total():,} statements with a literal for an individual or the "
                f"reverse, such as those of <{mismatched.most_common(1)[0][0]}>"
            )
        stated = AxiomReader(self.structure, find_entities(self.structure)).all()
        if schema := [each for each in stated if not is_assertion(each)]:
            # Without the declarations, a data property reads as an object property.
            known = {_gist(each) for each in self._kb.logical_axioms}
            if new := [each for each in schema if _gist(each) not in known]:
                yield (
                    f"{len(new):,} class and property axioms that only the data states, such as "
                    f"{self._signature.labelled(new[0])}; the ontology must state or import them"
                )

    def _other_assertions(self, signature: Signature) -> list[Axiom]:
        ids = self.individuals
        terms = [set(signature.of(sort).iris) for sort in Sort]
        reader = AxiomReader(
            self.structure,
            Entities(terms[0], terms[1], terms[2], set(), set()),
            lambda node: f"_:d{ids.get(node[2:], node[2:])}" if is_blank(node) else node,
        )
        found = list(dict.fromkeys(reader.assertions()))
        self.skipped_links |= bool(found) and not self._linked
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


def _gist(axiom: Axiom) -> frozenset[str]:
    """Its names, with its type where that is the same for either sort of property."""
    names = (part for part in parts_of(axiom) if isinstance(part, str) and not is_blank(part))
    return frozenset([axiom.kind.replace("Data", "Object"), *names])


def _rows(buffer: "array[int]", width: int) -> Ids:
    return np.frombuffer(buffer, dtype=np.intc).reshape(-1, width)
