"""How two terms are related, looked up inside an ONNX graph in constant time."""

from itertools import count

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.logic import Logic
from axiomscore.prediction.graph import Graph, Value
from axiomscore.prediction.pairs import Sides

# The lowest that applies wins.
SAME, ABOVE, BELOW, DISJOINT, UNRELATED = range(5)
CASES = 5

_MAX_GROUPS = 1024
_MAX_EVICTIONS = 500


def add_lookup(graph: Graph, sides: Sides, kind: Kind) -> tuple[Value, Value]:
    """From the inputs `left` and `right`, each side's row `node * CASES + case`.

    A symmetric type gets the deeper term first, so both orders score exactly the same.
    """
    terms = [
        graph.checked(name, side.hierarchy.size)
        for name, side in zip(("left", "right"), sides, strict=True)
    ]
    left, right = (
        graph.constant(side.hierarchy.node * CASES).take(term)
        for side, term in zip(sides, terms, strict=True)
    )
    if sides[0] is not sides[1]:
        return left + UNRELATED, right + UNRELATED
    if kind.symmetric:
        left, right = left.op("Max", right), left.op("Min", right)
    logic, nodes = sides[0], sides[0].hierarchy.nodes
    lower, upper = np.divmod(logic.hierarchy.above.keys, nodes)
    keys, cases = lower * nodes + upper, np.where(lower == upper, SAME, BELOW)
    if not kind.symmetric:
        mirrored = (upper * nodes + lower)[lower != upper]
        keys, cases = np.append(keys, mirrored), np.append(cases, np.full(len(mirrored), ABOVE))
    # A slot holds key ^ case. Keys are 5 apart, so another key's slot gives 4 or more.
    slots, moduli = _cuckoo(keys * CASES)
    table = graph.constant(np.where(slots < 0, 2**62, (keys * CASES ^ cases)[slots]))
    key = left * nodes + right
    found = [table.take(key.op("Mod", modulus)).op("BitwiseXor", key) for modulus in moduli]
    otherwise: Value | int = UNRELATED
    if len(logic.disjoint_pairs):
        group, apart = _disjoint_groups(logic)
        row, column = map(graph.constant, (group * len(apart), group))
        cell = row.take(terms[0]) + column.take(terms[1])
        otherwise = graph.constant(np.where(apart, DISJOINT, UNRELATED).ravel()).take(cell)
    case = graph.op("Min", *found, otherwise)
    return left + case, right + case


def _cuckoo(keys: Ids) -> tuple[Ids, tuple[int, int]]:
    """A table with each key's index (else -1) at the key modulo one of two numbers."""
    rng = np.random.default_rng(0)
    for attempt in count():
        # One more than a multiple of CASES, of which every key is a multiple.
        least = int(len(keys) * 0.5 * 1.1**attempt) + 8
        first, second = (CASES * rng.integers(least, least * 6 // 5, size=2) + 1).tolist()
        homes = np.stack([keys % first, keys % second])
        slots, side = np.full(max(first, second), -1), np.zeros(len(keys), dtype=np.intp)
        homeless = np.arange(len(keys))
        for _ in range(_MAX_EVICTIONS):
            wanted, winner = np.unique(homes[side[homeless], homeless], return_index=True)
            evicted = slots[wanted]
            slots[wanted] = homeless[winner]
            homeless = np.append(np.delete(homeless, winner), evicted[evicted >= 0])
            side[homeless] ^= 1
            if not len(homeless):
                return slots, (first, second)
    raise AssertionError


def _disjoint_groups(logic: Logic) -> tuple[Ids, Ids]:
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
