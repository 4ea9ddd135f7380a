"""The individuals that some rule fires for. In a large graph, most need not be given to the rules.

One is *tied* if it may gain a fact or give one to another. One is *loose* if all that happens to it
is that its own types and properties clash. Products of matrices find those clashes in bulk.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Mask, Sparse, alike, incidence, keeping, narrow
from axiomscore.parallel import in_blocks
from axiomscore.reasoning.rules import Rules
from axiomscore.reasoning.seeds import Seeds
from axiomscore.reasoning.theory import Theory

Way = tuple[int, int]
"""How a node clashes: two disjoint concepts above its types, in order; or the concept for having a
property and, negated, the concept that this brings into the clash."""


class Loose(NamedTuple):
    nodes: Mask
    ways: Mapping[Way, Ids]


class Stirring:
    """`closed` has the concepts that rules look for above each given one."""

    def __init__(
        self, theory: Theory, seeds: Seeds, rules: Rules, closed: Mapping[int, Set[int]]
    ) -> None:
        self._theory, self._seeds = theory, seeds
        self.tied, self.loose = seeds.named_elsewhere.copy(), np.zeros(seeds.size, dtype=bool)
        for ends in seeds.ends(rules.active):
            self.tied[ends] = True
        if self.tied.all():
            return
        above = [closed[x] if x in seeds.given else () for x in range(theory.size)]
        self._upward = _lists(above, theory.size).astype(bool)
        # Without a relation that rules follow, it takes two concepts from one of these lists.
        firing = [*(meet[:2] for meet in theory.meets), *((x, x) for x in rules.triggers)]
        self._firing = _lists(firing, theory.size).T.tocsr()
        self._groups = _lists([x.members for x in theory.groups], theory.size).T.tocsr()
        in_blocks(self._sort, seeds.blocks(seeds.stands_in & ~self.tied))

    def in_bulk(self) -> Loose:
        ways = defaultdict(list)
        for found in in_blocks(lambda x: [*self._ways(x)], self._seeds.blocks(self.loose)):
            for way, nodes in found:
                ways[way].append(nodes)
        return Loose(self.loose, {way: np.concatenate(parts) for way, parts in ways.items()})

    def _sort(self, block: Ids) -> None:
        claimed = self._seeds.held(block) @ self._upward
        is_tied, is_clashing = (_any(claimed @ x > 1) for x in (self._firing, self._groups))
        self.tied[block], self.loose[block] = is_tied, is_clashing & ~is_tied

    def _ways(self, block: Ids) -> Iterator[tuple[Way, Ids]]:
        held = self._seeds.held(block)
        types = keeping(held, held.indices < self._theory.bottom)
        typed, claimed = types @ self._upward, held @ self._upward
        who, own, group = self._in_clashes(typed, typed)
        order = np.lexsort([own, group, who])
        who, own, group = who[order], own[order], group[order]
        for gap in range(1, len(who)):
            at = np.flatnonzero((who[gap:] == who[:-gap]) & (group[gap:] == group[:-gap]))
            if not len(at):
                break
            yield from _by_way(block[who[at]], own[at], own[at + gap], 1)
        # A type that the individual has already is not to blame when a new one clashes with it.
        who, own, _ = self._in_clashes(claimed > typed, claimed)
        uses = (held > types).tocoo()
        new = incidence(who, own, claimed.shape)[uses.row].multiply(self._upward[uses.col])
        at, own = new.nonzero()
        yield from _by_way(block[uses.row[at]], uses.col[at], own, -1)

    def _in_clashes(self, some: Sparse, claimed: Sparse) -> tuple[Ids, Ids, Ids]:
        """Each of some claims, with each group in which its individual has another."""
        entries, crowded = some.tocoo(), claimed @ self._groups > 1
        at, group = self._groups[entries.col].multiply(crowded[entries.row]).nonzero()
        return entries.row[at], entries.col[at], group


def _by_way(nodes: Ids, first: Ids, second: Ids, sign: int) -> Iterator[tuple[Way, Ids]]:
    for rows in alike(first, second):
        yield (int(first[rows[0]]), sign * int(second[rows[0]])), nodes[rows]


def _lists(lists: Sequence[Collection[int]], width: int) -> Sparse:
    """List × concept: how often it is there."""
    ends = np.cumsum([0, *map(len, lists)])
    items = np.fromiter(chain.from_iterable(lists), np.int32)
    found = csr_array((np.ones(len(items), np.int32), items, ends), (len(lists), width))
    found.sum_duplicates()
    return narrow(found)


def _any(matrix: Sparse) -> Mask:
    found: Mask = np.diff(matrix.indptr) > 0
    return found
