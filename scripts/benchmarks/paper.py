"""The paper's Table I, and the speed of its axiom similarity matrix."""

import logging
from collections.abc import Iterator

import numpy as np
from measure import DATA, seconds, table

from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.similarity import similarities
from axiomscore.operations.evaluate import evaluate
from axiomscore.operations.labels import read_labels
from axiomscore.prediction.paper.encoder import AxiomEncoder

SETS = {
    Kind.SUBCLASS: (DATA / "paper/dbpedia-3.9.owl.gz", DATA / "paper/subclassof.csv"),
    Kind.DISJOINT: (DATA / "paper/dbpedia-2015-04.owl.gz", DATA / "paper/disjoint.csv"),
}
PUBLISHED = {
    Kind.SUBCLASS: {"paper-rf": 0.302, "paper-svr": 0.340, "paper-mlp": 0.314},
    Kind.DISJOINT: {"paper-rf": 0.218, "paper-svr": 0.238, "paper-mlp": 0.233},
}


def algorithm_1(
    concepts: dict[str, dict[str, float]], axioms: list[list[str]]
) -> list[list[float]]:
    """For a symmetric type, line by line as printed."""
    matrix = [[0.0] * len(axioms) for _ in axioms]
    for i in range(len(axioms)):
        for j in range(i, len(axioms)):
            left = concepts[axioms[i][0]][axioms[j][0]]
            right = concepts[axioms[i][1]][axioms[j][1]]
            straight = (left + right) / 2
            left = concepts[axioms[i][0]][axioms[j][1]]
            right = concepts[axioms[i][1]][axioms[j][0]]
            matrix[i][j] = matrix[j][i] = max(straight, (left + right) / 2)
    return matrix


def table_1() -> Iterator[list[object]]:
    for kind, files in SETS.items():
        for method, published in PUBLISHED[kind].items():
            (result,) = evaluate(*files, method=method, baselines=())
            yield [kind, method, published, result.rmse, result.explained_variance]


def matrix() -> Iterator[list[object]]:
    kb, labels = read_labels(*SETS[Kind.DISJOINT])
    # Reading merges the file's mirror images; put as many rows back.
    pairs, iris = np.resize(labels[Kind.DISJOINT].pairs, (3868, 2)), kb.classes.iris
    ids = np.arange(len(iris))
    rows = similarities(kb.hierarchy, ids, ids).tolist()
    concepts = {iri: dict(zip(iris, row, strict=True)) for iri, row in zip(iris, rows, strict=True)}
    axioms = [[iris[left], iris[right]] for left, right in pairs]
    encoder = AxiomEncoder(kb, Kind.DISJOINT).fit(pairs)
    np.testing.assert_allclose(algorithm_1(concepts, axioms), encoder.transform(pairs), atol=1e-6)
    loops = seconds(lambda: algorithm_1(concepts, axioms), 2)
    ours = seconds(lambda: encoder.transform(pairs), 10)
    used = np.unique(pairs)
    rest = ours - seconds(lambda: similarities(kb.hierarchy, used, used), 10)
    yield ["Algorithm 1 as Python loops, given the concept matrix", loops * 1000, 1]
    yield ["`AxiomEncoder.transform`, which computes the concept matrix", ours * 1000, loops / ours]
    yield ["The same, less the concept matrix's own time", rest * 1000, loops / rest]


def main() -> None:
    logging.disable(logging.WARNING)
    table(["3,868 × 3,868 matrix", "Milliseconds", "Times faster"], matrix())
    table(["Type", "Method", "Published RMSE", "RMSE", "Explained variance"], table_1())


if __name__ == "__main__":
    main()
