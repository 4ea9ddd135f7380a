"""Any ontology or data file as RDF triples."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Union

from pyoxigraph import Quad, RdfFormat

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import Input, PathLike, open_input, stream_of
from axiomscore.files.syntax import Syntax, has_triple_a_line, syntax_of
from axiomscore.ontology.syntaxes.functional import parse_functional
from axiomscore.ontology.syntaxes.manchester import parse_manchester
from axiomscore.ontology.syntaxes.mapping import Mapper
from axiomscore.ontology.syntaxes.obo import parse_obo
from axiomscore.ontology.syntaxes.obo_graphs import parse_obo_graphs
from axiomscore.ontology.syntaxes.rdf import good_lines, graph_quads, parse_rdf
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
    Syntax.OBO_GRAPHS: parse_obo_graphs,
}
_NAMED_LINES = 10


def read_triples(
    source: TripleSource, prefixes: dict[str, str] | None = None, gaps: list[str] | None = None
) -> Iterator[Quad]:
    """Stream a file's or a graph's triples, and add the prefixes it declares to `prefixes`.

    Blank nodes of different files never share an id. Imports are not followed.
    """
    prefixes = {} if prefixes is None else prefixes
    if isinstance(source, str | os.PathLike):
        with open_input(source) as opened:
            yield from parse_triples(opened, prefixes, gaps=gaps)
    else:
        yield from graph_quads(source, prefixes)


def parse_triples(
    source: Input, prefixes: dict[str, str], base: str | None = None, gaps: list[str] | None = None
) -> Iterator[Quad]:
    """Relative IRIs start from `base`, by default the file's own address.

    With `gaps`, malformed lines are skipped where they stand alone, and are described there.
    """
    syntax, base = syntax_of(source), base or Path(source.name).absolute().as_uri()
    if syntax is Syntax.XML:
        return parse_xml(source.stream, base, prefixes)
    if syntax not in _RDF_FORMATS:
        return _TEXT_PARSERS[syntax](source.text().read(), Mapper(base, prefixes))
    if has_triple_a_line(source):
        return _lines(source, _RDF_FORMATS[syntax], base, prefixes, gaps)
    return parse_rdf(source.stream, _RDF_FORMATS[syntax], base, prefixes)


def _lines(
    source: Input, form: RdfFormat, base: str, prefixes: dict[str, str], gaps: list[str] | None
) -> Iterator[Quad]:
    bad: list[int] = []
    stream = (
        source.stream if gaps is None else stream_of(good_lines(source.stream, form, base, bad))
    )
    try:
        yield from parse_rdf(stream, form, base, prefixes)
    except AxiomScoreError as error:
        if error.line is None or gaps is not None:
            raise
        raise bad_line(error.cause, error.line) from None
    if bad and gaps is not None:
        gaps.append(skipped_lines(bad, source.name))


def bad_line(cause: str, line: int) -> AxiomScoreError:
    return AxiomScoreError(f"{cause}; --skip-bad-lines goes on without such lines", line=line)


def skipped_lines(bad: list[int], file: str) -> str:
    where = ", ".join(map(str, bad[:_NAMED_LINES])) + ", …" * (len(bad) > _NAMED_LINES)
    lines = f"line{'s' * (len(bad) > 1)}"
    return f"{len(bad):,} malformed {lines} of {file} ({lines} {where})"
