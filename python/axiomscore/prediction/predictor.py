"""What every predictor is: a part of a model file, and the protocol that runs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.prediction.runtime import Session
from axiomscore.prediction.scores import Scores

_SOURCES = np.array([Source.PREDICTED, Source.SCHEMA], dtype=object)


@dataclass(frozen=True)
class Part:
    graph: bytes
    """A self-contained ONNX model."""
    facts: Mapping[str, Any]
    """Plain JSON for the manifest: method, source of the labels, features, validation error."""
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Numeric arrays that are needed beside the graph."""


class Predictor(Protocol):
    features: Sequence[str]
    """The names of what it judges an axiom by."""

    def predict(self, kind: Kind, left: Any, right: Any) -> Scores:
        """Score the axioms of one `Group`, within the type's range."""


class PairPredictor:
    """Runs a graph from ids to scores, whichever method made it. Thread-safe."""

    def __init__(self, graph: bytes, facts: Mapping[str, Any]) -> None:
        self.features: Sequence[str] = facts["features"]
        self.session = Session(graph, int(facts["batch"]))
        self._all_schema = facts["source"] == Source.SCHEMA
        if sorted(self.session.inputs) != ["left", "right"] or "score" not in self.session.outputs:
            raise ValueError("a graph has other inputs or outputs")

    def predict(self, kind: Kind, left: Ids, right: Ids) -> Scores:
        outputs, scores = self.session.run(left=left, right=right), Scores(len(left))
        scores.score = outputs["score"]
        scores.low, scores.high = outputs.get("low", scores.low), outputs.get("high", scores.high)
        from_schema = outputs.get("from_schema", np.full(len(left), self._all_schema))
        scores.source = _SOURCES[from_schema.astype(np.intp)]
        return scores
