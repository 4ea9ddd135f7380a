"""The default method's speed beside the paper's. Name sections to run only those."""

import logging
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import DATA, process_cost, seconds, table
from paper import SETS
from shapes import write_candidates, write_ontology, write_scores
from sklearn.ensemble import RandomForestRegressor

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.ontology.similarity import similarities
from axiomscore.operations.labels import read_labels
from axiomscore.operations.train import train
from axiomscore.parallel import threads
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.model import Model
from axiomscore.prediction.pairs import Labels

MONDO = DATA / "hierarchies/mondo.nt.gz"
PAIRS = 300_000
SINGLES, LINES = 2000, 1_000_000


class Baseline:
    """NumPy row gathers, then a forest of 100 trees in ONNX Runtime."""

    def __init__(self, kb: Ontology, labels: Labels) -> None:
        ids = np.arange(len(kb.classes))
        halves = (similarities(kb.hierarchy, ids, side) / 2 for side in labels.pairs.T)
        self._left, self._right = (half.astype(np.float32) for half in halves)
        forest, vectors = (
            RandomForestRegressor(100, max_features="sqrt"),
            self.encode(*labels.pairs.T),
        )
        self.fit_seconds = seconds(lambda: forest.fit(vectors, labels.scores), 1)
        graph = Graph()
        score = graph.regressor(forest, graph.input("vectors", np.float32, vectors.shape[1]))
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads()
        self._session = onnxruntime.InferenceSession(graph.build({"score": score}), options)

    def encode(self, left: Ids, right: Ids) -> Floats:
        straight, mirrored = self._left[left], self._right[left]
        straight += self._right[right]
        mirrored += self._left[right]
        return np.maximum(straight, mirrored, out=straight)

    def rate(self, pairs: Ids, batch: int) -> float:
        def work() -> None:
            for start in range(0, pairs.shape[1], batch):
                self._session.run(None, {"vectors": self.encode(*pairs[:, start : start + batch])})

        return int(pairs.shape[1]) / seconds(work)


def rates(
    name: str, model: Model, kind: Kind, batched: float, single: float
) -> Iterator[list[object]]:
    iris = model.signature.classes.iris
    left, right = np.random.default_rng(0).integers(len(iris), size=(2, PAIRS))
    texts = [f"{kind}(<{iris[a]}> <{iris[b]}>)" for a, b in zip(left, right, strict=True)]
    related = np.column_stack(model.ontology.hierarchy.ancestors.nonzero())
    lower, upper = np.random.default_rng(0).choice(related, PAIRS).T.copy()
    mixed = np.where(np.arange(PAIRS) % 2, [left, right], [lower, upper])
    some = [iris[term] for term in left[: PAIRS // len(iris)]]
    for call, count, work, baseline in [
        ("`score_ids`", PAIRS, lambda: model.score_ids(kind, left, right), batched),
        (
            "`score_ids`, related pairs only",
            len(lower),
            lambda: model.score_ids(kind, lower, upper),
            batched,
        ),
        (
            "`score_ids`, half of them related",
            PAIRS,
            lambda: model.score_ids(kind, *mixed),
            batched,
        ),
        ("`score`, from strings", PAIRS, lambda: model.score(texts), batched),
        ("`top`", len(some) * len(iris), lambda: [model.top(kind, c, 10) for c in some], batched),
        (
            "`score`, one at a time",
            SINGLES,
            lambda: [model.score([t]) for t in texts[:SINGLES]],
            single,
        ),
    ]:
        rate = count / seconds(work)
        yield [name, call, rate, rate / baseline]


def scale(folder: Path) -> Iterator[list[object]]:
    yield ["`axiomscore train`", "Classes", "Axioms", "Seconds", "Peak MB", "File, MB"]
    trees = [write_ontology(folder / f"{n}.nt", "tree", n) for n in (28_000, 280_000)]
    model = folder / "model.axs"
    for name, ontology, count in [
        *(("MONDO", MONDO, count) for count in (10_000, 100_000)),
        *(("A synthetic tree", tree, 10_000) for tree in trees),
    ]:
        kb = read_ontology(ontology)
        scores = write_scores(folder / "scores.csv", kb, count)
        command = ["-m", "axiomscore", "train", ontology, "--scores", scores, "-o", model]
        cost = process_cost([sys.executable, *command])
        yield [name, len(kb.classes) - 1, count, *cost, model.stat().st_size / 2**20]


def scoring(folder: Path) -> Iterator[list[object]]:
    yield ["Ontology", f"Call (threads: {threads()})", "Axioms a second", "Times the baseline"]
    ontology, scores = SETS[Kind.DISJOINT]
    kb, labels = read_labels(ontology, scores)
    baseline, dbpedia = Baseline(kb, labels[Kind.DISJOINT]), train(kb, scores)
    mondo = train(large := read_ontology(MONDO), write_scores(folder / "scores.csv", large, 10_000))
    pairs = np.random.default_rng(0).integers(len(kb.classes), size=(2, 8192))
    for name, model, kind in (("DBpedia", dbpedia, Kind.DISJOINT), ("MONDO", mondo, Kind.SUBCLASS)):
        # Timed again for each, since a shared machine changes its pace.
        batched = max(baseline.rate(pairs, batch) for batch in (8, 16, 32, 64, 256, 1024))
        single = baseline.rate(pairs[:, :SINGLES], 1)
        yield ["DBpedia", "Baseline, at its best batch size", batched, 1]
        yield ["DBpedia", "Baseline, one at a time", single, 1]
        yield from rates(name, model, kind, batched, single)
        model.save(file := folder / "model.axs")
        axioms = write_candidates(folder / "axioms.txt", model.ontology, LINES, kind)
        rate = LINES / process_cost([sys.executable, "-m", "axiomscore", "score", file, axioms])[0]
        yield [name, "`axiomscore score`, from a file", rate, rate / batched]


def training(folder: Path) -> Iterator[list[object]]:
    yield ["Training on the paper's DisjointClasses", "Seconds", "Ratio"]
    ontology, scores = SETS[Kind.DISJOINT]
    kb, labels = read_labels(ontology, scores)
    theirs, ours = (
        Baseline(kb, labels[Kind.DISJOINT]).fit_seconds,
        seconds(lambda: train(kb, scores), 1),
    )
    yield ["One fit of the baseline's forest", theirs, 1]
    yield ["`train`, tuning and export included", ours, ours / theirs]


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for section in (scoring, training, scale):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            with tempfile.TemporaryDirectory() as name:
                table(list(map(str, next(rows := section(Path(name))))), rows)
