"""A trained model: what users load and score with."""

import os
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.batch import Batch, BatchReader, listed
from axiomscore.axioms.kinds import PAIR_KINDS, Kind, Sort, Source
from axiomscore.axioms.names import Names
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import Content, atomic_write
from axiomscore.ontology.entailment import Entailment, Relation
from axiomscore.prediction.archive import MAGIC, Archive
from axiomscore.prediction.part import Part
from axiomscore.prediction.predictions import Predictions
from axiomscore.prediction.runtime import Session

if TYPE_CHECKING:
    from axiomscore.ontology.ontology import Ontology
    from axiomscore.prediction.expressions.predictor import ExpressionPredictor

EXPRESSIONS = "expressions"
_SOURCES = np.array([Source.PREDICTED, Source.SCHEMA], dtype=object)
_CELLS_A_CHUNK = 200_000


class Precedent(NamedTuple):
    """A training axiom, and how like the explained one it is."""

    axiom: Axiom
    score: float
    similarity: float


def load(path: str | os.PathLike[str], *, prefixes: Mapping[str, str] | None = None) -> "Model":
    """Open a model file. `prefixes` adds to those that axioms may use."""
    try:
        with Path(path).open("rb") as stream:
            head = stream.read(len(MAGIC))
            content = head + stream.read() if head == MAGIC else head
    except OSError as error:
        raise AxiomScoreError(f"cannot read: {error.strerror}", path) from error
    return Model(Archive(content, path), prefixes)


class Model:
    """Predicts the scores of axioms about one ontology. Immutable and thread-safe."""

    def __init__(self, archive: Archive, prefixes: Mapping[str, str] | None = None) -> None:
        self._archive = archive
        self.manifest = archive.manifest
        self.fingerprint = archive.fingerprint
        self.signature = archive.signature
        self.kinds = tuple(kind for kind in Kind if kind in archive.graphs)
        self.names = Names(self.signature, prefixes)
        self.reader = BatchReader(self.names)
        # Each is read from the file when first needed.
        self._session = cache(self._session)  # type: ignore[method-assign]
        self._entailment = cache(self._entailment)  # type: ignore[method-assign]
        self.training = cache(self.training)  # type: ignore[method-assign]

    def save(self, path: str | os.PathLike[str]) -> None:
        with atomic_write(path, Content.MODEL) as stream:
            stream.write(self._archive.content)

    def class_ids(self, iris: Iterable[str]) -> NDArray[np.int64]:
        """The ids of classes, given by IRI or by any name that an axiom may use."""
        return self._ids(iris, Sort.CLASS)

    def property_ids(self, iris: Iterable[str]) -> NDArray[np.int64]:
        return self._ids(iris, Sort.PROPERTY)

    def score(self, axioms: Iterable[str | Axiom]) -> Floats:
        """The score of each axiom, in functional or Manchester syntax."""
        texts = listed(axioms)
        if len(texts) == 1 and (pair := self.reader.pair(texts[0])):
            ids = np.array(pair[1:])
            return self._session(pair[0]).output("score", left=ids[:1], right=ids[1:])
        batch = self.reader.read(texts)
        if batch.others or batch.errors or any(p[0] not in self.kinds for p in batch.pairs):
            predictions = self.predict_batch(batch)
            predictions.raise_first_error()
            return predictions.score
        scores = np.empty(batch.size, dtype=np.float32)
        for kind, rows, left, right in batch.pairs:
            scores[rows] = self._session(kind).output("score", left=left, right=right)
        return scores

    def score_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Floats:
        """The score of each pair of ids. A single id on one side goes with all of the other."""
        left, right = _paired(left, right)
        try:
            return self._session(kind).output("score", left=left, right=right)
        except AxiomScoreError:
            # The graph checks the ids; only a failure is worth the time to say which.
            self._check(Kind(kind), left, right)
            raise

    def predict(self, axioms: Iterable[str | Axiom], keep_going: bool = False) -> Predictions:
        """Scores with their intervals, logical status and source.

        With `keep_going`, an axiom that cannot be scored is NaN, and its error is in `errors`.
        """
        predictions = self.predict_batch(self.reader.read(axioms))
        if not keep_going:
            predictions.raise_first_error()
        return predictions

    def predict_batch(self, batch: Batch) -> Predictions:
        predictions = Predictions.empty(batch.size)
        predictions.errors.update(batch.errors)
        for kind, rows, left, right in self.reader.named_pairs(batch):
            if kind in self.kinds:
                predictions.fill(rows, self.predict_ids(kind, left, right))
            else:
                predictions.refuse(rows, self._untrained(kind))
        if complex_rows := [row for row, axiom in batch.others.items() if not axiom.is_atomic]:
            self._predict_expressions(batch, np.array(complex_rows), predictions)
        return predictions

    def predict_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Predictions:
        kind, (left, right) = Kind(kind), _paired(left, right)
        self._check(kind, left, right)
        outputs = self._session(kind).run(left=left, right=right)
        score, (first, second) = outputs["score"], kind.sorts
        low, high = (outputs.get(end, np.full_like(score, np.nan)) for end in ("low", "high"))
        all_schema = self._archive.graphs[kind]["source"] == Source.SCHEMA
        from_schema = outputs.get("from_schema", np.full(len(score), all_schema))
        if first is second:
            logic = self._entailment(first).status(kind, left, right)
        else:
            logic = np.zeros(len(score), dtype=np.int8)
        return Predictions(score, low, high, logic, _SOURCES[from_schema.astype(np.intp)])

    def top(self, kind: str, cls: str | int, k: int = 10) -> list[tuple[str, float]]:
        """The `k` best right-hand partners of a term, as (IRI, score), best first.

        The term itself, the top term and deprecated terms are left out.
        """
        first, second = Kind(kind).sorts
        if k < 0:
            raise AxiomScoreError("k cannot be negative")
        left = int(self._ids([cls], first)[0]) if isinstance(cls, str) else cls
        terms = self.signature.of(second)
        eligible = np.ones(len(terms), dtype=bool)
        eligible[[0, left * (first is second) % len(terms)]] = False
        eligible[[terms.ids[iri] for iri in terms.deprecated]] = False
        partners = np.flatnonzero(eligible)
        scores = self.score_ids(kind, left, partners)
        if 0 < k < len(scores):
            reaching = scores >= np.partition(scores, -k)[-k]
            partners, scores = partners[reaching], scores[reaching]
        best = np.argsort(-scores, kind="stable")[:k]
        return [(terms.iris[partners[place]], float(scores[place])) for place in best]

    def encode_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Floats:
        """The paper's axiom vectors: each pair's similarity to each training axiom."""
        from axiomscore.prediction.axiom_space import axiom_similarities

        kind, (left, right) = Kind(kind), _paired(left, right)
        self._check(kind, left, right)
        basis, _ = self.training(kind)
        first, second = (self.ontology.logic_of(sort).hierarchy for sort in kind.sorts)
        combine = self._archive.graphs[kind].get("combine", "average")
        pairs = np.column_stack([left, right])
        return axiom_similarities((first, second), kind.symmetric, pairs, basis, combine)

    def explain(self, axiom: str | Axiom, n: int = 3) -> list[Precedent]:
        """The `n` training axioms most like this one; none for a score from the schema.

        Those whose two terms are related in the same way come first: the model rests on them.
        """
        from axiomscore.prediction.pairs import relations

        batch = self.reader.read([axiom])
        prediction = self.predict_batch(batch)
        prediction.raise_first_error()
        pairs = next(self.reader.named_pairs(batch), None)
        if pairs is None or prediction.source[0] != Source.PREDICTED:
            return []
        kind, _, left, right = pairs
        worst = [int(np.argmin(self.score_ids(kind, left, right)))]
        left, right = left[worst], right[worst]
        basis, scores = self.training(kind)
        similarity = self.encode_ids(kind, left, right)[0]
        relation = relations(self.ontology, kind, np.vstack([basis, [*left, *right]]))
        unlike = relation[:-1] != relation[-1]
        lefts, rights = (self.signature.of(sort).iris for sort in kind.sorts)
        return [
            Precedent(Axiom(kind, (lefts[a], rights[b])), float(scores[i]), float(similarity[i]))
            for i in np.lexsort((-similarity, unlike))[:n]
            for a, b in [basis[i]]
        ]

    def part(self, name: str) -> Part | None:
        """A stored predictor: an axiom type's, or "expressions"."""
        return self._archive.part(name) if name in self._archive.graphs else None

    @cached_property
    def ontology(self) -> "Ontology":
        """The terms and the axioms between them. A model holds no individuals."""
        from axiomscore.ontology.ontology import Ontology

        asserted = {kind: self._pairs(f"asserted/{kind}", kind) for kind in PAIR_KINDS}
        inverses = self._pairs("asserted/inverses", Kind.SUBPROPERTY)
        return Ontology(self.signature, asserted, inverses)

    def training(self, kind: Kind) -> tuple[Ids, Floats]:
        """The (left, right) ids and the scores of a type's training axioms."""
        if kind not in self.kinds:
            raise self._untrained(kind)
        if self._archive.graphs[kind]["source"] == Source.SCHEMA:
            raise AxiomScoreError(f"{kind} was learned from the schema, without scored axioms")
        return self._pairs(f"{kind}/pairs", kind), self._archive.array(f"{kind}/scores")

    def _pairs(self, name: str, kind: Kind) -> Ids:
        return self._archive.ids(name, [len(self.signature.of(sort)) for sort in kind.sorts])

    def _session(self, name: str) -> Session:
        if (kind := Kind(name)) not in self.kinds:
            raise self._untrained(kind)
        with self._archive.reading():
            facts = self._archive.graphs[kind]
            # The paper's graphs hold a value for every training axiom in each row.
            width = facts["axioms"] if facts["method"].startswith("paper") else 100
            session = Session(self._archive.graph(kind), max(16, _CELLS_A_CHUNK // max(width, 100)))
            if sorted(session.inputs) != ["left", "right"] or "score" not in session.outputs:
                raise ValueError(f"the graph of {kind} has other inputs or outputs")
        return session

    def _entailment(self, sort: Sort) -> Entailment:
        size, ids = len(self.signature.of(sort)), self._archive.ids
        with self._archive.reading():
            node = ids(f"{sort}/node", size).reshape(size)
            nodes = int(node.max()) + 1
            above = Relation(ids(f"{sort}/above", nodes**2).ravel(), nodes)
        kind = Kind.DISJOINT if sort is Sort.CLASS else Kind.DISJOINT_PROPERTIES
        return Entailment(node, above, self._pairs(f"asserted/{kind}", kind))

    @cached_property
    def _expressions(self) -> "ExpressionPredictor | None":
        if (part := self.part(EXPRESSIONS)) is None:
            return None
        from axiomscore.prediction.expressions.predictor import ExpressionPredictor

        with self._archive.reading():
            return ExpressionPredictor(part, self.signature)

    def _predict_expressions(self, batch: Batch, rows: Ids, into: Predictions) -> None:
        if self._expressions is None:
            cause = (
                "the model has not learned class expressions; "
                "train it on individuals, without --scores"
            )
            into.refuse(rows, AxiomScoreError(cause))
            return
        scores, errors = self._expressions.predict([batch.others[row] for row in rows])
        into.replace(rows, scores, Source.PREDICTED)
        into.source[rows[np.isnan(scores)]] = Source.NO_EVIDENCE
        for place, error in errors.items():
            into.refuse(rows[[place]], error)

    def _ids(self, names: Iterable[str], sort: Sort) -> NDArray[np.int64]:
        ids, resolve = self.signature.of(sort).ids, self.names.resolve
        found = [ids[n if n in ids else resolve(n, sort)] for n in map(str, listed(names))]
        return np.array(found, dtype=np.int64)

    def _check(self, kind: Kind, left: Ids, right: Ids) -> None:
        for sort, ids in zip(kind.sorts, (left, right), strict=True):
            size = len(self.signature.of(sort))
            if len(outside := ids[(ids < 0) | (ids >= size)]):
                raise AxiomScoreError(f"the {sort} id {outside[0]} is out of range 0..{size - 1}")

    def _untrained(self, kind: Kind) -> AxiomScoreError:
        trained = ", ".join(self.kinds) or "class expressions"
        return AxiomScoreError(f"the model was not trained for {kind}, only for {trained}")


def _paired(left: ArrayLike, right: ArrayLike) -> tuple[Ids, Ids]:
    first, second = _id_vector(left), _id_vector(right)
    if len(first) != len(second):
        if 1 not in (len(first), len(second)):
            raise AxiomScoreError(f"{len(first)} left ids cannot pair with {len(second)} right ids")
        first, second = (side.copy() for side in np.broadcast_arrays(first, second))
    return first, second


def _id_vector(ids: ArrayLike) -> Ids:
    array = np.array(ids, copy=None, ndmin=1)
    if array.ndim > 1 or (array.dtype.kind not in "iu" and array.size):
        raise AxiomScoreError("ids must be a flat array of integers")
    return array.astype(np.int64, copy=False)
