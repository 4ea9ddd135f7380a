"""Missing parents, from what classes are called and where they stand, and from their members."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import Candidates
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import share
from axiomscore.curation.roots import lost, placement_clues
from axiomscore.evidence.extents import cells
from axiomscore.prediction.confidence import POSSIBLE, Clues, log_odds
from axiomscore.prediction.schema.matrices import lengths
from axiomscore.prediction.schema.parents import KEPT_CLUES
from axiomscore.prediction.schema.reasons import parent_reason
from axiomscore.prediction.schema.words import is_hedged

KINDS = (Kind.SUBCLASS,)
_FOR_EACH = 3
_LONG_SHOT = -2.0
"""The log-odds under which the schema has next to nothing to say."""


class _Guesses(NamedTuple):
    ids: Ids
    """(child, parent) terms, a row each."""
    chances: Floats
    clues: Floats


def propose(context: Context, request: Request) -> Iterator[Finding]:
    """A parent that members confirm is judged with them. Members never remove the schema's."""
    guesses, schema = _guesses(context, request), context.schema
    chance_of = dict(
        zip(map(tuple, schema.node[guesses.ids].tolist()), guesses.chances, strict=True)
    )
    overlaps, asked = context.overlaps, set(context.kb.hierarchy.node[request.classes].tolist())
    found, same = overlaps.inclusions, overlaps.coinciding
    pairs = [(x, y) for x, y in found if x in asked and found[x, y][1]]
    counted = {pair: tuple(schema.node[overlaps.term[list(pair)]].tolist()) for pair in pairs}
    # Of two classes with much the same members, only the narrower goes under the other.
    pairs = [x for x in pairs if not (x[::-1] in found and overlaps.is_broader(*x))]
    if pairs := [x for x in pairs if (min(x), max(x)) not in same]:
        chances = np.array([chance_of.get(counted[pair], 0) for pair in pairs])
        yield from _from_members(context, pairs, chances, request.floor)
    taken = set(counted.values())
    others = np.array([pair not in taken for pair in chance_of], dtype=bool)
    is_root = schema.kb.hierarchy.node_depth[schema.node[guesses.ids[:, 0]]] <= 2
    for family, chosen in (("placement", others & is_root), ("parent", others & ~is_root)):
        if chosen.any():
            own = _Guesses._make(x[chosen] for x in guesses)
            yield from _from_schema(context, family, own, request.floor)


def _guesses(context: Context, request: Request) -> _Guesses:
    schema = context.schema
    terms, nodes = schema.terms_for(request.classes), np.unique(schema.node[request.classes])
    top, floor = (5 * request.ranked, 1e-5) if request.ranked else (_FOR_EACH, 1e-3)
    parts: list[tuple[Any, ...]] = [
        (np.zeros((0, 2), dtype=np.int64), np.zeros(0), np.zeros((0, len(KEPT_CLUES))))
    ]
    ranker, nodes = context.ranker, nodes[schema.live[nodes]]
    for batch, parents, chances, clues in (
        [ranker.rank_once(nodes, top, floor, context.cache)]
        if context.cache and len(nodes)
        else ranker.rank(nodes, top, floor)
    ):
        at = np.nonzero(chances)
        ids = np.column_stack([terms[batch[at[0]]], schema.representative[parents[at]]])
        parts.append((ids, chances[at], clues[at]))
    found = _Guesses._make(map(np.concatenate, zip(*parts, strict=True)))
    is_twin = cells(schema.namesakes, *schema.node[found.ids.T]) > 0
    return _Guesses._make(x[~is_twin] for x in found)


def _from_schema(
    context: Context, family: str, guesses: _Guesses, floor: float
) -> Iterator[Finding]:
    schema, ids = context.schema, guesses.ids.T
    child, parent = schema.node[ids]
    is_root = family == "placement"
    clues = (
        placement_clues(schema, child, guesses.chances) if is_root else _of_placed(context, guesses)
    )
    found, is_lost = Candidates(context, Kind.SUBCLASS, family, ids, clues), lost(schema)[child]
    places = np.flatnonzero(found.confidence >= np.where(is_lost, min(POSSIBLE, floor), floor))
    reasons = (parent_reason(schema, child[at], parent[at], guesses.clues[at]) for at in places)
    return found.findings(places, reasons, guesses.chances[places])


def _of_placed(context: Context, guesses: _Guesses) -> Clues:
    schema, overlaps, odds = context.schema, context.overlaps, log_odds(guesses.chances)
    child, parent = schema.node[guesses.ids.T]
    hierarchy, own = schema.kb.hierarchy, context.kb.hierarchy.node[guesses.ids.T]
    above, kept = hierarchy.node_ancestors, dict(zip(KEPT_CLUES, guesses.clues.T, strict=True))
    hedged = np.array([[is_hedged(schema.name(x)) for x in side] for side in (child, parent)])
    shared = lengths(above[child].multiply(above[parent])) - 1
    favouring = {
        "the head": kept["the head"] > 0,
        "the genus": kept["the genus"] > 0,
        "has its words": kept["whole name in all text"] > 0,
        "like its children": kept["mean child in meaning"],
        "same branch": shared / lengths(above)[parent],
        "a leaf": lengths(schema.children)[parent] == 0,
        "defined": np.isin(guesses.ids[:, 1], list(context.kb.defined)),
    }
    # The ranker has weighed these already, and what it all but rules out they must not revive.
    heed = np.clip(1 + (odds - _LONG_SHOT) / 3, 0, 1)
    both = cells(overlaps.table, *own)
    return {
        "text": np.maximum(odds, _LONG_SHOT),
        "long shot": np.minimum(odds - _LONG_SHOT, 0),
        **{name: clue * heed for name, clue in favouring.items()},
        "hedged": hedged[0] & ~hedged[1],
        "related": cells(schema.restrictions[1], child, parent) > 0,
        # Members that all lack it may have been typed from the faulty hierarchy itself.
        "members outside": np.log1p(overlaps.sizes[own[0]] - both) * (both > 0),
    }


def _from_members(
    context: Context, pairs: list[tuple[int, int]], chances: Floats, floor: float
) -> Iterator[Finding]:
    overlaps = context.overlaps
    clues = overlaps.inclusion_clues(pairs)
    clues["text"] = np.maximum(log_odds(chances) - _LONG_SHOT, 0)
    ids = overlaps.term[np.array(pairs).T]
    found = Candidates(context, Kind.SUBCLASS, "counted parent", ids, clues)
    places = np.flatnonzero(found.confidence >= floor)

    def reason(at: int) -> str:
        child, parent = pairs[at]
        members = share(overlaps.inclusions[child, parent][0], overlaps.sizes[child])
        doubt = ", but they may be mistyped" * (not clues["confirmed"][at])
        members += f" individuals of {overlaps.name(child)}"
        return f"{members} belong to {overlaps.name(parent)}{doubt}"

    return found.findings(places, map(reason, places.tolist()))
