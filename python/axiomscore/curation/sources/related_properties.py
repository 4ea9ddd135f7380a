"""Inverses, and the parents, equivalents and disjointness of data properties."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import MOSTLY, share
from axiomscore.scoring.scorer import ENOUGH

_SHOWN = {
    Kind.INVERSE: "{} pairs of {} or {} have the other the opposite way",
    Kind.DATA_SUBPROPERTY: "{} values of {} are also values of {}",
    Kind.EQUIVALENT_DATA_PROPERTIES: "{} values of {} or {} belong to both",
    Kind.DISJOINT_DATA_PROPERTIES: "{} individuals with both {} and {} have different values",
}
KINDS = tuple(_SHOWN)
_MIRRORED = 0.5


def propose(context: Context, request: Request) -> Iterator[Finding]:
    kind, population, rows = request.kind, context.evidence.population, []
    terms = context.kb.signature.of(kind.sorts[0])
    if kind is Kind.INVERSE:
        sizes, table = population.pairs.sizes, population.mirrored.overlaps
    else:
        pairs, owners = population.valued_pairs.astype(int), population.owners.astype(int)
        sizes, table = pairs.sum(axis=1), pairs @ pairs.T
        if kind.is_disjointness:
            table = (common := owners @ owners.T) - common.multiply(table > 0)
    table = table.tocoo()
    for x, y, both in zip(table.row.tolist(), table.col.tolist(), table.data.tolist(), strict=True):
        total = both if kind.is_disjointness else sizes[x] + (sizes[y] - both) * kind.symmetric
        is_in_order = x < y if kind.symmetric else x != y and both < MOSTLY * sizes[y]
        if (
            both < ENOUGH
            or not is_in_order
            or both < (MOSTLY if kind.is_data else _MIRRORED) * total
        ):
            continue
        one, other = (terms.label(terms.iris[each]) for each in (x, y))
        reason = _SHOWN[kind].format(share(both, total), one, other)
        clues = {
            "inverse"
            if kind is Kind.INVERSE
            else "data apart"
            if kind.is_disjointness
            else "data alike": 1,
            "uses": np.log10(both),
            "unconfirmed": 1 - both / total,
        }
        rows.append(([x, y], reason, clues))
    return about_properties(context, request, rows, "characteristic")
