"""Learning a small context that tells individuals apart."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TypeAlias

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.terms import Expression, Op, Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.normal import normalise
from axiomscore.progress import track

Features: TypeAlias = tuple[Term, ...]

MAX_SIZE = 39
"""So that an individual's projections make one 64-bit number in base 3."""
_SAMPLE = 2000
_STEPS = 4000
_POPULATION = 40
_MOST_NAMES = 6
_COST_OF_A_NAME = 0.005


class Search:
    """Stochastic search for `size` expressions, built from a pool of features."""

    def __init__(self, evidence: Evidence, pool: Sequence[Term], size: int, seed: int) -> None:
        self._evidence, self._pool, self._size = evidence, pool, size
        self._random = Random(seed)
        self._sample = np.random.default_rng(seed).permutation(len(evidence.population))[:_SAMPLE]
        self._column = cache(self._projections)
        # A feature is drawn by how many pairs it tells apart alone.
        self._odds = np.cumsum([1 - self.confusion([term]) + 1e-9 for term in pool]).tolist()

    def confusion(self, features: Sequence[Term]) -> float:
        """The share of sampled pairs with equal projections: 1 − distinguishability."""
        codes = sum(self._column(term) * np.int64(3**n) for n, term in enumerate(features))
        counts = np.unique(codes, return_counts=True)[1]
        return float(counts @ counts / len(self._sample) ** 2)

    def annealing(self) -> Features:
        best = current = self._start()
        least = cost = self._cost(current)
        for temperature in track(np.geomspace(0.1, 0.001, _STEPS).tolist(), "Learning a context"):
            candidate = self._mutated(current)
            rise = self._cost(candidate) - cost
            if rise <= 0 or self._random.random() < math.exp(-rise / temperature):
                current, cost = candidate, cost + rise
                if cost < least:
                    best, least = current, cost
        return best

    def genetic(self) -> Features:
        cost = cache(self._cost)
        population = [self._start() for _ in range(_POPULATION)]
        for _ in track(range(_STEPS // _POPULATION), "Learning a context"):
            parents = [min(self._random.sample(population, 3), key=cost) for _ in population]
            children = map(self._crossed, parents, parents[1:])
            population = [min(population, key=cost), *map(self._mutated, children)]
        return min(population, key=cost)

    def _projections(self, term: Term) -> Ids:
        inside, outside = self._evidence.extension(term), self._evidence.negation(term)
        return inside[self._sample] + np.int8(2) * outside[self._sample]

    def _cost(self, features: Features) -> float:
        return math.log(self.confusion(features)) + _COST_OF_A_NAME * sum(map(_names, features))

    def _draw(self) -> Term:
        return self._random.choices(self._pool, cum_weights=self._odds)[0]

    def _start(self) -> Features:
        return tuple(self._draw() for _ in range(self._size))

    def _mutated(self, features: Features) -> Features:
        """With one feature replaced, pruned to an operand, or joined to another."""
        place = self._random.randrange(self._size)
        old, new = features[place], self._draw()
        options = [new, *(normalise(Expression(op, (old, new))) for op in (Op.AND, Op.OR))]
        options = [new, *(term for term in options if _names(term) <= _MOST_NAMES)]
        if isinstance(old, Expression) and old.op in (Op.AND, Op.OR):
            options.append(self._random.choice(old.args))
        return (*features[:place], self._random.choice(options), *features[place + 1 :])

    def _crossed(self, mother: Features, father: Features) -> Features:
        return tuple(self._random.choice(pair) for pair in zip(mother, father, strict=True))


def _names(term: Term) -> int:
    return sum(map(_names, term.args)) if isinstance(term, Expression) else 1
