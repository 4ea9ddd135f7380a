"""Namespaces, and the prefixes that need no declaration."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SWRL = "http://www.w3.org/2003/11/swrl#"
SHACL = "http://www.w3.org/ns/shacl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

USUAL_PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "dc": DC,
    "dcterms": DCTERMS,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "dbr": "http://dbpedia.org/resource/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gml": "http://www.opengis.net/gml/",
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "http://schema.org/",
    "wd": "http://www.wikidata.org/entity/",
}


def is_datatype(iri: str) -> bool:
    """Whether an IRI is one of the built-in datatypes."""
    return iri.startswith(XSD) or iri in _DATATYPES


_DATATYPES = {
    RDFS + "Literal",
    OWL + "real",
    OWL + "rational",
    *(RDF + name for name in ("PlainLiteral", "XMLLiteral", "langString", "HTML", "JSON")),
}
