"""Which IRIs are classes, properties and individuals, whether declared or only used."""

from collections.abc import Iterable
from dataclasses import dataclass

from axiomscore.axioms.namespaces import DC, DCTERMS, OBO_IN_OWL, OWL, RDF, RDFS, SWRL, is_datatype
from axiomscore.axioms.unscored import CHARACTERISTICS
from axiomscore.ontology.annotations import TEXT_PROPERTIES
from axiomscore.ontology.statements import Pair, Statements, is_blank

_RESERVED = ("_:", RDF, RDFS, OWL, SWRL.removesuffix("#"))
_OBJECT_PROPERTY_TYPES = [f"{OWL}{trait}Property" for trait in ("Object", *CHARACTERISTICS)]
_BETWEEN_PROPERTIES = (
    RDFS + "subPropertyOf",
    OWL + "equivalentProperty",
    OWL + "propertyDisjointWith",
)
_BETWEEN_CLASSES = (
    RDFS + "subClassOf",
    OWL + "equivalentClass",
    OWL + "disjointWith",
    OWL + "complementOf",
)


@dataclass(frozen=True)
class Entities:
    """None holds built-in terms. One IRI can be in several (punning)."""

    classes: set[str]
    properties: set[str]
    data_properties: set[str]
    individuals: set[str]
    """With the anonymous ones."""
    datatypes: set[str]


def find_entities(graph: Statements) -> Entities:
    datatypes = graph.typed(RDFS + "Datatype", OWL + "DataRange")
    datatypes.update(
        [
            n
            for n, same in graph.pairs(OWL + "equivalentClass")
            if is_blank(same) and same in datatypes
        ]
    )
    datatypes.update(node for _, node in graph.pairs(RDFS + "range") if is_datatype(node))
    properties, data_properties, annotations = _properties(graph, datatypes)
    classes = _classes(graph, properties, data_properties, datatypes)

    individuals = graph.typed(OWL + "NamedIndividual", OWL + "Thing", *classes)
    individuals.update(*(nodes for name, nodes in graph.members.items() if is_blank(name)))
    individuals |= _ends([*graph.pairs(OWL + "sameAs"), *graph.pairs(OWL + "differentFrom")])
    terms = (
        classes
        | properties
        | data_properties
        | annotations
        | graph.typed(OWL + "Axiom", OWL + "Ontology")
    )
    for name in properties:
        individuals |= _ends(graph.pairs(name)) - terms
    for name in data_properties:
        individuals |= {node for node, _ in graph.literals.get(name, ())} - terms

    # What an undeclared predicate says about a term is an annotation; about others, a fact.
    plain = individuals - terms
    for found, table in ((properties, graph.links), (data_properties, graph.literals)):
        for name in filter(may_state_facts, table.keys() - terms):
            if any(node in plain for node, _ in table[name]):
                found.add(name)
    return Entities(classes, properties, data_properties, individuals, datatypes)


def may_state_facts(predicate: str) -> bool:
    """Whether an undeclared predicate is taken for a property, and not for metadata."""
    return not (
        predicate in TEXT_PROPERTIES or predicate.startswith((*_RESERVED, DC, DCTERMS, OBO_IN_OWL))
    )


def _properties(graph: Statements, datatypes: set[str]) -> tuple[set[str], set[str], set[str]]:
    """Object, data and annotation properties."""
    objects = _own(graph.typed(*_OBJECT_PROPERTY_TYPES) | _ends(graph.pairs(OWL + "inverseOf")))
    for name, chain in graph.lists(OWL + "propertyChainAxiom"):
        objects |= _own([name, *chain])
    data = _own(graph.typed(OWL + "DatatypeProperty"))
    objects -= data - graph.typed(OWL + "ObjectProperty")
    annotations = graph.typed(OWL + "AnnotationProperty") | TEXT_PROPERTIES
    related = [pair for predicate in _BETWEEN_PROPERTIES for pair in graph.pairs(predicate)]

    used = graph.typed(RDF + "Property", OWL + "FunctionalProperty", OWL + "DeprecatedProperty")
    used |= _ends(related)
    used.update(node for end in ("domain", "range") for node, _ in graph.pairs(RDFS + end))
    for predicate in (OWL + "onProperty", OWL + "assertionProperty", SWRL + "propertyPredicate"):
        used.update(node for _, node in graph.pairs(predicate))
    used.update(*(keys for _, keys in graph.lists(OWL + "hasKey")))
    used.update(*graph.groups(OWL + "AllDisjointProperties"))
    undeclared = _own(used) - objects - data - annotations

    # An undeclared property is like its range, its values, or else its relatives.
    valued = {node for node, filler in graph.pairs(RDFS + "range") if filler in datatypes}
    valued.update(name for name in graph.literals if name not in graph.links)
    restricted = graph.objects(OWL + "onProperty")
    for predicate in ("someValuesFrom", "allValuesFrom", "onDataRange"):
        for node, filler in graph.pairs(OWL + predicate):
            if node in restricted and (filler in datatypes or is_datatype(filler)):
                valued.add(restricted[node])
    valued.update(restricted.get(node, "") for node, _ in graph.literals.get(OWL + "hasValue", ()))
    data |= undeclared & valued
    undeclared -= valued
    for like in (annotations, data):
        relatives = _ends(pair for pair in related if not like.isdisjoint(pair)) & undeclared
        like |= relatives
        undeclared -= relatives
    return objects | undeclared, data, annotations


def _classes(
    graph: Statements, properties: set[str], data_properties: set[str], datatypes: set[str]
) -> set[str]:
    used = {*graph.members, *graph.objects(OWL + "hasKey")}
    used.update(graph.objects(SWRL + "classPredicate").values())
    for predicate in _BETWEEN_CLASSES:
        used |= _ends(graph.pairs(predicate))
    for predicate in ("intersectionOf", "unionOf", "disjointUnionOf"):
        for node, operands in graph.lists(OWL + predicate):
            if node not in datatypes:
                used.update([node, *operands])
    used.update(*graph.groups(OWL + "AllDisjointClasses"))
    for node, filler in graph.pairs(RDFS + "domain"):
        if node in properties or node in data_properties:
            used.add(filler)
    used.update(filler for node, filler in graph.pairs(RDFS + "range") if node in properties)
    restricted = graph.objects(OWL + "onProperty")
    for predicate in ("someValuesFrom", "allValuesFrom", "onClass"):
        fillers = graph.pairs(OWL + predicate)
        used.update(
            filler for node, filler in fillers if restricted.get(node) not in data_properties
        )
    declared = graph.typed(OWL + "Class", OWL + "DeprecatedClass")
    found = declared | ((used | graph.typed(RDFS + "Class")) - datatypes)
    return {iri for iri in _own(found) if not is_datatype(iri)}


def _own(nodes: Iterable[str]) -> set[str]:
    return {node for node in nodes if not node.startswith(_RESERVED)}


def _ends(pairs: Iterable[Pair]) -> set[str]:
    return {node for pair in pairs for node in pair}
