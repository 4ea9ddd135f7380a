"""Rebuild the example's scores and model from models/example.ttl."""

import csv
import io
from pathlib import Path

from axiomscore.axioms.kinds import CLASS_KINDS
from axiomscore.axioms.names import Names
from axiomscore.axioms.terms import Axiom
from axiomscore.files.outputs import atomic_write
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.labels import computed_labels
from axiomscore.operations.train import train

MODELS = Path(__file__).parents[1] / "models"
_SCORES_A_TYPE = 400


def main() -> None:
    evidence = read_evidence(MODELS / "example.ttl")
    kb = evidence.kb
    shorten, iris = Names(kb.signature).shorten, kb.classes.iris
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerow(["axiom", "score"])
    for kind, (pairs, scores) in computed_labels(evidence, CLASS_KINDS, seed=0).items():
        step = max(1, len(scores) // _SCORES_A_TYPE)
        for (left, right), score in zip(pairs[::step], scores[::step], strict=True):
            writer.writerow(
                [Axiom(kind, (iris[left], iris[right])).render(shorten), f"{score:.6g}"]
            )
    with atomic_write(MODELS / "example-scores.csv") as stream:
        stream.write(table.getvalue().encode())
    train(kb, data=evidence).save(MODELS / "example.axs")


if __name__ == "__main__":
    main()
