"""Cross-validation."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import explained_variance_score

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels, are_open, folds, pair_groups
from axiomscore.progress import track

FOLDS = 5
SPLITS = ("pair", "class")


class Evaluation(NamedTuple):
    """One method's held-out predictions for one type, in the order of the scored axioms."""

    kind: Kind
    method: str
    truth: Floats
    predicted: Floats
    low: Floats
    high: Floats
    is_open: Mask
    """The ontology neither entails nor contradicts the axiom."""

    def __repr__(self) -> str:
        return f"<Evaluation of {self.method} on {self.axioms:,} {self.kind}: RMSE {self.rmse:.3f}>"

    @property
    def axioms(self) -> int:
        return len(self.truth)

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean((self.predicted - self.truth) ** 2)))

    @property
    def explained_variance(self) -> float:
        return float(explained_variance_score(self.truth, self.predicted))

    @property
    def accuracy(self) -> float:
        """How often prediction and truth agree on accepting the axiom."""
        cut = self.kind.acceptance
        return float(np.mean((self.predicted > cut) == (self.truth > cut)))

    @property
    def coverage(self) -> float:
        """The share of true scores inside their intervals; NaN for a method without any."""
        return self._covered(np.ones(self.axioms, dtype=bool))

    @property
    def precision(self) -> float:
        """Of the open axioms that the prediction accepts, the share that the truth accepts."""
        return _share(self._accepted(self.truth)[self._accepted(self.predicted)])

    @property
    def recall(self) -> float:
        """Of the open axioms that the truth accepts, the share that the prediction accepts."""
        return _share(self._accepted(self.predicted)[self._accepted(self.truth)])

    @property
    def accepted_coverage(self) -> float:
        """The coverage of the open axioms that the truth accepts."""
        return self._covered(self._accepted(self.truth))

    def _accepted(self, scores: Floats) -> Mask:
        return self.is_open & (scores > self.kind.acceptance)

    def _covered(self, rows: Mask) -> float:
        inside = (self.low <= self.truth) & (self.truth <= self.high)
        return np.nan if np.isnan(self.low).any() else _share(inside[rows])


def _share(marks: Mask) -> float:
    return float(marks.mean()) if len(marks) else np.nan


def assign_folds(pairs: Ids, split: str, seed: int) -> Ids:
    """An axiom shares its fold with its mirror image or, by class, with its left term's others."""
    if split not in SPLITS:
        raise AxiomScoreError(f"split must be one of {', '.join(SPLITS)}, not {split!r}")
    fold = folds(pair_groups(pairs) if split == "pair" else pairs[:, 0], FOLDS, seed)
    if fold.max() < FOLDS - 1:
        what = "axioms" if split == "pair" else "left-hand classes"
        raise AxiomScoreError(f"{FOLDS} folds need at least {FOLDS} different {what} of each type")
    return fold


def cross_validate(
    kb: Ontology,
    kind: Kind,
    labels: Labels,
    method: str,
    fold: Ids,
    seed: int,
    share: float = 1.0,
) -> Evaluation:
    """Each fold is predicted by a model fitted, and tuned, on that `share` of the others."""
    results = np.full((3, len(fold)), np.nan)
    order = np.random.default_rng(seed).permutation(len(fold))
    for held_out in track(range(FOLDS), f"{kind}, {method}"):
        test, others = fold == held_out, order[fold[order] != held_out]
        train = np.sort(others[: max(FOLDS, round(share * len(others)))])
        fitted = regressor(method, kb, kind, seed).fit(labels.pairs[train], labels.scores[train])
        if hasattr(fitted, "predict_interval"):
            results[:, test] = fitted.predict_interval(labels.pairs[test])
        else:
            results[0, test] = fitted.predict(labels.pairs[test])
    predicted, low, high = results
    is_open = are_open(kb, kind, labels.pairs)
    return Evaluation(kind, method, labels.scores, predicted, low, high, is_open)
