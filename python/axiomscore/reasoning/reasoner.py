"""ELK or HermiT, run in this process through JPype."""

import os
import time
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pyoxigraph import RdfFormat, serialize

from axiomscore.arrays import Ids, Mask, no_pairs
from axiomscore.axioms.namespaces import OWL
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.triples import TripleSource, read_triples

REASONERS = {"elk": "ELK (the axioms within OWL 2 EL)", "hermit": "HermiT (OWL 2 DL)"}
DEFAULT_SECONDS = 300.0
_JAR_SETTING = "AXIOMSCORE_REASONER_JAR"
_BUILT_JAR = Path(__file__).parents[3] / "java-bridge/reasoner/target/axiomscore-reasoner.jar"


class Classification(NamedTuple):
    consistent: bool = True
    unsatisfiable: frozenset[int] = frozenset()
    parents: Ids = no_pairs()
    """(child, parent) rows of class ids; equivalent classes are each other's parents."""


class Reasoner:
    """Reasons over the triples of `sources`. Each question may take `seconds`."""

    def __init__(
        self, name: str, sources: Sequence[TripleSource], classes: Vocabulary, seconds: float
    ) -> None:
        if name not in REASONERS:
            raise AxiomScoreError(f"unknown reasoner {name!r}; choose from {', '.join(REASONERS)}")
        # A pipe would be empty by now.
        if not sources or any(isinstance(each, Path) and not each.is_file() for each in sources):
            raise AxiomScoreError("a reasoner needs the ontology as files or as a graph")
        self.name, self._classes, self._seconds = name, classes, seconds
        self._session = _session_class()(name == "hermit")
        # Imports are among the sources already; the OWL API would go to the network for them.
        triples = (
            quad.triple
            for quad in chain.from_iterable(map(read_triples, sources))
            if quad.predicate.value != OWL + "imports"
        )
        self._wait(self._session.load(serialize(triples, format=RdfFormat.N_TRIPLES)))

    def classify(self, added: Iterable[Axiom] = ()) -> Classification:
        """What follows from the ontology together with more axioms."""
        lines = "\n".join(map(str, added))
        found, ids = self._wait(self._session.classify(lines)), self._classes.ids
        edges = (line.split(" ") for line in str(found.parents).splitlines())
        known = [
            (ids[child], ids[parent]) for child, parent in edges if {child, parent} <= ids.keys()
        ]
        return Classification(
            bool(found.consistent),
            frozenset(ids[iri] for iri in str(found.unsatisfiable).splitlines() if iri in ids),
            np.array(known, dtype=np.int64).reshape(-1, 2),
        )

    def disjoint(self, pairs: Sequence[Sequence[int]]) -> Mask:
        """Whether the ontology entails that the two classes of each pair are disjoint."""
        iris = self._classes.iris
        lines = [f"{iris[left]} {iris[right]}" for left, right in pairs]
        found = set(str(self._wait(self._session.disjoint("\n".join(lines)))).splitlines())
        return np.array([line in found for line in lines], dtype=bool)

    def _wait(self, future: Any) -> Any:
        from jpype import JException

        deadline = time.monotonic() + self._seconds
        try:
            # Polling keeps Ctrl-C working.
            while not future.isDone():
                if time.monotonic() > deadline:
                    raise AxiomScoreError(
                        f"{self.name} did not finish in {self._seconds:g} s; "
                        "raise --reasoner-timeout"
                        + (", or try --reasoner elk" if self.name == "hermit" else "")
                    )
                time.sleep(0.005)
            return future.get()
        except JException as error:
            cause = str(error.getCause() or error).splitlines()[0]
            raise AxiomScoreError(
                f"{self.name} cannot reason over this ontology: {cause}"
            ) from None
        finally:
            self._session.interrupt()


def jar_path() -> Path:
    return Path(os.environ.get(_JAR_SETTING, _BUILT_JAR))


@cache
def _session_class() -> Any:
    try:
        import jpype
    except ImportError:
        raise AxiomScoreError("a reasoner needs the jvm extra: pip install '.[jvm]'") from None
    jar = jar_path()
    if not jar.is_file():
        raise AxiomScoreError(
            f"the reasoner jar is not at {jar}; build it with "
            f"`mvn -f java-bridge/reasoner/pom.xml package`, or set {_JAR_SETTING} to its path"
        )
    if not jpype.isJVMStarted():
        try:
            jpype.startJVM("-XX:MaxRAMPercentage=50", interrupt=False)
        except (jpype.JVMNotFoundException, OSError):
            raise AxiomScoreError("a reasoner needs Java 11 or later; set JAVA_HOME") from None
    # A loader of our own also works in a JVM that the caller started.
    location = jpype.JClass("java.io.File")(str(jar)).toURI().toURL()
    loader = jpype.JClass("java.net.URLClassLoader")([location])
    return jpype.JClass("org.axiomscore.reasoner.Session", loader=loader)
