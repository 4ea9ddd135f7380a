"""Active learning, with a person or any function as the oracle."""

import logging
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Real
from typing import TypedDict, Unpack

import numpy as np

from axiomscore.arguments import checked
from axiomscore.axioms.batch import AxiomsInput, BatchReader, listed
from axiomscore.axioms.decisions import DecisionsInput, Verdict, read_decisions, record
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.active.schema import ParentLearner, SiblingLearner
from axiomscore.curation.active.scores import DataLearner, ScoreLearner
from axiomscore.curation.active.session import Answer, Learner, Session
from axiomscore.curation.finding import Finding
from axiomscore.curation.pipeline import Pipeline
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import DataInput
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.findings import decide
from axiomscore.operations.labels import computed_labels
from axiomscore.operations.reviewer import Reviewer
from axiomscore.prediction.pairs import Labels
from axiomscore.rows import Rows

log = logging.getLogger(__name__)

Oracle = Callable[[Axiom], bool | float | None]


class Options(TypedDict, total=False):
    candidates: AxiomsInput | None
    data: DataInput
    decisions: DecisionsInput
    kinds: Iterable[Kind | str]
    base_iris: Sequence[str] | None
    seed: int


@checked
def review_candidates(
    ontology: OntologyInput, oracle: Oracle, *, budget: int = 50, **options: Unpack[Options]
) -> Rows[Answer]:
    """Ask the oracle up to `budget` questions, retraining as it answers.

    It returns True, False, a score, or None (or NaN) to skip. See `ActiveReview` for the rest.
    """
    review = ActiveReview(ontology, **options)
    for _ in range(budget):
        if (question := review.question()) is None:
            break
        review.answer(oracle(question.axiom))
    return Rows(review.answers, Answer._fields)


class ActiveReview:
    """A run of questions. Each yes or no is in the decisions file before the next question.

    With `candidates`, it picks those whose answers say most about the scores of the rest, and
    learns from nothing but answers. Otherwise it looks for open axioms that the schema's models
    are unsure of, or on which the data and a model disagree.
    """

    @checked
    def __init__(
        self,
        ontology: OntologyInput,
        *,
        candidates: AxiomsInput | None = None,
        data: DataInput = (),
        decisions: DecisionsInput = None,
        kinds: Iterable[Kind | str] = (),
        base_iris: Sequence[str] | None = None,
        seed: int = 0,
    ) -> None:
        self._held, self._seed = read_decisions(decisions), seed
        self._file = decisions if isinstance(decisions, str | os.PathLike) else None
        self._kinds = list(dict.fromkeys(map(Kind, listed(kinds)))) or list(CLASS_KINDS)
        if not set(self._kinds) <= set(CLASS_KINDS):
            raise AxiomScoreError(f"review asks only about {', '.join(CLASS_KINDS)}")
        self.kb = kb = read_ontology(ontology)
        if self._file is not None:
            record(self._file)  # a file that cannot be written fails now, not at the first answer
        self._decided = Decided(kb, self._held)
        if candidates is not None:
            self._session = Session(list(self._from_answers(candidates)))
            return
        pipeline = Reviewer(kb, data=data, decisions=self._held, base_iris=base_iris).pipeline
        log.info("%s", pipeline.context.scope.note)
        learners = list(self._learners(pipeline))
        self._session = Session(
            learners, lambda verdicts: pipeline.selection(self._held + verdicts)
        )

    @property
    def answers(self) -> list[Answer]:
        return self._session.answers

    def question(self) -> Finding | None:
        """The same until it is answered. None when there is nothing left to ask."""
        return self._session.question()

    def answer(self, value: bool | float | None) -> None:
        """A score is learned from but not saved: it is no verdict."""
        if (question := self.question()) is None:
            raise AxiomScoreError("there is no question to answer")
        value = _checked(value, question.axiom)
        if self._file is not None and isinstance(value, bool):
            verdict = Verdict.ACCEPT if value else Verdict.REJECT
            decide(self.kb, self._file, [question.axiom], verdict)
        self._session.answer(value)

    def undo(self) -> None:
        """Take back the last answer, and ask its question again."""
        if not self.answers:
            raise AxiomScoreError("there is no answer to take back")
        axiom, value = self.answers[-1]
        if self._file is not None and isinstance(value, bool):
            record(self._file, forget=[axiom])
        self._session.undo()

    def _from_answers(self, candidates: AxiomsInput) -> Iterator[Learner]:
        found = defaultdict(list)
        for axiom in map(BatchReader(Names(self.kb.signature)).axiom, listed(candidates)):
            if (
                axiom.kind not in CLASS_KINDS
                or len(pair := self.kb.signature.ids(axiom) or ()) != 2
            ):
                raise AxiomScoreError(f"{axiom} is not between two classes of the ontology")
            found[axiom.kind].append(sorted(pair) if axiom.kind.symmetric else pair)
        for kind in filter(found.__contains__, self._kinds):
            pairs = np.unique(found[kind], axis=0)
            fresh = pairs[~self._decided.covers(kind, *pairs.T)]
            yield ScoreLearner(
                self.kb, kind, fresh, Labels.decided(self._decided, kind), self._seed
            )

    def _learners(self, pipeline: Pipeline) -> Iterator[Learner]:
        context, eligible = pipeline.context, pipeline.selection(self._held).eligible
        evidence, sparse = context.evidence, context.scorer.sparse
        for kind, exact in computed_labels(
            evidence, self._kinds * (not sparse[1:].all()), self._seed
        ).items():
            counted = eligible(kind, *exact.pairs.T) & ~sparse[exact.pairs].any(axis=1)
            counted &= self.kb.logic.status(kind, *exact.pairs.T) == Status.OPEN
            known = Labels.decided(self._decided, kind)
            yield DataLearner(evidence, kind, exact, counted, known, self._seed)

        classes = np.flatnonzero(context.scope.own[Sort.CLASS])
        if len(classes) and Kind.SUBCLASS in self._kinds:
            yield ParentLearner(context.ranker, classes, eligible, self._seed)
        if len(classes) and Kind.DISJOINT in self._kinds:
            yield SiblingLearner(context.schema, eligible)


def _checked(value: object, axiom: Axiom) -> bool | float | None:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return None
    low, high = axiom.kind.score_range
    if isinstance(value, Real) and low <= float(value) <= high:
        return float(value)
    raise AxiomScoreError(
        f"the answer to {axiom} is {value!r}; expected True, False, None, "
        f"or a score from {low:g} to {high:g}"
    )
