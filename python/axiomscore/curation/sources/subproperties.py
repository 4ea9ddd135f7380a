"""Parents and equivalents of properties that their pairs confirm."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import Overlaps, share
from axiomscore.scoring.scorer import ENOUGH

KINDS = Kind.SUBPROPERTY, Kind.EQUIVALENT_PROPERTIES


def propose(context: Context, request: Request) -> Iterator[Finding]:
    overlaps, kind, rows = context.once(_overlaps), request.kind, []
    sizes, name, found = overlaps.sizes, overlaps.name, overlaps.inclusions
    for (x, y), (both, surprise) in (overlaps.coinciding if kind.symmetric else found).items():
        total = sizes[x] + (sizes[y] - both) * kind.symmetric
        if both < ENOUGH:
            continue
        reason = f"{share(both, total)} pairs of {name(x)} belong to {name(y)}"
        if kind.symmetric:
            reason = f"{share(both, total)} pairs of {name(x)} or {name(y)} belong to both"
        elif not surprise or ((y, x) in found and overlaps.is_broader(x, y)):
            continue
        clues = {"inclusion": 1, "uses": np.log10(both), "exceptions": np.log1p(total - both)}
        rows.append((overlaps.term[[x, y]].tolist(), reason, clues))
    return about_properties(context, request, rows)


def _overlaps(context: Context) -> Overlaps:
    return Overlaps(context.evidence, Sort.PROPERTY, context.scope)
