"""Which candidates a curator has decided on."""

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.decisions import DecisionsInput, Verdict, read_decisions
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.knowledge import KnowledgeBase


class Decided:
    """The decisions on suggestions whose terms the ontology still has, as ids."""

    def __init__(self, kb: KnowledgeBase, decisions: DecisionsInput) -> None:
        self._kb = kb
        self.accepted: list[tuple[Kind, int, int]] = []
        self._exact: dict[Kind, set[tuple[int, int]]] = {kind: set() for kind in Kind}
        self._branches: dict[Kind, list[tuple[int, int]]] = {kind: [] for kind in Kind}
        for (kind, operands), verdict, _, audit in read_decisions(decisions):
            left, right = (
                kb.signature.of(sort).ids.get(str(iri))
                for sort, iri in zip(kind.sorts, operands, strict=True)
            )
            if audit or left is None or right is None:
                continue
            ways = [(left, right), (right, left)][: 1 + kind.symmetric]
            self._exact[kind].update(ways)
            if verdict is Verdict.REJECT_BRANCH:
                self._branches[kind] += ways
            elif verdict is Verdict.ACCEPT:
                self.accepted.append((kind, left, right))

    def covers(self, kind: Kind, left: Ids, right: Ids) -> Mask:
        """Whether each pair is accepted, rejected, or in a rejected branch."""
        exact = self._exact[kind]
        pairs = zip(left.tolist(), right.tolist(), strict=True)
        covered = np.fromiter((pair in exact for pair in pairs), dtype=bool, count=len(left))
        lefts, rights = (self._kb.logic_of(sort).hierarchy for sort in kind.sorts)
        for first, second in self._branches[kind]:
            covered |= lefts.below(left, np.full_like(left, first)) & rights.below(
                right, np.full_like(right, second)
            )
        return covered
