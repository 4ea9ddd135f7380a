"""Accepted suggestions, as an OWL module to import or a ROBOT template."""

import csv
import io
from collections.abc import Sequence

from pyoxigraph import NamedNode, RdfFormat, Triple, serialize

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError

# The RDF predicate and the ROBOT template string of each type.
_FORMS = {
    Kind.SUBCLASS: (RDFS + "subClassOf", "SC %"),
    Kind.DISJOINT: (OWL + "disjointWith", "DC %"),
    Kind.EQUIVALENT: (OWL + "equivalentClass", "EC %"),
    Kind.SUBPROPERTY: (RDFS + "subPropertyOf", "SP %"),
    Kind.DISJOINT_PROPERTIES: (OWL + "propertyDisjointWith", "DP %"),
    Kind.EQUIVALENT_PROPERTIES: (OWL + "equivalentProperty", "EP %"),
    Kind.DOMAIN: (RDFS + "domain", "DOMAIN"),
    Kind.RANGE: (RDFS + "range", "RANGE"),
}
_TYPES = {Sort.CLASS: "Class", Sort.PROPERTY: "ObjectProperty"}


def owl_module(axioms: Sequence[Axiom], iri: str, turtle: bool) -> bytes:
    """An ontology of the axioms and the declarations they need, in Turtle or RDF/XML."""
    statements = set()
    for kind, operands in axioms:
        left, right = map(str, operands)
        statements.add((left, _FORMS[kind][0], right))
        for term, sort in zip((left, right), kind.sorts, strict=True):
            statements.add((term, RDF + "type", OWL + _TYPES[sort]))
    try:
        header = iri, RDF + "type", OWL + "Ontology"
        triples = [Triple(*map(NamedNode, each)) for each in (header, *sorted(statements))]
    except ValueError as error:
        raise AxiomScoreError(f"cannot write the module: an IRI is not valid ({error})") from None
    form = RdfFormat.TURTLE if turtle else RdfFormat.RDF_XML
    return serialize(triples, format=form, prefixes={"owl": OWL, "rdfs": RDFS}) or b""


def robot_template(axioms: Sequence[Axiom], delimiter: str) -> bytes:
    """One row for each axiom, and a column for each type among them."""
    kinds = [kind for kind in Kind if any(axiom.kind is kind for axiom in axioms)]
    text = io.StringIO()
    table = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    table.writerows([["ID", "Type", *kinds], ["ID", "TYPE", *(_FORMS[k][1] for k in kinds)]])
    # In a cell, ROBOT reads an IRI whole only if it is quoted and its term has a row.
    named = {(str(axiom.operands[1]), _TYPES[axiom.kind.sorts[1]]) for axiom in axioms}
    table.writerows([iri, f"owl:{sort}", *[""] * len(kinds)] for iri, sort in sorted(named))
    for kind, (left, right) in axioms:
        cells = [f"'{right}'" if kind is column else "" for column in kinds]
        table.writerow([left, f"owl:{_TYPES[kind.sorts[0]]}", *cells])
    return text.getvalue().encode()
