"""How two terms are related, and the table of pairs that an ONNX graph need not compute."""

from collections.abc import Callable, Sequence

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.ontology.logic import Logic
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.pairs import Sides

# The lowest that applies wins.
SAME, ABOVE, BELOW, DISJOINT, UNRELATED = range(5)
CASES = 5

_MAX_GROUPS = 1024
_MAX_EVICTIONS = 500
_STEPS = np.array([10_000, 100, 100])
"""For a score and its interval. Few distinct entries keep false hits to one in 10^11."""


class Lookup:
    """A symmetric type gets the deeper term first, so both orders score exactly the same."""

    def __init__(self, sides: Sides, symmetric: bool) -> None:
        self._symmetric, self.hierarchies = symmetric, [side.hierarchy for side in sides]
        self._related = sides[0].hierarchy.above if sides[0] is sides[1] else None
        self._groups = None
        if self._related and len(sides[0].disjoint_pairs):
            self._groups = _disjoint_groups(sides[0])

    def rows(self, pairs: Ids) -> Ids:
        """The left nodes, right nodes and cases of (n, 2) term ids, as the graph finds them."""
        nodes = np.array([side.node[pairs[:, i]] for i, side in enumerate(self.hierarchies)])
        left, right = np.sort(nodes, axis=0)[::-1] if self._symmetric else nodes
        case = np.full(len(pairs), UNRELATED)
        if self._groups:
            group, apart = self._groups
            case[apart[group[left], group[right]]] = DISJOINT
        if self._related:
            case[self._related.holds(left, right)] = BELOW
            case[self._related.holds(right, left)] = ABOVE
            case[left == right] = SAME
        return np.array([left, right, case])

    def related(self) -> Ids:
        """The rows of all pairs of which one lies under the other."""
        if not self._related:
            return np.empty((3, 0), dtype=np.int64)
        lower, upper = np.divmod(self._related.keys, self._related.size)
        rows = np.array([lower, upper, np.where(lower == upper, SAME, BELOW)])
        mirrored = np.array([upper, lower, np.full_like(lower, ABOVE)])[:, lower != upper]
        return rows if self._symmetric else np.hstack([rows, mirrored])

    def graph(
        self, rows: Ids, figures: Floats, compute: Callable[[Value, Value], Sequence[Value]]
    ) -> bytes:
        """From ids to a score, low and high. `figures` has them for `rows`, which must hold all
        related pairs. The others go to `compute`, as `node`, or `nodes + node` if disjoint.

        A pair's key is the sum of a random code for each side. The hash table holds `key ^ entry`,
        so a probe gives a small entry, the place of the figures, or else a huge number.
        """
        graph, sizes = Graph(), [side.nodes for side in self.hierarchies]
        lefts, rights = np.random.default_rng(0).integers(2**62, size=(2, max(sizes)))
        rights = lefts if self._symmetric else rights
        keys = lefts[rows[0]] + rights[rows[1]]
        values, entries = _distinct(figures)
        slots, moduli = _cuckoo(keys)
        table = graph.constant(np.where(slots < 0, 0, (keys ^ entries)[slots]))

        def of(by_term: Ids, terms: Value) -> Value:
            return graph.constant(by_term).at(terms)

        left_node, right_node = (side.node for side in self.hierarchies)
        first, second = (
            graph.checked("left", len(left_node)),
            graph.checked("right", len(right_node)),
        )
        key = of(lefts[left_node], first) + of(rights[right_node], second)
        probes = [table.at(key.op("Mod", modulus)).op("BitwiseXor", key) for modulus in moduli]
        entry = graph.op("Min", *probes, len(values))
        rest = entry.op("Equal", len(values)).op("NonZero").reshape(-1)
        left, right = of(left_node, first.at(rest)), of(right_node, second.at(rest))
        if self._symmetric:
            left, right = left.op("Max", right), left.op("Min", right)
        if self._groups:
            group, apart = self._groups
            start = of(apart.ravel() * sizes[0], of(group * len(apart), left) + of(group, right))
            left, right = left + start, right + start
        columns = zip(np.pad(values, [(0, 1), (0, 0)]).T, compute(left, right), strict=True)
        score, low, high = (of(x, entry).op("ScatterElements", rest, y) for x, y in columns)
        return graph.build({"score": score, "low": low, "high": high})


def _distinct(figures: Floats) -> tuple[Floats, Ids]:
    """The different rows, with the intervals rounded outwards, and the place of each."""
    score = np.rint(figures[:, 0] * _STEPS[0])
    rounded = score / (_STEPS[0] / _STEPS[1])
    low = np.floor(np.minimum(figures[:, 1] * _STEPS[1], rounded))
    high = np.ceil(np.maximum(figures[:, 2] * _STEPS[2], rounded))
    _, first, place = np.unique((score * 1000 + low) * 1000 + high, True, True)
    return (np.column_stack([score, low, high])[first] / _STEPS).astype(np.float32), place


def _cuckoo(keys: Ids) -> tuple[Ids, tuple[int, int]]:
    """A table with each key's index (else -1) at the key modulo one of two odd numbers."""
    first = int(len(keys) * 2.3) | 1
    while True:
        first += 2 + (first // 20 & ~1)
        second = first + 2
        homes = np.stack([keys % first, keys % second])
        slots, side = np.full(second, -1), np.zeros(len(keys), dtype=np.intp)
        homeless = np.arange(len(keys))
        for _ in range(_MAX_EVICTIONS):
            wanted, winner = np.unique(homes[side[homeless], homeless], return_index=True)
            evicted = slots[wanted]
            slots[wanted] = homeless[winner]
            homeless = np.append(np.delete(homeless, winner), evicted[evicted >= 0])
            side[homeless] ^= 1
            if not len(homeless):
                return slots, (first, second)


def _disjoint_groups(logic: Logic) -> tuple[Ids, Mask]:
    """Groups of nodes under the same declared-disjoint terms, and which groups are disjoint.

    Past `_MAX_GROUPS`, only the declarations about the largest branches count.
    """
    hierarchy = logic.hierarchy
    declaring = np.flatnonzero(np.diff(logic.declared.indptr))
    sizes = np.diff(hierarchy.node_descendants.indptr)[declaring]
    declaring = declaring[np.argsort(-sizes, kind="stable")]
    marks = np.random.default_rng(0).integers(2**40, size=len(declaring))
    while True:
        under = hierarchy.node_ancestors[:, declaring]
        _, first, group = np.unique(under @ marks[: len(declaring)], True, True)
        if len(first) <= _MAX_GROUPS:
            apart = under[first] @ logic.declared[declaring][:, declaring] @ under[first].T
            return group, apart.toarray()
        declaring = declaring[: len(declaring) * 3 // 4]
