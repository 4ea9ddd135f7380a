"""Scoring axioms exactly where individuals allow it, and with the model elsewhere."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.batch import Batch
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.prediction.model import Model
from axiomscore.prediction.predictions import Predictions

if TYPE_CHECKING:
    from axiomscore.evidence.evidence import Evidence
    from axiomscore.evidence.read import DataInput


def score(
    model: Model, axioms: Iterable[str | Axiom], *, data: "DataInput", keep_going: bool = False
) -> Predictions:
    """Like `model.predict`, but exact, and without an interval, where both sides have members."""
    predictions = score_batch(model, model.reader.read(axioms), evidence_for(model, data))
    if not keep_going:
        predictions.raise_first_error()
    return predictions


def evidence_for(model: Model, data: "DataInput") -> "Evidence":
    from axiomscore.evidence.read import load_evidence

    return load_evidence(model.ontology, data)


def score_batch(model: Model, batch: Batch, evidence: "Evidence | None") -> Predictions:
    predictions = model.predict_batch(batch)
    if evidence is None:
        return predictions
    from axiomscore.evidence.exact import count_axioms

    def overrule(kind: Kind, rows: Ids, exact: Floats) -> None:
        if kind in model.kinds and model.manifest["graphs"][kind]["source"] == "given":
            cause = (
                f"the model learned {kind} from given scores, which are not on the scale of exact "
                "ones; leave out --data, use `assess`, or train without --scores"
            )
            predictions.refuse(rows, AxiomScoreError(cause))
        else:
            evident = ~np.isnan(exact)
            predictions.replace(rows[evident], exact[evident], Source.EXACT)

    for kind, rows, left, right in batch.pairs:
        overrule(kind, rows, evidence.counts(kind, left, right).score)
    for kind in {axiom.kind for axiom in batch.others.values()}:
        others = {row: axiom for row, axiom in batch.others.items() if axiom.kind is kind}
        overrule(kind, np.array(list(others)), count_axioms(evidence, list(others.values())).score)
    return predictions
