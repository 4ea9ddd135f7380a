"""Training a model from given scores, from individuals, or from the schema alone."""

from collections.abc import Mapping

from axiomscore.axioms.decisions import DecisionsInput, read_decisions
from axiomscore.axioms.kinds import CLASS_KINDS, PAIR_KINDS, Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.labels import computed_labels, read_labels
from axiomscore.prediction.archive import Archive, pack
from axiomscore.prediction.curated import decided_labels, joined
from axiomscore.prediction.expressions.fit import fit_expression_predictor
from axiomscore.prediction.methods import check_method
from axiomscore.prediction.model import EXPRESSIONS, Model
from axiomscore.prediction.part import Part
from axiomscore.prediction.schema import fit_schema
from axiomscore.prediction.training import fit_part, near_individuals, with_schema_elsewhere
from axiomscore.progress import track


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
    `data`; where there are none, the model learns from the schema. With `scores`,
    that is done for the other types only if `data` is given. A curator's `decisions` count in
    either case.
    """
    check_method(method)
    original = read_ontology(ontology)
    kb, given = read_labels(original, scores, prefixes=prefixes) if scores else (original, {})
    evidence = load_evidence(kb, data, linked=True) if not given or _is_given(data) else None
    others = [kind for kind in PAIR_KINDS if kind not in given] if evidence else []
    labels = given | (computed_labels(evidence, others, seed) if evidence else {})
    decided = Decided(kb, decisions := read_decisions(decisions))
    parts: dict[str, Part] = {}
    for kind in track(labels, "Training"):
        source = "given" if kind in given else "computed"
        examples = joined(decided_labels(decided, kind), labels[kind])
        parts[kind] = fit_part(kb, kind, examples, source, method, seed)
    if evidence:
        _add_schema(parts, evidence, others, decisions, seed)
        if expressions := fit_expression_predictor(kb, evidence, seed):
            parts[EXPRESSIONS] = expressions
    if not parts:
        raise AxiomScoreError(
            "too little to learn from: too few classes have individuals, and the hierarchy is too "
            "small to learn from alone; supply individuals (--data) or scored axioms (--scores)",
            next(iter(kb.origin.files), None),
        )
    facts = {
        "ontology": {
            "iri": kb.origin.iri,
            "fingerprint": original.fingerprint,
            "classes": len(kb.classes),
            "height": kb.hierarchy.height,
            "individuals": len({name for name, _ in kb.assertions.types}),
        },
        "method": method,
        "seed": seed,
    }
    return Model(Archive(pack(kb, parts, facts)), prefixes)


def _is_given(data: DataInput) -> bool:
    return not isinstance(data, list | tuple) or bool(data)


def _add_schema(
    parts: dict[str, Part],
    evidence: Evidence,
    kinds: list[Kind],
    decisions: DecisionsInput,
    seed: int,
) -> None:
    """Let the schema speak for the types, and the classes, that the data says nothing about."""
    near = near_individuals(evidence.kb.hierarchy, evidence.sizes > 0)
    wanted = [kind for kind in CLASS_KINDS if kind in kinds and not (kind in parts and near.all())]
    if not wanted:
        return
    for kind, part in fit_schema(evidence.kb, decisions=decisions, seed=seed).items():
        if kind in wanted:
            parts[kind] = with_schema_elsewhere(parts[kind], part, near) if kind in parts else part
