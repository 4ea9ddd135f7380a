"""Proposals from the schema alone: missing parents and missing disjointness."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.proposal import Proposal
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.schema.fit import stored_network
from axiomscore.prediction.schema.parents import ParentRanker, learn_parents
from axiomscore.prediction.schema.reasons import parent_reason, sibling_reasons
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.prediction.schema.siblings import Siblings

if TYPE_CHECKING:
    from axiomscore.prediction.model import Model

SURE = {Kind.SUBCLASS: 0.95, Kind.DISJOINT: 0.7}
"""A less plausible proposal is only a question."""
WORTH_ASKING = {Kind.SUBCLASS: 0.75, Kind.DISJOINT: 0.5}
"""A less plausible one is shown only for a class that was asked about."""
SURE_EDGES = 2000
"""A network that learned from fewer edges is too sure of itself, so it only asks questions."""
SURE_SHARE = 1 / 3
"""Siblings with fewer disjoint pairs among them may be roles, such as Author and Customer."""
QUESTION_GROUP = 12
"""With nothing to learn from, a larger group of siblings is too much to ask about."""


class SchemaProposer:
    """Learns each axiom type when it is first asked for."""

    def __init__(
        self,
        kb: Ontology,
        *,
        model: "Model | None" = None,
        decisions: DecisionsInput = (),
        seed: int = 0,
    ) -> None:
        self._kb, self._model, self._decisions, self._seed = kb, model, decisions, seed
        self.notes: list[str] = []

    def propose(self, kind: Kind, classes: Ids, ranked: int = 0) -> Iterator[Proposal]:
        """The likely axioms about these classes; with `ranked`, enough to rank that many each."""
        if len(classes) and kind is Kind.SUBCLASS:
            yield from self._parents(classes, ranked)
        elif len(classes) and kind is Kind.DISJOINT:
            yield from self._disjointness(classes, ranked)

    @cached_property
    def _schema(self) -> Schema:
        return Schema(self._kb, self._decisions)

    @cached_property
    def _ranker(self) -> ParentRanker | None:
        part = self._model.part(Kind.SUBCLASS) if self._model else None
        if part and part.facts["source"] == Source.SCHEMA:
            return ParentRanker(self._schema, stored_network(part))
        try:
            return ParentRanker(self._schema, learn_parents(self._schema, self._seed)[0])
        except TooLittle as reason:
            self.notes.append(f"The schema has {reason}.")
            return None

    @cached_property
    def _siblings(self) -> tuple[Siblings, Floats, Ids]:
        """The pairs, their chances (NaN if nothing was learned), and the open ones, best first."""
        try:
            siblings = Siblings.to_learn_from(self._schema)
            chances = siblings.chances()
        except TooLittle as reason:
            self.notes.append(f"The schema has {reason}, so its sibling groups are only questions.")
            siblings = Siblings(self._schema, QUESTION_GROUP)
            chances = np.full(len(siblings.left), np.nan)
        return siblings, chances, siblings.likeliest(chances)

    def _terms(self, classes: Ids) -> Ids:
        """The class to name for each node: one of those asked about, where there is one."""
        schema = self._schema
        terms = schema.representative.copy()
        others = classes[~np.isin(terms[schema.node[classes]], classes)]
        terms[schema.node[others]] = others
        return terms

    def _parents(self, classes: Ids, ranked: int) -> Iterator[Proposal]:
        if self._ranker is None:
            return
        schema, terms = self._schema, self._terms(classes)
        asked = np.unique(schema.node[classes])
        top, floor = (2 * ranked, 0.0) if ranked else (1, WORTH_ASKING[Kind.SUBCLASS])
        for nodes, parents, chances in self._ranker.rank(asked[schema.live[asked]], top, floor):
            for row, column in np.argwhere(chances):
                node, parent, chance = nodes[row], parents[row, column], chances[row, column]
                ends = terms[node], schema.representative[parent]
                reason = parent_reason(schema, node, parent)
                proposal = _proposal(Kind.SUBCLASS, *ends, float(chance), reason)
                yield proposal._replace(
                    question=proposal.question or len(schema.edges) < SURE_EDGES
                )

    def _disjointness(self, classes: Ids, ranked: int) -> Iterator[Proposal]:
        siblings, chances, pairs = self._siblings
        schema, terms = self._schema, self._terms(classes)
        asked = np.zeros(schema.size, dtype=bool)
        asked[schema.node[classes]] = True
        pairs = pairs[asked[siblings.left[pairs]] | asked[siblings.right[pairs]]]
        if not ranked:
            pairs = pairs[
                ~(chances[pairs] < WORTH_ASKING[Kind.DISJOINT]) & ~siblings.defined[pairs]
            ]
        disjoint, total = siblings.tally
        for pair, reason in zip(pairs.tolist(), sibling_reasons(siblings, pairs), strict=True):
            left, right = sorted((terms[siblings.left[pair]], terms[siblings.right[pair]]))
            parent = siblings.parent[pair]
            proposal = _proposal(Kind.DISJOINT, left, right, float(chances[pair]), reason)
            if math.isnan(proposal.score):
                # The higher the group, the more an answer settles.
                proposal = proposal._replace(
                    confidence=0.1 / schema.kb.hierarchy.node_depth[parent]
                )
            question = proposal.question or bool(disjoint[parent] / total[parent] < SURE_SHARE)
            yield proposal._replace(group=int(schema.representative[parent]), question=question)


def _proposal(kind: Kind, left: int, right: int, chance: float, reason: str) -> Proposal:
    question = not chance >= SURE[kind]
    return Proposal(kind, int(left), int(right), chance, Source.SCHEMA, chance, reason, question)
