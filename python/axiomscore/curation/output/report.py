"""Findings as one HTML page that needs no network, and on which they can be decided."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from axiomscore.axioms.decisions import Verdict, digest, lines
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import parts_of
from axiomscore.axioms.vocabulary import Signature
from axiomscore.curation.changes import in_words, suspicion
from axiomscore.curation.finding import Finding, Findings, Standing
from axiomscore.curation.output.charts import heat_map, histograms
from axiomscore.curation.verdicts import decisions_on, is_fault
from axiomscore.curation.violators import short_name
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write


def write_report(path: PathLike, title: str, findings: Findings, evidence: Evidence) -> None:
    page, signature = files("axiomscore.curation.output") / "page", evidence.signature
    script, style = ((page / name).read_text("utf-8") for name in ("report.js", "report.css"))
    everything = [*findings, *findings.blocked]
    is_audit = any(each.level for each in everything)
    rows = [_row(each, signature) for each in everything]
    definitions = {
        iri: text for sort in Sort for iri, text in signature.of(sort).definitions.items()
    }
    terms = {iri for each in rows for iri in each["terms"]}
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"label": signature.label, "thousands": "{:,}".format}
    classes, cells = heat_map(everything, evidence)
    html = environment.from_string((page / "report.html").read_text("utf-8")).render(
        title=title,
        findings=findings,
        levels=Counter(each["level"] for each in rows),
        kinds=sorted({each.axiom.kind for each in everything}),
        data={
            # A later report on the same ontology finds the verdicts that were not merged yet.
            "store": f"axiomscore {evidence.kb.origin.iri or title}",
            "audit": is_audit,
            "heading": list(lines(())),
            "terms": {iri: [signature.label(iri), definitions.get(iri, "")] for iri in terms},
            "rows": rows,
        },
        histograms=[] if is_audit else histograms(everything),
        classes=classes,
        cells=cells,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
    )
    with atomic_write(path) as stream:
        stream.write(html.encode(errors="replace"))


def _row(finding: Finding, signature: Signature) -> dict[str, Any]:
    axiom, change = finding.axiom, in_words(signature, finding)
    named = (x for each in (axiom, *finding.add[:3]) for x in parts_of(each) if isinstance(x, str))
    try:
        # The page saves these lines for accepting, and only the finding's own for rejecting.
        own, *mending = decisions_on(finding, Verdict.ACCEPT, signature)
        saved = [[*lines([own])][2:], [*lines(mending)][2:]]
    except AxiomScoreError:  # the decisions file cannot hold it
        saved = []
    return {
        "id": digest(
            f"{axiom} {is_fault(finding) and finding.standing} {change} {sorted(finding.digests)}"
        ),
        "axiom": str(axiom),
        "type": axiom.kind,
        "keyword": axiom.kind.manchester if axiom.is_atomic and axiom.operands[1:] else None,
        "label": finding.label,
        "terms": [*dict.fromkeys(named)],
        "level": finding.level or finding.standing,
        "group": finding.group and signature.label(finding.group),
        "change": change,
        "saved": saved,
        "unsafe": finding.standing in (Standing.BLOCKED, Standing.UNCHECKED),
        **{
            x: getattr(finding, x)
            for x in (
                "standing",
                "confidence",
                "score",
                "source",
                "support",
                "counterexamples",
                "reason",
            )
        },
        "causes": [*map(signature.labelled, finding.causes)],
        "violators": [
            {
                "title": f"{group.total:,} {group.kind(signature.label)}",
                "chain": group.chain,
                "names": [[name, short_name(name)] for name in group.individuals],
                "more": group.total - len(group.individuals),
                "suspects": {x.individual: suspicion(signature, x) for x in group.suspects},
            }
            for group in finding.violators
        ],
    }
