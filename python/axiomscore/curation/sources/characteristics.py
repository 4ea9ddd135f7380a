"""Characteristics of a property that its pairs bear out."""

from collections.abc import Iterator

import numpy as np

from axiomscore.axioms.kinds import Kind
from axiomscore.curation.candidates import about_properties
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import MOSTLY, share
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.tallies import Tally
from axiomscore.scoring.scorer import ENOUGH

KINDS = [kind for kind in Kind if len(kind.sorts) == 1]
_SHOWN = {
    "several_values": "none of the {support:,} subjects of {name} has several values",
    "several_subjects": "none of the {support:,} objects of {name} has several subjects",
    "mutual_pairs": "none of the {support:,} pairs of {name} holds both ways",
    "loops": "{name} relates none of its {support:,} subjects to itself",
    "ways_back": "{share} pairs of {name} hold both ways",
    "shortcuts": "{share} pairs that are two steps of {name} apart are related by it too",
    "loops_everywhere": "{name} relates {share} individuals to themselves",
}
_SOME = 0.1
"""A closure is often left to the reasoner, so few of its pairs need be stated."""


def propose(context: Context, request: Request) -> Iterator[Finding]:
    evidence, kind, rows = context.evidence, request.kind, []
    population = evidence.population
    ends = population.owners if kind.is_data else population.subjects
    for term in np.flatnonzero(np.diff(ends.indptr)).tolist():
        if not (term or kind.is_data):
            continue
        tally = population.tally(axiom := context.axiom(kind, term))
        support, confirmations, against = tally
        least = 1 if kind.is_constraint else MOSTLY if kind is Kind.REFLEXIVE else _SOME
        if support < ENOUGH or confirmations < least * support or against.nnz:
            continue
        name = context.kb.signature.label(str(axiom.operands[0]))
        shown = _SHOWN.get(kind.counted, "{share} uses of {name} confirm it")
        reason = shown.format(name=name, support=support, share=share(confirmations, support))
        clues = _clues(evidence, kind, term, tally)
        reason += ", but most individuals like them have no value at all" * bool(
            clues["without a value"] > 0.5
        )
        rows.append(([term], reason, clues))
    return about_properties(context, request, rows, "characteristic")


def _clues(evidence: Evidence, kind: Kind, term: int, tally: Tally) -> dict[str, float]:
    population, unused, chained = evidence.population, 0.0, 0.0
    if kind.counted.startswith("several"):
        # Where most of their kind lack even a first value, the lack of a second says little.
        side = (
            Kind.DATA_DOMAIN
            if kind.is_data
            else Kind.DOMAIN
            if kind is Kind.FUNCTIONAL
            else Kind.RANGE
        )
        typed = (population.usage(side, np.array([term])) @ evidence.types.closed).toarray()[0]
        unused = 1 - tally.support / max(
            evidence.types.sizes[typed >= MOSTLY * typed[0]].min(), tally.support
        )
    elif kind.is_constraint:
        # Between two kinds of thing, no pair could have been a loop or mutual in any case.
        both = population.subjects[[term]].multiply(population.objects[[term]]).nnz
        chained = both / (both + ENOUGH)
    return {
        kind.manchester.lower() + " data" * kind.is_data: 1,
        "uses": np.log10(tally.support),
        "unconfirmed": 1 - tally.confirmations / tally.support,
        "without a value": unused,
        "subjects that are objects": chained,
    }
