"""The one way in for ontologies."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path
from typing import TypeAlias

from axiomscore.arguments import checked
from axiomscore.axioms.namespaces import OWL, RDF, RDFS, SWRL, XSD
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.ontology.build import build_ontology
from axiomscore.ontology.implied import NamedAxioms
from axiomscore.ontology.imports import CATALOG, LocalFiles, bare, download
from axiomscore.ontology.ontology import Ontology, Origin
from axiomscore.ontology.statements import Statements, is_blank
from axiomscore.ontology.triples import TripleSource, parse_triples, read_triples

log = logging.getLogger(__name__)

OntologyInput: TypeAlias = TripleSource | Ontology

# Imports of the languages themselves, and of Protégé 3's own annotations, add nothing.
_BUILT_IN = (
    *(OWL, RDF, RDFS, XSD, SWRL, "http://www.w3.org/2003/11/swrlb#"),
    "http://protege.stanford.edu/plugins/owl/protege",
)


@checked
def read_ontology(
    source: OntologyInput, *, fetch_imports: bool = False, ignore_missing_imports: bool = False
) -> Ontology:
    """Read a file in any supported syntax, or an rdflib graph, with its imports.

    An import without a local copy is an error, unless it may be fetched or ignored.
    """
    if isinstance(source, Ontology):
        return source
    with collector_paused():
        return _read(source, fetch_imports, ignore_missing_imports)


def _read(source: TripleSource, fetch: bool, ignore_missing: bool) -> Ontology:
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    graph, prefixes = Statements(), dict[str, str]()
    graph.add(read_triples(source, prefixes))
    if not graph.links:
        raise AxiomScoreError("it holds no ontology", path or "the graph")
    described, declared = graph.subjects()
    if graph.pairs(OWL + "imports"):
        # An axiom such as AllDisjointClasses describes terms that are no triple's subject.
        (alone := Statements()).merge(graph)
        for kind, rows in NamedAxioms(alone).found.items():
            described.update(iri for row in rows for iri in row[: 1 + kind.symmetric])
    closure = _Closure(graph, prefixes, path)
    closure.follow_imports(fetch, ignore_missing)
    imported = closure.subjects - described
    own = (described | declared) - imported
    origin = Origin(closure.iri, closure.files, closure.missing, _named(own), _named(imported))
    try:
        return build_ontology(graph, prefixes, origin)
    except AxiomScoreError as error:
        raise error.at(path) from None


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


class _Closure:
    """Adds an ontology's imports, and theirs, to its graph."""

    def __init__(self, graph: Statements, prefixes: dict[str, str], path: Path | None) -> None:
        self.files = [path] if path else []
        self.missing: list[str] = []
        self.subjects: set[str] = set()
        self._graph = graph
        self._prefixes = prefixes
        self._loaded = [file.resolve() for file in self.files]
        self._known = {bare(name) for name in _BUILT_IN}
        self._waiting: list[tuple[str, Path | None]] = []
        self.iri = self._note(graph, path)
        if path is None:  # whoever built the graph may have merged its imports into it
            self._known.update(map(bare, graph.with_type(OWL + "Ontology")))

    def follow_imports(self, fetch: bool, ignore_missing: bool) -> None:
        local = LocalFiles()
        unfound: list[tuple[str, Path | None]] = []
        while self._waiting or unfound:
            # Local files first: one of them may turn out to be what another import names.
            searched = not self._waiting
            iri, importer = (self._waiting or unfound).pop(0)
            if bare(iri) in self._known:
                continue
            folders = [file.parent for file in [*self.files[:1], importer] if file]
            if not searched:
                # A downloaded ontology may not name files on this machine.
                is_barred = importer is None and self.files and iri.startswith("file:")
                if not is_barred and (path := local.find(iri, folders, self._loaded)):
                    self._known.add(bare(iri))
                    self._read(path)
                else:
                    unfound.append((iri, importer))
                continue
            self._known.add(bare(iri))
            try:
                if not fetch:
                    raise _not_found(iri, importer)
                url = next((t for t in local.targets(iri, folders) if t.startswith("http")), iri)
                path = download(url)
            except AxiomScoreError as error:
                if not ignore_missing:
                    raise
                log.warning(
                    "going on without the import <%s>%s", iri, f": {error}" if fetch else ""
                )
                self.missing.append(iri)
            else:
                self._read(path, url)

    def _read(self, path: Path, url: str | None = None) -> None:
        if path.resolve() in self._loaded:
            return
        self._loaded.append(path.resolve())
        self.files.append(path)
        part, prefixes = Statements(), dict[str, str]()
        with open_input(path, url) as source:
            part.add(parse_triples(source, prefixes, url))
        self._prefixes.update({**prefixes, **self._prefixes})
        self._note(part, None if url else path)
        self.subjects |= part.subjects()[1]
        self._graph.merge(part)

    def _note(self, part: Statements, path: Path | None) -> str | None:
        """Queue a file's imports, and return its ontology IRI."""
        names = part.ontology_names()
        self._known.update(map(bare, names))
        self._waiting += [(iri, path) for _, iri in part.pairs(OWL + "imports")]
        return names[0] if names else None


def _not_found(iri: str, importer: Path | None) -> AxiomScoreError:
    return AxiomScoreError(
        f"cannot find the import <{iri}>. Put a copy beside the ontology, or map it in {CATALOG} "
        f'there with <uri name="{iri}" uri="FILE"/>, or download it with --fetch-imports, '
        "or go on without it with --ignore-missing-imports "
        "(in Python, read_ontology has these options)",
        importer,
    )
