"""The scored axioms to learn from: given in a file, or computed from individuals."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from axiomscore.arguments import checked
from axiomscore.axioms.kinds import PAIR_KINDS, Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.scores import ScoredAxiom, ScoresInput, origin, read_scores
from axiomscore.axioms.terms import THING, TOP_PROPERTY
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.labels import sample_labels
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.prediction.pairs import Labels

log = logging.getLogger(__name__)

MIN_GIVEN = 5


@checked
def read_labels(
    ontology: OntologyInput, scores: ScoresInput, *, prefixes: Mapping[str, str] | None = None
) -> tuple[Ontology, dict[Kind, Labels]]:
    """The ontology, with any scored terms that it lacks added, and each type's (pairs, scores)."""
    kb, name = read_ontology(ontology), origin(scores)
    rows = read_scores(scores, Names(kb.signature, prefixes))
    usable = [row for row in rows if row.axiom.is_atomic and len(row.axiom.operands) == 2]
    if others := len(rows) - len(usable):
        log.warning("%s: left out %d axioms that are not between two named terms", name, others)
    for sort in (Sort.CLASS, Sort.PROPERTY):
        kb = _with_missing_terms(kb, sort, usable, name)
    labels = {}
    for kind in PAIR_KINDS:
        scored = [
            (kb.signature.ids(axiom), score) for axiom, score, _ in usable if axiom.kind is kind
        ]
        if len(scored) >= MIN_GIVEN:
            labels[kind] = Labels(*map(np.array, zip(*scored, strict=True)))
        elif scored:
            log.warning("%s: left out %s, which has only %d axioms", name, kind, len(scored))
    if not labels:
        cause = f"too few scored axioms: a type needs {MIN_GIVEN}, and learns well from hundreds"
        raise AxiomScoreError(cause, name)
    return kb, labels


def computed_labels(
    evidence: Evidence, kinds: Iterable[Kind], seed: int, least: int = 1, telling: bool = True
) -> dict[Kind, Labels]:
    """Exact scores for a sample of each type that has enough evidence."""
    samples = {kind: Labels(*sample_labels(evidence, kind, seed, least, telling)) for kind in kinds}
    return {kind: labels for kind, labels in samples.items() if len(labels.scores)}


def _with_missing_terms(kb: Ontology, sort: Sort, rows: list[ScoredAxiom], file: str) -> Ontology:
    first_line: dict[str, int] = {}
    for (kind, operands), _, line in rows:
        for side, term in zip(kind.sorts, operands, strict=True):
            if side is sort and term not in (THING, TOP_PROPERTY):
                first_line.setdefault(str(term), line)
    terms = kb.signature.of(sort)
    missing = [iri for iri in first_line if iri not in terms.ids]
    if not missing:
        return kb
    field = "classes" if sort is Sort.CLASS else "properties"
    examples = ", ".join(f"<{iri}>" for iri in missing[:5]) + (", …" if missing[5:] else "")
    lack = f"the ontology lacks {len(missing)} of the {len(first_line)} scored {field} ({examples})"
    if 2 * len(missing) > len(first_line):
        raise AxiomScoreError(f"{lack}; is it the wrong ontology?", file, first_line[missing[0]])
    top = "owl:Thing" if sort is Sort.CLASS else "owl:topObjectProperty"
    log.warning("%s: %s; they hang under %s", file, lack, top)
    extended = replace(terms, iris=[*terms.iris, *sorted(missing)])
    return replace(kb, signature=replace(kb.signature, **{field: extended}))  # type: ignore[arg-type]
