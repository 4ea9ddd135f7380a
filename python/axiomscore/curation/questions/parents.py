"""An asserted parent that is probably wrong, with a likelier one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids, row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.changes import listing
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing, fault
from axiomscore.prediction.confidence import WORTH_ASKING, confidence
from axiomscore.prediction.schema.exercises import needed_edges
from axiomscore.prediction.schema.misplaced import Doubts, doubts, removal_clues, slip_odds
from axiomscore.prediction.schema.reasons import doubt_reason

_TELLING, _FADING = 2.5, 4.0
"""The log-odds under which the look of a slip is mere noise, and how fast it then fades."""
_LIKELY = 0.05
"""The least chance for which another parent is named."""
_WRONG = 0.3
"""The share of the parents that curators remove which were wrong, and not just remodelled."""


class Judged(NamedTuple):
    edges: Ids
    """(child, parent) terms, the likeliest to be wrong first."""
    confidence: Floats
    clues: dict[str, Floats]
    doubts: Doubts


def ask(context: Context) -> Iterator[Finding]:
    if found := context.once(judged):
        yield from (_finding(context, found, at) for at in range(len(found.edges)))


def about_edge(context: Context, axiom: Axiom) -> Finding | None:
    """The question that a plain audit asks about it, if any."""
    if not (found := context.once(judged)):
        return None
    places = (found.edges == context.kb.signature.ids(axiom)).all(axis=1)
    asked = np.flatnonzero(places & (found.confidence >= WORTH_ASKING))
    return next((_finding(context, found, at) for at in asked.tolist()), None)


def misplaced(axiom: Axiom, reason: str, **fields: Any) -> Finding:
    return fault(axiom, Standing.MISPLACED, reason, **fields)


def judged(context: Context) -> Judged | None:
    """The stated parents of the classes in scope, but for those that follow anyway."""
    edges = context.kb.stated[Kind.SUBCLASS]
    edges = edges[context.scope.own[Sort.CLASS][edges[:, 0]] & (edges[:, 1] > 0)]
    if not (len(edges) and needed_edges(schema := context.schema).any()):
        return None
    found, names = doubts(context.ranker)
    slips, found = slip_odds(found, names)[found.is_real], found.take(found.is_real)
    odd = schema.analogies.of(found.child, found.parent).oddness
    heed = np.exp(_FADING * np.minimum(slips + odd - _TELLING, 0))
    clues = {"slip": slips, "like pairs are siblings": odd}
    as_slip = confidence("misplaced", clues) * heed
    chances = as_slip + (1 - as_slip) * _WRONG * confidence("removed", removal_clues(found, names))
    place = {
        pair: at
        for at, pair in enumerate(zip(found.child.tolist(), found.parent.tolist(), strict=True))
    }
    rows = np.array([place.get((a, b), -1) for a, b in schema.node[edges].tolist()])
    edges, rows = edges[rows >= 0], rows[rows >= 0]
    order = np.argsort(-chances[rows], kind="stable")
    rows = rows[order]
    return Judged(
        edges[order], chances[rows], {name: x[rows] for name, x in clues.items()}, found.take(rows)
    )


def _finding(context: Context, found: Judged, at: int) -> Finding:
    schema, (child, parent) = context.schema, found.edges[at].tolist()
    node, old = schema.node[[child, parent]].tolist()
    axiom, hierarchy = context.axiom(Kind.SUBCLASS, child, parent), schema.kb.hierarchy
    others = [x for x in row(hierarchy.node_parents, node).tolist() if x not in (old, 0)]
    likely = found.doubts.rivals[at][found.doubts.chances[at] >= _LIKELY].tolist()
    rival = next((x for x in likely if _fits(context, node, others, x)), 0)
    reason, above = doubt_reason(schema, node, old), row(hierarchy.node_parents, old)
    if rival:
        reason += f"; {schema.name(rival)} is likelier"
    elif others:
        reason += f"; it is also under {listing(map(schema.name, others))}"
    elif schema.live[above].any():
        rival = int(above[schema.live[above]][-1])
        reason += f"; it may belong straight under {schema.name(rival)}"
    add = [context.axiom(Kind.SUBCLASS, child, schema.representative[rival])] * bool(rival)
    return misplaced(
        axiom,
        reason,
        confidence=float(f"{found.confidence[at]:.3g}"),
        clues=("misplaced", {name: float(x[at]) for name, x in found.clues.items()}),
        remove=(axiom,) * bool(rival or others),
        add=tuple(add),
    )


def _fits(context: Context, node: int, others: list[int], rival: int) -> bool:
    """Whether the names, the curator and the class's other parents allow it."""
    schema, pair = context.schema, np.array([[node], [rival]])
    if (
        schema.opposed(*pair)[0]
        or schema.rejected(Kind.SUBCLASS, *pair)[0]
        or schema.namesakes[node, rival]
    ):
        return False
    terms = schema.representative[[others, [rival] * len(others)]] if others else None
    return terms is None or not schema.kb.logic.disjoint(*terms).any()
