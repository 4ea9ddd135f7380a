"""From triples to an ontology."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import THING, TOP_PROPERTY
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.ontology.annotations import Annotations
from axiomscore.ontology.entities import Entities, find_entities
from axiomscore.ontology.expressions import literal_of
from axiomscore.ontology.implied import NamedAxioms
from axiomscore.ontology.ontology import Assertions, Ontology, Origin, Upkeep
from axiomscore.ontology.stated import AxiomReader
from axiomscore.ontology.statements import Statements, is_blank
from axiomscore.ontology.unused import count_unused


def build_ontology(
    graph: Statements, prefixes: Mapping[str, str], origin: Origin, language: str | None = None
) -> Ontology:
    graph.assert_annotated()
    entities, annotations, axioms = (
        find_entities(graph),
        Annotations(graph, language),
        NamedAxioms(graph),
    )
    signature = Signature(
        annotations.vocabulary([THING, *sorted(entities.classes)]),
        annotations.vocabulary([TOP_PROPERTY, *sorted(entities.properties)]),
        annotations.vocabulary(sorted(entities.data_properties)),
        prefixes,
    )
    inverses = [(name, name) for name in graph.typed(OWL + "SymmetricProperty")]
    inverses += graph.pairs(OWL + "inverseOf")
    schema, numbers = graph.schema(), dict[str, str]()

    def name(node: str) -> str:
        # Parsers give blank nodes random ids; numbering them makes runs repeat.
        return numbers.setdefault(node, f"_:b{len(numbers)}") if is_blank(node) else node

    return Ontology(
        signature,
        {kind: _ids(signature, kind, axioms.found[kind]) for kind in Kind},
        _ids(signature, Kind.DISJOINT_PROPERTIES, inverses),
        _members(axioms.defined, signature.classes),
        _assertions(graph, entities, axioms, annotations, name),
        origin,
        count_unused(graph, signature),
        lambda: AxiomReader(schema, entities, name).all(),
        frozenset(graph.typed(OWL + "AnnotationProperty")),
        upkeep=_upkeep(graph, entities, annotations),
    )


def _upkeep(graph: Statements, entities: Entities, annotations: Annotations) -> Upkeep:
    terms = entities.classes | entities.properties | entities.data_properties
    lists = [*graph.groups(OWL + "AllDisjointClasses")]
    lists += [parts for _, parts in graph.lists(OWL + "disjointUnionOf")]
    return Upkeep(
        frozenset(terms.difference(node for node, _ in graph.pairs(RDF + "type"))),
        annotations.successors(certain=True),
        annotations.successors(certain=False),
        frozenset(frozenset(each) for each in lists if len(each) == 2),
    )


def _members(iris: Iterable[str], terms: Vocabulary) -> frozenset[int]:
    return frozenset(terms.ids[iri] for iri in iris if iri in terms.ids)


def _ids(signature: Signature, kind: Kind, found: Sequence[tuple[str, ...]]) -> Ids:
    """The distinct axioms between the ontology's terms, sorted, without the trivial ones."""
    vocabularies = [signature.of(sort) for sort in kind.sorts]
    columns = [
        [terms.ids.get(row[at], -1) for row in found] for at, terms in enumerate(vocabularies)
    ]
    table = np.array(columns, dtype=np.int64)
    table = table[:, (table >= 0).all(axis=0)]
    if kind.compares and not kind.is_disjointness:
        table = table[:, table[0] != table[1]]
    if kind.symmetric:
        table.sort(axis=0)
    shape = tuple(len(each) + 1 for each in vocabularies)  # there may be no data property
    keys = np.unique(np.ravel_multi_index(tuple(table), shape))
    return np.column_stack(np.unravel_index(keys, shape))


def _assertions(
    graph: Statements,
    entities: Entities,
    axioms: NamedAxioms,
    annotations: Annotations,
    name: Callable[[str], str],
) -> Assertions:
    individuals = entities.individuals
    types = {
        (name(node), named)
        for node, expression in graph.pairs(RDF + "type")
        if node in individuals
        for named in axioms.above(expression)
        if named in entities.classes
    }
    relations = {
        (name(node), predicate, name(other))
        for predicate in sorted(entities.properties)
        for node, other in graph.pairs(predicate)
        if node in individuals
    }
    values = {
        (name(node), predicate, literal_of(literal))
        for predicate in sorted(entities.data_properties)
        for node, literal in graph.literals.get(predicate, ())
        if node in individuals
    }
    same = {(name(node), name(other)) for node, other in graph.pairs(OWL + "sameAs")}
    # A declared individual counts even if nothing else is said about it.
    classified = {node for node, _ in types}
    bare = graph.typed(OWL + "NamedIndividual", THING)
    types.update((name(node), THING) for node in sorted(bare) if name(node) not in classified)
    labels = annotations.labels
    return Assertions(
        sorted(types, key="\0".join),  # quicker than comparing tuples
        sorted(relations, key="\0".join),
        sorted(values),
        sorted(same),
        {name(node): labels[node] for node in labels if node in individuals},
    )
