"""Missing parents, from the names, definitions and places of classes."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, proposal
from axiomscore.prediction.schema.network import Network
from axiomscore.prediction.schema.parents import ParentRanker, learn_parents
from axiomscore.prediction.schema.reasons import parent_reason
from axiomscore.prediction.schema.schema import TooLittle

KINDS = (Kind.SUBCLASS,)
_SURE = 0.95
"""A less plausible parent is only a question."""
_WORTH_ASKING = 0.75
"""A less plausible one is shown only for a class that was asked about."""
_SURE_EDGES = 2000
"""A network that learned from fewer edges is too sure of itself, so it only asks questions."""


def propose(context: Context, request: Request) -> Iterator[Finding]:
    if not len(request.sparse):
        return
    if isinstance(ranker := context.once(_ranker), TooLittle):
        request.notes.append(f"The schema has {ranker}.")
        return
    schema, kind, ranked = context.schema, request.kind, request.ranked
    terms, asked = schema.terms_for(request.sparse), np.unique(schema.node[request.sparse])
    top, floor = (2 * ranked, 0.0) if ranked else (1, _WORTH_ASKING)
    for nodes, parents, chances in ranker.rank(asked[schema.live[asked]], top, floor):
        for row, column in np.argwhere(chances):
            node, parent, chance = nodes[row], parents[row, column], float(chances[row, column])
            ends = [terms[node], schema.representative[parent]]
            # A defined class is placed by its definition: guess only when asked.
            if ranked or ends[0] not in context.kb.defined:
                axiom, reason = context.axiom(kind, *ends), parent_reason(schema, node, parent)
                doubtful = chance < _SURE or len(schema.edges) < _SURE_EDGES
                found = proposal(axiom, reason, chance, doubtful, Source.SCHEMA)
                if not (doubtful or _is_near(context, *context.kb.hierarchy.node[ends])):
                    found = found.doubted(", but the hierarchy has it in an unrelated branch")
                yield found._replace(score=kind.score_of(chance))


def _ranker(context: Context) -> ParentRanker | TooLittle:
    part = (model := context.scorer.model) and model.part(Kind.SUBCLASS)
    try:
        network = part and Network.stored(part.arrays)
        return ParentRanker(
            context.schema, network or learn_parents(context.schema, context.seed)[0]
        )
    except TooLittle as reason:
        return reason


def _is_near(context: Context, child: int, parent: int) -> bool:
    """Likeness alone does not move a class from its branch into an unrelated one."""
    return context.kb.hierarchy.node_depth[child] == 2 or context.overlaps.are_kin(child, parent)
