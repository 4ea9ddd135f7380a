"""The RDF syntaxes other than XML, and rdflib graphs."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    from rdflib import Graph


_NAMES = {RdfFormat.TRIG: "Turtle", RdfFormat.N_QUADS: "N-Triples or N-Quads"}


def parse_rdf(
    stream: BinaryIO | bytes,
    form: RdfFormat,
    base: str,
    prefixes: dict[str, str],
    rename: bool = True,
) -> Iterator[Quad]:
    # Lenient, because published data has IRIs and language tags that other tools let pass.
    parser = parse(stream, form, base_iri=base, rename_blank_nodes=rename, lenient=True)
    try:
        yield from parser
    except SyntaxError as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        if "LoadDocumentCallback" in cause:
            cause = (
                "its @context is remote, and is never downloaded; paste the context into the file"
            )
        name = _NAMES.get(form, form.name)
        raise AxiomScoreError(f"not valid {name}: {cause}", line=error.lineno) from error
    prefixes.update(parser.prefixes)


def graph_quads(graph: "Graph", prefixes: dict[str, str]) -> Iterator[Quad]:
    import rdflib

    def node(term: Any) -> Any:
        if isinstance(term, rdflib.Literal):
            datatype = NamedNode(term.datatype) if term.datatype and not term.language else None
            return Literal(str(term), datatype=datatype, language=term.language)
        return BlankNode(term) if isinstance(term, rdflib.BNode) else NamedNode(term)

    prefixes.update((prefix, str(namespace)) for prefix, namespace in graph.namespaces())
    for subject, predicate, value, *_ in graph:
        try:
            yield Quad(node(subject), node(predicate), node(value))
        except (ValueError, TypeError) as error:
            cause = f"the graph has an invalid triple: {subject} {predicate} {value}: {error}"
            raise AxiomScoreError(cause) from error
