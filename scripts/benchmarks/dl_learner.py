"""DL-Learner with and without guidance and beside our learner, and an OWL API loop beside HermiT.

Build java-bridge first. Arguments choose among: loop, celoe, learners. All but the first need
DL_LEARNER_CLASSPATH, which lists DL-Learner's jars, and DL_LEARNER_EXAMPLES, its examples folder.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import starmap
from pathlib import Path
from typing import NamedTuple, TypeAlias

from measure import ROOT, table

from axiomscore.operations.train import train
from expressions import SOURCES

BRIDGE = ROOT / "java-bridge"
COMMAND = str(Path(sys.executable).with_name("axiomscore"))
GUIDED, QUOTE = "org.axiomscore.dllearner.GuidedOperator", '"'
SECONDS = 5
OPENS = [f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("lang", "lang.invoke")]
Conf: TypeAlias = dict[str, str]


class Run(NamedTuple):
    seconds: float
    accuracy: float
    gains: list[tuple[float, float]]
    """When CELOE's best score rose, and to what."""


def java(*arguments: object) -> Iterator[list[str]]:
    """The tab-separated cells that a Java program prints, each line as it comes."""
    words, env = ["java", *map(str, arguments)], os.environ | {"AXIOMSCORE_COMMAND": COMMAND}
    with (
        tempfile.TemporaryDirectory() as logs,
        subprocess.Popen(words, cwd=logs, env=env, text=True, stdout=subprocess.PIPE) as process,
    ):
        yield from (line.rstrip("\n").split("\t") for line in process.stdout or ())
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "java")


def loop_rows(folder: Path) -> Iterator[list[object]]:
    jar = BRIDGE / "examples" / "target" / "axiomscore-examples.jar"
    for name in ("family", "ntn", "dbpedia50k"):
        ontology, *data = SOURCES[name]
        train(ontology, data=data).save(model := folder / f"{name}.axs")
        program = "org.axiomscore.examples.ReasonerComparison"
        for shape, *figures in java("-cp", jar, program, ontology, model):
            yield [name, f"`{shape}`", *(int(figure) for figure in figures)]


def read_conf(path: Path) -> Conf:
    """Its first algorithm only, with no cross-validation and no file to write."""
    text = re.sub(
        r'("[^"\n]*")|//.*|/\*[\s\S]*?\*/', lambda x: x[1] or "", path.read_text(errors="replace")
    )
    _, *cells = re.split(r"(?m)^\s*(\w+(?:\.\w+)?)\s*=", text)
    conf = {key: value.strip() for key, value in zip(cells[::2], cells[1::2], strict=True)}
    dropped = {"cli", *beans(conf, "celoe|ocel|pceloe|eltl")[1:]}
    return {
        key: f'"{path.parent / value.strip(QUOTE)}"' if key.endswith(".fileName") else value
        for key, value in conf.items()
        if key.partition(".")[0] not in dropped and "searchtree" not in key.lower()
    }


def beans(conf: Conf, types: str) -> list[str]:
    return [
        key.removesuffix(".type")
        for key, value in conf.items()
        if key.endswith(".type") and re.fullmatch(types, value.strip(QUOTE), re.IGNORECASE)
    ]


def local_ontology(conf: Conf) -> str | None:
    files = [conf.get(f"{x}.fileName", "").strip(QUOTE) for x in beans(conf, "OWL ?File")]
    return files[0] if len(files) == 1 and Path(files[0]).is_file() else None


def is_run(conf: Conf) -> bool:
    """The SPARQL variants repeat other problems, and the probabilistic learners need more jars."""
    return not beans(conf, r"SPARQL Reasoner|.*\.unife\..*")


def with_operator(conf: Conf, kind: str) -> Conf:
    return conf | {f"{[*beans(conf, 'rho'), 'op'][0]}.type": f'"{kind}"'}


def as_celoe(conf: Conf) -> Conf:
    """OCEL's problem, operator, noise, start class and ignored terms, given to CELOE."""
    others = beans(conf, "ocel|multiheuristic")
    shared = r"\w+\.(noisePercentage|startClass|ignored\w+|reasoner)"
    kept = {k: v for k, v in conf.items() if k.split(".")[0] not in others or re.match(shared, k)}
    return kept | {f"{x}.type": '"celoe"' for x in beans(conf, "ocel")}


def search(folder: Path, confs: Sequence[Conf], limit: int) -> Iterator[Run | str]:
    """Each run, or why it failed. They share a JVM, and each guided one starts its own Python."""
    files = [folder / f"{at}.conf" for at in range(len(confs))]
    for file, conf in zip(files, confs, strict=True):
        file.write_text("".join(f"{key} = {value}\n" for key, value in conf.items()))
    jar = BRIDGE / "dllearner" / "target" / "axiomscore-dllearner.jar"
    path = f"{jar}{os.pathsep}{os.environ['DL_LEARNER_CLASSPATH']}"
    program = BRIDGE / "dllearner" / "examples" / "Benchmark.java"
    while files:  # A run that will not stop takes its JVM with it.
        for done, *cells in java(*OPENS, "-cp", path, program, limit, *files):
            files.remove(Path(done))
            if len(cells) == 1:
                yield cells[0]
            else:
                seconds, accuracy, *gains = map(float, cells)
                yield Run(seconds, accuracy, [*zip(gains[::2], gains[1::2], strict=True)])


def paired(folder: Path, confs: dict[str, Conf], limit: int) -> Iterator[tuple[str, Run, Run]]:
    """The guided run comes first, so that the plain one has the warmer JVM."""
    confs = {k: v for k, v in confs.items() if is_run(v)}
    both = [with_operator(x, kind) for x in confs.values() for kind in (GUIDED, "rho")]
    runs = search(folder, both, limit)
    for name, guided, plain in zip(confs, runs, runs, strict=True):
        if isinstance(plain, str) or isinstance(guided, str):
            print(f"{name}: plain {plain!s:.150}; guided {guided!s:.150}", file=sys.stderr)
        else:
            yield name, plain, guided


def celoe(folder: Path, examples: dict[str, Conf]) -> None:
    confs = {name: as_celoe(x) for name, x in examples.items() if beans(x, "celoe|ocel")}

    def row(name: str, plain: Run, guided: Run) -> list[object]:
        reached, goal = plain.gains[-1]
        matched = next((seconds for seconds, score in guided.gains if score >= goal), "never")
        times = plain.seconds, guided.seconds, reached, matched
        return [name, plain.accuracy, guided.accuracy, *times]

    runs = paired(folder, confs, SECONDS)
    table(["Problem", *sides("Accuracy", "Run, s", "To plain's best, s")], starmap(row, runs))


def learners(folder: Path, examples: dict[str, Conf]) -> None:
    """Each configuration's own algorithm, beside `axiomscore learn`."""
    confs = {k: v for k, v in examples.items() if any(".positiveExamples" in x for x in v)}
    confs, rows = {k: v for k, v in confs.items() if is_run(v)}, []
    runs = [*search(folder, [*confs.values()], SECONDS)]
    for name, run in zip(confs, runs, strict=True):
        problem = Path(os.environ["DL_LEARNER_EXAMPLES"], f"{name}.conf")
        words = ["learn", str(local_ontology(confs[name])), "--problems", str(problem)]
        start = time.perf_counter()
        ours = subprocess.run([COMMAND, *words, "--format", "json"], capture_output=True, text=True)
        seconds = time.perf_counter() - start
        found = ours.stderr.strip() if ours.returncode else json.loads(ours.stdout)[0]["accuracy"]
        theirs = run if isinstance(run, str) else run.accuracy
        rows.append([name, theirs, found if ours.returncode else float(found), seconds])
    table(["Problem", "DL-Learner", "axiomscore", "Our command, s"], rows)


def sides(*measures: str) -> list[str]:
    return [f"{what}, {run}" for what in measures for run in ("plain", "guided")]


def main() -> None:
    parts = {"celoe": celoe, "learners": learners}
    asked = sys.argv[1:] or ["loop", *parts]
    with tempfile.TemporaryDirectory() as folder:
        if "loop" in asked:
            header = ["Data", "Candidates", "Count", "Single, /s", "Batched, /s", "HermiT, /s"]
            table(header, loop_rows(Path(folder)))
        if not {"DL_LEARNER_CLASSPATH", "DL_LEARNER_EXAMPLES"} <= os.environ.keys():
            print("The other tables need DL_LEARNER_CLASSPATH and DL_LEARNER_EXAMPLES.")
            return
        root = Path(os.environ["DL_LEARNER_EXAMPLES"]).resolve()
        examples = {
            str(path.relative_to(root).with_suffix("")): conf
            for path in sorted(root.rglob("*.conf"))
            if local_ontology(conf := read_conf(path))
        }
        for name in asked:
            if name != "loop":
                parts[name](Path(folder), examples)


if __name__ == "__main__":
    main()
