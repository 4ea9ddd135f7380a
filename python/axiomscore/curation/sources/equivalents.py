"""Classes that look like duplicates, by their names or by their members."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import triu

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import Candidates
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import share

KINDS = (Kind.EQUIVALENT,)


def propose(context: Context, request: Request) -> Iterator[Finding]:
    yield from _by_members(context, request.floor)
    yield from by_names(context, request)


def _by_members(context: Context, floor: float) -> Iterator[Finding]:
    """As sure as the weaker of the two subsumptions."""
    overlaps = context.overlaps
    if not (same := overlaps.coinciding):
        return
    pairs = [min(x, x[::-1], key=lambda pair: overlaps.inclusions[pair][1]) for x in same]
    ids, clues = overlaps.term[np.array(pairs).T], overlaps.inclusion_clues(pairs)
    found = Candidates(context, Kind.EQUIVALENT, "counted parent", ids, clues)
    reasons = [
        f"{share(both, overlaps.sizes[x] + overlaps.sizes[y] - both)} individuals of "
        f"{overlaps.name(x)} or {overlaps.name(y)} belong to both"
        for (x, y), (both, _) in same.items()
    ]
    places = np.flatnonzero(found.confidence >= floor)
    yield from found.findings(places, (reasons[at] for at in places))


def by_names(context: Context, request: Request) -> Iterator[Finding]:
    schema, hierarchy = context.schema, context.kb.hierarchy
    left, right = nodes = np.array(triu(schema.namesakes).nonzero())
    if not len(left):
        return
    ids, meaning = schema.terms_for(request.classes)[nodes], schema.lexicon.classes.meaning
    labels = np.array(schema.lexicon.spellings, dtype=object)
    clues = {
        "same label": labels[left] == labels[right],
        "alike": (meaning[left] * meaning[right]).sum(axis=1),
        "one under the other": hierarchy.below(*ids) | hierarchy.below(*ids[::-1]),
    }
    found = Candidates(context, Kind.EQUIVALENT, "equivalent", ids, clues)
    is_twin = clues["same label"] & ~clues["one under the other"]
    places = np.flatnonzero((found.confidence >= request.floor) | is_twin)
    reasons = (
        f"{schema.name(left[at])} and {schema.name(right[at])} look like duplicates: they "
        + ("have the same words in their labels" if clues["same label"][at] else "share a name")
        for at in places
    )
    yield from found.findings(places, reasons, found.confidence[places])
