"""Training a model from given scores, from individuals, or from the schema alone."""

import logging
from collections.abc import Mapping

from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.files import PathLike
from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.ontology.knowledge import KnowledgeBase
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.labels import computed_labels, read_labels
from axiomscore.prediction.archive import Archive, pack
from axiomscore.prediction.methods import check_method
from axiomscore.prediction.model import Model
from axiomscore.prediction.pairs import Labels
from axiomscore.prediction.part import Part
from axiomscore.prediction.training import fit_part
from axiomscore.progress import track

log = logging.getLogger(__name__)


def train(
    ontology: OntologyInput,
    scores: PathLike | None = None,
    *,
    data: DataInput = (),
    decisions: DecisionsInput = None,
    method: str = "auto",
    seed: int = 0,
    prefixes: Mapping[str, str] | None = None,
) -> Model:
    """Train one predictor for each axiom type that there is something to learn from.

    Without `scores`, the labels are exact scores over the individuals of the ontology and of
    `data`; where there are none, the model learns from the schema and the `decisions`. With
    `scores`, that is done for the other types only if `data` or `decisions` is given.
    """
    check_method(method)
    original = read_ontology(ontology)
    kb, given = read_labels(original, scores, prefixes=prefixes) if scores else (original, {})
    parts = _fit_each(kb, given, "given", method, seed)
    if not given or _is_given(data) or decisions is not None:
        kinds = [kind for kind in Kind if kind not in given]
        parts |= _self_taught(load_evidence(kb, data), kinds, decisions, method, seed)
    if not parts:
        raise AxiomScoreError(
            "too little to learn from: too few classes have individuals, and the hierarchy is too "
            "small to learn from alone; supply individuals (--data) or scored axioms (--scores)",
            next(iter(kb.files), None),
        )
    facts = {
        "ontology": {
            "iri": kb.iri,
            "fingerprint": original.fingerprint,
            "classes": len(kb.classes),
            "height": kb.hierarchy.height,
        },
        "method": method,
        "seed": seed,
    }
    return Model(Archive(pack(kb, parts, facts)), prefixes)


def _is_given(data: DataInput) -> bool:
    return not isinstance(data, list | tuple) or bool(data)


def _fit_each(
    kb: KnowledgeBase, labels: Mapping[Kind, Labels], source: str, method: str, seed: int
) -> dict[str, Part]:
    return {
        kind: fit_part(kb, kind, labels[kind], source, method, seed)
        for kind in track(labels, "Training")
    }


def _self_taught(
    evidence: Evidence, kinds: list[Kind], decisions: DecisionsInput, method: str, seed: int
) -> dict[str, Part]:
    kb = evidence.kb
    parts = _fit_each(kb, computed_labels(evidence, kinds, seed), "computed", method, seed)
    return parts
