"""How well a method predicts held-out scores, beside the baselines."""

import logging
from collections.abc import Mapping, Sequence

from axiomscore.arguments import checked
from axiomscore.axioms.batch import listed
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.scores import ScoresInput
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.labels import computed_labels, read_labels
from axiomscore.prediction.evaluation import Evaluation, assign_folds, cross_validate
from axiomscore.prediction.methods import BASELINES, METHODS, check_method
from axiomscore.prediction.pairs import Labels
from axiomscore.prediction.paper.encoder import TooLarge
from axiomscore.prediction.plots import Plot
from axiomscore.prediction.privacy import SMALLEST_GROUP
from axiomscore.rows import Rows

log = logging.getLogger(__name__)

_CURVE = (0.05, 0.15, 0.4)
_FIELDS = (
    *("kind", "method", "axioms", "rmse", "explained_variance", "accuracy", "coverage"),
    *("precision", "recall", "accepted_coverage"),
)


@checked
def evaluate(
    ontology: OntologyInput,
    scores: ScoresInput | None = None,
    *,
    data: DataInput = (),
    inference: bool = True,
    method: str = "auto",
    split: str = "pair",
    baselines: Sequence[str] = BASELINES,
    plot: PathLike | None = None,
    seed: int = 0,
    prefixes: Mapping[str, str] | None = None,
) -> Rows[Evaluation]:
    """Five-fold cross-validation of each type: the method first, then each baseline.

    Without `scores`, the class axioms that `train` would score from the individuals are used.
    """
    check_method(method)
    methods = list(dict.fromkeys([method, *listed(baselines)]))
    for each in methods:
        check_method(each, list(dict.fromkeys(BASELINES + METHODS)))
    picture = None if plot is None else Plot(plot)
    if scores is None:
        kb = read_ontology(ontology)
        evidence = load_evidence(kb, data, inference=inference)
        labels = computed_labels(evidence, CLASS_KINDS, seed, SMALLEST_GROUP)
    else:
        kb, labels = read_labels(ontology, scores, prefixes=prefixes)
    if not labels:
        raise AxiomScoreError(
            "nothing to evaluate on: supply scored axioms (--scores) or more individuals (--data)"
        )
    shares = (*_CURVE, 1.0) if picture else (1.0,)
    curves = [
        {share: _compare(kb, kind, scored, methods, split, seed, share) for share in shares}
        for kind, scored in labels.items()
    ]
    if picture:
        picture.draw(curves)
    return Rows((result for curve in curves for result in curve[1.0]), _FIELDS)


def _compare(
    kb: Ontology,
    kind: Kind,
    labels: Labels,
    methods: list[str],
    split: str,
    seed: int,
    share: float,
) -> list[Evaluation]:
    fold, results = assign_folds(labels.pairs, split, seed), []
    for method in methods:
        try:
            results.append(cross_validate(kb, kind, labels, method, fold, seed, share))
        except TooLarge as error:
            if not results:
                raise
            log.info("left out %s: %s", method, error)
    return results
