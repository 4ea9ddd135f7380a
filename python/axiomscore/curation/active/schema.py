"""The schema's models as active learners."""

from collections.abc import Callable, Iterator

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.active.session import question
from axiomscore.curation.finding import Finding
from axiomscore.prediction.schema import choice
from axiomscore.prediction.schema.choice import Examples
from axiomscore.prediction.schema.clues import Shortlists
from axiomscore.prediction.schema.exercises import batches, picks
from axiomscore.prediction.schema.parents import SHOWN_CLUES, ParentRanker
from axiomscore.prediction.schema.reasons import parent_reason, sibling_reasons
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.siblings import Siblings
from axiomscore.progress import track

Wanted = Callable[[Kind, Ids, Ids], Mask]
"""Which (left, right) terms may be asked about."""

_SEARCHED = 3000
_KEPT = 400
_FIRMNESS = 20
"""Holds the weights to what the whole hierarchy taught, against a few answers."""
_LONG_SHOT = 0.05


class ParentLearner:
    """Asks about the parents whose chance is nearest to a half."""

    kind = Kind.SUBCLASS

    def __init__(self, ranker: ParentRanker, classes: Ids, wanted: Wanted, seed: int) -> None:
        self._schema = schema = ranker.schema
        self._weights = ranker.weights.adding
        nodes = np.random.default_rng(seed).permutation(np.unique(schema.node[classes]))[:_SEARCHED]
        found = [
            ranker.clues.for_classes(x) for x in track(batches(nodes), "Looking for questions")
        ]
        lists = [np.concatenate([each[at] for each in found]) for at in range(3)]
        chances = choice.chances(self._weights, lists[2], lists[1])
        kept = np.argsort(np.abs(chances - 0.5).min(axis=1), kind="stable")[:_KEPT]
        nodes, self._lists = (
            nodes[kept],
            Shortlists._make([*(x[kept] for x in lists), found[0].names]),
        )
        likely = (chances[kept] > _LONG_SHOT / 10) & schema.live[nodes, None]
        places = np.argwhere(ranker.possible(nodes, self._lists.parents, likely))
        pairs = np.column_stack([nodes[places[:, 0]], self._lists.parents[tuple(places.T)]])
        chosen = wanted(self.kind, *schema.representative[pairs.T])
        self._places, self.pairs = places[chosen], schema.representative[pairs[chosen]]

    def patience(self, answers: int) -> int:
        return 1

    def questions(self, rows: Ids, labels: Floats) -> Iterator[tuple[int, Finding]]:
        weights, lists = self._weights, self._lists
        if len(rows):
            answers = self._examples(rows, labels > self.kind.acceptance)
            weights = choice.fitted(answers, weights, _FIRMNESS)
        chances = choice.chances(weights, lists.features, lists.open)[tuple(self._places.T)]
        shown = [lists.names.index(name) for name in SHOWN_CLUES]
        for row in _nearest_half(chances):
            clues = lists.features[tuple(self._places[row])][shown]
            child, parent = self._schema.node[self.pairs[row]].tolist()
            reason = parent_reason(self._schema, child, parent, clues)
            axiom = self._schema.kb.signature.axiom(self.kind, *self.pairs[row])
            yield row, question(axiom, reason, self.kind.score_of(chances[row]), Source.SCHEMA)

    def _examples(self, rows: Ids, yes: Mask) -> Examples:
        accepted, rejected = np.zeros((2, *self._lists.open.shape), dtype=bool)
        accepted[tuple(self._places[rows[yes]].T)] = True
        rejected[tuple(self._places[rows[~yes]].T)] = True
        settled = accepted.any(axis=1)
        right = np.where(settled[:, None], accepted, ~rejected)
        return picks(self._lists, right, ~settled).take(settled | rejected.any(axis=1))


class SiblingLearner:
    """Asks about the siblings whose chance of being disjoint is nearest to a half."""

    kind = Kind.DISJOINT

    def __init__(self, schema: Schema, wanted: Wanted) -> None:
        self._siblings = siblings = Siblings(schema)
        depth = schema.kb.hierarchy.node_depth[siblings.parent]
        best = siblings.likeliest(1 / (depth * np.bincount(siblings.parent)[siblings.parent]))
        pairs = schema.representative[np.column_stack([siblings.left[best], siblings.right[best]])]
        chosen = wanted(self.kind, *pairs.T) & ~siblings.defined[best]
        self._places, self.pairs = best[chosen], pairs[chosen]

    def patience(self, answers: int) -> int:
        # Retraining takes about a second for each 300,000 pairs.
        return 1 + len(self._siblings.left) // 100_000

    def questions(self, rows: Ids, labels: Floats) -> Iterator[tuple[int, Finding]]:
        yes, no = np.zeros((2, len(self._siblings.left)), dtype=bool)
        yes[self._places[rows]] = labels > self.kind.acceptance
        no[self._places[rows]] = labels <= self.kind.acceptance
        chances = self._siblings.chances(yes, no)[self._places]
        order = _nearest_half(chances)
        for row, reason in zip(
            order, sibling_reasons(self._siblings, self._places[order]), strict=True
        ):
            axiom = self._siblings.schema.kb.signature.axiom(self.kind, *self.pairs[row])
            yield row, question(axiom, reason, chances[row], Source.SCHEMA)


def _nearest_half(chances: Floats) -> list[int]:
    order = np.argsort(np.abs(chances - 0.5), kind="stable")
    rows: list[int] = order[chances[order] > _LONG_SHOT].tolist()
    return rows
