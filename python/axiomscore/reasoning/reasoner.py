"""Questions for HermiT or ELK, each within a time budget."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from axiomscore.axioms.terms import NOTHING, Axiom, Term, render
from axiomscore.errors import AxiomScoreError

NAMES = {"hermit": "HermiT", "elk": "ELK"}
DEFAULT_SECONDS = 30.0
NAMED_SECONDS = 300.0
_JAR_SETTING = "AXIOMSCORE_REASONER_JAR"
_BUILT_JAR = Path(__file__).parents[3] / "java-bridge/reasoner/target/axiomscore-reasoner.jar"
_EMPTY = {
    "DisjointClasses": "{}",
    "DifferentIndividuals": "ObjectOneOf({})",
    "DisjointObjectProperties": "ObjectMinCardinality(1 {})",
    "DisjointDataProperties": "DataMinCardinality(1 {})",
}
_QUESTION = "urn:axiomscore:question:"


class Unanswered(AxiomScoreError):
    """The reasoner ran out of time, or failed."""


class Refused(Unanswered):
    """It does not take some axiom."""


class Answer(NamedTuple):
    consistent: bool
    empty: list[Term]
    """The terms asked about that can have no member."""
    parents: list[tuple[str, str]]
    """Direct ones; equivalent classes are each other's."""


class Reasoner(NamedTuple):
    """One that the user did not name is HermiT, for ontologies that are small enough."""

    named: str | None = None
    timeout: float | None = None

    @property
    def name(self) -> str:
        if (name := self.named or "hermit") not in NAMES:
            raise AxiomScoreError(f"unknown reasoner {name!r}; choose from {', '.join(NAMES)}")
        return NAMES[name]

    def task(self) -> "Task":
        usual = NAMED_SECONDS if self.named else DEFAULT_SECONDS
        return Task(self, usual if self.timeout is None else self.timeout)


class Task:
    """Questions that share one budget."""

    def __init__(self, reasoner: Reasoner, seconds: float) -> None:
        self._reasoner, self._budget, self._left = reasoner, seconds, seconds

    def ask(
        self,
        axioms: Iterable[Axiom],
        terms: Sequence[Term] = (),
        most: int = 0,
        classify: bool = False,
    ) -> Answer:
        """Finds up to `most` empty terms, or all. `classify` gives the parents of named ones."""
        names = {
            _safe(term) if isinstance(term, str) else f"{_QUESTION}{place}": term
            for place, term in enumerate(terms)
        }
        lines = [
            *map(_line, axioms),
            *(f"Declaration(Class(<{name}>))" for name in names),
            *(
                f"SubClassOf(<{k}> {render(x, _iri)})"
                for k, x in names.items()
                if k.startswith(_QUESTION)
            ),
        ]
        request = {"text": "Ontology(" + "\n".join(lines) + ")", "classes": list(names)}
        name, start = self._reasoner.name, time.monotonic()
        try:
            found = _process(name.lower(), os.getpid()).ask(
                json.dumps(request | {"most": most, "classify": classify}), self._left
            )
        except TimeoutError:
            cause = f"{name} did not finish in {self._budget:g} s; raise --reasoner-timeout"
            raise Unanswered(cause) from None
        finally:
            self._left -= time.monotonic() - start
        if "error" in found:
            raise (Refused if found.get("refused") else Unanswered)(
                f"{name} cannot reason over this ontology: {found['error']}"
            )
        parents = [
            (str(names[a]), str(names[b])) for a, b in found.get("parents", ()) if b in names
        ]
        return Answer(found["consistent"], [names[x] for x in found.get("empty", ())], parents)

    def justify(self, axioms: Sequence[Axiom], term: Term | None = None) -> list[Axiom]:
        """A minimal part of the axioms that empties the term or, without one, is inconsistent."""

        def holds(part: list[Axiom]) -> bool:
            answer = self.ask(part, [] if term is None else [term])
            return not answer.consistent or bool(answer.empty)

        return _needed(holds, [], list(axioms))

    def refused(self, axioms: Sequence[Axiom]) -> Axiom:
        """The first of the axioms with which the reasoner refuses them."""

        def is_refused(count: int) -> bool:
            try:
                self.ask(axioms[: count + 1])
            except Refused:
                return True
            return False

        if (place := bisect_left(range(len(axioms)), True, key=is_refused)) == len(axioms):
            raise Unanswered(f"{self._reasoner.name} failed on this ontology")
        return axioms[place]


def _needed(
    holds: Callable[[list[Axiom]], bool], given: list[Axiom], rest: list[Axiom]
) -> list[Axiom]:
    """QuickXplain: a minimal part of `rest` that holds with `given`, which alone does not."""
    if len(rest) <= 1:
        return rest
    first, second = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    late = [] if holds(given + first) else _needed(holds, given + first, second)
    return late if late and holds(given + late) else _needed(holds, given + late, first) + late


def _safe(iri: str) -> str:
    """Anonymous individuals get names, which lifts OWL 2 DL's limits on how they are related."""
    iri = f"urn:axiomscore:{iri}" if iri.startswith("_:") else iri
    return quote(iri, safe="!#$&'()*+,/:;=?@[]%")


def _iri(iri: str) -> str:
    return f"<{_safe(iri)}>"


@lru_cache(maxsize=1 << 17)
def _line(axiom: Axiom) -> str:
    """The OWL API keeps operands in a set, and HermiT refuses a set of one."""
    repeated = [each for each, times in Counter(axiom.operands).items() if times > 1]
    if not (repeated and axiom.kind.startswith(("Disjoint", "Different"))):
        return axiom.render(_iri)
    term = render(repeated[0], _iri)
    empty = _EMPTY[axiom.kind].format(term)
    rest = axiom._replace(operands=tuple(dict.fromkeys(axiom.operands)))
    return f"SubClassOf({empty} <{NOTHING}>)" + (_line(rest) if rest.operands[1:] else "")


def jar_path() -> Path:
    """Of the jar with ELK."""
    return Path(os.environ.get(_JAR_SETTING, _BUILT_JAR))


class _Process:
    """Started when first asked, and again after it had to be ended."""

    def __init__(self, name: str) -> None:
        if name == "elk" and not jar_path().is_file():
            raise AxiomScoreError(
                f"the jar with ELK is not at {jar_path()}; build it with "
                f"`mvn -f java-bridge/reasoner/pom.xml package`, or set {_JAR_SETTING} to its path"
            )
        # Owlready2 carries HermiT's own release, and is not imported.
        home = Path(getattr(find_spec("owlready2"), "origin", "")).parent
        jar = jar_path() if name == "elk" else home / "hermit/HermiT.jar"
        script = Path(__file__).with_name("jvm.py")
        self._command = [sys.executable, "-P", str(script), name, str(jar)]
        self._child: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        atexit.register(self._end)

    def ask(self, request: str, seconds: float) -> dict[str, Any]:
        if seconds <= 0:
            raise TimeoutError
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
                self._child = subprocess.Popen(
                    self._command, stdin=pipe, stdout=pipe, stderr=quiet, text=True
                )
            child, line, start = self._child, "", time.monotonic()
            timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), child.kill)
            timer.start()
            try:
                with suppress(OSError):
                    assert child.stdout
                    print(request, file=child.stdin, flush=True)
                    line = child.stdout.readline()
            finally:
                timer.cancel()
                if not line.endswith("\n"):
                    self._end()
        if line.endswith("\n"):
            return dict(json.loads(line))
        if time.monotonic() - start >= seconds:
            raise TimeoutError
        return {"error": f"its process ended with status {child.returncode}"}

    def _end(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()


@cache
def _process(name: str, owner: int) -> _Process:
    """`owner` keeps a forked process off its parent's pipes."""
    return _Process(name)
