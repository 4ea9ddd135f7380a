"""From examples to a few different descriptions, each judged on all of them by the evaluator."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.terms import THING, Expression, Op, Term
from axiomscore.learning.graph import Graph
from axiomscore.learning.limits import Limits
from axiomscore.learning.search import Examples, search
from axiomscore.learning.terms import length, shortenings, simplified
from axiomscore.progress import reporting_to, track

_SAMPLE = 1500
"""How many examples are searched on, of each of three kinds."""
_CHANCE_BITS = 10
_KIN = 0.5


class Fit(NamedTuple):
    f1: float
    accuracy: float
    precision: float
    recall: float


class Learner:
    def __init__(self, graph: Graph, max_length: int, seconds: float, megabytes: float) -> None:
        self._graph, self._max_length, self._budget = graph, max_length, (seconds, megabytes)
        self.reached: set[str] = set()
        """The limits that have cut a search short."""

    def members(self, term: Term) -> Mask:
        extensions = self._graph.evidence.closed_world
        return extensions.mask(extensions.members(term))

    def fit(self, term: Term, positive: Ids, negative: Ids) -> Fit:
        inside = self.members(term)
        right, wrong = int(inside[positive].sum()), int(inside[negative].sum())
        return Fit(
            2 * right / (len(positive) + right + wrong),
            (right + len(negative) - wrong) / (len(positive) + len(negative)),
            right / max(right + wrong, 1),
            right / len(positive),
        )

    def descriptions(self, positive: Ids, negative: Ids) -> Iterator[Term]:
        """The best first. None has the members of a better one, or merely adds to one in vain."""
        limits, shown, seen = Limits(*self._budget), list[tuple[set[Term], float]](), set[bytes]()
        found = search(self._graph, self._examples(positive, negative), self._max_length, limits)
        self.reached |= limits.reached
        for _, term, errors in found:
            term = self._polished(term, positive, negative)
            parts = set(_parts(term))
            if any(old <= parts and errors >= fewer for old, fewer in shown) or (
                shown and term == THING
            ):
                continue
            if (key := np.packbits(self.members(term)).tobytes()) not in seen:
                seen.add(key)
                shown.append((parts, errors))
                yield term

    def held_out(self, positive: Ids, negative: Ids, folds: int) -> tuple[Fit, float]:
        """The mean fit of the best description to each fold that it did not see, and its length."""
        from sklearn.model_selection import StratifiedKFold

        individuals, found = np.append(positive, negative), []
        is_positive = np.arange(len(individuals)) < len(positive)
        splits = StratifiedKFold(folds, shuffle=True, random_state=1).split(
            individuals, is_positive
        )
        for parts in track(splits, "Cross-validating", folds):
            train, test = (
                (individuals[x[is_positive[x]]], individuals[x[~is_positive[x]]]) for x in parts
            )
            with reporting_to(lambda *_: None):
                best = next(self.descriptions(*train))
            found.append((*self.fit(best, *test), length(best)))
        *fit, size = np.mean(found, axis=0).tolist()
        return Fit(*fit), size

    def _polished(self, term: Term, positive: Ids, negative: Ids) -> Term:
        """With a class that all its positive examples have, if that is free or too much for chance.

        The negative examples may lack the rest of its members, as when all of them are people.
        """
        term = self._pruned(term, positive, negative)
        graph, inside = self._graph, self.members(term)
        closed, covered = graph.evidence.types.closed, positive[inside[positive]]
        shared, all_ = (
            np.bincount(graph.type_sets(x), minlength=closed.shape[0]) @ closed
            for x in (covered, inside.nonzero()[0])
        )
        classes = np.flatnonzero(graph.usable & (shared == len(covered)))
        if not (len(covered) and len(classes)):
            return term
        best = classes[all_[classes].argmin()]
        is_telling = len(covered) * np.log2(inside.sum() / all_[best]) > _CHANCE_BITS
        narrow = self._pruned(term, positive, negative, graph.classes[best])
        return (
            narrow if length(narrow) <= (self._max_length if is_telling else length(term)) else term
        )

    def _pruned(self, term: Term, positive: Ids, negative: Ids, within: str = THING) -> Term:
        """Without each part that gets no example right, `within` a class."""

        def whole(each: Term) -> Term:
            return simplified(Expression(Op.AND, (within, each)))

        def right(each: Term) -> Mask:
            inside = self.members(whole(each))
            return np.append(inside[positive], ~inside[negative])

        before = right(term)
        while shorter := next((x for x in shortenings(term) if (right(x) >= before).all()), None):
            term = shorter
        return whole(term)

    def _examples(self, positive: Ids, negative: Ids) -> Examples:
        """Of many negatives, those that share a rare type with the positives are sampled apart."""
        types, sets = self._graph.evidence.types, self._graph.type_sets
        kinds = [positive, negative]
        if len(negative) > 2 * _SAMPLE:
            mine, theirs = (
                np.bincount(sets(x), minlength=len(types.weights)) @ types.closed for x in kinds
            )
            shared = np.flatnonzero((mine >= _KIN * len(positive)) & (theirs > 0))
            is_kin = (
                np.isin(sets(negative), types.sets_of(shared[theirs[shared].argmin()]))
                if len(shared)
                else negative < 0
            )
            kinds = [positive, negative[is_kin], negative[~is_kin]]
        random = np.random.default_rng(0)
        drawn = [
            np.sort(random.permutation(np.sort(x))[: _SAMPLE * (4 - len(kinds))]) for x in kinds
        ]
        sizes = np.array([*map(len, drawn)])
        weights = np.array([*map(len, kinds)]) / np.maximum(sizes, 1)
        return Examples(
            np.concatenate(drawn), np.arange(sizes.sum()) < sizes[0], np.repeat(weights, sizes)
        )


def _parts(term: Term) -> Iterator[Term]:
    if isinstance(term, Expression) and term.op in (Op.AND, Op.OR):
        for each in term.args:
            yield from _parts(each)
    else:
        yield term
