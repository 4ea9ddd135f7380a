"""Training a model from given scores, from individuals, or from the schema alone."""

from collections.abc import Iterable, Mapping

from axiomscore.arguments import checked
from axiomscore.arrays import row
from axiomscore.axioms.batch import listed
from axiomscore.axioms.decisions import DecisionsInput, read_decisions
from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.axioms.scores import ScoresInput
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import UNREADABLE, individuals_in, is_assertion
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.labels import overlapping
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.evidence.sources import sources_of
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.labels import computed_labels, read_labels
from axiomscore.prediction.archive import pack
from axiomscore.prediction.expressions.fit import fit_expression_predictor
from axiomscore.prediction.methods import check_method
from axiomscore.prediction.model import EXPRESSIONS, Model
from axiomscore.prediction.pairs import Labels, Overlaps
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.privacy import SMALLEST_GROUP, public_of
from axiomscore.prediction.schema.fit import SCHEMA_KINDS, fit_schema
from axiomscore.prediction.training import fit_part, with_schema
from axiomscore.progress import track
from axiomscore.reasoning.reasoner import Reasoner
from axiomscore.scoring.scorer import Scorer


@checked
def train(
    ontology: OntologyInput,
    scores: ScoresInput | None = None,
    *,
    data: DataInput = (),
    inference: bool = True,
    decisions: DecisionsInput = None,
    method: str = "auto",
    seed: int = 0,
    text_model: str | None = None,
    public: Iterable[str] = (),
    prefixes: Mapping[str, str] | None = None,
) -> Model:
    """Train one predictor for each axiom type that there is something to learn from.

    Without `scores`, the labels are exact scores over the individuals of the ontology and of
    `data`; where there are none, the model learns from the schema. With `scores`, that is done for
    the other types only if `data` is given. A curator's `decisions` count in either case.
    The model shows nothing of an individual, unless `public` names it or a class of it.
    """
    check_method(method)
    original, decisions, public = read_ontology(ontology), read_decisions(decisions), listed(public)
    kb, given = (
        (original, {}) if scores is None else read_labels(original, scores, prefixes=prefixes)
    )
    counts = not given or sources_of(data)
    evidence = load_evidence(kb, data, inference=inference) if counts else None
    kb = kb.with_data(evidence.kb.data) if evidence else kb
    decided = Decided(kb, decisions)

    def fitted(kind: Kind, labels: Labels, overlaps: Overlaps | None = None) -> Part:
        known = Labels.decided(decided, kind).joined(labels)
        return fit_part(kb, kind, known, method, seed, overlaps)

    parts: dict[str, Part] = {
        x: fitted(x, given[x]) for x in (track(given, "Training") if given else ())
    }
    if evidence:
        shown, others = (
            public_of(public, evidence, prefixes),
            [k for k in PAIR_KINDS if k not in given],
        )
        samples = computed_labels(evidence, others, seed, shown.smallest_class, telling=False)
        for kind in track(samples, "Training"):
            pairs, exact, sizes = overlapping(evidence, kind, shown.smallest_class)
            parts[kind] = fitted(kind, samples[kind], Overlaps(Labels(pairs, exact), sizes))
        far = Scorer(evidence).far_from_data(shown.smallest_class)
        wanted = [x for x in SCHEMA_KINDS if x in others and x not in samples]
        wanted += [Kind.SUBCLASS] * bool(Kind.SUBCLASS in samples and far.any())
        schema = (
            fit_schema(kb, wanted, decisions=decisions, text_model=text_model) if wanted else {}
        )
        for kind in SCHEMA_KINDS:
            if kind in samples and far.any():
                parts[kind] = with_schema(parts[kind], schema.get(kind), far)
            elif kind in schema:
                parts[kind] = schema[kind]
        if expressions := fit_expression_predictor(evidence, shown, seed):
            parts[EXPRESSIONS] = expressions
    if not parts:
        raise AxiomScoreError(
            f"too little to learn from: too few classes have {SMALLEST_GROUP} individuals, and the "
            "hierarchy is too small to learn from alone; supply individuals (--data) or scored "
            "axioms (--scores), or let smaller classes count with --public owl:Thing",
            next(iter(kb.origin.files), None),
        )
    facts = {"method": method, "seed": seed, "public": public, "inference": inference}
    return Model(pack(kb, parts, original.fingerprint, _portable(kb, evidence), **facts), prefixes)


def _portable(kb: Ontology, evidence: Evidence | None) -> list[Axiom]:
    """The axioms that `score` needs to count new data, beside those between named terms.

    Any that names an individual is left out, and the subsumptions that rest on it are put in.
    """
    others = [
        each for each in kb.logical_axioms if not (kb.signature.ids(each) or is_assertion(each))
    ]
    others = [each for each in others if each.kind != UNREADABLE]
    kept = [each for each in others if not individuals_in(each)]
    if evidence and evidence.inference and len(kept) < len(others):
        saturation, size = evidence.knowledge(Reasoner()).saturation, len(kb.classes)
        for child in range(size):
            above = saturation.of(child).difference(row(kb.hierarchy.ancestors, child).tolist())
            kept += [kb.signature.axiom(Kind.SUBCLASS, child, x) for x in sorted(above) if x < size]
    return kept
