"""Accepted suggestions, as an OWL module to import or a ROBOT template."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pyoxigraph import NamedNode, RdfFormat, Triple, serialize

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.output.kgcl import COMMAND
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.files.outputs import Content, check_output, not_replaced
from axiomscore.ontology.entities import find_entities
from axiomscore.ontology.stated import stated_axioms
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.triples import parse_triples

_MODULES = {".ttl": RdfFormat.TURTLE, ".owl": RdfFormat.RDF_XML, ".rdf": RdfFormat.RDF_XML}
_TEMPLATES = {".csv": ",", ".tsv": "\t"}
_TYPES = {
    Sort.CLASS: "Class",
    Sort.PROPERTY: "ObjectProperty",
    Sort.DATA_PROPERTY: "DatatypeProperty",
}


def check_target(path: Path) -> Content:
    """Refuse a name of no known form, and any file that was not written here."""
    suffix = path.suffix.lower()
    if suffix not in (*_MODULES, *_TEMPLATES, ".kgcl"):
        raise AxiomScoreError(
            "name it .owl, .rdf or .ttl for a module, .tsv or .csv for ROBOT, or .kgcl", path
        )
    content = Content.ONTOLOGY if suffix in _MODULES else Content.OTHER
    check_output(path, content)
    if path.is_file() and path.stat().st_size and not _is_ours(path):
        raise not_replaced(path, "it is not as decide wrote it")
    return content


def accepted_file(axioms: Sequence[Axiom], suffix: str, iri: str) -> bytes:
    if not all(axiom.is_atomic for axiom in axioms):
        raise AxiomScoreError("only axioms between named terms can be written out")
    if suffix.lower() in _MODULES:
        return _module(axioms, iri, _MODULES[suffix.lower()])
    return _template(axioms, _TEMPLATES[suffix.lower()])


def _is_ours(path: Path) -> bool:
    """A module is ours if writing its axioms again gives the same text."""
    with suppress(AxiomScoreError), open_input(path, peek=True) as source:
        if path.suffix.lower() == ".kgcl":
            return all(map(COMMAND.fullmatch, path.read_text("utf-8", "replace").splitlines()))
        if path.suffix.lower() in _TEMPLATES:
            return bool(re.match(rf"ID[,\t]Type(?:[,\t](?:{'|'.join(Kind)}))*\nID", source.head))
        (graph := Statements()).add(parse_triples(source, {}))
        axioms, names = stated_axioms(graph, find_entities(graph)), graph.ontology_names()
        again = accepted_file(axioms, path.suffix, "".join(names))
        return again.split() == path.read_bytes().split()
    return False


def _module(axioms: Sequence[Axiom], iri: str, form: RdfFormat) -> bytes:
    """An ontology of the axioms and the declarations they need."""
    statements = set()
    for kind, operands in axioms:
        left, *rest = terms = list(map(str, operands))
        statements.add((left, kind.rdf, rest[0]) if rest else (left, RDF + "type", kind.rdf))
        for term, sort in zip(terms, kind.sorts, strict=True):
            statements.add((term, RDF + "type", OWL + _TYPES[sort]))
    try:
        header = iri, RDF + "type", OWL + "Ontology"
        triples = [Triple(*map(NamedNode, each)) for each in (header, *sorted(statements))]
    except ValueError as error:
        raise AxiomScoreError(f"cannot write the module: an IRI is not valid ({error})") from None
    return serialize(triples, format=form, prefixes={"owl": OWL, "rdfs": RDFS}) or b""


def _template(axioms: Sequence[Axiom], delimiter: str) -> bytes:
    """One row for each axiom, and a column for each type among them."""
    kinds = [kind for kind in Kind if any(axiom.kind is kind for axiom in axioms)]
    table = csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n")
    table.writerows([["ID", "Type", *kinds], ["ID", "TYPE", *(kind.robot for kind in kinds)]])
    # In a cell, ROBOT reads an IRI whole only if it is quoted and its term has a row.
    named = {(str(x), _TYPES[kind.sorts[-1]]) for kind, operands in axioms for x in operands[1:]}
    table.writerows([iri, f"owl:{sort}", *[""] * len(kinds)] for iri, sort in sorted(named))
    for kind, (left, *rest) in axioms:
        cell = f"'{rest[0]}'" if rest else kind.manchester.lower()
        table.writerow([left, f"owl:{_TYPES[kind.sorts[0]]}", *(cell * (k is kind) for k in kinds)])
    return text.getvalue().encode()
