"""Findings as one HTML page that needs no network."""

import base64
import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from jinja2 import Environment, StrictUndefined

from axiomscore.axioms.kinds import CLASS_KINDS, Source
from axiomscore.curation.finding import Finding, Findings
from axiomscore.curation.violators import short_name
from axiomscore.evidence.evidence import Evidence
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write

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


def write_report(path: PathLike, title: str, findings: Findings, evidence: Evidence) -> None:
    page, signature = files("axiomscore.curation.output") / "page", evidence.signature
    script, style = ((page / name).read_text("utf-8") for name in ("report.js", "report.css"))
    everything = [*findings, *findings.blocked]

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "label": signature.label,
        "short": short_name,
        "labelled": signature.labelled,
        "thousands": "{:,}".format,
    }
    classes, cells = _heat_map(everything, evidence)
    html = environment.from_string((page / "report.html").read_text("utf-8")).render(
        title=title,
        findings=findings,
        standings=Counter(each.standing for each in everything),
        kinds=sorted({each.axiom.kind for each in everything}),
        histograms=_histograms(everything),
        classes=classes,
        cells=cells,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
    )
    with atomic_write(path) as stream:
        stream.write(html.encode(errors="replace"))


def _histograms(findings: Sequence[Finding]) -> list[tuple[str, list[float], list[int]]]:
    """One for each source, since a predicted score is not an exact one."""
    histograms = []
    for source, title in _SCORE_TITLES.items():
        scores = [f.score for f in findings if f.source is source and f.score is not None]
        if scores:
            counts, edges = np.histogram(scores, _BINS, (min(0, math.floor(min(scores))), 1))
            histograms.append((title, edges.tolist(), counts.tolist()))
    return histograms


def _heat_map(
    findings: Sequence[Finding], evidence: Evidence
) -> tuple[list[str], list[list[_Cell]]]:
    """The classes of the first findings, then the largest, with kin side by side."""
    kb, sizes = evidence.kb, evidence.sizes
    ids, hierarchy = kb.classes.ids, kb.hierarchy
    about: dict[tuple[int, int], Finding] = {}
    for each in findings:
        if each.axiom.kind in CLASS_KINDS and kb.signature.ids(each.axiom):
            left, right = (ids[str(iri)] for iri in each.axiom.operands)
            about |= dict.fromkeys(
                [(left, right), (right, left)][: 1 + each.axiom.kind.symmetric], each
            )
    named = [term for pair in about for term in pair]
    largest = [term for term in np.argsort(-sizes, kind="stable").tolist() if term and sizes[term]]
    terms = list(dict.fromkeys(named or largest))[:MAP_CLASSES]
    terms.sort(key=lambda t: sorted(hierarchy.node[hierarchy.ancestors[[t]].indices].tolist()))
    shared = evidence.overlaps[terms][:, terms].toarray().tolist()
    cells = [
        [_Cell(both, int(sizes[a]), about.get((a, b))) for b, both in zip(terms, line, strict=True)]
        for a, line in zip(terms, shared, strict=True)
    ]
    return [kb.classes.iris[term] for term in terms], cells
