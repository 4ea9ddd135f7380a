"""The default method's error and coverage, beside the baselines."""

import logging
from collections.abc import Iterator

import numpy as np
from measure import DATA, table
from paper import SETS

from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.operations.labels import read_labels
from axiomscore.prediction.evaluation import FOLDS, Evaluation, assign_folds, cross_validate
from axiomscore.prediction.pairs import Labels

DB100K = DATA / "kb/db100k/dbpedia-2025.owl.gz", DATA / "kb/db100k/expected-counts.csv"
SEEDS = range(10)
FEW = 50

Task = tuple[str, Ontology, Kind, Labels]


def tasks() -> Iterator[Task]:
    for name, files in [*(("Paper", files) for files in SETS.values()), ("db100k", DB100K)]:
        kb, labels = read_labels(*files)
        yield from ((name, kb, kind, scored) for kind, scored in labels.items())


def run(task: Task, method: str, split: str, seeds: int, share: float = 1.0) -> list[Evaluation]:
    _, kb, kind, labels = task
    return [
        cross_validate(
            kb, kind, labels, method, assign_folds(labels.pairs, split, seed), seed, share
        )
        for seed in SEEDS[:seeds]
    ]


def mean(results: list[Evaluation], figure: str = "rmse") -> float:
    return float(np.mean([getattr(result, figure) for result in results]))


def errors(task: Task, split: str) -> list[object]:
    seeds = len(SEEDS) if task[0] == "Paper" else 1
    auto, forest = run(task, "auto", split, seeds), mean(run(task, "paper-rf", split, 1))
    width = float(np.mean([result.high - result.low for result in auto]))
    baselines = [mean(run(task, "rule", split, 3)), forest, mean(auto) / forest]
    return [task[0], task[2], split, f"{mean(auto):.4f}", *baselines, mean(auto, "coverage"), width]


def with_few(task: Task) -> list[object]:
    share = FEW / (len(task[3].scores) * (1 - 1 / FOLDS))
    return [task[0], task[2], *(mean(run(task, m, "pair", 3, share)) for m in ("auto", "rule"))]


def main() -> None:
    logging.disable(logging.WARNING)
    every = list(tasks())
    table(
        [
            "Scores",
            "Type",
            "Split",
            "auto",
            "rule",
            "paper-rf",
            "auto ÷ paper-rf",
            "Coverage",
            "Width",
        ],
        (errors(task, split) for task in every for split in ("pair", "class")),
    )
    table([f"Trained on {FEW}", "Type", "auto", "rule"], map(with_few, every))


if __name__ == "__main__":
    main()
