"""XML, a batch of top-level elements at a time.

libxml2 reads it first, since it knows entities and encodings and the RDF parser does not.
"""

import os
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from lxml import etree
from pyoxigraph import Quad, RdfFormat, parse

from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.errors import AxiomScoreError

_CHUNK = 1 << 18
_RDF_ROOT = f"{{{RDF}}}RDF"
_OWL_ROOT = f"{{{OWL}}}Ontology"


def parse_xml(stream: BinaryIO, base: str, prefixes: dict[str, str]) -> Iterator[Quad]:
    scope = f':nodeID="n{os.urandom(8).hex()}'.encode()
    for batch in _batches(stream):
        prefixes.update((prefix or "", iri) for prefix, iri in batch.nsmap.items())
        yield from _rdf_xml(batch, base, scope)


def _batches(stream: BinaryIO) -> Iterator[Any]:
    """Copies of the root that share out its children, so that memory stays flat."""
    parser = etree.XMLPullParser(
        events=["start"],
        tag=[_RDF_ROOT, _OWL_ROOT],
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )
    root = None
    try:
        while chunk := stream.read(_CHUNK):
            parser.feed(chunk)
            for _, element in parser.read_events():
                if element.getparent() is None:
                    root = element
            if root is not None and len(root) > 1:
                batch = root.makeelement(root.tag, root.attrib, root.nsmap)
                batch.extend(root[:-1])
                yield batch
        yield parser.close()
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+.*", "", error.msg, flags=re.DOTALL)
        raise AxiomScoreError(f"not valid XML: {cause}", line=error.lineno) from error


def _rdf_xml(batch: Any, base: str, scope: bytes) -> list[Quad]:
    # Blank node ids hold across batches, but not across files.
    text = etree.tostring(batch, encoding="utf-8").replace(b':nodeID="', scope)
    try:
        return list(parse(text, RdfFormat.RDF_XML, base_iri=base, lenient=True))
    except SyntaxError as error:
        raise AxiomScoreError(f"not valid RDF/XML: {error.msg}") from error
