"""The methods that Java may call, and the bytes that they answer with.

Ids, predictions and assessments are little-endian rows. Everything else is JSON, with NaN allowed.
"""

import hashlib
import json
import struct
from typing import TYPE_CHECKING

import numpy as np

from axiomscore import __version__
from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import render
from axiomscore.errors import AxiomScoreError
from axiomscore.gateway.answers import as_json, candidate, listing, texts
from axiomscore.gateway.wire import Methods
from axiomscore.ontology.entailment import Status
from axiomscore.prediction.model import Model
from axiomscore.prediction.scores import Scores

if TYPE_CHECKING:
    from axiomscore.operations.workspace import Workspace

PROTOCOL = 4
"""Raise it, here and in the client's Gateway.java, with any change to a method."""

_LISTED = (
    *("describe", "classes", "class_ids", "score_one", "score", "score_ids"),
    *("predict", "predict_ids", "encode_ids", "assess"),
    *("partners", "place", "judge", "findings", "reject", "learn", "covering"),
)
_LEARNING = {"positive", "negative", "cls", "top", "folds", "max_length", "ignore", "time_limit"}
_ENCODED_CELLS = 1 << 21
_PREDICTION = np.dtype(
    [("score", "<f4"), ("low", "<f4"), ("high", "<f4"), ("logic", "i1"), ("source", "i1")]
)
_ASSESSMENT = struct.Struct("<3q3dbb")
_LOGIC_CODES = {"": -1, **{str(status): int(status) for status in Status}}
_SOURCE_CODES: dict[str, int] = {source: code for code, source in enumerate(Source)}
_SOURCE_CODES[""] = _SOURCE_CODES[Source.NO_EVIDENCE]


class Service:
    def __init__(self, model: Model | None, workspace: "Workspace | None" = None) -> None:
        self._model, self._workspace = model, workspace

    def methods(self) -> Methods:
        return {name: getattr(self, name) for name in _LISTED}

    @property
    def model(self) -> Model:
        if self._model is None:
            raise AxiomScoreError("this needs a model, and the gateway was started without one")
        return self._model

    @property
    def workspace(self) -> "Workspace":
        if self._workspace is None:
            raise AxiomScoreError("this needs an ontology, and the gateway was started without one")
        return self._workspace

    def describe(self) -> bytes:
        model, workspace = self._model, self._workspace
        return as_json(
            {
                "protocol": PROTOCOL,
                "version": __version__,
                "kinds": model.kinds if model else [],
                # By this a client notices another file after a restart.
                "model": hashlib.sha256(model.content).hexdigest() if model else "",
                "ontology": workspace and workspace.kb.fingerprint,
                "current": workspace is None or not workspace.outdated,
            }
        )

    def classes(self) -> bytes:
        return as_json(list(self.model.signature.classes.iris))

    def class_ids(self, iris: str) -> bytes:
        return self.model.class_ids(texts(iris)).astype("<i4").tobytes()

    def score_one(self, axiom: str) -> bytes:
        return self._scored([axiom])

    def score(self, axioms: str) -> bytes:
        return self._scored(texts(axioms))

    def score_ids(self, kind: str, pairs: bytes) -> bytes:
        return _floats(self.model.score_ids(kind, *_sides(pairs)))

    def predict(self, axioms: str) -> bytes:
        return _predictions(self._predicted(texts(axioms)))

    def predict_ids(self, kind: str, pairs: bytes) -> bytes:
        return _predictions(self.model.predict_ids(kind, *_sides(pairs)))

    def encode_ids(self, kind: str, pairs: bytes) -> bytes:
        """The shape and the vectors of as many of the first pairs as fit in a message."""
        rows = max(1, _ENCODED_CELLS // len(self.model.training(Kind(kind))[1]))
        left, right = _sides(pairs)
        vectors = self.model.encode_ids(kind, left[:rows], right[:rows])
        return struct.pack("<2i", *vectors.shape) + _floats(vectors)

    def assess(self, axioms: str, offset: int) -> bytes:
        """`offset` axioms of the caller's batch came before these."""
        from axiomscore.operations.assess import assess

        evidence = self.workspace.evidence
        try:
            rows = assess(evidence.kb, texts(axioms), data=evidence)
        except AxiomScoreError as error:
            if error.file is None and error.line:
                raise AxiomScoreError(f"axiom {offset + error.line}: {error.cause}") from None
            raise
        return b"".join(
            _ASSESSMENT.pack(*row[1:7], _SOURCE_CODES[row.source], _LOGIC_CODES[row.logic])
            for row in rows
        )

    def partners(self, iri: str, top: int) -> bytes:
        return listing(self.workspace, self.workspace.partners(iri, top))

    def place(self, label: str, definition: str, top: int) -> bytes:
        return as_json([each._asdict() for each in self.workspace.place(label, definition, top)])

    def judge(self, axiom: str) -> bytes:
        return as_json(candidate(self.workspace, *self.workspace.judge(axiom)))

    def findings(self) -> bytes:
        return listing(self.workspace, self.workspace.findings())

    def reject(self, axioms: str) -> bytes:
        self.workspace.reject(texts(axioms))
        return b""

    def learn(self, request: str) -> bytes:
        """The request has the options of `axiomscore.learn`, but for those that name files."""
        from axiomscore.operations.learn import learn

        options, evidence = json.loads(request), self.workspace.evidence
        if not isinstance(options, dict) or not options.keys() <= _LEARNING:
            raise AxiomScoreError(f"malformed request: expected some of {sorted(_LEARNING)}")
        found = learn(evidence.kb, data=evidence, **options)
        rows = [each._asdict() | {"term": render(each.term)} for each in found]
        return as_json({"descriptions": rows, "notes": found.notes})

    def covering(self, positive: str, negative: str, constructs: str, cardinality: int) -> bytes:
        from axiomscore.operations.coverage import covering

        lists = texts(positive), texts(negative), texts(constructs)
        found = covering(self.workspace.evidence, *lists, cardinality)
        return as_json([render(each.term) for each in found])

    def _scored(self, axioms: list[str]) -> bytes:
        try:
            return _floats(self.model.score(axioms))
        except AxiomScoreError:  # the ontology may have a class that the model lacks
            return _floats(self._predicted(axioms).checked().score)

    def _predicted(self, axioms: list[str]) -> Scores:
        scores = self.model.predict(axioms, keep_going=True)
        newer = self._workspace and self._workspace.outdated and self._workspace.scorer.newer
        return newer.fill(scores) if newer and scores.errors else scores


def _sides(pairs: bytes) -> tuple[Ids, Ids]:
    """All the left ids come first, then all the right ones."""
    if len(pairs) % 8:
        raise AxiomScoreError("malformed request: expected pairs of 32-bit ids")
    ids = np.frombuffer(pairs, "<i4").astype(np.int64)
    return ids[: len(ids) // 2], ids[len(ids) // 2 :]


def _floats(values: Floats) -> bytes:
    return values.astype("<f4", copy=False).tobytes()


def _predictions(predictions: Scores) -> bytes:
    rows = np.empty(len(predictions), _PREDICTION)
    for column in ("score", "low", "high", "logic"):
        rows[column] = getattr(predictions, column)
    rows["source"] = np.fromiter(map(_SOURCE_CODES.get, predictions.source), np.int8, len(rows))
    errors = {str(row): error.cause for row, error in predictions.errors.items()}
    return struct.pack("<i", len(rows)) + rows.tobytes() + (as_json(errors) if errors else b"")
