"""Predicted scores of axioms with class expressions."""

from collections.abc import Sequence

import numpy as np

from axiomscore.arrays import Floats
from axiomscore.axioms.kinds import Kind, Sort, Source
from axiomscore.axioms.terms import Axiom, Term
from axiomscore.axioms.vocabulary import Signature
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.exact import between_classes
from axiomscore.ontology.entailment import Entailment
from axiomscore.prediction.expressions.encoder import Encoder, not_learned
from axiomscore.prediction.expressions.features import EMPTY, SIZES, features
from axiomscore.prediction.expressions.profiles import Profiles
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.runtime import Session
from axiomscore.prediction.scores import Scores

_BATCH = 4096


class ExpressionPredictor:
    """The `Predictor` for class axioms, domains and ranges with an expression. Thread-safe."""

    def __init__(self, part: Part, signature: Signature, logic: Entailment) -> None:
        self.features: Sequence[str] = part.facts["features"]
        constructors = frozenset(part.facts["constructors"])
        self._encoder = Encoder(
            Profiles.from_arrays(part.arrays),
            signature,
            constructors,
            logic if part.facts.get("inference") else None,
        )
        self._session = Session(part.graph)

    def predict(self, kind: Kind, *operands: Sequence[Term]) -> Scores:
        """An axiom with a side that the model expects to be empty has no evidence."""
        axioms = [Axiom(kind, terms) for terms in zip(*operands, strict=True)]
        scores = Scores(len(axioms))
        for start in range(0, len(axioms), _BATCH):
            encoded = {}
            for row, axiom in enumerate(axioms[start : start + _BATCH], start):
                try:
                    encoded[row] = self._encode(axiom)
                except AxiomScoreError as error:
                    scores.errors[row] = error
            if encoded:
                rows = np.array(list(encoded))
                table = features(self._encoder, *zip(*encoded.values(), strict=True))
                scores.replace(
                    rows, self._session.output("score", features=table), Source.PREDICTED
                )
                scores.replace(
                    rows[table[:, SIZES].min(axis=1) < EMPTY], np.nan, Source.NO_EVIDENCE
                )
        return scores

    def _encode(self, axiom: Axiom) -> tuple[Kind, Floats, Floats]:
        if Sort.CLASS not in axiom.kind.sorts:
            raise not_learned(f"{axiom.kind} with an inverse")
        kind, left, right = between_classes(axiom)
        return kind, self._encoder.side(left), self._encoder.side(right)
