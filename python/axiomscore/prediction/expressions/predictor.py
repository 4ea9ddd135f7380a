"""Predicted scores of axioms with class expressions."""

from collections.abc import Sequence

import numpy as np

from axiomscore.arrays import Floats
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import Signature
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.exact import between_classes
from axiomscore.prediction.expressions.encoder import Encoder, not_learned
from axiomscore.prediction.expressions.features import EMPTY, LEFT_SIZE, RIGHT_SIZE, features
from axiomscore.prediction.expressions.profiles import Profiles
from axiomscore.prediction.part import Part
from axiomscore.prediction.runtime import Session

_BATCH = 4096


class ExpressionPredictor:
    """For the three class axiom types, domains and ranges. Thread-safe."""

    def __init__(self, part: Part, signature: Signature) -> None:
        constructors = frozenset(part.facts["constructors"])
        self._encoder = Encoder(Profiles.from_arrays(part.arrays), signature, constructors)
        self._session = Session(part.graph)

    def predict(self, axioms: Sequence[Axiom]) -> tuple[Floats, dict[int, AxiomScoreError]]:
        """Each axiom's score, and why the rows that the model has not learned have none.

        A NaN without an error has a side that the model expects to have no members.
        """
        scores = np.full(len(axioms), np.inf, dtype=np.float32)
        errors: dict[int, AxiomScoreError] = {}
        for start in range(0, len(axioms), _BATCH):
            pairs = []
            for row, axiom in enumerate(axioms[start : start + _BATCH], start):
                try:
                    pairs += [(row, *self._encode(part)) for part in axiom.parts()]
                except AxiomScoreError as error:
                    scores[row], errors[row] = np.nan, error
            if pairs:
                rows, *columns = zip(*pairs, strict=True)
                table = features(self._encoder, *columns)
                predicted = self._session.run(features=table)["score"]
                empty = np.minimum(table[:, LEFT_SIZE], table[:, RIGHT_SIZE]) < EMPTY
                with np.errstate(invalid="ignore"):
                    np.minimum.at(scores, list(rows), np.where(empty, np.nan, predicted))
        return scores, errors

    def _encode(self, pair: Axiom) -> tuple[Kind, Floats, Floats]:
        if Sort.CLASS not in pair.kind.sorts:
            raise not_learned(f"{pair.kind} with an inverse")
        kind, left, right = between_classes(pair)
        return kind, self._encoder.vector(left), self._encoder.vector(right)
