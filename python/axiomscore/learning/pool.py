"""The parts that descriptions are made of, built bottom-up around the examples."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids
from axiomscore.axioms.terms import THING, Expression, Op, Term
from axiomscore.learning.features import Features, Sample, common, entries
from axiomscore.learning.graph import Graph
from axiomscore.learning.limits import Limits
from axiomscore.learning.terms import negated
from axiomscore.ontology.statements import is_blank

_COUNTS = np.array([2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, 1000])
_COUNT_BITS, _INDIVIDUAL_BITS = 1.0, 5.0
_ONLY_BITS = 0.25
"""It holds of whatever has no successor, so where `some` does as well, that is the safer."""
_ROLES, _THRESHOLDS = (32, 8), (24, 8)
"""How many are tried for the examples, and for their successors."""
_FEWEST_FILLERS, _MOST_FILLERS = 24, 160
_FILLER_CELLS = 1_000_000
_PAIRED = 12
_each_pair = cache(np.triu_indices)


class Pool:
    def __init__(self, graph: Graph, limits: Limits) -> None:
        self._graph, self._limits = graph, limits

    def of(self, sample: Sample, depth: int, count: int, came_by: int | None = None) -> Features:
        """The best so many features, with restrictions nested so deep.

        Where no depth is left, a role may still have any successors at all.
        """
        graph, is_inner = self._graph, came_by is not None
        owners, places = entries(graph.degrees, sample.individuals)
        roles = graph.degrees.indices[places]
        parts = [self._classes(sample, count), self._degrees(sample, owners, places, count)]
        if graph.valued:
            valued = graph.has_values.indices[entries(graph.has_values, sample.individuals)[1]]
            for each in np.unique(valued).tolist():
                parts += graph.values(each).features(sample, _THRESHOLDS[is_inner])
        if depth and len(roles):
            sums = np.array([np.bincount(roles, mass[owners]) for mass in sample.masses])
            edges = np.bincount(roles, graph.degrees.data[places])
            # Where one side lacks a role, having it at all says as much as any filler could.
            open_ = sums.min(axis=0) > 0
            if came_by is not None and (back := graph.roles[came_by].back) < len(edges):
                open_[back] &= edges[back] > len(sample.individuals)  # or it only leads home
            order = np.argsort(-sums.sum(axis=0), kind="stable")
            for role in order[open_[order]][: _ROLES[is_inner]].tolist():
                if self._limits.allows(int(edges[role]) * _FEWEST_FILLERS):
                    parts += self._restrictions(sample, role, depth)
                    if sum(each.rows.size for each in parts) > self._limits.cells:
                        parts = [Features.joined(parts).distinct().best(sample, count)]
        found = Features.joined(parts).distinct()
        if is_inner and len(found.rows) > 1:
            found = found.best(sample, count)
            found = Features.joined([found, _pairs(found, sample)]).distinct()
        return found.best(sample, count)

    def _classes(self, sample: Sample, count: int) -> Features:
        graph, closed = self._graph, self._graph.evidence.types.closed
        owners, places = entries(closed, graph.type_sets(sample.individuals))
        kept = graph.usable[classes := closed.indices[places]]
        ids, rows = common(sample, owners[kept], classes[kept], count)
        return Features.of(rows, 1, 0, lambda at: graph.classes[ids[at]])

    def _degrees(self, sample: Sample, owners: Ids, places: Ids, count: int) -> Features:
        graph, steps = self._graph, np.append(1, _COUNTS)
        reached = np.searchsorted(steps, graph.degrees.data[places], side="right")
        at = np.repeat(np.arange(len(places)), reached)
        step = np.arange(len(at)) - (np.cumsum(reached) - reached)[at]
        ids, rows = common(
            sample, owners[at], graph.degrees.indices[places][at] * len(steps) + step, count
        )
        roles, step = np.divmod(ids, len(steps))
        inverse = np.array([graph.roles[each].is_inverse for each in roles], dtype=int)
        lengths = np.column_stack([3 + (step > 0), np.full(len(ids), 4)]) + inverse[:, None]
        return Features(
            rows,
            lengths,
            _COUNT_BITS * (step > 0),
            lambda x: _at_least(steps[step[x]], graph.roles[roles[x]].term, THING),
        )

    def _restrictions(self, sample: Sample, role: int, depth: int) -> Iterator[Features]:
        graph, size = self._graph, len(sample.individuals)
        relation, (name, _, is_inverse, _) = graph.successors(role), graph.roles[role]
        owners, places = entries(relation, sample.individuals)
        targets, place = np.unique(relation.indices[places], return_inverse=True)
        totals, own = np.bincount(owners, minlength=size), 2 + is_inverse

        names = graph.population.names
        ids, rows = common(sample, owners, targets[place], _MOST_FILLERS // 4, 2)
        named = [
            at
            for at, x in enumerate(ids.tolist())
            if not (is_blank(names[x]) or x in graph.unnameable)
        ]
        values = Features.of(
            rows, own + 1, _INDIVIDUAL_BITS, lambda at: Expression(Op.VALUE, (name, names[ids[at]]))
        )
        yield values.take(np.array(named, dtype=int))

        shares = sample.masses[:, owners] / np.sqrt(totals[owners])
        masses = np.array([np.bincount(place, each) / each.sum() for each in shares], np.float32)
        count = int(
            np.clip(_FILLER_CELLS // max(len(owners), size), _FEWEST_FILLERS, _MOST_FILLERS)
        )
        fillers = self.of(Sample(targets, masses), depth - 1, count, role)
        self._limits.spend(len(owners) * len(fillers.rows))
        kind = np.int16 if totals.max() < 2**15 else np.int32
        starts = np.append(0, np.cumsum(totals))
        links = csr_array((np.ones(len(place), kind), place, starts), (size, len(targets)))
        inside = np.ascontiguousarray((links @ fillers.rows.T.astype(kind)).T)
        (length, opposite), extra, filler = fillers.lengths.T + own, fillers.extra, fillers.term
        yield Features(
            inside > 0,
            np.column_stack([length, np.minimum(opposite, length + 1)]),
            extra,
            lambda at: _at_least(1, name, filler(at)),
        )
        yield Features(
            inside == totals,
            np.column_stack([length, np.minimum(opposite, length + 1)]),
            extra + _ONLY_BITS,
            lambda at: Expression(Op.ONLY, (name, filler(at))),
        )
        which, step = np.nonzero(inside.max(axis=1, initial=0)[:, None] >= _COUNTS)
        yield Features(
            inside[which] >= _COUNTS[step, None].astype(kind),
            np.column_stack([length[which] + 1] * 2),
            extra[which] + _COUNT_BITS,
            lambda at: _at_least(_COUNTS[step[at]], name, filler(which[at])),
        )


def _at_least(count: int, role: Term, filler: Term) -> Term:
    if count == 1:
        return Expression(Op.SOME, (role, filler))
    return Expression(Op.MIN, (int(count), role, filler))


def _pairs(found: Features, sample: Sample) -> Features:
    """The best conjunctions of the most telling, and of their negations, as fillers."""
    top = found.take(np.argsort(-found.merit(sample), kind="stable")[:_PAIRED])
    size, rows, term = len(top.rows), np.vstack([top.rows, ~top.rows]), top.term
    lengths, extra = top.lengths.T.ravel(), np.tile(top.extra, 2)
    left, right = _each_pair(2 * size, 1)
    floats = rows.astype(np.float32)
    sums = np.array([((floats * mass) @ floats.T)[left, right] for mass in sample.masses])
    alone = sample.telling(sample.masses @ floats.T)
    gain = sample.telling(sums) - np.maximum(alone[left], alone[right])
    best = np.argsort(-gain, kind="stable")[: min(_PAIRED, int((gain > 1e-6).sum()))]
    left, right = left[best], right[best]
    joined = lengths[left] + lengths[right] + 1
    opposite = np.minimum(joined + 1, lengths[left - size] + lengths[right - size] + 1)

    def side(at: int) -> Term:
        return term(at) if at < size else negated(term(at - size))

    return Features(
        rows[left] & rows[right],
        np.column_stack([joined, opposite]),
        extra[left] + extra[right],
        lambda at: Expression(Op.AND, (side(left[at]), side(right[at]))),
    )
