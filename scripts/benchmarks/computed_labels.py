"""Learning from db100k's exact scores: classes without individuals, and the paper's baseline."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from measure import DATA, seconds, table
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import Pipeline

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.labels import sample_labels
from axiomscore.operations.assess import read_evidence
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import folds, pair_groups
from axiomscore.prediction.paper.encoder import AxiomEncoder
from axiomscore.prediction.paper.regressor import steps_and_grid
from axiomscore.reasoning.reasoner import Reasoner

FOLDER = DATA / "kb" / "db100k"
TABLE_I_AXIOMS = 722
METHODS = ("mean", "rule", "paper-rf", "auto")


class InstanceEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """The paper's equation 8: S(A ⊑ B, C ⊑ D) = |[A] ∩ [B] ∪ [C] ∩ [D]| / |[A] ∪ [C]|, or 0."""

    def __init__(self, types: Extents) -> None:
        self.types = types

    def fit(self, X: Ids, y: Any = None) -> Self:
        self.basis_ = X
        return self

    def transform(self, X: Ids) -> Floats:
        members, weights = self.types.closed.T.tocsr().astype(float), self.types.weights

        def union(first: Any, second: Any) -> Any:
            shared = (first.multiply(weights) @ second.T).toarray()
            return (first @ weights)[:, None] + second @ weights - shared

        (a, b), (c, d) = ([members[side] for side in pairs.T] for pairs in (X, self.basis_))
        similarity: Floats = union(a.multiply(b), c.multiply(d)) / np.maximum(union(a, c), 1)
        return similarity.astype(np.float32)


def rmse(predicted: Floats, exact: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - exact) ** 2)))


def table_one(evidence: Evidence) -> Iterator[tuple[object, ...]]:
    kb, kind = evidence.kb, Kind.SUBCLASS
    pairs, scores = sample_labels(evidence, kind, 0)
    chosen = np.random.default_rng(0).permutation(len(pairs))[:TABLE_I_AXIOMS]
    pairs, scores = pairs[chosen], scores[chosen]

    def instance_based(method: str) -> Any:
        steps, grid = steps_and_grid(method, 0)
        pipeline = Pipeline([("encoder", InstanceEncoder(evidence.types)), *steps])
        return GridSearchCV(pipeline, grid, scoring="neg_root_mean_squared_error", cv=3)

    def error(model: Any) -> float:
        split = PredefinedSplit(folds(pair_groups(pairs), 5, 0))
        return rmse(cross_val_predict(model, pairs, scores, cv=split).clip(-1, 1), scores)

    for name, encoder, make in (
        ("Instance-based", InstanceEncoder(evidence.types), instance_based),
        ("Ontological", AxiomEncoder(kb, kind), lambda method: regressor(method, kb, kind)),
    ):
        matrix = seconds(lambda: encoder.fit_transform(pairs))  # noqa: B023
        yield name, matrix, *(error(make(f"paper-{m}")) for m in ("mlp", "rf", "svr"))


def hide_a_fifth(evidence: Evidence) -> tuple[Evidence, Mask]:
    """Remove all members of random classes, until a fifth of the populated ones have none."""
    types, populated = evidence.types, np.flatnonzero(evidence.types.sizes)
    kept = types.weights > 0
    for hidden in np.random.default_rng(0).permutation(populated):
        fewer = kept.copy()
        fewer[types.sets_of(hidden)] = False
        if (~types.met_by(fewer)[populated]).sum() <= len(populated) // 5:
            kept = fewer
    facts = evidence.facts.take(np.flatnonzero(kept[evidence.facts.set_of]))
    rest = Evidence(evidence.kb, facts).inferred(Reasoner())
    return rest, (evidence.sizes > 0) & (rest.sizes == 0)


def hidden_classes(evidence: Evidence) -> Iterator[tuple[object, ...]]:
    kb, (rest, hidden) = evidence.kb, hide_a_fifth(evidence)
    populated = np.flatnonzero(evidence.sizes * kb.hierarchy.node)
    anywhere = np.random.default_rng(1).choice(populated, (10_000, 2))
    for kind in CLASS_KINDS:
        labels = sample_labels(rest, kind, 0)
        models = [regressor(method, kb, kind).fit(*labels) for method in METHODS]
        informative = sample_labels(evidence, kind, 1)[0]
        for name, pairs in (("informative", informative), ("uniform", anywhere)):
            pairs = pairs[hidden[pairs].any(axis=1) & (pairs[:, 0] != pairs[:, 1])]
            exact = evidence.counts(kind, *pairs.T).score
            yield kind, name, len(pairs), *(rmse(model.predict(pairs), exact) for model in models)


def main() -> None:
    evidence = read_evidence(FOLDER / "dbpedia-2025.owl.gz", FOLDER / "types.nt.gz")
    table(["Type", "Test pairs", "Axioms", *METHODS], hidden_classes(evidence))
    header = ["Similarity", "Matrix, s", "Neural network", "Random forest", "SVR"]
    table(header, table_one(evidence))


if __name__ == "__main__":
    main()
