"""Learning missing parents: hide asserted edges, and learn to recover them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask, incidence
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.schema.clues import Clues, Shortlists
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.network import Examples, Network
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.progress import track

MIN_EDGES = 20
MIN_PARENTS = 3
_HIDDEN_EDGES = 6000
_HIDDEN_AT_ONCE = 0.1
"""The share of classes that lose a parent in one round. The rest of the schema stays a guide."""
_PASSES = 8
_RATE = 4e-3
_BATCH = 128
_ROOT_DISCOUNT = 0.8
"""In training nearly every class without a parent has lost one. A real root is often meant."""


class ParentRanker:
    """The chance that each class on a shortlist is a parent that the schema lacks."""

    def __init__(self, schema: Schema, network: Network) -> None:
        self.schema, self.network = schema, network

    @cached_property
    def clues(self) -> Clues:
        return Clues(self.schema, self.schema.edges)

    def rank(self, nodes: Ids, top: int, floor: float) -> Iterator[tuple[Ids, Ids, Floats]]:
        """Batches of (nodes, their best parents, the chances), best first; 0 if not over floor."""
        for batch in track(batches(nodes), "Ranking parents"):
            lists = self.clues.shortlists(batch)
            chances = self.network.chances(lists.features, lists.open)
            chances[lengths(self.clues.parents)[batch] == 0] *= _ROOT_DISCOUNT
            chances *= self.possible(batch, lists.parents, chances > floor)
            best = np.argsort(-chances, kind="stable")[:, :top]
            yield (
                batch,
                np.take_along_axis(lists.parents, best, 1),
                np.take_along_axis(chances, best, 1),
            )

    def possible(self, nodes: Ids, parents: Ids, wanted: Mask) -> Mask:
        """`wanted`, less the parents that logic, the curator or the names rule out."""
        schema, left, right = self.schema, nodes[np.nonzero(wanted)[0]], parents[wanted]
        barred = schema.kb.logic.disjoint(schema.representative[left], schema.representative[right])
        barred |= schema.words.opposed(left, right)
        barred |= schema.rejected(Kind.SUBCLASS, left, right)
        possible = wanted.copy()
        possible[wanted] = ~barred
        return possible


def batches(nodes: Ids) -> list[Ids]:
    return [nodes[start : start + _BATCH] for start in range(0, len(nodes), _BATCH)]


def learn_parents(schema: Schema, seed: int) -> tuple[Network, Examples, dict[str, Any]]:
    """The network, what it learned from, and how well it recovers edges that it never saw."""
    random = np.random.default_rng(seed)
    needed = np.flatnonzero(needed_edges(schema))
    parents = len(np.unique(schema.edges[needed, 1]))
    if len(needed) < MIN_EDGES or parents < MIN_PARENTS:
        raise TooLittle(
            f"too little to learn parents from ({len(needed)} subclass axioms with {parents} "
            f"different parents; it takes {MIN_EDGES} and {MIN_PARENTS})"
        )
    children = len(np.unique(schema.edges[needed, 0]))
    count = min(max(int(children * _HIDDEN_AT_ONCE), 4), _HIDDEN_EDGES // 4, children)
    # More rounds add little, except where each hides only a few edges.
    rounds = range(min(_HIDDEN_EDGES // count, 16 if count < 50 else 8))
    parts = [_round(schema, needed, count, random) for _ in track(rounds, "Hiding parents")]
    asked = np.concatenate([nodes for nodes, _, _ in parts])
    lost = np.concatenate([lost for _, lost, _ in parts])
    examples = Examples.join([examples for _, _, examples in parts])
    del parts
    held = (random.random(schema.size) < min(0.2, 400 / len(asked)))[asked]
    network = Network.untrained(examples, random)
    steps = max(len(asked) * _PASSES // 32, 100)
    network = network.trained(examples.take(~held), steps, _RATE, random)
    facts = {"hidden edges": int(lost.sum()), **_recovery(network, examples.take(held & lost))}
    examples = Examples.join([examples, *_rejections(schema)])
    return network.trained(examples, steps // 4, _RATE / 4, random), examples, facts


def needed_edges(schema: Schema) -> Mask:
    """Which edges could go missing: between live classes, and not entailed by the others."""
    child, parent = schema.edges.T
    links = incidence(child, parent, (schema.size, schema.size)).astype(np.int32)
    routes = links @ schema.kb.hierarchy.node_ancestors
    needed: Mask = schema.live[child] & schema.live[parent]
    return needed & (routes[child, parent] == 1) if len(child) else needed


def picks(lists: Shortlists, right: Mask, none: Mask) -> Examples:
    return Examples(lists.features, lists.open, np.column_stack([right & lists.open, none]))


def _round(
    schema: Schema, needed: Ids, count: int, random: np.random.Generator
) -> tuple[Ids, Mask, Examples]:
    """Take a parent from some classes, and ask about those and about some that lost none."""
    shuffled = random.permutation(needed)
    children, first, parents = np.unique(
        schema.edges[shuffled, 0], return_index=True, return_counts=True
    )
    # A class that keeps a parent is the case that users meet, so it is drawn more often.
    weights = np.where(parents > 1, 3.0, 1.0)
    hidden = shuffled[first[random.choice(len(children), count, False, weights / weights.sum())]]
    lost = np.full(schema.size, -1)
    lost[schema.edges[hidden, 0]] = schema.edges[hidden, 1]
    whole = random.permutation(np.flatnonzero(schema.live & (lost < 0)))[: count // 2]
    nodes = np.append(schema.edges[hidden, 0], whole)
    clues = Clues(schema, np.delete(schema.edges, hidden, axis=0))
    parts = []
    for batch in batches(nodes):
        lists = clues.shortlists(batch)
        right = (lists.parents == lost[batch, None]) & lists.open
        parts.append(picks(lists, right, ~right.any(axis=1)))
    return nodes, lost[nodes] >= 0, Examples.join(parts)


def _rejections(schema: Schema) -> Iterator[Examples]:
    children, parents = schema.node[schema.decided.rejected(Kind.SUBCLASS)].T
    rejected = incidence(children, parents, (schema.size, schema.size))
    if rejected.nnz:
        clues = Clues(schema, schema.edges)
        for batch in batches(np.flatnonzero(lengths(rejected))):
            lists = clues.shortlists(batch)
            wrong = np.take_along_axis(rejected[batch].toarray(), lists.parents, axis=1)
            yield picks(lists, ~wrong, np.ones(len(batch), dtype=bool))


def _recovery(network: Network, held: Examples) -> dict[str, float]:
    if not len(held.open):
        return {}
    chances, right = network.chances(held.features, held.open), held.right[:, :-1]
    ranks = (chances >= (chances * right).max(axis=1, keepdims=True)).sum(axis=1)
    ranks = np.where(right.any(axis=1), ranks, np.inf)
    return {
        "validation edges": len(ranks),
        "validation hits@10": round(float(np.mean(ranks <= 10)), 3),
        "validation MRR": round(float(np.mean(1 / ranks)), 3),
    }
