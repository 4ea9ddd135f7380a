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
_ARGUMENTS = "argument1", "argument2"
ATOMS = {
    "ClassAtom": ("ClassAtom", "classPredicate", "argument1"),
    "DataRangeAtom": ("DataRangeAtom", "dataRange", "argument1"),
    "ObjectPropertyAtom": ("IndividualPropertyAtom", "propertyPredicate", *_ARGUMENTS),
    "DataPropertyAtom": ("DatavaluedPropertyAtom", "propertyPredicate", *_ARGUMENTS),
    "SameIndividualAtom": ("SameIndividualAtom", *_ARGUMENTS),
    "DifferentIndividualsAtom": ("DifferentIndividualsAtom", *_ARGUMENTS),
    "BuiltInAtom": ("BuiltinAtom", "builtin"),
}
"""Each atom of a rule, with its class and its predicates in SWRL's namespace."""
UNREAD = "urn:axiomscore:unread"
"""Marks a construct that has no triples here, so that it is still reported."""
