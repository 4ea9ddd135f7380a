"""Properties that the same individuals have, though never for the same pair."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import triu

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.evidence.extents import cells
from axiomscore.scoring.scorer import ENOUGH

KINDS = (Kind.DISJOINT_PROPERTIES,)


def propose(context: Context, request: Request) -> Iterator[Finding]:
    population, rows = context.evidence.population, []
    subjects, objects = (ends.astype(int) for ends in (population.subjects, population.objects))
    common = triu((subjects @ subjects.T).minimum(objects @ objects.T), 1).tocoo()
    shared = cells(population.pairs.overlaps, common.row, common.col)
    for at in ((common.data >= ENOUGH) & (shared == 0)).nonzero()[0]:
        ids, count = [common.row[at], common.col[at]], common.data[at]
        names = " and ".join(context.kb.signature.label(context.kb.properties.iris[x]) for x in ids)
        reason = f"{names} have at least {count:,} subjects and objects in common, but no pair"
        rows.append((ids, reason, {"disjointness": 1, "uses": np.log10(count)}))
    return about_properties(context, request, rows)
