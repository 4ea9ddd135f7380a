"""Which candidates a curator has decided on."""

from collections import defaultdict

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.decisions import DecisionsInput, Verdict, read_decisions
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology


class Decided:
    """The decisions on suggestions whose terms the ontology still has, as ids."""

    def __init__(self, kb: Ontology, decisions: DecisionsInput) -> None:
        self._kb = kb
        self._pairs: dict[tuple[Kind, Verdict], list[list[int]]] = defaultdict(list)
        for (kind, operands), verdict, _, audit in read_decisions(decisions):
            sides = zip(kind.sorts, operands, strict=True)
            pair = [kb.signature.of(sort).ids.get(str(iri), -1) for sort, iri in sides]
            if not audit and min(pair) >= 0:
                self._pairs[kind, verdict].append(pair)

    def pairs(self, kind: Kind, *verdicts: Verdict) -> Ids:
        """The (left, right) rows with one of these verdicts."""
        rows = [pair for verdict in verdicts for pair in self._pairs[kind, verdict]]
        return np.array(rows, dtype=np.int64).reshape(-1, 2)

    def covers(self, kind: Kind, left: Ids, right: Ids) -> Mask:
        """Whether each pair is accepted, rejected, or in a rejected branch."""
        lefts, rights = (self._kb.logic_of(sort).hierarchy for sort in kind.sorts)
        exact = self.pairs(kind, *Verdict) @ [rights.size, 1]
        covered = np.zeros(len(left), dtype=bool)
        for first, second in [(left, right), (right, left)][: 1 + kind.symmetric]:
            covered |= np.isin(first.astype(np.int64) * rights.size + second, exact)
            for top_left, top_right in self.pairs(kind, Verdict.REJECT_BRANCH):
                under = lefts.below(first, np.full_like(first, top_left))
                covered |= under & rights.below(second, np.full_like(second, top_right))
        return covered
