"""Telling a file's syntax from its start, since a `.owl` file can hold any."""

import re
from enum import StrEnum

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import NOT_UTF8, Input


class Syntax(StrEnum):
    XML = "RDF/XML or OWL/XML"
    TURTLE = "Turtle or TriG"
    LINES = "N-Triples or N-Quads"
    JSON_LD = "JSON-LD"
    FUNCTIONAL = "functional syntax"
    MANCHESTER = "Manchester syntax"
    OBO = "OBO"
    OBO_GRAPHS = "OBO Graphs JSON"


ONTOLOGY_SUFFIXES = (
    *(".owl", ".rdf", ".rdfs", ".owx", ".ofn", ".omn", ".obo"),
    *(".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"),
)
_COMMENTS = re.compile(r"(?:\s+|[#!].*)*+")
_NODE = r"(?:<[^<>\s]*>|_:\S+)"
_QUAD = re.compile(
    rf'^{_NODE} +{_NODE} +(?:{_NODE}|"(?:[^"\\\n]|\\.)*+"\S*) +{_NODE} *\.\s*$', re.MULTILINE
)
_TRIPLE = re.compile(rf"{_NODE}\s+(?:{_NODE}|a)\s.*?[.;,](?:\s|\Z)", re.DOTALL)
_FRAMES = ("Class:", "ObjectProperty:")  # without prefixes before them, these start one axiom
_STARTS = {
    Syntax.XML: r"<[?!]|<[\w.:-]+\s+[\w.:-]+\s*=|\ufffd\ufffd\0?<",  # the last is UTF-16
    Syntax.OBO_GRAPHS: r'(?s)\{.*?"graphs"\s*:\s*\[',
    Syntax.JSON_LD: r'\{\s*["}]|\[\s*(?:\{|\]\s*\Z)',
    Syntax.FUNCTIONAL: r"(?:Prefix|Ontology)\s*\(",
    Syntax.MANCHESTER: r"(?:Prefix|Ontology|Class|Individual|(?:Object|Data)Property):(?:\s|<|\Z)",
    Syntax.OBO: r"(?:format-version|data-version|ontology|date|default-namespace):\s"
    r"|\[(?:Term|Typedef|Instance)\]",
    Syntax.TURTLE: r"@prefix|@base|(?i:prefix\s+\S*:|base\s+<)",
}


def _declared_syntax(source: Input) -> Syntax | None:
    """The syntax that the file's first statement gives away, if it does."""
    start = _COMMENTS.sub("", source.head, count=1)
    return next((syntax for syntax, mark in _STARTS.items() if re.match(mark, start)), None)


def is_ontology(source: Input) -> bool:
    """Whether a file that might also be a list of axioms is an ontology."""
    start = _COMMENTS.sub("", source.head, count=1)
    syntax = _declared_syntax(source)
    if syntax is Syntax.JSON_LD:
        return bool(re.search(r'"@(?:context|id|graph)"\s*:', start))
    return bool(syntax or _TRIPLE.match(start)) and not start.startswith(_FRAMES)


def syntax_of(source: Input) -> Syntax:
    if re.match(r"(?i)\s*<(?:!doctype\s+)?html", source.head):
        raise AxiomScoreError("a web page, not an ontology; download the raw file")
    if syntax := _declared_syntax(source):
        return syntax
    if source.suffix == ".obo" and source.head.strip():
        return Syntax.OBO
    if "\0" in source.head[:100]:
        raise AxiomScoreError(NOT_UTF8)
    # TriG includes Turtle and N-Triples, so only quads need the other parser, which is faster.
    is_lines = source.suffix in (".nt", ".nq") or _QUAD.search(source.head)
    return Syntax.LINES if is_lines else Syntax.TURTLE


def has_triple_a_line(source: Input) -> bool:
    """Whether each line stands alone. DBpedia publishes such files as `.ttl`."""
    if (syntax := syntax_of(source)) is not Syntax.TURTLE or _declared_syntax(source):
        return syntax is Syntax.LINES
    lines = re.findall(r"(?m)^\s*[^#\s].*", source.head)
    whole = (re.fullmatch(rf"{_NODE}\s+{_NODE}\s.*\.\s*", line) for line in lines)
    return 2 * sum(map(bool, whole)) > len(lines)
