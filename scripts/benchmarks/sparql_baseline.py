"""Exact counts the usual way: SPARQL counting queries, here on Oxigraph in memory.

The store is given every inferred type and relation beforehand, so that no query pays for closure.
"""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, NamedNode, Quad, Store

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import THING, Axiom, Expression, Op
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.triples import read_triples

_SCHEMA = NamedNode("urn:schema")
_UP, _INVERSE = NamedNode("urn:up"), NamedNode("urn:inverse")
_CLOSURE = f"""
INSERT {{ ?x a ?d }} WHERE {{ GRAPH {_SCHEMA} {{ ?c {_UP} ?d }} ?x a ?c }};
INSERT {{ ?x ?q ?y }} WHERE {{ GRAPH {_SCHEMA} {{ ?p {_UP} ?q }} ?x ?p ?y }};
INSERT {{ ?y ?q ?x }} WHERE {{ GRAPH {_SCHEMA} {{ ?p {_INVERSE}|^{_INVERSE} ?q }} ?x ?p ?y }}"""
_COMPARISONS = {Op.MIN: ">=", Op.MAX: "<=", Op.EXACTLY: "="}


class SparqlScorer:
    def __init__(self, kb: Ontology, files: Iterable[Path] = ()) -> None:
        self._store = store = Store()
        self._variables = (f"?v{n}" for n in count())
        said = [*((x, RDF + "type", c) for x, c in kb.assertions.types), *kb.assertions.relations]
        store.extend(Quad(_node(x), NamedNode(p), _node(y)) for x, p, y in said)
        for file in files:
            store.extend(read_triples(file))
        store.update(
            f"DELETE {{ ?x a ?t }} WHERE {{ ?x a ?t FILTER(STRSTARTS(STR(?t), '{OWL}')) }}"
        )
        for terms, link, pairs in (
            (kb.classes.iris, _UP, kb.hierarchy.edges),
            (kb.properties.iris, _UP, kb.property_logic.hierarchy.edges),
            (kb.properties.iris, _INVERSE, kb.inverses),
        ):
            store.extend(
                Quad(_node(terms[a]), link, _node(terms[b]), _SCHEMA) for a, b in pairs if b
            )
        size = 0
        while size < (size := len(store)):
            store.update(_CLOSURE)

    def counts(self, axiom: Axiom) -> tuple[int, int, int]:
        """Support, confirmations and counterexamples. owl:Thing may stand only as a filler."""
        left, right = axiom.operands
        c, d = self._pattern(left, "?x"), self._pattern(right, "?x")
        both = self._count(c + d)
        if axiom.kind is Kind.DISJOINT:
            support = min(self._count(c), self._count(d))
            return support, support - both, both
        refuting = c + self._pattern(Expression(Op.NOT, (right,)), "?x")
        if axiom.kind is Kind.SUBCLASS:
            return self._count(c), both, self._count(refuting)
        converse = d + self._pattern(Expression(Op.NOT, (left,)), "?x")
        either = f"{{ {refuting} }} UNION {{ {converse} }}"
        return self._count(f"{{ {c} }} UNION {{ {d} }}"), both, self._count(either)

    def _count(self, pattern: str) -> int:
        rows: Any = self._store.query(f"SELECT (COUNT(DISTINCT ?x) AS ?n) {{ {pattern} }}")
        return int(next(rows)["n"].value)

    def _pattern(self, term: Any, x: str) -> str:
        """A pattern that binds `x` to the members of a class expression."""
        if isinstance(term, str):
            return f"{x} a <{term}> . "
        y, z = next(self._variables), next(self._variables)
        op, args = term
        if op is Op.AND:
            return "".join(self._pattern(arg, x) for arg in args)
        if op is Op.OR:
            body = " UNION ".join(f"{{ {self._pattern(arg, x)} }}" for arg in args)
        elif op is Op.NOT:
            met = f"SELECT DISTINCT {y} {{ {self._pattern(args[0], z)} {z} a {y} }}"
            body = f"{x} a {y} MINUS {{ {met} }}"
        else:
            role, filler = args[-2:]
            path = f"<{role}>" if isinstance(role, str) else f"^<{role.args[0]}>"
            edge = f"{x} {path} {y} . "
            inside = edge + ("" if filler == THING else self._pattern(filler, y))
            if op is Op.SOME:
                body = inside
            elif op is Op.ONLY:
                body = f"{edge} MINUS {{ SELECT {x} {{ {edge} MINUS {{ {inside} }} }} }}"
            else:
                counted = f"SELECT {x} (COUNT(DISTINCT {y}) AS {z}) {{ {inside} }} GROUP BY {x}"
                test = f"COALESCE({z}, 0) {_COMPARISONS[op]} {args[0]}"
                body = f"{edge} OPTIONAL {{ {counted} }} FILTER({test})"
        return f"{{ SELECT DISTINCT {x} {{ {body} }} }} "


def _node(name: str) -> BlankNode | NamedNode:
    return BlankNode(name[2:]) if name.startswith("_:") else NamedNode(name)
