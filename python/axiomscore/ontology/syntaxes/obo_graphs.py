"""OBO Graphs JSON. It has no way to state disjointness."""

import json
from collections.abc import Iterator
from typing import Any

from pyoxigraph import Quad

from axiomscore.axioms.namespaces import OBO, OBO_IN_OWL, OWL, RDFS
from axiomscore.axioms.terms import Op
from axiomscore.axioms.tokens import Node, Tree, xsd_literal
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.syntaxes.mapping import Mapper
from axiomscore.ontology.syntaxes.obo import obo_iri

_ENTITIES = {
    "CLASS": "Class",
    "INDIVIDUAL": "NamedIndividual",
    "OBJECT": "ObjectProperty",
    "DATA": "DataProperty",
    "ANNOTATION": "AnnotationProperty",
}
_EDGES = {
    "is_a": "SubClassOf",
    "subPropertyOf": "SubObjectPropertyOf",
    "inverseOf": "InverseObjectProperties",
}


def parse_obo_graphs(text: str, mapper: Mapper) -> Iterator[Quad]:
    try:
        for place, graph in enumerate(json.loads(text)["graphs"]):
            if not place:
                names = graph.get("id"), (graph.get("meta") or {}).get("version")
                mapper.header(*(f"<{x}>" for x in names if names[0] and x and ":" in x))
            for axiom in _axioms(graph):
                mapper.axiom(axiom)
                yield from mapper.quads()
    except json.JSONDecodeError as error:
        raise AxiomScoreError(f"not valid JSON: {error.msg}", line=error.lineno) from error
    except KeyError as error:
        raise AxiomScoreError(f"not valid OBO Graphs JSON: an entry lacks {error}") from error
    except (TypeError, AttributeError, RecursionError) as error:
        raise AxiomScoreError("not valid OBO Graphs JSON: an entry has the wrong shape") from error
    yield from mapper.quads(at_end=True)


def _iri(name: str) -> str:
    return obo_iri(name, {}, OBO)


def _each(entry: dict[str, Any], key: str) -> list[Any]:
    return entry.get(key) or []


def _axioms(graph: dict[str, Any]) -> Iterator[Node]:
    entities = {}
    for node in _each(graph, "nodes"):
        if entity := _ENTITIES.get(node.get("propertyType") or node.get("type")):
            entities[node["id"]] = entity
            yield Node("Declaration", [Node(entity, [_iri(node["id"])])])
        for predicate, value in _annotations(node):
            yield Node("AnnotationAssertion", [f"<{predicate}>", _iri(node["id"]), value])
    for edge in _each(graph, "edges"):
        subject, name, target = _iri(edge.get("subj") or edge["sub"]), edge["pred"], edge["obj"]
        is_fact = entities.get(edge.get("sub")) == "NamedIndividual"
        if name in _EDGES:
            yield Node(_EDGES[name], [subject, _iri(target)])
        elif name == "type":
            yield Node("ClassAssertion", [_iri(target), subject])
        elif is_fact or entities.get(name) == "AnnotationProperty":
            yield Node("ObjectPropertyAssertion", [_iri(name), subject, _iri(target)])
        else:
            yield Node("SubClassOf", [subject, Node(Op.SOME, [_iri(name), _iri(target)])])
    for group in _each(graph, "equivalentNodesSets"):
        yield Node("EquivalentClasses", [_iri(name) for name in group["nodeIds"]])
    for defined in _each(graph, "logicalDefinitionAxioms"):
        parts: list[Tree] = [_iri(name) for name in _each(defined, "genusIds")]
        # A null stands for a part that the format cannot hold, so the rest is only necessary.
        whole = None not in (restrictions := _each(defined, "restrictions"))
        for each in filter(None, restrictions):
            parts.append(Node(Op.SOME, [_iri(each["propertyId"]), _iri(each["fillerId"])]))
        sides: list[Tree] = [_iri(defined["definedClassId"]), Node(Op.AND, parts)]
        if parts:
            yield Node("EquivalentClasses" if whole else "SubClassOf", sides)
    for entry in _each(graph, "domainRangeAxioms"):
        name = _iri(entry["predicateId"])
        for end in ("domain", "range"):
            for filler in _each(entry, f"{end}ClassIds"):
                yield Node(f"ObjectProperty{end.title()}", [name, _iri(filler)])
        for edge in _each(entry, "allValuesFromEdges"):
            yield Node("SubClassOf", [_iri(edge["sub"]), Node(Op.ONLY, [name, _iri(edge["obj"])])])
    for entry in _each(graph, "propertyChainAxioms"):
        chain = Node("ObjectPropertyChain", [_iri(name) for name in entry["chainPredicateIds"]])
        yield Node("SubObjectPropertyOf", [chain, _iri(entry["predicateId"])])


def _annotations(node: dict[str, Any]) -> Iterator[tuple[str, Tree]]:
    meta = node.get("meta") or {}
    texts = [
        (RDFS + "label", node.get("lbl")),
        (OBO + "IAO_0000115", (meta.get("definition") or {}).get("val")),
        (OWL + "deprecated", "true" if meta.get("deprecated") else None),
        *((RDFS + "comment", text) for text in _each(meta, "comments")),
        *((OBO_IN_OWL + each["pred"], each.get("val")) for each in _each(meta, "synonyms")),
    ]
    yield from ((predicate, xsd_literal(text)) for predicate, text in texts if text)
    for each in _each(meta, "basicPropertyValues"):
        yield _iri(each["pred"])[1:-1], xsd_literal(each.get("val", ""))
