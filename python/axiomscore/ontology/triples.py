"""Any ontology or data file as RDF triples."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Union

from pyoxigraph import Quad, RdfFormat

from axiomscore.files.inputs import Input, PathLike, open_input
from axiomscore.files.syntax import Syntax, syntax_of
from axiomscore.ontology.syntaxes.functional import parse_functional
from axiomscore.ontology.syntaxes.manchester import parse_manchester
from axiomscore.ontology.syntaxes.mapping import Mapper
from axiomscore.ontology.syntaxes.obo import parse_obo
from axiomscore.ontology.syntaxes.rdf import graph_quads, parse_rdf
from axiomscore.ontology.syntaxes.xml import parse_xml

if TYPE_CHECKING:
    from rdflib import Graph

TripleSource: TypeAlias = Union[PathLike, "Graph"]

_RDF_FORMATS = {
    Syntax.TURTLE: RdfFormat.TRIG,
    Syntax.LINES: RdfFormat.N_QUADS,
    Syntax.JSON_LD: RdfFormat.JSON_LD,
}
_TEXT_PARSERS = {
    Syntax.FUNCTIONAL: parse_functional,
    Syntax.MANCHESTER: parse_manchester,
    Syntax.OBO: parse_obo,
}


def read_triples(source: TripleSource, prefixes: dict[str, str] | None = None) -> Iterator[Quad]:
    """Stream a file's or a graph's triples, and add the prefixes it declares to `prefixes`.

    Blank nodes of different files never share an id. Imports are not followed.
    """
    prefixes = {} if prefixes is None else prefixes
    if isinstance(source, str | os.PathLike):
        with open_input(source) as opened:
            yield from parse_triples(opened, prefixes)
    else:
        yield from graph_quads(source, prefixes)


def parse_triples(
    source: Input, prefixes: dict[str, str], base: str | None = None
) -> Iterator[Quad]:
    """Relative IRIs start from `base`, by default the file's own address."""
    syntax, base = syntax_of(source), base or Path(source.name).absolute().as_uri()
    if syntax is Syntax.XML:
        return parse_xml(source.stream, base, prefixes)
    if syntax in _RDF_FORMATS:
        return parse_rdf(source.stream, _RDF_FORMATS[syntax], base, prefixes)
    return _TEXT_PARSERS[syntax](source.text().read(), Mapper(base, prefixes))
