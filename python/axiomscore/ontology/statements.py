"""Triples grouped by predicate, which is how OWL is read out of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF, RDFS, SWRL, XSD
from axiomscore.ontology.predicates import UNREAD

Pair = tuple[str, str]

_DECLARATIONS = {OWL + name for name in ("Class", "ObjectProperty", "NamedIndividual", "Ontology")}
_STRUCTURE = RDF, RDFS, OWL, XSD, SWRL, UNREAD
_PROSE = (
    OWL + "annotated",
    *(RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")),
)


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def is_structure(predicate: str) -> bool:
    """Whether axioms and expressions are made with it."""
    return predicate.startswith(_STRUCTURE) and not predicate.startswith(_PROSE)


class Statements:
    """A node is an IRI or `_:id`. Look-ups are cached, so add all triples first."""

    def __init__(self) -> None:
        self.links: defaultdict[str, list[Pair]] = defaultdict(list)
        self.literals: defaultdict[str, list[tuple[str, Literal]]] = defaultdict(list)
        self._objects: dict[str, dict[str, str]] = {}
        self._values: dict[str, dict[str, Literal]] = {}

    def add(self, quads: Iterable[Quad]) -> None:
        links, literals, names = self.links, self.literals, _Names()
        for quad in quads:
            value = quad.object
            if type(value) is Literal:
                literals[quad.predicate.value].append((names[quad.subject], value))
            else:
                links[quad.predicate.value].append((names[quad.subject], names[value]))

    def merge(self, other: "Statements") -> None:
        for predicate, pairs in other.links.items():
            self.links[predicate] += pairs
        for predicate, values in other.literals.items():
            self.literals[predicate] += values

    def ontology_names(self) -> list[str]:
        """The IRIs of the ontologies in the graph, the outermost first, then their version IRIs."""
        headers = self.with_type(OWL + "Ontology")
        imported = headers & {name for _, name in self.pairs(OWL + "imports")}
        if imported:
            # Some tools give each import a header with nothing in it.
            headers -= imported - self.subjects()[0]
        importers = {node for node, _ in self.pairs(OWL + "imports")}
        names = sorted(headers, key=lambda name: (name not in importers, name in imported, name))
        names += [name for node, name in self.pairs(OWL + "versionIRI") if node in headers]
        return [name for name in names if not is_blank(name)]

    def imports(self) -> list[str]:
        return [iri for _, iri in self.pairs(OWL + "imports")]

    def pairs(self, predicate: str) -> list[Pair]:
        return self.links.get(predicate, [])

    def stating(self, kind: Kind) -> list[tuple[str, ...]]:
        """The operands of each triple that states an axiom of this type."""
        if len(kind.sorts) == 1:
            return [(node,) for node in self.members.get(kind.rdf, ())]
        return list(self.pairs(kind.rdf))

    def subjects(self) -> tuple[set[str], set[str]]:
        """The nodes that something is said about; and those too that are merely declared."""
        tables: list[Any] = [v for p, v in self.links.items() if p != RDF + "type"]
        described = {row[0] for table in (*tables, *self.literals.values()) for row in table}
        types = self.pairs(RDF + "type")
        described.update(node for node, name in types if name not in _DECLARATIONS)
        return described, described.union(node for node, _ in types)

    def objects(self, predicate: str) -> dict[str, str]:
        """Subject -> object, for a predicate that has one."""
        if predicate not in self._objects:
            self._objects[predicate] = dict(self.pairs(predicate))
        return self._objects[predicate]

    def values(self, predicate: str) -> dict[str, Literal]:
        """As `objects`, for literals."""
        if predicate not in self._values:
            self._values[predicate] = dict(self.literals.get(predicate, ()))
        return self._values[predicate]

    def with_type(self, wanted: str) -> set[str]:
        """Like `typed`, but uncached, for a graph that still grows."""
        return {node for node, name in self.pairs(RDF + "type") if name == wanted}

    def typed(self, *types: str) -> set[str]:
        return {node for name in types for node in self.members.get(name, ())}

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """Type -> the nodes that have it."""
        members = defaultdict(list)
        for node, name in self.pairs(RDF + "type"):
            members[name].append(node)
        return members

    def items(self, head: str | None) -> list[str]:
        """The nodes in an RDF list."""
        first, rest = self.objects(RDF + "first"), self.objects(RDF + "rest")
        cells: dict[str, str] = {}
        while head is not None and head in first and head not in cells:
            cells[head] = first[head]
            head = rest.get(head)
        return list(cells.values())

    def lists(self, predicate: str) -> Iterator[tuple[str, list[str]]]:
        return ((node, self.items(head)) for node, head in self.pairs(predicate))

    def groups(self, kind: str) -> Iterator[list[str]]:
        """The members of each `owl:AllDisjointClasses`, or the like."""
        members = self.objects(OWL + "members") | self.objects(OWL + "distinctMembers")
        return (self.items(members.get(node)) for node in self.members.get(kind, ()))

    def schema(self) -> "Statements":
        """Only what axioms and expressions are made of, to keep without the annotations' bulk."""
        kept = Statements()
        kept.links.update(item for item in self.links.items() if is_structure(item[0]))
        kept.literals.update(item for item in self.literals.items() if is_structure(item[0]))
        return kept

    def assert_annotated(self) -> None:
        """Add the axioms that a file states only as the subject of annotations."""
        sources, targets = (
            dict(self.pairs(f"{OWL}annotated{end}")) for end in ("Source", "Target")
        )
        axioms = self.with_type(OWL + "Axiom")
        stated: dict[str, set[Pair]] = {}
        for node, predicate in self.pairs(OWL + "annotatedProperty"):
            if node in axioms and node in sources and node in targets:
                pair = sources[node], targets[node]
                if predicate not in stated:
                    stated[predicate] = set(self.pairs(predicate))
                # An anonymous side is usually a second copy of one that is stated.
                if pair not in stated[predicate] and not any(map(is_blank, pair)):
                    self.links[predicate].append(pair)


class _Names(dict[Any, str]):
    """One string for each node."""

    def __missing__(self, node: Any) -> str:
        if type(node) is NamedNode:
            name = node.value
        else:
            name = f"_:{node.value if type(node) is BlankNode else node}"
        self[node] = name
        return name
