"""Scoring axioms exactly where individuals allow it, and with the model elsewhere."""

import logging
from dataclasses import replace
from pathlib import Path

from axiomscore.arguments import checked
from axiomscore.axioms.batch import AxiomsInput, Batch
from axiomscore.axioms.unscored import is_assertion
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.evidence.sources import is_file, sources_of
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.catalog import bare
from axiomscore.ontology.imports import declared_names
from axiomscore.ontology.ontology import Ontology, Origin, Reading
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.prediction.model import Model, as_model
from axiomscore.prediction.scores import Scores
from axiomscore.scoring.scorer import Scorer

log = logging.getLogger(__name__)


@checked
def score(
    model: Model | PathLike,
    axioms: AxiomsInput,
    *,
    data: DataInput = (),
    ontology: OntologyInput | None = None,
    inference: bool = True,
    keep_going: bool = False,
    skip_bad_lines: bool = False,
) -> Scores:
    """Like `model.predict`, but exact, and without an interval, where both sides have members.

    `ontology` is a later version of the model's, whose new classes can then be scored too.
    """
    model, latest = as_model(model), None if ontology is None else read_ontology(ontology)
    scorer = scorer_for(model, data, inference, Reading(skip_bad_lines=skip_bad_lines), latest)
    return score_batch(scorer, model.reader.read(axioms)).checked(keep_going)


def scorer_for(
    model: Model, data: DataInput, inference: bool, reading: Reading, latest: Ontology | None
) -> Scorer:
    """Individuals are counted under the model's copy of the ontology, so say if that is old.

    The copy lacks the axioms that name individuals, unless the ontology itself is among the data.
    """
    kb, iri, versions = model.ontology, model.manifest["ontology"].get("iri"), list[Ontology]()
    kb = replace(kb, origin=Origin(iri, known=frozenset(filter(None, [iri])), reading=reading))
    versions += filter(None, [latest])
    for path in own_files(model, data):
        versions.append(version := read_ontology(path, ignore_missing_imports=True))
        kb = replace(kb, origin=replace(kb.origin, known=version.origin.known))
        if version.fingerprint == kb.fingerprint:
            schema = [each for each in version.logical_axioms if not is_assertion(each)]
            kb = replace(kb, read_axioms=schema.copy)
    # Exact scores are on the scale of the model's own.
    evidence = load_evidence(
        kb, data, inference=inference and model.manifest.get("inference", True)
    )
    for note in filter(
        None,
        map(model.outdated_by, versions + [evidence.kb] * (evidence.kb.origin is not kb.origin)),
    ):
        log.warning("%s", note)
    return Scorer(evidence, model, next(iter(versions), None))


def own_files(model: Model, data: DataInput) -> list[Path]:
    """Those of the data that are a version of the model's ontology."""
    iri, paths = model.manifest["ontology"].get("iri"), map(Path, filter(is_file, sources_of(data)))
    return [path for path in paths if iri and bare(iri) in declared_names(path)]


def score_batch(scorer: Scorer, batch: Batch) -> Scores:
    """Whoever gives data expects exact scores, so a type that cannot have any is refused."""
    scores = scorer.score(batch)
    for kind, rows, *_ in batch.groups():
        if not scorer.counts(kind) and scorer.evidence.individuals:
            cause = (
                f"the model learned {kind} from given scores, which are not on the scale of exact "
                "ones; leave out --data, use `assess`, or train without --scores"
            )
            scores.refuse(rows, AxiomScoreError(cause))
    return scores
