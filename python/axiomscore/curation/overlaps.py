"""How many members the terms of a hierarchy have, and share."""

from functools import cached_property

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, row
from axiomscore.axioms.kinds import Kind, Sort, Source
from axiomscore.curation.proposal import Proposal
from axiomscore.curation.scope import Scope
from axiomscore.evidence.evidence import Evidence

ENOUGH = 10
"""Fewer members than this say nothing about a term."""
ENOUGH_USES = 30
"""Fewer uses of a property than this often come from one corner of what it means."""
CONFIRMED = 0.95
_SINGLE_TYPED = 0.01


class Overlaps:
    """Counts by node. The members of a class are individuals, and those of a property are pairs."""

    def __init__(self, evidence: Evidence, sort: Sort, scope: Scope) -> None:
        self.evidence = evidence
        self.sort = sort
        self.logic = evidence.kb.logic_of(sort)
        self.hierarchy = hierarchy = self.logic.hierarchy
        extents = evidence.types if sort is Sort.CLASS else evidence.population.pairs
        preference = scope.own[sort].astype(int) + scope.usable[sort]
        order = np.lexsort((-preference, hierarchy.node))
        self.term: Ids = order[np.unique(hierarchy.node[order], return_index=True)[1]]
        """The term that stands for each node: one of the ontology's own, if there is one."""
        self.own: Mask = scope.own[sort][self.term]
        self.weights = extents.weights
        self.closed: Sparse = extents.closed[:, self.term]
        """Set of members × node."""
        self.sizes: Ids = extents.sizes[self.term]
        self.table: Sparse = extents.overlaps[self.term][:, self.term].sorted_indices()
        self.children: Sparse = hierarchy.node_parents.T.tocsr()

    def name(self, node: int) -> str:
        terms = self.evidence.kb.signature.of(self.sort)
        return terms.label(terms.iris[self.term[node]])

    def shared(self, nodes: Ids, other: int) -> Ids:
        """How many members each of the nodes shares with the other."""
        shared: Ids = self.table[[other]].toarray()[0, nodes]
        return shared

    def below(self, node: int) -> Ids:
        return row(self.hierarchy.node_descendants, node)

    def are_kin(self, first: int, second: int) -> bool:
        """Whether the nodes have a common ancestor other than the top."""
        ancestors = self.hierarchy.node_ancestors
        return len(np.intersect1d(row(ancestors, first), row(ancestors, second))) > 1

    def members_of(self, nodes: Ids) -> int:
        """How many members the nodes have between them."""
        return int(self.weights[np.unique(self._sets[nodes].indices)].sum())

    @cached_property
    def single_typed(self) -> bool:
        """Nearly every member has one most specific term, so terms overlap only by inheritance."""
        lineage = np.diff(self.hierarchy.node_ancestors.indptr)
        longest = self.closed.multiply(lineage).max(axis=1).toarray().ravel()
        several: Mask = np.diff(self.closed.indptr) > longest
        return bool(self.weights[several].sum() <= _SINGLE_TYPED * self.sizes[0])

    @cached_property
    def thin(self) -> Mask:
        """Per term: its members cannot show what it lacks."""
        thin: Mask = (self.sizes < ENOUGH)[self.hierarchy.node] | self.single_typed
        return thin

    @cached_property
    def clashing(self) -> Ids:
        """The size of each set of members that has two terms declared disjoint."""
        clashes = (self.closed @ self.logic.declared).multiply(self.closed)
        sizes: Ids = self.weights[(np.diff(clashes.indptr) > 0) & (self.weights > 0)]
        return sizes

    @cached_property
    def _sets(self) -> Sparse:
        return self.closed.T.tocsr()


def with_counts(evidence: Evidence, kind: Kind, proposals: list[Proposal]) -> list[Proposal]:
    """The proposals, all of one type, with their exact scores. Counterexamples make a question."""
    if not proposals:
        return []
    left, right = np.array([(each.left, each.right) for each in proposals]).T
    counts = evidence.counts(kind, left, right)
    columns = counts.score.tolist(), counts.support.tolist(), counts.counterexamples.tolist()
    scored = []
    for each, score, support, against in zip(proposals, *columns, strict=True):
        if against and not kind.is_disjointness:
            reason = f"{each.reason}; {against:,} speak{'s' * (against == 1)} against it"
            each = each._replace(reason=reason, confidence=each.confidence / 2, question=True)
        scored.append(each._replace(score=score, support=support, counterexamples=against))
    return scored


def counted(
    kind: Kind, left: int, right: int, confidence: float, reason: str, question: bool
) -> Proposal:
    """A proposal from data, for `with_counts` to score."""
    return Proposal(
        kind, int(left), int(right), np.nan, Source.EXACT, float(confidence), reason, bool(question)
    )


def share(part: int, whole: int) -> str:
    return f"all {whole:,}" if part == whole else f"{part:,} of the {whole:,}"
