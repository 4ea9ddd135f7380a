"""Constraints on a property that none of its many subjects breaks."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import MOSTLY
from axiomscore.scoring.scorer import ENOUGH

KINDS = [kind for kind in Kind if kind.is_constraint]


def propose(context: Context, request: Request) -> Iterator[Finding]:
    evidence, kind, rows = context.evidence, request.kind, []
    used = evidence.population.used
    counts = evidence.counts(kind, used)
    for at in ((counts.support >= ENOUGH) & (counts.counterexamples == 0)).nonzero()[0]:
        name, total = (
            context.kb.signature.label(context.kb.properties.iris[used[at]]),
            counts.support[at],
        )
        reason = f"none of the {total:,} subjects of {name} has {kind.counted.replace('_', ' ')}"
        # Where most of their kind lack even a first value, the lack of a second says little.
        usage = evidence.population.usage(Kind.DOMAIN)[[used[at]]]
        typed = (usage @ evidence.types.closed).toarray()[0]
        peers = max(evidence.types.sizes[typed >= MOSTLY * typed[0]].min(), total)
        reason += ", but most individuals like them have no value at all" * int(2 * total < peers)
        clues = {"constraint": 1, "uses": np.log10(total), "without a value": 1 - total / peers}
        rows.append(([used[at]], reason, clues))
    return about_properties(context, request, rows)
