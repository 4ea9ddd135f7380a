"""Iterative search: an OWL API loop beside HermiT, and CELOE with and without guidance.

Build java-bridge first. The CELOE tables need DL_LEARNER_CLASSPATH, which lists DL-Learner's jars.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pyoxigraph
from measure import ROOT, table

from axiomscore.ontology.triples import read_triples
from axiomscore.operations.train import train
from expressions import SOURCES

BRIDGE = ROOT / "java-bridge"
BASE_REASONERS = {"family": "PELLET", "ntn": "PELLET", "dbpedia50k": "STRUCTURAL"}
OPENS = [f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("lang", "lang.invoke")]


def java(*arguments: object) -> list[list[str]]:
    """The tab-separated cells that a Java program prints."""
    command = {"AXIOMSCORE_COMMAND": str(Path(sys.executable).with_name("axiomscore"))}
    with tempfile.TemporaryDirectory() as logs:
        output = subprocess.check_output(
            ["java", *map(str, arguments)], cwd=logs, env=os.environ | command, text=True
        )
    return [line.split("\t") for line in output.splitlines()]


def loop_rows(folder: Path) -> Iterator[list[object]]:
    jar = BRIDGE / "examples" / "target" / "axiomscore-examples.jar"
    for name in BASE_REASONERS:
        ontology, *data = SOURCES[name]
        train(ontology, data=data).save(model := folder / f"{name}.axs")
        program = "org.axiomscore.examples.ReasonerComparison"
        for shape, *figures in java("-cp", jar, program, ontology, model):
            yield [name, f"`{shape}`", *(int(figure) for figure in figures)]


def celoe(folder: Path, dl_learner: str) -> None:
    jar = BRIDGE / "dllearner" / "target" / "axiomscore-dllearner.jar"
    program = [*OPENS, "-cp", f"{jar}{os.pathsep}{dl_learner}"]
    program.append(str(BRIDGE / "dllearner" / "examples" / "Benchmark.java"))
    models, problems = [], []
    for name, base in BASE_REASONERS.items():
        triples = (quad.triple for file in SOURCES[name] for quad in read_triples(file))
        pyoxigraph.serialize(triples, merged := folder / f"{name}.ttl")
        times, *rows = java(*program, merged, base, folder / f"{name}-inferred.axs")
        first, start = map(float, times)
        models.append([name, first - start, start])
        for target, noise, *cells in rows:
            # Plain beside guided, for each of the three measures.
            pairs = zip(cells[:3], cells[3:], strict=True)
            figures = [int(cell) if cell.isdigit() else float(cell) for cell in chain(*pairs)]
            problems.append([name, target, f"{noise}%", *figures])
    measures = [
        f"{what}, {run}" for what in ("Accuracy", "Calls", "s") for run in ("plain", "guided")
    ]
    table(["Data", "Class", "Noise", *measures], problems)
    table(["Data", "Training, s", "Starting Python, s"], models)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        header = ["Data", "Candidates", "Count", "Single, /s", "Batched, /s", "HermiT, /s"]
        table(header, loop_rows(Path(folder)))
        if dl_learner := os.environ.get("DL_LEARNER_CLASSPATH"):
            celoe(Path(folder), dl_learner)
        else:
            print("No CELOE tables: DL_LEARNER_CLASSPATH is not set.")


if __name__ == "__main__":
    main()
