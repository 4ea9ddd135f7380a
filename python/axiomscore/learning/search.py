"""Joining features with `and` and `or`, in a beam.

A description costs the bits that it takes to write down, and those that it takes to name the
examples that it gets wrong. So one more error justifies a long addition where the data is clean,
and only a short one where it is noisy.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.terms import THING, Expression, Op, Term
from axiomscore.learning.features import Features, Sample, keys_of
from axiomscore.learning.graph import Graph
from axiomscore.learning.limits import Limits
from axiomscore.learning.pool import Pool
from axiomscore.learning.terms import length, names_in, negated, simplified
from axiomscore.progress import track

DEPTH = 3
_BEAM, _TRIED = 10, 200
_TASTES = 1, 5, 1 / 5
"""The beam has so many for each: few errors, few false members, and few missed ones."""
_FEW = 64
"""So few examples were picked by hand, and are meant to be fitted: each error costs more."""
_SLACK = 4
_KEPT = 300
_STEPS = 7
_MOST_FEATURES = 3000
_BITS_A_SYMBOL = 1.0
_GRAIN = 8
"""Errors are counted in eighths."""


class Examples(NamedTuple):
    individuals: Ids
    is_positive: Mask
    weights: Floats
    """How many each stands for, if they are a sample."""


class Found(NamedTuple):
    cost: float
    term: Term
    errors: float


class _Beam(NamedTuple):
    rows: Mask
    lengths: Ids
    extra: Floats
    terms: list[Term]


def search(graph: Graph, examples: Examples, max_length: int, limits: Limits) -> Iterator[Found]:
    """The cheapest first. It looks deeper for as long as that helps."""
    sides = np.array([examples.is_positive, ~examples.is_positive]) * examples.weights
    sample = Sample(
        examples.individuals, (sides / sides.sum(axis=1, keepdims=True)).astype(np.float32)
    )
    judge, pool = _Judge(sides), Pool(graph, limits)
    count = int(np.clip(limits.cells // (4 * len(examples.individuals)), 50, _MOST_FEATURES))
    cost, errors = judge.of(np.ones((1, sides.shape[1]), dtype=bool))
    found: dict[Term, Found] = {THING: Found(float(cost[0]) + 1, THING, float(errors[0]))}
    for depth in track(range(DEPTH + 1), "Learning"):
        before = min(each.cost for each in found.values())
        limits.renew()
        features = pool.of(sample, depth, count)
        for each in _joined(features, judge, max_length, limits, before):
            found.setdefault(each.term, each)
        best = min(found.values(), key=lambda each: each.cost)
        # What is deeper has at least so many symbols, and seldom helps where this depth did not.
        is_spent = depth > 1 and (best.cost >= before or not best.errors)
        if is_spent or best.cost <= 2 * depth + 3 or limits.is_late() or not graph.roles:
            break
    cheapest = sorted(found.values(), key=lambda each: each.cost)[:_KEPT]
    ties = groupby(cheapest, key=lambda each: round(each.cost, 3))
    return (x for _, tied in ties for x in sorted(tied, key=lambda each: names_in(each.term)))


class _Judge:
    """Errors are the mean of two counts: that behind accuracy, and that behind F1."""

    def __init__(self, sides: Floats) -> None:
        size = sides.shape[1]
        self.sides = (sides * size / sides.sum()).astype(np.float32)
        self.positives = float(self.sides[0].sum())
        errors = np.minimum(np.arange(_GRAIN * 2 * size + 2) / _GRAIN, size)
        ways = (gammaln(size + 1) - gammaln(errors + 1) - gammaln(size - errors + 1)) / np.log(2)
        steps = np.maximum(np.diff(ways), 0.5 / _GRAIN)
        steps *= max(1, _FEW / size)
        self._bits = np.append(0, np.cumsum(steps)).astype(np.float32)

    def of(self, rows: Mask) -> tuple[Floats, Floats]:
        right, wrong = self.sides @ rows.T
        return self.bits(right, wrong), wrong + self.positives - right

    def bits(self, right: Floats, wrong: Floats, taste: float = 1) -> Floats:
        """`taste` weighs false members against missed ones."""
        errors = np.maximum(taste * wrong + (self.positives - right) / taste, 0)
        errors *= 0.5 + self.positives / (self.positives + right + wrong)
        found: Floats = self._bits.take((errors * _GRAIN + 0.5).astype(np.int32), mode="clip")
        return found


def _joined(
    features: Features, judge: _Judge, max_length: int, limits: Limits, bound: float
) -> Iterator[Found]:
    """Each step joins every member of the beam with every feature, and with the earlier beams."""
    size, made = len(features.rows), list[Term]()
    rows, lengths = np.vstack([features.rows, ~features.rows]), features.lengths.T.ravel()
    extra, floats = np.tile(features.extra, 2), features.rows.astype(np.float32)
    more = np.zeros((0, rows.shape[1]), dtype=np.float32)

    @cache
    def term(at: int) -> Term:
        if at >= 2 * size:
            return made[at - 2 * size]
        return features.term(at) if at < size else negated(features.term(at - size))

    def shared(members: Mask) -> Floats:
        """Side × member × part."""
        weighted = members[None] * judge.sides[:, None]
        inside = weighted @ floats.T
        return np.concatenate(
            [inside, weighted.sum(axis=2, keepdims=True) - inside, weighted @ more.T], axis=2
        )

    # The search starts from everything, which is joined by `and` at no cost.
    beam = _Beam(np.ones((1, rows.shape[1]), dtype=bool), np.array([-1]), np.zeros(1), [THING])
    seen, history = {keys_of(beam.rows)[0]: 0.0}, list[float]()
    tastes: Sequence[float] = _TASTES
    for _ in range(_STEPS if size else 0):
        symbols = beam.lengths[:, None] + 1 + lengths
        bits = (_BITS_A_SYMBOL * symbols + beam.extra[:, None] + extra).astype(np.float32)
        # What costs more to write down than the best costs in all is only an also-ran.
        members, parts = np.nonzero((symbols <= max_length) & (bits <= bound + _SLACK))
        both = shared(beam.rows)[:, members, parts]
        either = (
            (judge.sides @ beam.rows.T)[:, members] + shared(rows[:1] | True)[:, 0, parts] - both
        )
        (right, wrong), bits = np.hstack([both, either]), np.tile(bits[members, parts], 2)
        kept = dict[Term, tuple[Mask, int, float]]()
        for taste in tastes if len(bits) else ():
            costs, taken = judge.bits(right, wrong, taste) + bits, 0
            best = np.flatnonzero(
                costs <= np.partition(costs, min(_TRIED, len(costs) - 1))[: _TRIED + 1].max()
            )
            best = best[np.argsort(costs[best], kind="stable")][:_TRIED]
            is_or, at = np.divmod(best, len(members))
            own, other = beam.rows[members[at]], rows[parts[at]]
            joint = np.where(is_or[:, None], own | other, own & other)
            ties = (costs[best] == costs[best[0]]).sum() * (taste == 1)
            for n, (key, price) in enumerate(zip(keys_of(joint), bits[best].tolist(), strict=True)):
                if seen.get(key, np.inf) + (n < ties and taken < _BEAM // 2) / 2 > price:
                    seen[key], member, part = price, members[at[n]], parts[at[n]]
                    joined = Expression(
                        Op.OR if is_or[n] else Op.AND, (beam.terms[member], term(part))
                    )
                    if (short := simplified(joined)) not in kept:
                        kept[short] = joint[n], length(short), beam.extra[member] + extra[part]
                        if (taken := taken + 1) == _BEAM:
                            break
        if not kept:
            return
        new, sizes, extras = map(np.array, zip(*kept.values(), strict=True))
        beam = _Beam(new, sizes, extras, [*kept])
        costs, errors = judge.of(beam.rows)
        costs = costs + _BITS_A_SYMBOL * beam.lengths + beam.extra
        yield from map(Found, costs.tolist(), beam.terms, np.round(errors, 2).tolist())
        history.append(float(costs.min()))
        bound = min(bound, history[-1])
        # Two steps without a gain end it, or one if nothing is wrong any more.
        patience, tastes = (2, _TASTES) if errors[costs.argmin()] > 1e-3 else (1, _TASTES[:1])
        if limits.is_late() or len(history) - np.argmin(history) > patience:
            return
        made += beam.terms
        rows, more = np.vstack([rows, beam.rows]), np.vstack([more, beam.rows])
        lengths, extra = np.append(lengths, beam.lengths), np.append(extra, beam.extra)
