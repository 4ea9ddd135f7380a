"""The one way in for ontologies."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import TypeAlias

from axiomscore.arguments import checked
from axiomscore.axioms.kinds import PAIR_KINDS
from axiomscore.axioms.namespaces import OWL, RDFS, SKOS
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.ontology.build import build_ontology
from axiomscore.ontology.implied import NamedAxioms
from axiomscore.ontology.imports import Imports
from axiomscore.ontology.ontology import Ontology, Origin, Reading
from axiomscore.ontology.statements import Statements, is_blank
from axiomscore.ontology.triples import TripleSource, parse_triples, read_triples

log = logging.getLogger(__name__)

OntologyInput: TypeAlias = TripleSource | Ontology


@checked
def read_ontology(
    source: OntologyInput,
    *,
    fetch_imports: bool = False,
    ignore_missing_imports: bool = False,
    skip_bad_lines: bool = False,
    language: str | None = None,
) -> Ontology:
    """Read a file in any supported syntax, or an rdflib graph, with its imports.

    An import without a local copy is an error, unless it may be fetched or ignored. Data that is
    read for this ontology follows `fetch_imports` and `skip_bad_lines` too.
    """
    if isinstance(source, Ontology):
        return source
    with collector_paused():
        reading = Reading(fetch_imports, skip_bad_lines)
        return _read(source, reading, ignore_missing_imports, language)


def _read(
    source: TripleSource, reading: Reading, ignore_missing: bool, language: str | None
) -> Ontology:
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    graph, prefixes, gaps = Statements(), dict[str, str](), list[str]()
    skipping = gaps if reading.skip_bad_lines else None
    graph.add(read_triples(source, prefixes, skipping))
    if not graph.links:
        raise AxiomScoreError("it holds no ontology", path or "the graph")
    # Whoever built a graph may have merged its imports into it.
    imports = Imports([path]) if path else Imports([], graph.with_type(OWL + "Ontology"))
    imports.note(names := graph.ontology_names(), graph.imports(), path)
    others = Statements()
    for file, url in imports.follow(reading.fetch_imports, ignore_missing):
        part, own_prefixes = Statements(), dict[str, str]()
        with open_input(file, url) as opened:
            part.add(parse_triples(opened, own_prefixes, url, skipping))
        prefixes = own_prefixes | prefixes
        imports.note(part.ontology_names(), part.imports(), None if url else file)
        others.merge(part)
    gaps += [f"the import <{iri}>" for iri in imports.missing]
    owners = merge_imports(graph, others)
    origin = Origin(next(iter(names), None), imports.files, imports.missing, *owners)
    try:
        gaps += _thesaurus(graph)
        origin = replace(origin, known=frozenset(imports.known), reading=reading, left_out=gaps)
        kb = build_ontology(graph, prefixes, origin, language)
    except AxiomScoreError as error:
        raise error.at(path) from None
    for gap in gaps:
        log.warning("going on without %s", gap)
    return kb


def merge_imports(graph: Statements, others: Statements) -> tuple[frozenset[str], frozenset[str]]:
    """Add the imports' statements. Gives the graph's own terms, and those only they describe."""
    described, declared = graph.subjects()
    if graph.imports() or others.links:
        # An axiom such as AllDisjointClasses describes terms that are no triple's subject.
        (alone := Statements()).merge(graph)
        for kind, rows in NamedAxioms(alone).found.items():
            described.update(iri for row in rows for iri in row[: 1 + kind.symmetric])
    imported = others.subjects()[1] - described
    graph.merge(others)
    return _named((described | declared) - imported), _named(imported)


def _thesaurus(graph: Statements) -> list[str]:
    """SKOS concepts are individuals, and that one is broader does not make it a superclass."""
    links = len(graph.pairs(SKOS + "broader") or graph.pairs(SKOS + "narrower"))
    concepts = len(graph.with_type(SKOS + "Concept"))
    is_bare = not any(graph.pairs(kind.rdf) for kind in PAIR_KINDS)
    if (links or concepts) and is_bare and graph.with_type(OWL + "Class") <= {SKOS + "Concept"}:
        raise AxiomScoreError(
            f"this is a SKOS vocabulary ({concepts:,} concepts, {links:,} broader links), and has "
            "no OWL classes. If its concepts are meant as classes, replace skos:Concept with "
            "owl:Class and skos:broader with rdfs:subClassOf"
        )
    is_mainly = links > len(graph.pairs(RDFS + "subClassOf"))
    return [f"the hierarchy of its {links:,} skos:broader links, which is not OWL's"] * is_mainly


def _named(nodes: set[str]) -> frozenset[str]:
    return frozenset(filterfalse(is_blank, nodes))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes millions of tuples and no cycles; searching them doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
