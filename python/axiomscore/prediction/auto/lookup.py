"""How two terms are related, and whether they were scored, looked up inside an ONNX graph."""

from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.ontology.logic import Logic
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.pairs import Sides

# The lowest that applies wins.
SAME, ABOVE, BELOW, DISJOINT, UNRELATED = range(5)
CASES = 5

_DECIMALS = 4  # few distinct scores keep entries small, and false hits to one in 10^13
_MAX_GROUPS = 1024
_MAX_EVICTIONS = 500


class Found(NamedTuple):
    left: Value
    """With `right`, each side's row: `case * nodes + node`.

    So the rows of the commonest case lie together, and stay in the cache.
    """
    right: Value
    is_scored: Value
    score: Value
    """The training score, where the pair or an equivalent one has any."""


class Lookup:
    """A symmetric type gets the deeper term first, so both orders score exactly the same."""

    def __init__(self, sides: Sides, symmetric: bool) -> None:
        self._symmetric, self._hierarchies = symmetric, [side.hierarchy for side in sides]
        self._related = sides[0].hierarchy.above if sides[0] is sides[1] else None
        self._groups = None
        if self._related and len(sides[0].disjoint_pairs):
            self._groups = _disjoint_groups(sides[0])

    def rows(self, pairs: Ids) -> Ids:
        """The left nodes, right nodes and cases of (n, 2) term ids, as the graph finds them."""
        nodes = np.array([side.node[pairs[:, i]] for i, side in enumerate(self._hierarchies)])
        left, right = np.sort(nodes, axis=0)[::-1] if self._symmetric else nodes
        case = np.full(len(pairs), UNRELATED)
        if self._groups:
            group, apart = self._groups
            case[apart[group[pairs[:, 0]], group[pairs[:, 1]]]] = DISJOINT
        if self._related:
            case[self._related.holds(left, right)] = BELOW
            case[self._related.holds(right, left)] = ABOVE
            case[left == right] = SAME
        return np.array([left, right, case])

    def add_to(self, graph: Graph, rows: Ids, scores: Floats) -> Found:
        """Look up the inputs `left` and `right`, given the rows and scores of training axioms.

        A pair's key is the sum of a random code for each side. The hash table holds `key ^ entry`,
        so a probe gives a small entry, `8 * place of the score + case`, or else a huge number.
        """
        sizes = [side.nodes for side in self._hierarchies]
        lefts, rights = np.random.default_rng(0).integers(2**62, size=(2, max(sizes)))
        rights = lefts if self._symmetric else rights
        keys, first, repeat = np.unique(lefts[rows[0]] + rights[rows[1]], True, True)
        means = np.round(np.bincount(repeat, scores) / np.bincount(repeat), _DECIMALS)
        values, place = np.unique(means, return_inverse=True)
        entries, unscored = 8 * place + rows[2, first], 8 * len(values)
        if self._related:
            lower, upper = np.divmod(self._related.keys, sizes[0])
            more, cases = lefts[lower] + rights[upper], np.where(lower == upper, SAME, BELOW)
            if not self._symmetric:
                more = np.append(more, lefts[upper] + rights[lower])
                cases = np.append(cases, np.full_like(cases, ABOVE))
            keys, kept = np.unique(np.append(keys, more), return_index=True)
            entries = np.append(entries, unscored + cases)[kept]
        slots, moduli = _cuckoo(keys)
        table = graph.constant(np.where(slots < 0, 0, (keys ^ entries)[slots]))

        terms = [
            graph.checked(name, side.size)
            for name, side in zip(("left", "right"), self._hierarchies, strict=True)
        ]

        def of(side: int, by_term: Ids) -> Value:
            return graph.constant(by_term).at(terms[side])

        left_node, right_node = (side.node for side in self._hierarchies)
        key = of(0, lefts[left_node]) + of(1, rights[right_node])
        probes = [table.at(key.op("Mod", modulus)).op("BitwiseXor", key) for modulus in moduli]
        otherwise: Value | int = unscored + UNRELATED
        if self._groups:
            group, apart = self._groups
            by_cell = graph.constant(unscored + np.where(apart, DISJOINT, UNRELATED).ravel())
            otherwise = by_cell.at(of(0, group * len(apart)) + of(1, group))
        entry = graph.op("Min", *probes, otherwise)
        left, right = of(0, left_node), of(1, right_node)
        if self._symmetric:
            left, right = left.op("Max", right), left.op("Min", right)
        starts = {n: graph.constant(np.arange(unscored + 8) % 8 * n).at(entry) for n in sizes}
        score = graph.constant(np.repeat(np.append(values, 0).astype(np.float32), 8)).at(entry)
        return Found(
            left + starts[sizes[0]], right + starts[sizes[1]], entry.op("Less", unscored), score
        )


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
    """Groups of terms under the same declared-disjoint terms, and which groups are disjoint.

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
            return group[hierarchy.node], apart.toarray()
        declaring = declaring[: len(declaring) * 3 // 4]
