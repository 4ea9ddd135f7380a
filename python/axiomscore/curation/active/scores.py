"""The default pair model as an active learner."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.active.session import question
from axiomscore.curation.finding import Finding
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels, folds, pair_groups

_FIRST = 30
_WEIGHED = 20_000
_PER_HALF = 800
_CONVINCING = 0.85
"""About half of the individuals confirm a subsumption, or 99% a disjointness."""


class ScoreLearner:
    """Learns the scores of the given pairs from the answers alone."""

    def __init__(self, kb: Ontology, kind: Kind, pairs: Ids, known: Labels, seed: int) -> None:
        self._kb, self.kind, self.pairs, self._known, self._seed = kb, kind, pairs, known, seed

    def patience(self, answers: int) -> int:
        return max(_FIRST - len(self._known.scores) - answers, answers // 4, 1)

    def questions(self, rows: Ids, labels: Floats) -> Iterator[tuple[int, Finding]]:
        random = np.random.default_rng([self._seed, len(rows)])
        order = random.permutation(np.setdiff1d(np.arange(len(self.pairs)), rows))
        known = self._known.joined(Labels(self.pairs[rows], labels))
        axiom = partial(self._kb.signature.axiom, self.kind)
        if len(known.scores) < _FIRST:
            for row in order.tolist():
                reason = "too few answers to predict from yet"
                yield row, question(axiom(*self.pairs[row]), reason, np.nan, Source.NO_EVIDENCE)
            return
        model = regressor("auto", self._kb, self.kind, self._seed).fit(*known)
        least, greatest = self.kind.score_range
        for start in range(0, len(order), _WEIGHED):
            part = order[start : start + _WEIGHED]
            score, low, high = model.predict_interval(self.pairs[part])
            # A score near an end of its range has little room to be wrong.
            doubt = (high - low + 1e-3) * ((score - least) * (greatest - score) + 1e-3)
            # Drawn in proportion: always taking the most doubtful would bias the model.
            for at in np.argsort(random.exponential(size=len(part)) / doubt).tolist():
                reason = f"the model expects from {low[at]:.2f} to {high[at]:.2f}"
                row = int(part[at])
                yield row, question(axiom(*self.pairs[row]), reason, score[at], Source.PREDICTED)


class DataLearner:
    """Asks where the individuals and a model that has not seen that pair disagree."""

    def __init__(
        self, evidence: Evidence, kind: Kind, exact: Labels, wanted: Mask, known: Labels, seed: int
    ) -> None:
        self._evidence, self.kind, self._known, self._seed = evidence, kind, known, seed
        self.pairs, self._exact = exact.pairs[wanted], exact.scores[wanted]
        half = folds(pair_groups(exact.pairs), 2, seed)
        self._half = half[wanted]
        order = np.random.default_rng(seed).permutation(len(half))
        self._taught = [order[half[order] != side][:_PER_HALF] for side in (0, 1)]
        self._sample = exact

    def patience(self, answers: int) -> int:
        return 3

    def questions(self, rows: Ids, labels: Floats) -> Iterator[tuple[int, Finding]]:
        kind, exact = self.kind, self._exact
        answers = self._known.joined(Labels(self.pairs[rows], labels))
        score, low, high = predicted = np.zeros((3, len(exact)))
        for side, taught in enumerate(self._taught):
            if (here := self._half == side).any():
                sample = Labels(*(array[taught] for array in self._sample))
                model = regressor("auto", self._evidence.kb, kind, self._seed)
                model.fit(*answers.joined(sample))
                predicted[:, here] = model.predict_interval(self.pairs[here])
        # An axiom that both turn down, or that both take, is not worth a person's time.
        accepted = exact > _CONVINCING
        torn = np.where(accepted, low <= kind.acceptance, score > kind.acceptance)
        order = np.argsort(-np.abs(score - exact) - (high - low) / 2, kind="stable")
        for row in order[torn[order]].tolist():
            counts = self._evidence.counts(kind, *self.pairs[[row]].T)
            reason = (
                f"of {counts.support[0]:,} individuals, {counts.confirmations[0]:,} confirm it "
                f"and {counts.counterexamples[0]:,} contradict it; the model expects "
                f"{score[row]:.2f} ({low[row]:.2f} to {high[row]:.2f})"
            )
            axiom = self._evidence.signature.axiom(kind, *self.pairs[row])
            yield row, question(axiom, reason, exact[row], Source.EXACT)
