"""How two terms are related, looked up inside an ONNX graph in constant time."""

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.hierarchy import Hierarchy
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
    logic = sides[0]
    found = _subsumption(graph, logic.hierarchy, terms, kind.symmetric)
    otherwise: Value | int = UNRELATED
    if len(logic.disjoint_pairs):
        group, apart = _disjoint_groups(logic)
        row, column = map(graph.constant, (group * len(apart), group))
        cell = row.take(terms[0]) + column.take(terms[1])
        otherwise = graph.constant(np.where(apart, DISJOINT, UNRELATED).ravel()).take(cell)
    case = graph.op("Min", *found, otherwise)
    return left + case, right + case


def _subsumption(
    graph: Graph, hierarchy: Hierarchy, terms: list[Value], symmetric: bool
) -> list[Value]:
    """Two probes of a hash table. One gives the case of a related pair; a miss gives 8 or more.

    A pair's key is the sum of a random code for each side, and a slot holds `key ^ case`.
    """
    lefts, rights = 8 * np.random.default_rng(0).integers(2**58, size=(2, hierarchy.nodes))
    if symmetric:
        rights = lefts
    lower, upper = np.divmod(hierarchy.above.keys, hierarchy.nodes)
    entries = lefts[lower] + rights[upper] + np.where(lower == upper, SAME, BELOW)
    if not symmetric:
        entries = np.append(entries, (lefts[upper] + rights[lower])[lower != upper] + ABOVE)
    slots, moduli = _cuckoo(entries & ~7)
    table = graph.constant(np.where(slots < 0, 2**62, entries[slots]))
    left, right = (graph.constant(codes[hierarchy.node]) for codes in (lefts, rights))
    key = left.take(terms[0]) + right.take(terms[1])
    return [table.take(key.op("Mod", modulus)).op("BitwiseXor", key) for modulus in moduli]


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
