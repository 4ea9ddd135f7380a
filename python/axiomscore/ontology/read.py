"""The one way in for ontologies."""

import os
from pathlib import Path
from typing import TypeAlias

from axiomscore.axioms.namespaces import OWL
from axiomscore.ontology.build import build_knowledge
from axiomscore.ontology.knowledge import KnowledgeBase
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.triples import TripleSource, read_triples

OntologyInput: TypeAlias = TripleSource | KnowledgeBase


def read_ontology(
    source: OntologyInput, *, fetch_imports: bool = False, ignore_missing_imports: bool = False
) -> KnowledgeBase:
    """Read a file in any supported syntax, or an rdflib graph, with its imports."""
    if isinstance(source, KnowledgeBase):
        return source
    graph, prefixes = Statements(), dict[str, str]()
    graph.add(read_triples(source, prefixes))
    files = [Path(source)] if isinstance(source, str | os.PathLike) else []
    return build_knowledge(graph, prefixes, min(graph.typed(OWL + "Ontology"), default=None), files)
