"""Every feature through every interface, on synthetic inputs of several sizes and five shapes."""

import argparse
import contextlib
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import shapes
from measure import ROOT, process_cost, table

from axiomscore.ontology.read import read_ontology
from axiomscore.prediction.model import load

EXAMPLE = ROOT / "models" / "example.axs"
COMMAND = [Path(sys.executable).with_name("axiomscore")]
JAVA = ["java", "-cp", ROOT / "java-bridge/examples/target/axiomscore-examples.jar"]
BARE_PARSE = (
    "import sys, pyoxigraph\nfor f in sys.argv[1:]:\n for _ in pyoxigraph.parse(path=f): pass"
)

COMMANDS = {
    "load": "info o.nt",
    "train on scores": "train o.nt --scores s.csv -o m.axs",
    "train on data": "train o.nt --data d.nt -o d.axs",
    "score": "score m.axs c.txt",
    "assess": "assess o.nt c.txt --data d.nt",
    "suggest": "suggest o.nt --data d.nt",
    "audit": "audit o.nt --data d.nt",
    "place": "place o.nt --label w1x",
    "learn": "learn o.nt --data d.nt --class C2",
    "classify": "classify o.nt --data d.nt --class C2",
    "export": "export m.axs -o out --rows 0:100",
}
CALLS = {
    "load": "read_ontology('o.nt')",
    "train on scores": "train('o.nt', 's.csv')",
    "train on data": "train('o.nt', data='d.nt')",
    "score": "load('m.axs').predict(open('c.txt').read().splitlines())",
    "assess": "assess('o.nt', open('c.txt').read().splitlines(), data='d.nt')",
    "suggest": "suggest('o.nt', data='d.nt')",
    "audit": "audit('o.nt', data='d.nt')",
    "place": "place('o.nt', ['w1x'])",
    "learn": "learn('o.nt', data='d.nt', cls='C2')",
    "classify": "classify('o.nt', 'C2', data='d.nt')",
    "export": "export(axiomscore.load('m.axs'), 'out', rows=range(100))",
}
FROM_JAVA = ("train on data", "score", "assess", "suggest and audit", "place", "learn")

Job = tuple[str, str, Sequence[object]]


def jobs(shape: str) -> Iterator[Job]:
    """The interfaces share their operations, so only the first shape goes through all three."""
    for feature, arguments in COMMANDS.items():
        yield feature, "shell", [*COMMAND, *arguments.split()]
    if shape == shapes.SHAPES[0]:
        for feature, call in CALLS.items():
            yield feature, "Python", [sys.executable, "-c", f"import axiomscore; axiomscore.{call}"]
        for feature in FROM_JAVA:
            yield feature, "Java", [*JAVA, "org.axiomscore.examples.FeatureRun", feature]


def prepare(shape: str, classes: int) -> float:
    """Write the inputs in the current folder; return the seconds that parsing the RDF takes."""
    kb = read_ontology(shapes.write_ontology(Path("o.nt"), shape, classes))
    shapes.write_individuals(Path("d.nt"), shape, classes, 10 * classes)
    shapes.write_scores(Path("s.csv"), kb, classes)
    shapes.write_candidates(Path("c.txt"), kb, 10 * classes)
    return process_cost([sys.executable, "-c", BARE_PARSE, "o.nt", "d.nt"])[0]


def features(
    shape: str, folder: Path, only: Sequence[str], sizes: Sequence[int]
) -> Iterator[list[object]]:
    baselines = {}
    for size in sizes:
        (folder / f"{shape}{size}").mkdir()
        with contextlib.chdir(folder / f"{shape}{size}"):
            baselines[size] = prepare(shape, size)
    for feature, interface, command in jobs(shape):
        if only and feature not in only:
            continue
        costs = []
        for size in sizes:
            with contextlib.chdir(folder / f"{shape}{size}"):
                costs.append(process_cost(command))
        cells = [
            f"{time:.2f} s, {peak:,.0f} MB, {time / baselines[size]:,.0f}x"
            for size, (time, peak) in zip(sizes, costs, strict=True)
        ]
        yield [feature, interface, *cells, f"{costs[-1][0] / costs[-2][0]:.1f}x"]


def start_up(folder: Path) -> Iterator[list[object]]:
    def best(*command: object) -> float:
        return 1000 * min(process_cost(command)[0] for _ in range(10))

    one = shapes.write_candidates(folder / "one.txt", load(EXAMPLE).ontology, 1)
    scoring = ["score", str(EXAMPLE), str(one)]
    for name, command, baseline in [
        ("`axiomscore --help`", ["--help"], "pass"),
        ("`axiomscore score`, one axiom", scoring, "import numpy, onnxruntime"),
    ]:
        ours, theirs = best(*COMMAND, *command), best(sys.executable, "-c", baseline)
        yield [name, ours, f"`python -c '{baseline}'`", theirs, ours / theirs]


def streaming(folder: Path) -> Iterator[list[object]]:
    for count in (100_000, 1_000_000):
        axioms = shapes.write_candidates(folder / "many.txt", load(EXAMPLE).ontology, count)
        yield [count, *process_cost([*COMMAND, "score", EXAMPLE, axioms])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="*", choices=shapes.SHAPES, default=shapes.SHAPES)
    parser.add_argument("--features", nargs="+", default=(), help="default: all")
    parser.add_argument("--sizes", nargs="+", type=int, default=(200, 2000, 20_000))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table(["Start-up", "ms", "Baseline", "ms", "Ratio"], start_up(folder))
        table(["Axioms through `score`", "Seconds", "Peak MB"], streaming(folder))
        sizes = [f"{size:,} classes" for size in args.sizes]
        for shape in args.shapes:
            header = [shape.capitalize(), "Through", *sizes, "Growth"]
            table(header, features(shape, folder, args.features, args.sizes))


if __name__ == "__main__":
    main()
