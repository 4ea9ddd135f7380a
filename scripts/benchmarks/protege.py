"""From selecting a class to its ranked list, in real Protégé under Xvfb.

Needs `mvn verify` in java-bridge, xvfb-run, and the axiomscore command on the PATH.
"""

import gzip
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from measure import DATA, ROOT, table

from axiomscore.ontology.read import read_ontology

TARGET = ROOT / "java-bridge" / "protege" / "target"
VIEW = "CandidatesView"
SELECTIONS = 200


def measure(name: str, source: Path, home: Path) -> list[object]:
    ontology = home / source.stem
    ontology.write_bytes(gzip.decompress(source.read_bytes()))
    classes = read_ontology(source).classes
    live = [iri for iri in classes.iris[1:] if iri not in classes.deprecated]
    command = [
        *("xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -nolisten tcp", "java"),
        *(f"@{TARGET / 'test-classes' / 'jvm.options'}", "-Dpatience=1800"),
        *("-cp", f"{TARGET / 'test-classes'}:{TARGET / 'bundles' / 'gson.jar'}"),
        *("org.axiomscore.protege.Remote", str(TARGET), str(home), str(ontology)),
    ]
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, text=True) as remote:

        def protege(*words: str) -> Any:
            assert remote.stdout is not None
            print(json.dumps(words), file=remote.stdin, flush=True)
            return json.loads(remote.stdout.readline())["ok"]

        protege("window", "0")
        protege("menu", "Window", "Tabs", "axiomscore")
        protege("page", "axiomscore")
        start = time.perf_counter()
        protege("click", VIEW, "Train from this ontology")
        protege("await", VIEW, "Load model")
        training = time.perf_counter() - start
        assert "up to date" in protege("state", VIEW)["status"], protege("state", VIEW)["status"]
        times, rows = [], []
        for iri in random.Random(0).sample(live, SELECTIONS):
            times.append(protege("time", iri))
            rows.append(len(protege("state", VIEW)["rows"]))
    own, whole = np.array(times).T
    figures = (np.median(whole), np.percentile(whole, 90), np.median(own))
    return [name, len(classes), training, *map(float, figures), int(np.median(rows))]


def main() -> None:
    def row(name: str, file: str) -> list[object]:
        with tempfile.TemporaryDirectory() as home:
            return measure(name, DATA / "hierarchies" / file, Path(home))

    table(
        [
            *("Ontology", "Classes", "Training, s", "Median, ms", "90th percentile, ms"),
            *("Protégé's own share, median ms", "Parents listed, median"),
        ],
        (row(*each) for each in [("Cell Ontology", "cl.owl.gz"), ("MONDO", "mondo.nt.gz")]),
    )


if __name__ == "__main__":
    main()
