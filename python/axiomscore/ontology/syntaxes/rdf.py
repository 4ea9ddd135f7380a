"""The RDF syntaxes other than XML, and rdflib graphs."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import accumulate
from typing import TYPE_CHECKING, Any, BinaryIO

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from axiomscore.arguments import wrong
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import stream_of

if TYPE_CHECKING:
    from rdflib import Graph


MAX_RDF_NESTING = 250
_TOO_DEEP = f"it nests over {MAX_RDF_NESTING} deep, which is the limit"
_NAMES = {RdfFormat.TRIG: "Turtle", RdfFormat.N_QUADS: "N-Triples or N-Quads"}


def parse_rdf(
    stream: BinaryIO, form: RdfFormat, base: str, prefixes: dict[str, str], rename: bool = True
) -> Iterator[Quad]:
    # The parser runs out of stack or memory on deep nesting, and takes the process with it.
    checked = _shallow_json(stream) if form == RdfFormat.JSON_LD else stream_of(_shallow(stream))
    # Lenient, because published data has IRIs and language tags that other tools let pass.
    parser = parse(checked, form, base_iri=base, rename_blank_nodes=rename, lenient=True)
    try:
        yield from parser
    except SyntaxError as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        if "LoadDocumentCallback" in cause:
            cause = "its @context is remote, and is never downloaded; paste it into the file"
            raise AxiomScoreError(cause) from error
        name = _NAMES.get(form, form.name)
        raise AxiomScoreError(f"not valid {name}: {cause[:300]}", line=error.lineno) from error
    except MemoryError as error:
        if not error.args:
            raise
        raise AxiomScoreError("one literal or IRI is over 16 MB, which is the limit") from error
    prefixes.update(parser.prefixes)


def good_lines(stream: BinaryIO, form: RdfFormat, base: str, bad: list[int]) -> Iterator[bytes]:
    """A file of one triple a line, with the malformed lines blanked and their numbers in `bad`."""

    def sifted(lines: list[bytes], first: int) -> bytes:
        with suppress(AxiomScoreError):
            deque(parse_rdf(BytesIO(text := b"".join(lines)), form, base, {}), 0)
            return text
        if half := len(lines) // 2:
            return sifted(lines[:half], first) + sifted(lines[half:], first + half)
        bad.append(first)
        return b"\n"

    number = 1
    while lines := stream.readlines(1 << 16):
        yield sifted(lines, number)
        number += len(lines)


def _shallow(stream: BinaryIO) -> Iterator[bytes]:
    """The stream's chunks, while its RDF 1.2 triple terms nest within the limit."""
    depth = 0
    while chunk := stream.read(1 << 16):
        if b"(" in chunk or depth:
            depth = max(0, depth + chunk.count(b"<<(") - chunk.count(b")>>"))
            if depth > MAX_RDF_NESTING:
                raise AxiomScoreError(_TOO_DEEP)
        yield chunk


def _shallow_json(stream: BinaryIO) -> bytes:
    text = stream.read()
    brackets = re.sub(rb'(?:"(?:[^"\\]++|\\.)*+"?|[^"{}\[\]]++)++', b"", text)
    depths = accumulate(1 if bracket in b"{[" else -1 for bracket in brackets)
    if any(depth > MAX_RDF_NESTING for depth in depths):
        raise AxiomScoreError(_TOO_DEEP)
    return text


def graph_quads(graph: "Graph", prefixes: dict[str, str]) -> Iterator[Quad]:
    import rdflib

    if not isinstance(graph, rdflib.Graph):
        raise wrong("an ontology or its data", graph, "a path or an rdflib Graph")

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
