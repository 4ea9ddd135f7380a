"""A trained model: what users load and score with."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from axiomscore.arguments import checked, wrong
from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.batch import AxiomsInput, Batch, BatchReader, listed
from axiomscore.axioms.kinds import Kind, Sort, Source
from axiomscore.axioms.names import Names
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import ZIP, Content, atomic_write
from axiomscore.ontology.entailment import statuses
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.archive import Archive
from axiomscore.prediction.predictor import PairPredictor, Part, Predictor
from axiomscore.prediction.scores import Scores
from axiomscore.rows import Rows

EXPRESSIONS = "expressions"


class Precedent(NamedTuple):
    """A training axiom, and how like the explained one it is."""

    axiom: Axiom
    score: float
    similarity: float


@checked
def load(path: PathLike, *, prefixes: Mapping[str, str] | None = None) -> "Model":
    """Open a model file. `prefixes` adds to those that axioms may use."""
    try:
        with Path(path).open("rb") as stream:
            head = stream.read(len(ZIP))
            return Model(head + stream.read() if head == ZIP else head, prefixes, path)
    except OSError as error:
        raise AxiomScoreError(f"cannot read: {error.strerror}", path) from error


def as_model(model: "Model | PathLike") -> "Model":
    return model if isinstance(model, Model) else load(model)


class Model:
    """Predicts the scores of axioms about one ontology. Immutable and thread-safe.

    `content` is the bytes of a model file, which is also how a model goes to another process.
    """

    def __init__(
        self, content: bytes, prefixes: Mapping[str, str] | None = None, name: object = None
    ) -> None:
        if not isinstance(content, bytes):
            raise wrong("content", content, "a model file's bytes; `load` takes a path")
        self._archive = archive = Archive(content, name)
        self.content, self.manifest = content, archive.manifest
        self.fingerprint, self.signature = archive.fingerprint, archive.signature
        self.kinds = tuple(kind for kind in Kind if kind in archive.graphs)
        self.reader = BatchReader(Names(self.signature, prefixes))
        # Each is read from the file when first needed.
        self._pairs, self._entailment = cache(self._read_pairs), cache(archive.entailment)
        self.training = cache(self._read_training)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.content, self.reader.names.prefixes, self._archive.name)

    def __repr__(self) -> str:
        size, graphs = len(self.signature.classes) - 1, ", ".join(self._archive.graphs)
        return f"<Model of {size:,} classes: {graphs}>"

    @checked
    def save(self, path: PathLike) -> None:
        with atomic_write(path, Content.MODEL) as stream:
            stream.write(self.content)

    def class_ids(self, iris: Iterable[str]) -> NDArray[np.int64]:
        """The ids of classes, given by IRI or by any name that an axiom may use."""
        return self._ids(iris, Sort.CLASS)

    def property_ids(self, iris: Iterable[str]) -> NDArray[np.int64]:
        return self._ids(iris, Sort.PROPERTY)

    def score(self, axioms: AxiomsInput) -> Floats:
        """The score of each axiom, in functional or Manchester syntax."""
        texts = listed(axioms)
        if len(texts) == 1 and (pair := self.reader.pair(texts[0])):
            ids = np.array(pair[1:])
            return self._pairs(pair[0]).session.output("score", left=ids[:1], right=ids[1:])
        batch = self.reader.read(texts)
        if batch.others or batch.errors or any(p.kind not in self.kinds for p in batch.pairs):
            return self.predict_batch(batch).checked().score
        scores = np.empty(len(texts), dtype=np.float32)
        for kind, rows, (left, right), _ in batch.pairs:
            scores[rows] = self._pairs(kind).session.output("score", left=left, right=right)
        return scores

    def score_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Floats:
        """The score of each pair of ids. A single id on one side goes with all of the other."""
        left, right = _paired(left, right)
        try:
            return self._pairs(str(kind)).session.output("score", left=left, right=right)
        except AxiomScoreError:
            # The graph checks the ids; only a failure is worth the time to say which.
            self._checked(kind, left, right)
            raise

    def predict(self, axioms: AxiomsInput, keep_going: bool = False) -> Scores:
        """Scores with their intervals, logical status and source.

        With `keep_going`, an axiom that cannot be scored is NaN, and its error is in `errors`.
        """
        return self.predict_batch(self.reader.read(axioms)).checked(keep_going)

    def predict_batch(self, batch: Batch) -> Scores:
        scores = Scores(len(batch.given), batch.given)
        scores.errors.update(batch.errors)
        for kind, rows, operands, named in batch.groups():
            try:
                predictor = self._pairs(kind) if named else self._expressions
            except _Untrained as error:
                scores.refuse(rows, error)
            else:
                scores.fill(rows, predictor.predict(kind, *operands))
        scores.logic = statuses(batch, self._entailment)
        return scores

    def predict_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Scores:
        kind, left, right = self._checked(kind, left, right)
        scores = self._pairs(kind).predict(kind, left, right)
        if kind.compares:
            scores.logic = self._entailment(kind.sorts[0]).status(kind, left, right)
        return scores

    @checked
    def top(self, kind: str, cls: str | int, k: int = 10) -> list[tuple[str, float]]:
        """The `k` best right-hand partners of a term, as (IRI, score), best first.

        The term itself, the top term and obsolete terms are left out.
        """
        first, second = self._trained(kind).sorts
        left = int(self._ids([cls], first)[0]) if isinstance(cls, str) else cls
        terms = self.signature.of(second)
        eligible = terms.usable.copy()
        eligible[left * (first is second) % len(terms)] = False
        partners = np.flatnonzero(eligible)
        scores = self.score_ids(kind, left, partners)
        if 0 < k < len(scores):
            reaching = scores >= np.partition(scores, -k)[-k]
            partners, scores = partners[reaching], scores[reaching]
        best = np.argsort(-scores, kind="stable")[:k]
        return [(terms.iris[partners[place]], float(scores[place])) for place in best]

    def encode_ids(self, kind: str, left: ArrayLike, right: ArrayLike) -> Floats:
        """The paper's axiom vectors: each pair's similarity to each training axiom."""
        from axiomscore.prediction.paper.axiom_space import axiom_similarities

        kind, left, right = self._checked(kind, left, right)
        first, second = (self.ontology.logic_of(sort).hierarchy for sort in kind.sorts)
        combine = self._archive.graphs[kind].get("combine", "average")
        pairs, basis = np.column_stack([left, right]), self.training(kind)[0]
        return axiom_similarities((first, second), kind.symmetric, pairs, basis, combine)

    @checked
    def explain(self, axiom: Any, n: int = 3) -> Rows[Precedent]:
        """The `n` training axioms most like this one; none for a score from the schema.

        Those whose two terms are related in the same way come first: the model rests on them.
        """
        from axiomscore.prediction.pairs import relations

        batch, found = self.reader.read([axiom]), Rows[Precedent]((), Precedent._fields)
        source = self.predict_batch(batch).checked().source[0]
        kind, _, (left, right), named = next(batch.groups())
        if named and source == Source.PREDICTED:
            worst = [int(np.argmin(self.score_ids(kind, left, right)))]
            left, right, (basis, scores) = left[worst], right[worst], self.training(kind)
            similarity = self.encode_ids(kind, left, right)[0]
            relation = relations(self.ontology, kind, np.vstack([basis, [*left, *right]]))
            for at in np.lexsort((-similarity, relation[:-1] != relation[-1]))[:n]:
                like = self.signature.axiom(kind, *basis[at])
                found.append(Precedent(like, float(scores[at]), float(similarity[at])))
        return found

    def part(self, name: str) -> Part | None:
        """A stored predictor: an axiom type's, or "expressions"."""
        return self._archive.part(name) if name in self._archive.graphs else None

    def learned_from(self, kind: Kind) -> str | None:
        """Where a type's training scores came from: "given", "computed" or "schema"."""
        return self._archive.graphs.get(kind, {}).get("source")

    @cached_property
    def ontology(self) -> Ontology:
        """The terms and the axioms between them. A model holds no individuals."""
        return self._archive.ontology()

    def outdated_by(self, kb: Ontology) -> str:
        """A sentence on how an ontology differs from the model's own; empty if it does not."""
        old, new = self.ontology, kb.classes
        differ = {
            "terms or axioms": self.fingerprint != kb.fingerprint
            or any(
                not np.array_equal(rows, kb.axioms(kind)) for kind, rows in old.asserted.items()
            ),
            "labels": old.label_fingerprint != kb.label_fingerprint
            and any(_relabelled(old.signature.of(s), kb.signature.of(s)) for s in Sort),
            "obsolete classes": old.classes.deprecated != new.deprecated,
            # Another language has other texts.
            "synonyms or definitions": self._archive.has_texts
            and old.label_fingerprint == kb.label_fingerprint
            and (old.classes.synonyms, old.classes.definitions) != (new.synonyms, new.definitions),
        }
        what = ", ".join(what for what, changed in differ.items() if changed)
        return (
            what and f"The ontology has changed since the model was trained ({what}); retrain it."
        )

    def _read_training(self, name: str) -> tuple[Ids, Floats]:
        """The (left, right) ids and the scores of a type's training axioms."""
        if self.learned_from(kind := self._trained(name)) == Source.SCHEMA:
            raise AxiomScoreError(f"{kind} was learned from the schema, without scored axioms")
        return self._archive.axioms(kind, f"{kind}/pairs"), self._archive.array(f"{kind}/scores")

    def _read_pairs(self, name: str) -> PairPredictor:
        kind = self._trained(name)
        with self._archive.reading():
            return PairPredictor(self._archive.graph(kind), self._archive.graphs[kind])

    @cached_property
    def _expressions(self) -> Predictor:
        if (part := self.part(EXPRESSIONS)) is None:
            cause = "the model has not learned class expressions"
            raise _Untrained(f"{cause}; train it on individuals, without --scores")
        from axiomscore.prediction.expressions.predictor import ExpressionPredictor

        with self._archive.reading():
            return ExpressionPredictor(part, self.signature, self._entailment(Sort.CLASS))

    def _ids(self, names: Iterable[str], sort: Sort) -> NDArray[np.int64]:
        ids, resolve = self.signature.of(sort).ids, self.reader.names.resolve
        found = [ids[n if n in ids else resolve(n, sort)] for n in map(str, listed(names))]
        return np.array(found, dtype=np.int64)

    def _trained(self, name: str) -> Kind:
        if (kind := Kind(name)) not in self.kinds:
            trained = ", ".join(self.kinds) or "class expressions"
            raise _Untrained(f"the model was not trained for {kind}, only for {trained}")
        return kind

    def _checked(self, name: str, left: ArrayLike, right: ArrayLike) -> tuple[Kind, Ids, Ids]:
        kind, sides = self._trained(name), _paired(left, right)
        self.signature.check(kind, *sides)
        return kind, *sides


class _Untrained(AxiomScoreError):
    pass


def _paired(left: ArrayLike, right: ArrayLike) -> tuple[Ids, Ids]:
    first, second = _id_vector(left), _id_vector(right)
    if len(first) != len(second):
        if 1 not in (len(first), len(second)):
            raise AxiomScoreError(f"{len(first)} left ids cannot pair with {len(second)} right ids")
        first, second = (side.copy() for side in np.broadcast_arrays(first, second))
    return first, second


def _id_vector(ids: ArrayLike) -> Ids:
    try:
        array = np.array(ids, copy=None, ndmin=1)
        if array.ndim == 1 and (array.dtype.kind in "iu" or not array.size):
            return array.astype(np.int64, copy=False)
    except ValueError:  # rows of different lengths
        pass
    raise AxiomScoreError("ids must be a flat array of integers")


def _relabelled(old: Vocabulary, new: Vocabulary) -> bool:
    """Showing another of a term's labels, as another language does, is no change."""
    return any(
        one.labels[iri] not in other.all_labels(iri)
        for one, other in ((old, new), (new, old))
        for iri in one.labels
    )
