"""Random hierarchies, and plain-Python oracles for them."""

import numpy as np
from hypothesis import strategies as st

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.ontology.ontology import Ontology


def knowledge(size, edges, disjoint=()):
    iris = [THING, *(f"http://example.org/C{index:05}" for index in range(1, size))]
    asserted = {Kind.SUBCLASS: edges, Kind.DISJOINT: disjoint}
    pairs = {kind: np.array(rows, dtype=np.int64).reshape(-1, 2) for kind, rows in asserted.items()}
    return Ontology(Signature(Vocabulary(iris)), pairs)


@st.composite
def tangles(draw):
    """Several parents, cycles, orphans and disjointness."""
    size = draw(st.integers(1, 12))
    pairs = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    downward = [sorted(pair, reverse=True) for pair in draw(st.lists(pairs, max_size=18))]
    edges = downward + draw(st.lists(pairs, max_size=2))
    return knowledge(size, edges, draw(st.lists(pairs, max_size=3)))


def all_pairs(size):
    return np.indices((size, size)).reshape(2, -1)


def ancestor_sets(kb):
    above = [{term, 0} for term in range(len(kb.classes))]
    for _ in above:
        for child, parent in kb.axioms(Kind.SUBCLASS):
            above[child] |= above[parent]
        above = [terms | above[0] for terms in above]
    return above


def brute_force_similarity(kb):
    above, terms = ancestor_sets(kb), range(len(kb.classes))
    node = [min(other for other in above[term] if term in above[other]) for term in terms]
    parents = {n: set() for n in node}
    for child, parent in kb.axioms(Kind.SUBCLASS):
        parents[node[child]] |= {node[parent]} - {node[child]}
    parents = {n: found or ({0} - {n}) for n, found in parents.items()}

    def depth(n):
        return 1 + max(map(depth, parents[n]), default=0)

    def climbs(n, cost=0.0):
        yield n, cost
        for parent in parents[n]:
            yield from climbs(parent, cost + 2.0 ** -depth(parent))

    height = max(map(depth, parents))

    def similarity(a, b):
        d = min(x + y for top, x in climbs(node[a]) for other, y in climbs(node[b]) if top == other)
        return 1 / (1 + (2**height / 100) * d / (2 * (1 - 2.0**-height)))

    return np.array([[similarity(a, b) for b in terms] for a in terms])


def scored_world(size=70, axioms=500, noise=0.05, seed=0, kind=Kind.SUBCLASS):
    """Scores that follow the relation, each class's branch and a quirk of its own."""
    rng = np.random.default_rng(seed)
    edges = [(term, max(0, (term - 1) // 4)) for term in range(1, size)]
    kb = knowledge(
        size, [*edges, (size - 1, 2), (size - 2, size - 3), (size - 3, size - 2)], [(1, 3)]
    )
    pairs = np.unique(rng.integers(1, size, (axioms, 2)), axis=0)
    pairs = np.concatenate([pairs, rng.permutation(edges)[: axioms // 8]])
    level = kb.hierarchy.ancestors @ rng.normal(0, 0.12, size)
    scores = 0.45 + level[pairs].sum(axis=1) / 1.5 + rng.normal(0, noise, len(pairs))
    scores[kb.hierarchy.below(*pairs.T)] = 0.95
    return kb, pairs, np.clip(scores, *kind.score_range)
