"""`learn` against published figures and Ontolearn. Name sections to run only those."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measure import DATA, process_cost, table
from pyoxigraph import NamedNode, RdfFormat, Triple, serialize
from sklearn.model_selection import StratifiedKFold

import axiomscore
from axiomscore.axioms.namespaces import OWL, RDF
from axiomscore.learning.problems import read_problems
from axiomscore.ontology.triples import read_triples

Row = list[object]
FOLDER = DATA / "learning"
PEER_FOLDS = int(os.environ.get("PEER_FOLDS", 10))
PUBLISHED = {
    "family": {
        **dict.fromkeys(("Aunt", "Cousin", "Grandgranddaughter", "Grandgrandfather"), 1.0),
        **{"Grandgrandmother": 1.0, "Grandgrandson": 1.0, "Uncle": 0.985},
    },
    "mutagenesis": {"NotKnown": 0.97},
    "lymphography": {"lymphography": 0.84},
    "carcinogenesis": {"carcinogenesis": 0.70},
    "nctrer": {"nctrer": 1.0},
}


def _splits(data: str, name: str, seed: int = 1) -> list[list[list[str]]]:
    """For each fold: the positives and negatives to learn from, then those to test on."""
    problem = next(x for x in read_problems(FOLDER / f"{data}.json") if x.name == name)
    positive, negative = ([x.name for x in side or ()] for side in problem[1:3])
    names, truth = (
        np.array(positive + negative),
        np.arange(len(positive + negative)) < len(positive),
    )
    folds = StratifiedKFold(10, shuffle=True, random_state=seed).split(names, truth)
    return [
        [names[x[truth[x] == side]].tolist() for x in fold for side in (True, False)]
        for fold in folds
    ]


def _ours(data: str, splits: list[list[list[str]]]) -> list[float]:
    """The mean test F1, seconds and length, and the test accuracy."""
    evidence, found = axiomscore.read_evidence(FOLDER / f"{data}.owl.gz"), []
    for positive, negative, members, others in splits:
        start = time.perf_counter()
        [best] = axiomscore.learn(
            evidence.kb, data=evidence, positive=positive, negative=negative, top=1
        )
        seconds, inside = time.perf_counter() - start, set(best.members)
        right, wrong = len(inside.intersection(members)), len(inside.intersection(others))
        accuracy = (right + len(others) - wrong) / len(members + others)
        found.append([2 * right / (len(members) + right + wrong), seconds, best.length, accuracy])
    return list(np.mean(found, axis=0))


def _theirs(data: str, learner: str, splits: list[list[list[str]]]) -> list[float]:
    with TemporaryDirectory() as folder:
        ontology, jobs = Path(folder, "kb.owl"), Path(folder, "jobs.json")
        # Ontolearn sees only the individuals that are declared.
        triples = [each.triple for each in read_triples(FOLDER / f"{data}.owl.gz")]
        names = axiomscore.read_evidence(FOLDER / f"{data}.owl.gz").population.names
        triples += [
            Triple(*map(NamedNode, (x, RDF + "type", OWL + "NamedIndividual"))) for x in names
        ]
        serialize(triples, ontology, RdfFormat.RDF_XML, prefixes={"owl": OWL})
        jobs.write_text(json.dumps([[learner, *each] for each in splits]))
        peer = os.environ["ONTOLEARN_PYTHON"], Path(__file__).with_name("ontolearn_peer.py")
        subprocess.run([*peer, ontology, jobs], check=True, stdout=subprocess.DEVNULL, cwd=folder)
        return list(np.mean(json.loads(jobs.read_text()), axis=0))


def _title(data: str, name: str) -> str:
    return f"Family: {name}" if data == "family" else data.title().replace("Nctrer", "NCTRER")


def accuracy() -> Iterator[Row]:
    yield [
        "Problem",
        "Best published F1",
        "Test F1",
        "Seconds",
        "Length",
        "Test accuracy",
        "F1, other splits",
    ]
    for data, problems in PUBLISHED.items():
        for name, published in problems.items():
            others = _ours(data, [x for seed in range(101, 106) for x in _splits(data, name, seed)])
            yield [_title(data, name), published, *_ours(data, _splits(data, name)), others[0]]


def peers() -> Iterator[Row]:
    yield [
        "Problem",
        "Peer",
        "Its F1",
        "Ours",
        "Its seconds",
        "Ours",
        "Ratio",
        "Its length",
        "Ours",
    ]
    for data, problems in PUBLISHED.items():
        for learner in ["ALCSAT"] * (data == "family") + ["EvoLearner"]:
            for name in problems:
                splits = _splits(data, name)[: 10 if learner == "ALCSAT" else PEER_FOLDS]
                theirs, ours = _theirs(data, learner, splits), _ours(data, splits)
                f1, seconds, length = zip(theirs, ours, strict=False)
                yield [_title(data, name), learner, *f1, *seconds, seconds[0] / seconds[1], *length]


def scale() -> Iterator[Row]:
    """A random graph, whose positive examples have a description that takes two steps."""
    yield ["Individuals", "Examples", "Whole command, s", "MB", "`learn` alone, s", "F1"]
    random, size, base = np.random.default_rng(0), 100_000, "http://example.org/"
    kinds, ages = random.integers(40, size=size), random.integers(100, size=size)
    links = random.integers(size, size=(5, size))
    truth = (kinds[links[0]] < 4) & (ages > 30) | (kinds[links[2][links[1]]] == 7)
    with TemporaryDirectory() as folder:
        lines = [f"@prefix : <{base}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."]
        lines += [f":K{n} rdfs:subClassOf :G{n // 4} ." for n in range(40)]
        for n in range(size):
            related = "".join(f" ; :p{p} :i{links[p, n]}" for p in range(5))
            lines.append(f":i{n} a :K{kinds[n]} ; :age {ages[n]}{related} .")
        (graph := Path(folder, "graph.ttl")).write_text("\n".join(lines))
        sides = Path(folder, "positive"), Path(folder, "negative")
        for path, side in zip(sides, (truth, ~truth), strict=True):
            path.write_text("".join(f"{base}i{n}\n" for n in np.flatnonzero(side)[:500]))
        options = "--positive", sides[0], "--negative", sides[1]
        cost = process_cost([sys.executable, "-m", "axiomscore", "learn", graph, *options])
        evidence, start = axiomscore.read_evidence(graph), time.perf_counter()
        found = axiomscore.learn(evidence.kb, data=evidence, positive=sides[0], negative=sides[1])
        yield [size, 1000, *cost, time.perf_counter() - start, found[0].f1]


if __name__ == "__main__":
    sections = [accuracy, scale, *[peers] * ("ONTOLEARN_PYTHON" in os.environ)]
    for section in sections:
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            table(list(map(str, next(rows := section()))), rows)
