"""The RDF predicates that stand for OWL's constructors."""

from axiomscore.axioms.namespaces import OWL
from axiomscore.axioms.terms import Op

LISTS = {Op.AND: OWL + "intersectionOf", Op.OR: OWL + "unionOf", Op.ONE_OF: OWL + "oneOf"}
FILLERS = {
    Op.SOME: OWL + "someValuesFrom",
    Op.ONLY: OWL + "allValuesFrom",
    Op.VALUE: OWL + "hasValue",
}
CARDINALITIES = {
    Op.MIN: (OWL + "minCardinality", OWL + "minQualifiedCardinality"),
    Op.MAX: (OWL + "maxCardinality", OWL + "maxQualifiedCardinality"),
    Op.EXACTLY: (OWL + "cardinality", OWL + "qualifiedCardinality"),
}
UNREAD = "urn:axiomscore:unread"
"""Marks a construct that has no triples here, such as a rule, so that it is still reported."""
