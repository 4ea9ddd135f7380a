"""The logical axioms that a graph states, other than its plain types, relations and sameAs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from axiomscore.axioms.kinds import PAIR_KINDS, Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDF, SWRL, is_datatype
from axiomscore.axioms.terms import NOTHING, Axiom, Term
from axiomscore.axioms.unscored import (
    CHAIN,
    CHARACTERISTICS,
    FORMS,
    UNREADABLE,
    construct,
    is_chain,
    kind_named,
    statement,
)
from axiomscore.ontology.entities import Entities
from axiomscore.ontology.expressions import Expressions, Malformed, literal_of
from axiomscore.ontology.predicates import ATOMS, UNREAD
from axiomscore.ontology.statements import Statements, is_blank

_LETTERS: dict[str, str] = {
    **{name: form.replace("+", form[0]) for name, form in FORMS.items()},
    **{str(kind): "".join("CPDR"[[*Sort].index(s)] for s in kind.sorts) for kind in Kind},
}


def stated_axioms(graph: Statements, entities: Entities) -> list[Axiom]:
    """Those of the types that are scored."""
    found = AxiomReader(graph, entities).all()
    return [each for each in found if each.kind.sorts and not is_chain(each.operands[0])]


class AxiomReader:
    def __init__(
        self, graph: Statements, entities: Entities, rename: Callable[[str], str] = str
    ) -> None:
        self._graph, self._entities = graph, entities
        self._expressions = Expressions(graph, entities, rename)
        self._operand = self._expressions.operand
        self._only_data = entities.data_properties - entities.properties

    def all(self) -> list[Axiom]:
        """Each once."""
        found: dict[object, Axiom] = {}
        for each in (*self._schema(), *self.assertions()):
            key = frozenset(each.operands) if each.kind.symmetric else each.operands
            found.setdefault((each.kind, key), each)
        return list(found.values())

    def assertions(self) -> Iterator[Axiom]:
        graph = self._graph
        for individual, node in graph.pairs(RDF + "type"):
            if is_blank(node) or node == NOTHING:
                yield from self._axiom("ClassAssertion", [node, individual])
        for group in (*graph.pairs(OWL + "differentFrom"), *graph.groups(OWL + "AllDifferent")):
            yield from self._axiom("DifferentIndividuals", group)
        for node, subject in graph.pairs(OWL + "sourceIndividual"):
            yield from self._guarded(
                "NegativeObjectPropertyAssertion", [subject], self._denial, node, subject
            )

    def _schema(self) -> Iterator[Axiom]:
        graph = self._graph
        for name, nodes in self._plain():
            if not self._only_data.isdisjoint(nodes[:1]):
                name = name.replace("ObjectPropert", "DataPropert")
            elif name == Kind.EQUIVALENT and nodes[0] in self._entities.datatypes:
                name = "DatatypeDefinition"
            yield from self._axiom(name, nodes)
        for name, definition in self._expressions.definitions():
            yield Axiom(Kind.EQUIVALENT, (name, definition))
        for whole, links in graph.lists(OWL + "propertyChainAxiom"):
            yield from self._guarded(CHAIN, [whole, *links], self._chain, whole, links)
        for owner, keys in graph.lists(OWL + "hasKey"):
            yield from self._guarded("HasKey", [owner, *keys], self._key, owner, keys)
        for rule in graph.members.get(SWRL + "Imp", ()):
            yield from self._guarded("DLSafeRule", [], self._rule, rule)
        yield from (
            statement(UNREADABLE, construct(x.value)) for _, x in graph.literals.get(UNREAD, ())
        )

    def _plain(self) -> Iterator[tuple[str, Sequence[str]]]:
        graph = self._graph
        yield from (
            (kind, nodes)
            for kind in (*PAIR_KINDS, Kind.FUNCTIONAL)
            for nodes in graph.stating(kind)
        )
        yield from ((Kind.DISJOINT, group) for group in graph.groups(OWL + "AllDisjointClasses"))
        yield from ((Kind.DISJOINT, parts) for _, parts in graph.lists(OWL + "disjointUnionOf"))
        for group in graph.groups(OWL + "AllDisjointProperties"):
            yield Kind.DISJOINT_PROPERTIES, group
        for pair in graph.pairs(OWL + "inverseOf"):
            if not is_blank(pair[0]):
                yield "InverseObjectProperties", pair
        for name in CHARACTERISTICS:
            for node in graph.members.get(f"{OWL}{name}Property", ()):
                if name == "InverseFunctional" and node in self._only_data:
                    yield "HasKey", [OWL + "Thing", node]
                else:
                    yield f"{name}ObjectProperty", [node]

    def _axiom(self, name: str, nodes: Sequence[str]) -> list[Axiom]:
        if name == "HasKey":
            return [self._key(nodes[0], nodes[1:])]
        letters = _LETTERS.get(name, "C")
        if len(nodes) < len(letters):
            return []
        try:
            operands = [self._operand(node, letters[at > 0]) for at, node in enumerate(nodes)]
        except Malformed:
            return self._unreadable(name, nodes)
        return [Axiom(kind_named(name), tuple(operands))]

    def _guarded(
        self, name: str, nodes: list[str], read: Callable[..., Axiom], *args: object
    ) -> list[Axiom]:
        try:
            return [read(*args)]
        except Malformed:
            return self._unreadable(name, nodes)

    def _unreadable(self, name: str, nodes: Sequence[str]) -> list[Axiom]:
        """What is said of an annotation property or of a built-in term is no logical axiom."""
        entities, named = self._entities, list(filterfalse(is_blank, nodes))
        terms = entities.classes, entities.properties, entities.data_properties
        logical = all(any(x in each for each in (*terms, entities.individuals)) for x in named)
        return [statement(UNREADABLE, construct(name, *named))] * logical

    def _chain(self, whole: str, links: list[str]) -> Axiom:
        if not links:
            raise Malformed
        chain = [self._operand(link, "P") for link in links]
        left = construct(CHAIN, *chain) if chain[1:] else chain[0]
        return Axiom(Kind.SUBPROPERTY, (left, self._operand(whole, "P")))

    def _key(self, owner: str, keys: Sequence[str]) -> Axiom:
        roles = [self._operand(key, "P") for key in keys if key not in self._only_data]
        values = [key for key in keys if key in self._only_data]
        parts = construct("", *roles), construct("", *values)
        return statement("HasKey", self._operand(owner, "C"), *parts)

    def _denial(self, node: str, subject: str) -> Axiom:
        role, data = self._linked(node, OWL + "assertionProperty"), OWL + "targetValue"
        if value := self._graph.values(data).get(node):
            terms = self._operand(role, "D"), self._operand(subject, "I"), literal_of(value)
            return statement("NegativeDataPropertyAssertion", *terms)
        nodes = role, subject, self._linked(node, OWL + "targetIndividual")
        return statement("NegativeObjectPropertyAssertion", *map(self._operand, nodes, "PII"))

    def _rule(self, rule: str) -> Axiom:
        sides = (
            construct(side, *map(self._atom, self._graph.items(self._linked(rule, SWRL + part))))
            for side, part in (("Body", "body"), ("Head", "head"))
        )
        return statement("DLSafeRule", *sides)

    def _atom(self, node: str) -> Term:
        graph = self._graph
        types = (x for x, (kind, *_) in ATOMS.items() if node in graph.members.get(SWRL + kind, ()))
        if (name := next(types, None)) is None:
            raise Malformed
        _, *predicates = ATOMS[name]
        if predicates[0].startswith("argument"):
            return construct(name, *(self._argument(node, each) for each in predicates))
        first = self._linked(node, SWRL + predicates[0])
        # Manchester syntax does not say which sort of atom it is.
        if first in self._only_data:
            name = "DataPropertyAtom"
        elif is_datatype(first) or first in self._entities.datatypes:
            name = "DataRangeAtom"
        letter = {"ClassAtom": "C", "ObjectPropertyAtom": "P", "DataPropertyAtom": "D"}.get(name)
        arguments = [self._argument(node, each) for each in predicates[1:]]
        return construct(name, self._operand(first, letter or "R"), *arguments)

    def _argument(self, atom: str, predicate: str) -> Term:
        if value := self._graph.values(SWRL + predicate).get(atom):
            return literal_of(value)
        node = self._linked(atom, SWRL + predicate)
        if node in self._graph.members.get(SWRL + "Variable", ()):
            return construct("Variable", node)
        return self._operand(node, "I")

    def _linked(self, node: str, predicate: str) -> str:
        if (other := self._graph.objects(predicate).get(node)) is None:
            raise Malformed
        return other
