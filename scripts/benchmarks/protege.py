"""The plugin in real Protégé under Xvfb. Name sections to run only those.

Needs `scripts/test` to have built the jars, xvfb-run, and the axiomscore command on the PATH.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from hermit import Hermit, document
from measure import DATA, ROOT, table

from axiomscore.axioms.namespaces import RDFS
from axiomscore.ontology.read import read_ontology

Row = list[object]
TARGET = ROOT / "java-bridge" / "protege" / "target"
VIEW, NEW = "CandidatesView", "http://example.org/new"
SELECTIONS = 200


@contextmanager
def protege_on(file: Path) -> Iterator[Any]:
    command = [
        *("xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -nolisten tcp", "java"),
        *(f"@{TARGET / 'test-classes' / 'jvm.options'}", "-Dpatience=600"),
        *("-cp", f"{TARGET / 'test-classes'}:{TARGET / 'bundles' / 'gson.jar'}"),
        *("org.axiomscore.protege.Remote", str(TARGET), str(file.parent), str(file)),
    ]
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, text=True) as remote:

        def protege(*words: str) -> Any:
            assert remote.stdout is not None
            print(json.dumps(words), file=remote.stdin, flush=True)
            return json.loads(remote.stdout.readline())["ok"]

        protege("window", "0", "1280", "800")
        if not protege("has page", "axiomscore"):
            protege("menu", "Window", "Tabs", "axiomscore")
        protege("page", "axiomscore")
        yield protege


@contextmanager
def copy_of(source: Path) -> Iterator[Path]:
    """Without imports, which Protégé would look for on the web."""
    with TemporaryDirectory() as home:
        (file := Path(home, "ontology.ttl")).write_text(document(source), "utf-8")
        yield file


def _until(protege: Any, *texts: str) -> list[float]:
    start = time.perf_counter()
    return [protege("await", VIEW, each) * (time.perf_counter() - start) for each in texts]


def speed() -> Iterator[Row]:
    yield [
        *("Ontology", "Classes", "First lists, s", "Trained, s", "After a restart, s"),
        *(
            "Selection, median ms",
            "90th percentile",
            "A new class's parents, s",
            "Accepting one, s",
        ),
    ]
    for name, source, label in [
        ("Cell Ontology", "cl.owl.gz", "amacrine cell of peripheral retina"),
        ("MONDO", "mondo.nt.gz", "juvenile gastric melanoma"),
    ]:
        classes = read_ontology(DATA / "hierarchies" / source).classes
        live = [iri for iri in classes.iris[1:] if iri not in classes.deprecated]
        with copy_of(DATA / "hierarchies" / source) as file:
            with protege_on(file) as protege:
                starts = _until(protege, "Learning from", "Up to date")
                times = [protege("time", x)[1] for x in random.Random(0).sample(live, SELECTIONS)]
                protege("edit", "Add", f"Declaration(Class(<{NEW}>))")
                protege("edit", "Add", f'AnnotationAssertion(<{RDFS}label> <{NEW}> "{label}")')
                placed = protege("time", NEW)[1] / 1000
                print(label, protege("state", VIEW)["rows"], file=sys.stderr)
                protege("row", VIEW, "SubClassOf")
                protege("click", VIEW, "Accept")
                accepted = _until(protege, "Done")
            with protege_on(file) as protege:
                starts += _until(protege, "Up to date")
        selecting = map(float, np.percentile(times, [50, 90]))
        yield [name, len(classes), *starts, *selecting, placed, *accepted]


def safety() -> Iterator[Row]:
    """A class's first row of each type is accepted, judged by a second HermiT, and undone."""
    yield ["Ontology", "Classes", "Accepted", "Refused", "Classes whose rows did harm"]
    for source in (DATA / "hierarchies/pizza.owl", DATA / "kb/wine.owl"):
        text = document(source)
        empty, harms = Hermit(text).empty(), dict[frozenset[str], bool]()
        with copy_of(source) as file, protege_on(file) as protege:
            classes, outcomes, harmed = read_ontology(file).classes.iris[1:], list[bool](), 0
            _until(protege, "Up to date")
            before = set(protege("axioms"))
            for iri in classes:
                keywords = "SubClassOf", "DisjointWith", "EquivalentTo"
                outcomes += (_accepts(protege) for x in keywords if _offers(protege, iri, x))
                if not (added := frozenset(protege("axioms")) - before):
                    continue
                while set(protege("axioms")) != before:
                    protege("menu", "Edit", "Undo")
                if added not in harms:
                    judge = Hermit(text, added)
                    harms[added] = not (judge.consistent and judge.empty() <= empty)
                harmed += harms[added]
                print(*added, harms[added], file=sys.stderr)
                _until(protege, "Up to date")
        yield [source.stem, len(classes), sum(outcomes), outcomes.count(False), harmed]


def _accepts(protege: Any) -> bool:
    protege("click", VIEW, "Accept")
    while "Checking" in (said := protege("state", VIEW)["details"])[:8]:
        time.sleep(0.1)
    _until(protege, "Up to date")
    time.sleep(0.3)  # for the list to be asked for again
    return bool(said.startswith("Done"))


def _offers(protege: Any, iri: str, keyword: str) -> bool:
    """Selects the row, once the list is checked. One that HermiT cannot check is passed over."""
    protege("time", iri)
    deadline = time.monotonic() + 60
    while "not checked" in str(rows := protege("state", VIEW)["rows"]):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    found = any(row[0].startswith(keyword) for row in rows)
    return found and bool(protege("row", VIEW, keyword))


if __name__ == "__main__":
    for section in (speed, safety):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            table(list(map(str, next(rows := section()))), rows)
