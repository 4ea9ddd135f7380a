"""Class expressions and data ranges, rebuilt from triples."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

import pyoxigraph

from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.axioms.terms import (
    BOTTOM_DATA_PROPERTY,
    BOTTOM_PROPERTY,
    NOTHING,
    THING,
    TOP_PROPERTY,
    XSD_STRING,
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
_NO_PART = (RDF + "type", RDFS + "subClassOf")

_Value = str | Literal


class Malformed(Exception):
    """The triples are no expression: parts are missing, circular or past the limits."""


def literal_of(literal: pyoxigraph.Literal) -> Literal:
    if literal.language:
        return Literal(literal.value, XSD_STRING, literal.language.lower())
    return Literal(literal.value, literal.datatype.value)


class Expressions:
    """`rename` gives each anonymous individual its lasting name."""

    def __init__(
        self, graph: Statements, entities: Entities, rename: Callable[[str], str] = str
    ) -> None:
        self._graph, self._entities, self._rename = graph, entities, rename
        self._parts = 0
        self._blank: defaultdict[str, dict[str, _Value]] = defaultdict(dict)
        restrictions = graph.objects(OWL + "onProperty")
        for predicate, pairs in graph.links.items():
            for node, other in pairs if predicate not in _NO_PART else ():
                if is_blank(node) or node in restrictions:
                    self._blank[node][predicate] = other
        for predicate, values in graph.literals.items():
            for node, literal in values:
                if is_blank(node) or node in restrictions:
                    self._blank[node][predicate] = literal_of(literal)

    def operand(self, node: str, letter: str) -> Term:
        """A Class, a Property, a Data property, a data Range or an Individual."""
        self._parts, entities = 0, self._entities
        if letter == "I":
            return self._rename(node)
        if is_blank(node) and letter != "D":
            return self._property(node) if letter == "P" else self._term(node, letter == "R", 0)
        if letter == "C":
            known = node in entities.classes or node in (THING, NOTHING)
        elif letter == "P":
            known = node in entities.properties or node in (TOP_PROPERTY, BOTTOM_PROPERTY)
        elif letter == "D":
            known = node in entities.data_properties or node == BOTTOM_DATA_PROPERTY
        else:
            known = node not in entities.classes and node != THING
        if not known:
            raise Malformed
        return node

    def definitions(self) -> Iterator[tuple[str, Term]]:
        """Disjoint unions, and constructors that stand straight on a named class."""
        others = (OWL + name for name in ("complementOf", "disjointUnionOf", "onProperty"))
        for predicate in (*LISTS.values(), *others):
            for name, value in self._graph.pairs(predicate):
                if name in self._entities.classes or name in (THING, NOTHING):
                    self._parts = 0
                    parts: dict[str, _Value] = {predicate.replace("disjointU", "u"): value}
                    parts = self._blank[name] if predicate == OWL + "onProperty" else parts
                    with suppress(Malformed):
                        yield name, self._constructed(parts, False, 0)

    def _property(self, node: _Value | None) -> Term:
        if isinstance(node, str) and not is_blank(node):
            return node
        inverse = self._blank[node].get(OWL + "inverseOf") if isinstance(node, str) else None
        if not isinstance(inverse, str) or is_blank(inverse):
            raise Malformed
        return Expression(Op.INVERSE, (inverse,))

    def _term(self, node: _Value, data: bool, depth: int) -> Term:
        self._parts += 1
        if depth > MAX_NESTING or self._parts > _MAX_PARTS:
            raise Malformed
        if isinstance(node, Literal) or not is_blank(node):
            return node
        return self._constructed(self._blank[node], data, depth + 1)

    def _constructed(self, parts: dict[str, _Value], data: bool, depth: int) -> Term:
        if OWL + "onProperty" in parts:
            return self._restriction(parts, depth)
        for op, predicate in LISTS.items():
            if items := self._items(parts.get(predicate)):
                if op is Op.ONE_OF:
                    data = isinstance(items[0], Literal)
                    return _expression(op, data, *map(self._individual, items))
                terms = [self._term(item, data, depth) for item in items]
                return _expression(op, data, *terms) if terms[1:] else terms[0]
            if parts.get(predicate) == RDF + "nil" and not data:
                return THING if op is Op.AND else NOTHING
        if opposite := parts.get(OWL + ("datatypeComplementOf" if data else "complementOf")):
            return _expression(Op.NOT, data, self._term(opposite, data, depth))
        if data and OWL + "onDatatype" in parts:
            args: list[Term] = [parts[OWL + "onDatatype"]]
            for item in self._items(parts.get(OWL + "withRestrictions")):
                for facet, bound in self._blank[str(item)].items():
                    args += [facet, bound] if isinstance(bound, Literal) else []
            return Expression(Op.FACETS, tuple(args))
        raise Malformed

    def _restriction(self, parts: dict[str, _Value], depth: int) -> Expression:
        role = self._property(parts[OWL + "onProperty"])
        data = role in self._entities.data_properties and role not in self._entities.properties
        for op, predicate in FILLERS.items():
            if predicate in parts:
                filler = parts[predicate]
                if op is Op.VALUE:
                    data = isinstance(filler, Literal)
                    return _expression(op, data, role, self._individual(filler))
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
        raise Malformed

    def _individual(self, node: _Value) -> Term:
        return node if isinstance(node, Literal) else self._rename(node)

    def _items(self, head: _Value | None) -> list[_Value]:
        cells: dict[str, _Value] = {}
        while isinstance(head, str) and head not in cells and RDF + "first" in self._blank[head]:
            cells[head] = self._blank[head][RDF + "first"]
            head = self._blank[head].get(RDF + "rest")
        return list(cells.values())


def _expression(op: Op, data: bool, *args: Term) -> Expression:
    return Expression(Op(op.replace("Object", "Data")) if data else op, args)
