"""Missing disjointness between siblings, from where the ontology declares it."""

from collections.abc import Iterable

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, proposal
from axiomscore.curation.sources.disjoint_siblings import outside_roles
from axiomscore.prediction.schema.reasons import sibling_reasons
from axiomscore.prediction.schema.schema import TooLittle
from axiomscore.prediction.schema.siblings import Siblings

KINDS = (Kind.DISJOINT,)
_SURE = 0.7
"""A less plausible pair is only a question."""
_WORTH_ASKING = 0.5
"""A less plausible one is shown only for a class that was asked about."""
_SURE_SHARE = 1 / 3
"""Siblings with fewer disjoint pairs among them may be roles, such as Author and Customer."""
_QUESTION_GROUP = 12
"""With nothing to learn from, a larger group of siblings is too much to ask about."""


def propose(context: Context, request: Request) -> Iterable[Finding]:
    if not len(request.sparse):
        return ()
    schema, (siblings, chances, pairs, notes) = context.schema, context.once(_learned)
    request.notes.extend(notes)
    terms, asked = schema.terms_for(request.sparse), np.zeros(schema.size, dtype=bool)
    asked[schema.node[request.sparse]] = True
    pairs = pairs[asked[siblings.left[pairs]] | asked[siblings.right[pairs]]]
    if not request.ranked:
        pairs = pairs[~(chances[pairs] < _WORTH_ASKING) & ~siblings.defined[pairs]]
    found, (disjoint, total) = [], siblings.tally
    for pair, reason in zip(pairs.tolist(), sibling_reasons(siblings, pairs), strict=True):
        axiom = context.axiom(request.kind, terms[siblings.left[pair]], terms[siblings.right[pair]])
        parent, chance = siblings.parent[pair], None if notes else float(chances[pair])
        sure = (chance or 0) >= _SURE and disjoint[parent] / total[parent] >= _SURE_SHARE
        # Without a score: the higher the group, the more an answer settles.
        strength = 0.1 / schema.kb.hierarchy.node_depth[parent] if chance is None else chance
        each = proposal(axiom, reason, strength, not sure, Source.SCHEMA)
        group = context.kb.classes.iris[schema.representative[parent]]
        found.append(each._replace(score=chance, group=group))
    return outside_roles(context, request, found)


def _learned(context: Context) -> tuple[Siblings, Floats, Ids, list[str]]:
    """The pairs, their chances, the open ones from best to worst, and why nothing was learned."""
    try:
        siblings, notes = Siblings.to_learn_from(context.schema), []
        chances = siblings.chances()
    except TooLittle as reason:
        notes = [f"The schema has {reason}, so its sibling groups are only questions."]
        siblings = Siblings(context.schema, _QUESTION_GROUP)
        chances = np.full(len(siblings.left), np.nan)
    return siblings, chances, siblings.likeliest(chances), notes
