"""What an ontology says that plays no part in scoring or reasoning."""

from collections import Counter
from collections.abc import Mapping

from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import OWL, RDF, SWRL, XSD
from axiomscore.axioms.vocabulary import Signature
from axiomscore.ontology import predicates
from axiomscore.ontology.annotations import TEXT_PROPERTIES
from axiomscore.ontology.statements import Statements, is_blank

_USED = {
    *TEXT_PROPERTIES,
    *(kind.rdf for kind in Kind),
    *predicates.LISTS.values(),
    *predicates.FILLERS.values(),
    *(predicate for pair in predicates.CARDINALITIES.values() for predicate in pair),
    predicates.UNREAD,
    *(RDF + name for name in ("type", "first", "rest")),
    *(
        OWL + name
        for name in (
            *("imports", "versionIRI", "inverseOf", "sameAs", "members", "disjointUnionOf"),
            *("complementOf", "onProperty", "onClass", "onDataRange", "hasSelf"),
            *("onDatatype", "withRestrictions", "datatypeComplementOf"),
            *("propertyChainAxiom", "hasKey", "differentFrom"),
            *("annotatedSource", "annotatedProperty", "annotatedTarget", "distinctMembers"),
            *("sourceIndividual", "assertionProperty", "targetIndividual", "targetValue"),
        )
    ),
}


def count_unused(graph: Statements, signature: Signature) -> Mapping[str, int]:
    """Statements by sort, the commonest first."""
    shorten = Names(signature).shorten
    counts = Counter(literal.value for _, literal in graph.literals.get(predicates.UNREAD, ()))
    for table, used in (
        (graph.links, signature.properties),
        (graph.literals, signature.data_properties),
    ):
        for predicate, statements in table.items():
            if not (
                predicate in _USED or predicate in used.ids or predicate.startswith((XSD, SWRL))
            ):
                counts[shorten(predicate)] += len(statements)
    for kind in PAIR_KINDS:
        predicate, (left, right) = kind.rdf, (signature.of(sort).ids for sort in kind.sorts)
        for subject, value in graph.pairs(predicate):
            if is_blank(subject) or is_blank(value) or subject in signature.data_properties.ids:
                continue
            if subject not in left:
                counts[f"{shorten(predicate)} of annotation or built-in terms"] += 1
            elif value not in right and value != OWL + "Nothing":
                counts[f"{shorten(predicate)} to data, annotation or built-in terms"] += 1
    return dict(sorted((+counts).items(), key=lambda item: (-item[1], item[0])))
