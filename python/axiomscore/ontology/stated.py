"""The axioms that an ontology states, with their class expressions rebuilt from triples."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

import pyoxigraph

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.axioms.terms import (
    NOTHING,
    THING,
    TOP_PROPERTY,
    XSD_STRING,
    Axiom,
    Expression,
    Literal,
    Op,
    Term,
)
from axiomscore.axioms.tokens import MAX_NESTING
from axiomscore.ontology.entities import Entities
from axiomscore.ontology.predicates import CARDINALITIES, FILLERS, LISTS
from axiomscore.ontology.statements import Statements, is_blank

_MAX_PARTS = 100_000

_Value = str | Literal


class _Malformed(Exception):
    """The triples are no expression: parts are missing, circular or past the limits."""


def literal_of(literal: pyoxigraph.Literal) -> Literal:
    if literal.language:
        return Literal(literal.value, XSD_STRING, literal.language.lower())
    return Literal(literal.value, literal.datatype.value)


def stated_axioms(graph: Statements, entities: Entities, atomic: bool = True) -> list[Axiom]:
    """Those of the types in `Kind`, each once. Without `atomic`, only those with an expression."""
    expressions = _Expressions(graph, entities)
    found: dict[object, Axiom] = {}
    for kind, nodes in _stated_nodes(graph):
        if not atomic and not any(map(is_blank, nodes)):
            continue
        try:
            operands = tuple(expressions.operand(n, kind.sorts[i > 0]) for i, n in enumerate(nodes))
        except _Malformed:
            continue
        if len(operands) >= len(kind.sorts):
            key = frozenset(operands) if kind.symmetric else operands
            found.setdefault((kind, key), Axiom(kind, operands))
    for name, definition in expressions.definitions():
        found[name, definition] = Axiom(Kind.EQUIVALENT, (name, definition))
    return list(found.values())


def stated_expression_types(graph: Statements, entities: Entities) -> Iterator[tuple[str, Term]]:
    """Each individual that is asserted to be in a class expression, with that expression."""
    typed = [pair for pair in graph.pairs(RDF + "type") if is_blank(pair[1])]
    if typed:
        expressions = _Expressions(graph, entities)
        for individual, node in typed:
            with suppress(_Malformed):
                yield individual, expressions.operand(node, Sort.CLASS)


def _stated_nodes(graph: Statements) -> Iterator[tuple[Kind, Sequence[str]]]:
    yield from ((kind, nodes) for kind in Kind for nodes in graph.stating(kind))
    yield from ((Kind.DISJOINT, group) for group in graph.groups(OWL + "AllDisjointClasses"))
    yield from ((Kind.DISJOINT, parts) for _, parts in graph.lists(OWL + "disjointUnionOf"))
    for group in graph.groups(OWL + "AllDisjointProperties"):
        yield Kind.DISJOINT_PROPERTIES, group


class _Expressions:
    def __init__(self, graph: Statements, entities: Entities) -> None:
        self._graph = graph
        self._entities = entities
        self._parts = 0
        self._blank: defaultdict[str, dict[str, _Value]] = defaultdict(dict)
        for predicate, pairs in graph.links.items():
            for node, other in pairs:
                if is_blank(node):
                    self._blank[node][predicate] = other
        for predicate, values in graph.literals.items():
            for node, literal in values:
                if is_blank(node):
                    self._blank[node][predicate] = literal_of(literal)

    def operand(self, node: str, sort: Sort) -> Term:
        self._parts = 0
        if sort is Sort.PROPERTY:
            if not (is_blank(node) or node in self._entities.properties or node == TOP_PROPERTY):
                raise _Malformed
            return self._property(node)
        if not (is_blank(node) or node in self._entities.classes or node in (THING, NOTHING)):
            raise _Malformed
        return self._term(node, False, 0)

    def definitions(self) -> Iterator[tuple[str, Term]]:
        """Disjoint unions, and constructors that stand straight on a named class."""
        for predicate in (*LISTS.values(), OWL + "complementOf", OWL + "disjointUnionOf"):
            for name, value in self._graph.pairs(predicate):
                if name in self._entities.classes:
                    self._parts = 0
                    parts: dict[str, _Value] = {predicate.replace("disjointU", "u"): value}
                    with suppress(_Malformed):
                        yield name, self._constructed(parts, False, 0)

    def _property(self, node: _Value | None) -> Term:
        if isinstance(node, str) and not is_blank(node):
            return node
        inverse = self._blank[node].get(OWL + "inverseOf") if isinstance(node, str) else None
        if not isinstance(inverse, str) or is_blank(inverse):
            raise _Malformed
        return Expression(Op.INVERSE, (inverse,))

    def _term(self, node: _Value, data: bool, depth: int) -> Term:
        self._parts += 1
        if depth > MAX_NESTING or self._parts > _MAX_PARTS:
            raise _Malformed
        if isinstance(node, Literal) or not is_blank(node):
            return node
        return self._constructed(self._blank[node], data, depth + 1)

    def _constructed(self, parts: dict[str, _Value], data: bool, depth: int) -> Expression:
        if OWL + "onProperty" in parts:
            return self._restriction(parts, depth)
        for op, predicate in LISTS.items():
            if items := self._items(parts.get(predicate)):
                return _expression(op, data, *[self._term(item, data, depth) for item in items])
        if opposite := parts.get(OWL + ("datatypeComplementOf" if data else "complementOf")):
            return _expression(Op.NOT, data, self._term(opposite, data, depth))
        if data and OWL + "onDatatype" in parts:
            args: list[Term] = [parts[OWL + "onDatatype"]]
            for item in self._items(parts.get(OWL + "withRestrictions")):
                for facet, bound in self._blank[str(item)].items():
                    args += [facet, bound] if isinstance(bound, Literal) else []
            return Expression(Op.FACETS, tuple(args))
        raise _Malformed

    def _restriction(self, parts: dict[str, _Value], depth: int) -> Expression:
        role = self._property(parts[OWL + "onProperty"])
        data = role in self._entities.data_properties and role not in self._entities.properties
        for op, predicate in FILLERS.items():
            if predicate in parts:
                filler = parts[predicate]
                data = isinstance(filler, Literal) if op is Op.VALUE else data
                return _expression(op, data, role, self._term(filler, data, depth))
        if OWL + "hasSelf" in parts:
            return Expression(Op.SELF, (role,))
        qualifier = parts.get(OWL + "onClass", parts.get(OWL + "onDataRange", THING))
        for op, (plain, qualified) in CARDINALITIES.items():
            number = parts.get(plain) or parts.get(qualified)
            if isinstance(number, Literal) and re.fullmatch(r"\s*[0-9]{1,9}\s*", number.text):
                is_plain = qualifier in (THING, RDFS + "Literal")
                fillers = [] if is_plain else [self._term(qualifier, data, depth)]
                return _expression(op, data, int(number.text), role, *fillers)
        raise _Malformed

    def _items(self, head: _Value | None) -> list[_Value]:
        cells: dict[str, _Value] = {}
        while isinstance(head, str) and head not in cells and RDF + "first" in self._blank[head]:
            cells[head] = self._blank[head][RDF + "first"]
            head = self._blank[head].get(RDF + "rest")
        return list(cells.values())


def _expression(op: Op, data: bool, *args: Term) -> Expression:
    return Expression(Op(op.replace("Object", "Data")) if data else op, args)
