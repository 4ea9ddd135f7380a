"""Streaming triples into facts, in memory that follows the individuals and their type sets."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import count, islice
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyoxigraph
from scipy.sparse import csr_array, vstack

from axiomscore.arrays import Ids, incidence
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import Axiom, Literal, parts_of
from axiomscore.axioms.unscored import is_assertion
from axiomscore.axioms.vocabulary import Signature
from axiomscore.evidence.predicates import TELLING, Use, Uses
from axiomscore.ontology.entities import Entities, find_entities
from axiomscore.ontology.expressions import literal_of
from axiomscore.ontology.facts import Facts, Links, align, used_sets
from axiomscore.ontology.ontology import Assertions, DataNotes, Ontology
from axiomscore.ontology.stated import AxiomReader
from axiomscore.ontology.statements import Statements, is_blank

if TYPE_CHECKING:
    from axiomscore.evidence.dumps.dump import Dump
    from axiomscore.evidence.dumps.pieces import Piece

T = TypeVar("T")

_TYPE = pyoxigraph.NamedNode(RDF + "type")
_LINK = Use.LINK
_CHUNK = 1 << 20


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
    """Relations and values are kept if `linked`."""

    def __init__(self, kb: Ontology, *, linked: bool) -> None:
        self._kb, self._signature = kb, kb.signature
        self.uses = Uses(kb)
        self._objects, self._data = self.uses.properties
        self._noted = cache(self._note)
        self._mismatched = Counter[str]()
        self.is_related = False
        """Whether any triple has used a class or a property of the ontology."""
        self._linked = linked
        self.skipped_links = False
        self.individuals: defaultdict[str, int] = _numbering()
        self._types = _numbering(*TELLING)
        self._literals: defaultdict[Literal, int] = _numbering()
        self._typed, self._relations, self._values = array("i"), array("i"), array("i")
        self._same = array("i")
        self._pieces: list[Piece] = []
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
            push, telling = self._typed.append, len(TELLING)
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

    def finish(
        self, groups: Mapping[frozenset[str], int] | None = None, dump: "Dump | None" = None
    ) -> tuple[Ontology, Facts]:
        """The ontology with the data's properties, and the facts.

        `groups` counts further individuals by their types. `dump` is where the pieces came from.
        """
        groups = groups or {}
        columns = np.array([self._types[iri] for types in groups for iri in types], dtype=np.int64)
        self._fold()
        rows = np.repeat(np.arange(len(groups)), np.array([*map(len, groups)], dtype=np.int64))
        sets = vstack([self._sets, incidence(rows, columns, (len(groups), len(self._types)))])
        unnamed = np.pad(np.fromiter(groups.values(), np.int64), (self._sets.shape[0], 0))

        # Parsers give blank nodes random ids, and only IRIs hold a colon.
        names = [name if ":" in name else f"_:d{n}" for n, name in enumerate(self.individuals)]
        tables = _rows(self._relations, 3), _rows(self._values, 3)
        links = Links(*tables, list(self._literals), _rows(self._same, 2))
        facts = Facts(names, list(self._types), sets, self._set_of, unnamed, links)
        if dump:
            facts = dump.joined(facts, self._pieces, self._types)
            links = facts.links or links

        annotations, before = self.structure.typed(OWL + "AnnotationProperty"), self._kb.data
        objects, relations = self._objects.in_order(links.relations, annotations)
        data, values = self._data.in_order(links.values, annotations)
        added = (*before.properties, *objects), (*before.data_properties, *data)
        kb = self._kb.with_data(DataNotes(*added, tuple(self._left_out())))
        axioms = self._other_assertions(kb.signature)
        self.individuals.clear()
        links = replace(links, relations=relations, values=values, axioms=axioms)
        return kb, align(replace(facts, links=None if self.skipped_links else links), kb.signature)

    def add_piece(self, piece: "Piece") -> None:
        """All but its types and links, which stay on disk until `finish`."""
        self._pieces.append(piece._replace(structure=""))
        for iri in piece.types:
            self.is_related |= self._types[iri] > 0 and iri in self._signature.classes.ids
        for iri, is_value, triples in piece.predicates:
            if triples and self._noted(iri, is_value)[0] is Use.MISMATCHED:
                self._mismatched[iri] += triples
        form = pyoxigraph.RdfFormat.N_TRIPLES
        self.structure.add(pyoxigraph.parse(piece.structure, form, lenient=True))

    def _note(self, predicate: str, is_value: bool) -> tuple[Use, int]:
        """Once for each predicate: its use, and its column if it is a property."""
        use, own = self.uses.of(predicate, is_value), self.uses.properties[is_value]
        self.is_related |= own.declares(predicate)
        self.skipped_links |= use in (Use.LINK, Use.SAME) and not self._linked
        return use, own[predicate]

    def _add_link(self, quad: Any) -> None:
        ids, predicate, value = self.individuals, quad.predicate.value, quad.object
        if type(value) is pyoxigraph.Triple:
            return
        use, column = self._noted(predicate, is_value := type(value) is pyoxigraph.Literal)
        if use is _LINK and self._linked:
            if is_value:
                self._values.extend(
                    (ids[quad.subject.value], column, self._literals[literal_of(value)])
                )
            else:
                self._relations.extend((ids[quad.subject.value], column, ids[value.value]))
        elif use is Use.SAME and self._linked:
            self._same.extend((ids[quad.subject.value], ids[value.value]))
        elif use is Use.STRUCTURE:
            self.structure.add([quad])
        elif use is Use.MISMATCHED:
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
