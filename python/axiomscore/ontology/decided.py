"""Which candidates a curator has decided on."""

from collections import defaultdict
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, Mask, Sparse
from axiomscore.axioms.decisions import DecisionsInput, Topic, Verdict, read_decisions
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.ontology.ontology import Ontology


class Decided:
    """The decisions on suggestions whose terms the ontology still has, as rows of ids."""

    def __init__(self, kb: Ontology, decisions: DecisionsInput) -> None:
        self._kb = kb
        self._found: dict[tuple[Kind, Verdict], list[tuple[int, ...]]] = defaultdict(list)
        for each in read_decisions(decisions):
            if each.topic is Topic.SUGGEST and (ids := kb.signature.ids(each.axiom)):
                self._found[each.axiom.kind, each.verdict].append(ids)

    def accepted(self, kind: Kind) -> Ids:
        return self._rows(kind, Verdict.ACCEPT)

    def rejected(self, kind: Kind) -> Ids:
        return self._rows(kind, Verdict.REJECT, Verdict.REJECT_BRANCH)

    def branches(self) -> Ids:
        """The rejected subsumptions that stand for all below them too."""
        return self._rows(Kind.SUBCLASS, Verdict.REJECT_BRANCH)

    def covers(self, kind: Kind, *ids: Ids) -> Mask:
        """Whether each axiom is accepted or ruled out."""
        return self._match(kind, ids, self.accepted(kind), "==") | self.rules_out(kind, *ids)

    def rules_out(self, kind: Kind, *ids: Ids) -> Mask:
        """Whether each axiom lies in a rejected branch, or implies a rejected one of its type."""
        stronger = "==" if kind.is_equivalence else ">>" if kind.is_disjointness else "><"
        in_branch = self._match(kind, ids, self._rows(kind, Verdict.REJECT_BRANCH), "<<")
        if kind.is_tallied and not kind.is_constraint:
            stronger = "=="
        return in_branch | self._match(kind, ids, self.rejected(kind), stronger)

    def _rows(self, kind: Kind, *verdicts: Verdict) -> Ids:
        rows = [ids for verdict in verdicts for ids in self._found[kind, verdict]]
        return np.array(rows, dtype=np.int64).reshape(-1, len(kind.sorts))

    def _match(self, kind: Kind, ids: tuple[Ids, ...], rows: Ids, places: str) -> Mask:
        """Whether the operands are at or above (>), at or under (<), or at (=) some row's."""
        if not len(rows):
            return np.zeros(len(ids[0]), dtype=bool)
        rows = np.vstack([rows, rows[:, ::-1]]) if kind.symmetric else rows

        def hits(at: int) -> Sparse:
            terms = rows[:, at]
            if kind.sorts[at] in (Sort.DATA_PROPERTY, Sort.DATATYPE):  # these have no `Hierarchy`
                return csr_array(ids[at][:, None] == terms)
            hierarchy = self._kb.logic_of(kind.sorts[at]).hierarchy
            if places[at] == "<":
                return hierarchy.ancestors[:, terms][ids[at]]
            table = hierarchy.ancestors if places[at] == ">" else hierarchy.members[hierarchy.node]
            return table[terms].T.tocsr()[ids[at]]

        matches = reduce(lambda a, b: a.multiply(b), map(hits, range(len(ids))))
        matched: Mask = np.diff(matches.indptr) > 0
        return matched
