"""The judge of our reasoning: the OWL API and a later HermiT, which read the files themselves."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import jpype
from pyoxigraph import RdfFormat, serialize

from axiomscore.ontology.triples import read_triples
from axiomscore.reasoning.reasoner import jar_path

_API = "org.semanticweb.owlapi."


@cache
def _java(name: str) -> Any:
    if not jpype.isJVMStarted():
        jpype.startJVM(classpath=[str(jar_path())], convertStrings=True, interrupt=False)
    return jpype.JClass(name)


def document(path: Path) -> str:
    """The triples of a file, which would send the OWL API to the network if they had imports."""
    kept = (x.triple for x in read_triples(path) if not x.predicate.value.endswith("owl#imports"))
    return (serialize(kept, format=RdfFormat.N_TRIPLES) or b"").decode()


def as_functional(path: Path) -> str:
    """A file as the OWL API reads it."""
    manager = _java(_API + "apibinding.OWLManager").createOWLOntologyManager()
    ontology = manager.loadOntologyFromOntologyDocument(_java("java.io.File")(str(path)))
    target = _java(_API + "io.StringDocumentTarget")()
    manager.saveOntology(ontology, _java(_API + "formats.FunctionalSyntaxDocumentFormat")(), target)
    return str(target)


class Hermit:
    """Over a document without imports, and more axioms in functional syntax."""

    def __init__(self, document: str = "Ontology()", more: Iterable[object] = ()) -> None:
        manager = _java(_API + "apibinding.OWLManager").createOWLOntologyManager()
        self._terms, ontology = manager.getOWLDataFactory(), manager.createOntology()
        for text in (document, "Ontology(" + "\n".join(map(str, more)) + ")"):
            source = _java(_API + "io.StringDocumentSource")(text)
            manager.addAxioms(
                ontology, manager.loadOntologyFromOntologyDocument(source).getAxioms()
            )
        settings = _java("org.semanticweb.HermiT.Configuration")()
        settings.ignoreUnsupportedDatatypes = True
        self._reasoner = _java("org.semanticweb.HermiT.Reasoner")(settings, ontology)
        self.consistent = bool(self._reasoner.isConsistent())
        self._ontology = ontology

    def empty(self) -> set[str]:
        """The classes and the object properties that are unsatisfiable."""
        anything, some = self._terms.getOWLThing(), self._terms.getOWLObjectSomeValuesFrom
        tests = [
            (each, each)
            for each in self._ontology.getClassesInSignature()
            if not each.isOWLNothing()
        ]
        tests += [
            (each, some(each, anything)) for each in self._ontology.getObjectPropertiesInSignature()
        ]
        return _iris(term for term, test in tests if not self._reasoner.isSatisfiable(test))

    def above(self, iri: str) -> set[str]:
        named = self._class(iri)
        same = self._reasoner.getEquivalentClasses(named).getEntities()
        return _iris([*self._reasoner.getSuperClasses(named, False).getFlattened(), *same])

    def members(self, iri: str) -> set[str]:
        """Asked as satisfiability: HermiT's own instance retrieval errs where names merge."""
        terms, everyone = self._terms, self._ontology.getIndividualsInSignature()
        outside, both = self._class(iri).getObjectComplementOf(), terms.getOWLObjectIntersectionOf
        tests = ((each, both(terms.getOWLObjectOneOf(each), outside)) for each in everyone)
        return _iris(each for each, test in tests if not self._reasoner.isSatisfiable(test))

    def disjoint(self, left: str, right: str) -> bool:
        both = self._terms.getOWLObjectIntersectionOf(self._class(left), self._class(right))
        return not self._reasoner.isSatisfiable(both)

    def _class(self, iri: str) -> Any:
        return self._terms.getOWLClass(_java(_API + "model.IRI").create(iri))


def _iris(entities: Iterable[Any]) -> set[str]:
    return {each.getIRI().toString() for each in entities}
