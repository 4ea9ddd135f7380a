"""From triples to an ontology."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.axioms.terms import THING, TOP_PROPERTY
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.ontology.annotations import Annotations
from axiomscore.ontology.entities import Entities, find_entities
from axiomscore.ontology.implied import NamedAxioms
from axiomscore.ontology.ontology import Assertions, Ontology
from axiomscore.ontology.stated import literal_of, stated_axioms, stated_expression_types
from axiomscore.ontology.statements import Pair, Statements, is_blank
from axiomscore.ontology.unused import count_unused


def build_ontology(
    graph: Statements,
    prefixes: Mapping[str, str],
    iri: str | None,
    files: Sequence[Path],
    missing_imports: Sequence[str],
) -> Ontology:
    graph.assert_annotated()
    entities, annotations, axioms = find_entities(graph), Annotations(graph), NamedAxioms(graph)
    signature = Signature(
        annotations.vocabulary([THING, *sorted(entities.classes)]),
        annotations.vocabulary([TOP_PROPERTY, *sorted(entities.properties)]),
        annotations.vocabulary(sorted(entities.data_properties)),
        prefixes,
    )
    asserted = {}
    for kind in Kind:
        left, right = kind.sorts
        pairs = axioms.pairs[kind]
        if left is right and not kind.is_disjointness:
            pairs = [pair for pair in pairs if pair[0] != pair[1]]
        asserted[kind] = _ids(pairs, signature.of(left), signature.of(right), kind.symmetric)
    inverses = [(name, name) for name in graph.typed(OWL + "SymmetricProperty")]
    inverses += graph.pairs(OWL + "inverseOf")
    return Ontology(
        signature,
        asserted,
        _ids(inverses, signature.properties, signature.properties, symmetric=True),
        _members(axioms.defined, signature.classes),
        _assertions(graph, entities, axioms, annotations),
        iri,
        files,
        count_unused(graph, signature),
        _members(graph.typed(OWL + "FunctionalProperty"), signature.properties),
        _members(graph.typed(OWL + "InverseFunctionalProperty"), signature.properties),
        sorted(
            (name, signature.classes.ids[domain])
            for name, domain in axioms.pairs[Kind.DOMAIN]
            if name in entities.data_properties and domain in entities.classes
        ),
        partial(stated_axioms, graph.schema(), entities, atomic=False),
        missing_imports,
    )


def _members(iris: Iterable[str], terms: Vocabulary) -> frozenset[int]:
    return frozenset(terms.ids[iri] for iri in iris if iri in terms.ids)


def _ids(pairs: Iterable[Pair], left: Vocabulary, right: Vocabulary, symmetric: bool) -> Ids:
    lefts, rights = left.ids, right.ids
    rows = ((lefts[a], rights[b]) for a, b in pairs if a in lefts and b in rights)
    table = np.fromiter(chain.from_iterable(rows), dtype=np.int64).reshape(-1, 2)
    if symmetric:
        table.sort(axis=1)
    return np.column_stack(np.divmod(np.unique(table @ [len(right), 1]), len(right)))


def _assertions(
    graph: Statements, entities: Entities, axioms: NamedAxioms, annotations: Annotations
) -> Assertions:
    individuals = entities.individuals
    numbers: dict[str, str] = {}

    def name(node: str) -> str:
        # Parsers give blank nodes random ids; numbering them makes runs repeat.
        return numbers.setdefault(node, f"_:b{len(numbers)}") if is_blank(node) else node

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
        sorted(types),
        sorted(relations),
        sorted(values),
        sorted(same),
        {name(node): labels[node] for node in labels if node in individuals},
        [(name(node), term) for node, term in stated_expression_types(graph, entities)],
    )
