"""The scored axioms to learn from: given in a file, or computed from individuals."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.scores import ScoredAxiom, read_scores
from axiomscore.axioms.terms import THING, TOP_PROPERTY
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.labels import sample_labels
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.prediction.pairs import Labels

log = logging.getLogger(__name__)

MIN_GIVEN = 5


def read_labels(
    ontology: OntologyInput, scores: PathLike, *, prefixes: Mapping[str, str] | None = None
) -> tuple[Ontology, dict[Kind, Labels]]:
    """The ontology, with any scored terms that it lacks added, and each type's (pairs, scores)."""
    kb = read_ontology(ontology)
    rows = read_scores(scores, Names(kb.signature, prefixes))
    usable = [row for row in rows if row.axiom.is_atomic and len(row.axiom.operands) == 2]
    if len(usable) < len(rows):
        log.warning(
            "%s: left out %d axioms that are not between two named terms",
            *(scores, len(rows) - len(usable)),
        )
    for sort in Sort:
        kb = _with_missing_terms(kb, sort, usable, scores)
    by_kind = defaultdict(list)
    for (kind, operands), score, _ in usable:
        terms = zip(kind.sorts, operands, strict=True)
        by_kind[kind].append(([kb.signature.of(sort).ids[str(t)] for sort, t in terms], score))
    labels = {}
    for kind, scored in sorted(by_kind.items(), key=lambda item: list(Kind).index(item[0])):
        if len(scored) >= MIN_GIVEN:
            labels[kind] = Labels(*map(np.array, zip(*scored, strict=True)))
        else:
            log.warning("%s: left out %s, which has only %d axioms", scores, kind, len(scored))
    if not labels:
        cause = f"too few scored axioms: a type needs {MIN_GIVEN}, and learns well from hundreds"
        raise AxiomScoreError(cause, scores)
    return kb, labels


def computed_labels(evidence: Evidence, kinds: Iterable[Kind], seed: int) -> dict[Kind, Labels]:
    """Exact scores for a sample of each type that has enough evidence."""
    samples = {kind: Labels(*sample_labels(evidence.kb, evidence, kind, seed)) for kind in kinds}
    return {kind: labels for kind, labels in samples.items() if len(labels.scores)}


def _with_missing_terms(
    kb: Ontology, sort: Sort, rows: list[ScoredAxiom], file: PathLike
) -> Ontology:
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
