"""Classes that look like duplicates."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.sources.equivalents import by_names


def ask(context: Context) -> Iterator[Finding]:
    """By their names. The very same label is a warning instead."""
    kb, kind = context.kb, Kind.EQUIVALENT
    if kb.classes.usable.sum() < 2:
        return
    request = Request(kind, np.flatnonzero(context.scope.own[Sort.CLASS]), 0, 0)
    above = context.knowledge.saturation.of
    for each in sorted(by_names(context, request), key=lambda x: (-(x.confidence or 0), x.axiom)):
        one, other = ids = kb.signature.ids(each.axiom) or ()
        left, right = np.array(ids)[:, None]
        labels = {kb.classes.labels.get(str(iri), iri) for iri in each.axiom.operands}
        is_open = (
            not (one in above(other) and other in above(one))
            and not kb.logic.disjoint(left, right)[0]
        )
        if is_open and len(labels) > 1 and context.scope.covers(kind, left, right)[0]:
            yield each._replace(standing=Standing.DUPLICATE, add=(each.axiom,))
