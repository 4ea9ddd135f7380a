"""The report's charts. One that would show nothing is left out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from axiomscore.axioms.kinds import CLASS_KINDS, Source
from axiomscore.curation.finding import Finding
from axiomscore.evidence.evidence import Evidence

MAP_CLASSES = 30
_BINS = 20
_SCORE_TITLES = {
    Source.EXACT: "Exact scores",
    Source.PREDICTED: "Predicted scores",
    Source.SCHEMA: "Scores from the schema",
}


class _Cell(NamedTuple):
    shared: int
    size: int
    finding: Finding | None


def histograms(findings: Sequence[Finding]) -> list[tuple[str, list[float], list[int]]]:
    """One for each source, since a predicted score is not an exact one."""
    found = []
    for source, title in _SCORE_TITLES.items():
        scores = [f.score for f in findings if f.source is source and f.score is not None]
        if scores:
            counts, edges = np.histogram(scores, _BINS, (min(0, math.floor(min(scores))), 1))
            if np.count_nonzero(counts) > 1:
                found.append((title, edges.tolist(), counts.tolist()))
    return found


def heat_map(
    findings: Sequence[Finding], evidence: Evidence
) -> tuple[list[str], list[list[_Cell]]]:
    """The classes of the first findings that have individuals, with kin side by side."""
    kb, sizes = evidence.kb, evidence.sizes
    ids, hierarchy = kb.classes.ids, kb.hierarchy
    about: dict[tuple[int, int], Finding] = {}
    for each in findings:
        if each.axiom.kind in CLASS_KINDS and kb.signature.ids(each.axiom):
            left, right = (ids[str(iri)] for iri in each.axiom.operands)
            about |= dict.fromkeys(
                [(left, right), (right, left)][: 1 + each.axiom.kind.symmetric], each
            )
    named = [term for pair in about if all(pair) and sizes[[*pair]].all() for term in pair]
    terms = list(dict.fromkeys(named))[:MAP_CLASSES]
    terms.sort(key=lambda t: sorted(hierarchy.node[hierarchy.ancestors[[t]].indices].tolist()))
    if len(terms) < 3:
        return [], []
    shared = evidence.overlaps[terms][:, terms].toarray().tolist()
    if np.count_nonzero(shared) <= len(terms):  # no two classes share an individual
        return [], []
    cells = [
        [_Cell(both, int(sizes[a]), about.get((a, b))) for b, both in zip(terms, line, strict=True)]
        for a, line in zip(terms, shared, strict=True)
    ]
    return [kb.classes.iris[term] for term in terms], cells
