"""Learning from db100k's exact scores. Name sections to run only those."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from measure import DATA, seconds, table
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import Pipeline

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.labels import sample_labels
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.evaluate import evaluate
from axiomscore.operations.train import train
from axiomscore.prediction.evaluation import Evaluation
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.model import Model
from axiomscore.prediction.pairs import are_open, folds, pair_groups
from axiomscore.prediction.paper.encoder import AxiomEncoder
from axiomscore.prediction.paper.regressor import steps_and_grid
from axiomscore.reasoning.reasoner import Reasoner
from axiomscore.scoring.scorer import ENOUGH

FOLDER = DATA / "kb" / "db100k"
TABLE_I_AXIOMS = 722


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


def table_one(evidence: Evidence) -> Iterator[Sequence[object]]:
    yield "Similarity", "Matrix, s", "Neural network", "Random forest", "SVR"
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


def _open_pairs(evidence: Evidence, kind: Kind, least: int) -> Ids:
    """All that the ontology leaves open, between classes with so many members."""
    classes = np.flatnonzero(evidence.kb.hierarchy.node * (evidence.sizes >= least))
    pairs = np.column_stack([np.repeat(classes, len(classes)), np.tile(classes, len(classes))])
    pairs = pairs[pairs[:, 0] < pairs[:, 1]] if kind.symmetric else pairs
    found: Ids = pairs[are_open(evidence.kb, kind, pairs)]
    return found


def _predicted(model: Model, kind: Kind, pairs: Ids, truth: Floats) -> Evaluation:
    found = model.predict_ids(kind, *pairs.T)
    return Evaluation(kind, "auto", truth, found.score, found.low, found.high, found.logic == 0)


def discoveries(evidence: Evidence) -> Iterator[Sequence[object]]:
    yield "Type", "Open axioms", "Accepted", "Recall", "Precision"
    model = train(evidence.kb, data=evidence)
    for kind in CLASS_KINDS:
        pairs = _open_pairs(evidence, kind, 1)
        pairs = pairs[evidence.counts(kind, *pairs.T).support >= ENOUGH]
        found = _predicted(model, kind, pairs, evidence.counts(kind, *pairs.T).score)
        accepted = int((found.truth > kind.acceptance).sum())
        yield kind, len(pairs), accepted, found.recall, found.precision


def held_out(evidence: Evidence) -> Iterator[Sequence[object]]:
    yield "Held out", "Recall", "Precision", "Coverage", "Coverage of the accepted", "Width"
    for x in evaluate(evidence.kb, data=evidence, baselines=[]):
        width = float(np.mean(x.high - x.low))
        yield x.kind, x.recall, x.precision, x.coverage, x.accepted_coverage, width


def hidden_classes(evidence: Evidence) -> Iterator[Sequence[object]]:
    yield "Type", "Open axioms", "Count", "Best constant", "The parent's score", "The model"
    rest, hidden = hide_a_fifth(evidence)
    model, above = train(rest.kb, data=rest), rest.kb.hierarchy.ancestors
    smallest = np.where(rest.sizes > 0, rest.sizes, np.inf)
    parent = np.array([min(row(above, x), key=smallest.__getitem__) for x in range(len(hidden))])
    for kind in CLASS_KINDS:
        informative = sample_labels(evidence, kind, 1)[0]
        informative = informative[are_open(rest.kb, kind, informative)]
        for name, pairs in (("informative", informative), ("all", _open_pairs(evidence, kind, 1))):
            pairs = pairs[hidden[pairs].any(axis=1)]
            exact = evidence.counts(kind, *pairs.T).score
            inherited = rest.counts(kind, *parent[pairs].T).score
            guesses = exact.mean(), inherited, model.score_ids(kind, *pairs.T)
            yield kind, name, len(pairs), *(rmse(x, exact) for x in guesses)


if __name__ == "__main__":
    data = read_evidence(FOLDER / "dbpedia-2025.owl.gz", FOLDER / "types.nt.gz")
    for section in (discoveries, held_out, hidden_classes, table_one):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            table(list(map(str, next(rows := section(data)))), rows)
