"""RDF/XML and OWL/XML, a batch of top-level elements at a time.

libxml2 reads both first, since it knows entities and encodings and the RDF parser does not.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, BinaryIO

from lxml import etree
from pyoxigraph import Quad, RdfFormat, parse

from axiomscore.axioms.namespaces import OWL, RDF, XSD
from axiomscore.axioms.terms import Literal
from axiomscore.axioms.tokens import MAX_NESTING, TOO_DEEP, Node, Tree
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.syntaxes.mapping import Mapper

_CHUNK = 1 << 18
_RDF_ROOT = f"{{{RDF}}}RDF"
_OWL_ROOT = f"{{{OWL}}}Ontology"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_ENTITIES = {
    *("Class", "ObjectProperty", "DataProperty"),
    *("AnnotationProperty", "Datatype", "NamedIndividual"),
}
# Annotations on annotations, such as a synonym's source, are two fifths of an OBO ontology.
_NOTES_ON_TEXT = etree.XPath(
    "self::rdf:RDF/owl:Axiom[owl:annotatedTarget[text() and not(*)]]",
    namespaces={"owl": OWL, "rdf": RDF},
)
_WITH_ID = etree.XPath("descendant-or-self::*[@rdf:ID]", namespaces={"rdf": RDF})
_ID, _XML_NAME = f"{{{RDF}}}ID", r"[A-Za-z_][A-Za-z0-9_.-]*"


def parse_xml(stream: BinaryIO, base: str, prefixes: dict[str, str]) -> Iterator[Quad]:
    scope = f':nodeID="n{os.urandom(8).hex()}'.encode()
    owl = None
    for batch in xml_batches(stream):
        if batch.tag == _RDF_ROOT or any(name.startswith(f"{{{RDF}}}") for name in batch.attrib):
            prefixes.update((prefix or "", iri) for prefix, iri in batch.nsmap.items())
            for note in _NOTES_ON_TEXT(batch):
                batch.remove(note)
            yield from _rdf_xml(batch, base, scope)
        elif batch.tag == _OWL_ROOT:
            owl = owl or _OwlXml(batch, Mapper(base, prefixes))
            yield from owl.quads(batch)
        else:
            name = etree.QName(batch).localname
            raise AxiomScoreError(f"neither RDF/XML nor OWL/XML: the root element is <{name}>")


def xml_batches(stream: BinaryIO) -> Iterator[Any]:
    """The root element; for an ontology, copies that share out its children, to save memory."""
    parser = etree.XMLPullParser(
        events=["start"],
        tag=[_RDF_ROOT, _OWL_ROOT],
        resolve_entities="internal",
        huge_tree=True,  # the OWL API nests a list two elements deep for each item
        recover=True,  # see _checked
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = shell = None
    while chunk := stream.read(_CHUNK):
        with _checked(parser):
            parser.feed(chunk)
        for _, element in parser.read_events():
            if element.getparent() is None and f"{{{RDF}}}about" not in element.attrib:
                root, shell = element, _holding(element, [])
        if root is not None and len(root) > 1:
            yield _holding(shell, root[:-1])
    with _checked(parser):
        last = parser.close()
    yield last


@contextmanager
def _checked(parser: Any) -> Iterator[None]:
    """Fail on every error but a namespace that is no strict URI, as when it has an accent."""
    failure = None
    try:
        yield
    except etree.XMLSyntaxError as error:
        failure = error
    for entry in parser.feed_error_log.filter_from_errors():
        if entry.type != etree.ErrorTypes.WAR_NS_URI:
            cause = re.sub(r",? (?:use XML_PARSE|see xml).*", "", entry.message.strip())
            if "not defined" in cause and cause.startswith("Entity"):
                cause += " in this file (external entities are never loaded)"
            raise AxiomScoreError(f"not valid XML: {cause}", line=entry.line)
    if failure:
        raise AxiomScoreError(f"not valid XML: {failure.msg}", line=failure.lineno)


def _holding(root: Any, children: list[Any]) -> Any:
    """A copy of the root, with these children moved into it."""
    copy = deepcopy(root)
    copy[:] = children
    return copy


def _rdf_xml(batch: Any, base: str, scope: bytes) -> list[Quad]:
    # Blank node ids hold across batches, but not across files.
    text = etree.tostring(batch, encoding="utf-8").replace(b':nodeID="', scope)
    try:
        return list(parse(text, RdfFormat.RDF_XML, base_iri=base, lenient=True))
    except SyntaxError as error:
        if odd := [x for x in _WITH_ID(batch) if not re.fullmatch(_XML_NAME, x.get(_ID))]:
            for element in odd:  # the OWL API lets these pass
                element.set(f"{{{RDF}}}about", "#" + element.attrib.pop(_ID))
            return _rdf_xml(batch, base, scope)
        # The RDF parser gives no line, so find the child that fails by itself.
        if len(batch) > 1:
            shell = _holding(batch, [])
            for child in list(batch):
                _rdf_xml(_holding(shell, [child]), base, scope)
        line = (batch[0] if len(batch) == 1 else batch).sourceline
        raise AxiomScoreError(f"not valid RDF/XML: {error.msg}", line=line) from error


class _OwlXml:
    """OWL/XML is functional syntax in angle brackets."""

    def __init__(self, root: Any, mapper: Mapper) -> None:
        self._mapper = mapper
        self._base = root.get(_XML + "base") or root.get("ontologyIRI") or ""
        mapper.header(
            *(f"<{root.get(key)}>" for key in ("ontologyIRI", "versionIRI") if root.get(key))
        )

    def quads(self, batch: Any) -> Iterator[Quad]:
        for element in batch:
            try:
                if _tag(element) == "Prefix":
                    self._mapper.prefixes[element.get("name", "")] = element.get("IRI", "")
                else:
                    self._mapper.axiom(self._node(element, 0))
            except AxiomScoreError as error:
                raise AxiomScoreError(error.cause, line=element.sourceline) from None
        return self._mapper.quads(at_end=True)

    def _node(self, element: Any, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise AxiomScoreError(TOO_DEEP)
        head = _tag(element)
        if head == "Import":
            return Node(head, [f"<{(element.text or '').strip()}>"])
        args: list[Tree] = [element.get("cardinality")] if "cardinality" in element.attrib else []
        args += [self._entity(element)] if head == "BuiltInAtom" else []
        for child in element:
            tag = _tag(child)
            if tag == "FacetRestriction":
                args += [f"<{child.get('facet')}>", *self._node(child, depth + 1).args]
            elif head == "Declaration" and tag in _ENTITIES:
                args.append(Node(tag, [self._entity(child)]))
            else:
                args.append(self._tree(child, tag, depth + 1))
        return Node(head, args)

    def _tree(self, element: Any, tag: str, depth: int) -> Tree:
        if tag == "Variable":
            return Node(tag, [self._entity(element)])
        if tag in _ENTITIES:
            return self._entity(element)
        if tag == "Literal":
            datatype = element.get("datatypeIRI", XSD + "string")
            # Here a plain literal's language is in an attribute, so any @ is part of the text.
            datatype = XSD + "string" if datatype == RDF + "PlainLiteral" else datatype
            return Literal(element.text or "", f"<{datatype}>", element.get(_XML + "lang", ""))
        if tag == "IRI":
            return self._iri((element.text or "").strip())
        if tag == "AbbreviatedIRI":
            return str(element.text or "").strip()
        if tag == "AnonymousIndividual":
            return f"_:{element.get('nodeID')}"
        return self._node(element, depth)

    def _entity(self, element: Any) -> str:
        if (iri := element.get("IRI")) is not None:
            return self._iri(iri)
        if (name := element.get("abbreviatedIRI")) is None:
            raise AxiomScoreError(f"<{_tag(element)}> has neither IRI nor abbreviatedIRI")
        return str(name)

    def _iri(self, iri: str) -> str:
        if re.match(r"[a-zA-Z][\w+.-]*:", iri):
            return f"<{iri}>"
        # The OWL API shortens an IRI by cutting off the base, which is not URL resolution.
        return f"<{self._base.removesuffix('#') if iri.startswith('#') else self._base}{iri}>"


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
