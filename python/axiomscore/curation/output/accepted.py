"""Accepted suggestions, as an OWL module to import or a ROBOT template."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, NamedNode, RdfFormat, Triple, serialize

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import OWL, RDFS, is_datatype
from axiomscore.axioms.phrases import phrase
from axiomscore.axioms.terms import Axiom, Expression, Op, Term
from axiomscore.axioms.unscored import individuals_in
from axiomscore.axioms.vocabulary import Signature
from axiomscore.curation.output.kgcl import COMMAND
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.files.outputs import Content, check_output, not_replaced
from axiomscore.ontology.entities import find_entities
from axiomscore.ontology.stated import stated_axioms
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.syntaxes.functional import parse_functional
from axiomscore.ontology.syntaxes.mapping import Mapper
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
    axioms = sorted(map(Axiom.ordered, axioms), key=str)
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


def _terms(axiom: Axiom) -> Iterator[tuple[str, str]]:
    """The classes and properties that it names, each with its type in OWL."""

    def within(term: Term, sort: Sort) -> Iterator[tuple[str, str]]:
        if isinstance(term, str) and sort in _TYPES and not term.startswith(OWL):
            yield term, _TYPES[sort]
        elif isinstance(term, Expression) and term.op is not Op.ONE_OF and sort in _TYPES:
            parts, data = (
                [x for x in term.args if not isinstance(x, int)],
                term.op.startswith("Data"),
            )
            if term.op not in (Op.AND, Op.OR, Op.NOT):
                yield from within(parts.pop(0), Sort.DATA_PROPERTY if data else Sort.PROPERTY)
            for each in () if data or term.op is Op.VALUE else parts:
                yield from within(each, Sort.CLASS)

    for operand, sort in zip(axiom.operands, axiom.kind.sorts, strict=True):
        yield from within(operand, sort)


def _module(axioms: Sequence[Axiom], iri: str, form: RdfFormat) -> bytes:
    """An ontology of the axioms and the declarations they need."""
    declared = sorted({each for axiom in axioms for each in _terms(axiom)})
    lines = [f"Declaration({sort.replace('Datatype', 'Data')}(<{x}>))" for x, sort in declared]
    blanks: dict[Any, BlankNode] = defaultdict(lambda: BlankNode(f"b{len(blanks)}"))

    def node(term: Any) -> Any:
        is_iri = isinstance(term, NamedNode)  # the reader lets through what is no IRI
        return (
            blanks[term]
            if isinstance(term, BlankNode)
            else NamedNode(term.value)
            if is_iri
            else term
        )

    try:
        text = " ".join([f"Ontology({NamedNode(iri)}", *lines, *map(str, axioms), ")"])
        header, *triples = (
            Triple(*map(node, x.triple)) for x in parse_functional(text, Mapper(iri, {}))
        )
    except ValueError as error:
        raise AxiomScoreError(f"cannot write the module: an IRI is not valid ({error})") from None
    triples.sort(
        key=lambda each: (isinstance(each.subject, BlankNode), *(str(x).strip("<>") for x in each))
    )
    return serialize([header, *triples], format=form, prefixes={"owl": OWL, "rdfs": RDFS}) or b""


def _template(axioms: Sequence[Axiom], delimiter: str) -> bytes:
    """One row for each axiom, and a column for each type among them."""
    kinds = [kind for kind in Kind if any(axiom.kind is kind for axiom in axioms)]
    table = csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n")
    table.writerows([["ID", "Type", *kinds], ["ID", "TYPE", *(kind.robot for kind in kinds)]])
    rows, named = [], set[tuple[str, str]]()
    for axiom in axioms:
        kind, (left, *rest) = (
            axiom.kind,
            sorted(axiom.operands, key=lambda x: axiom.kind.symmetric and not isinstance(x, str)),
        )
        if not isinstance(left, str):
            raise AxiomScoreError(f"a ROBOT template has no row for {axiom}; write a module")
        # In a cell, ROBOT reads an IRI whole only if it is quoted and its term has a row.
        named |= {*_terms(axiom)} - {(left, _TYPES[kind.sorts[0]])}
        named |= {(x, "NamedIndividual") for x in individuals_in(axiom)}
        cell = (
            phrase(rest[0], _in_a_cell)
            if rest
            else kind.manchester.lower().replace("inverse", "inverse ")
        )
        sort = _TYPES[kind.sorts[0]]
        rows.append([left, f"owl:{sort}", *(cell * (k is kind) for k in kinds)])
    table.writerows([iri, f"owl:{sort}", *[""] * len(kinds)] for iri, sort in sorted(named))
    table.writerows(rows)
    return text.getvalue().encode()


def _in_a_cell(iri: str) -> str:
    return Signature().name(iri) if iri.startswith(OWL) or is_datatype(iri) else f"'{iri}'"
