"""Active learning, with a person or any function as the oracle."""

import logging
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Real

import numpy as np

from axiomscore.arrays import Ids, Mask, no_pairs
from axiomscore.axioms.batch import listed
from axiomscore.axioms.decisions import DecisionsInput, Verdict, read_decisions, record
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.active.schema import ParentLearner, SiblingLearner
from axiomscore.curation.active.scores import DataLearner, ScoreLearner
from axiomscore.curation.active.session import Answer, Learner, Question, Session
from axiomscore.curation.overlaps import Overlaps
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.findings import decide, scope_of
from axiomscore.operations.labels import computed_labels
from axiomscore.prediction.curated import decided_labels
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.reasoning.instances import Individuals
from axiomscore.reasoning.safety import Safety
from axiomscore.reasoning.theory import Theory

log = logging.getLogger(__name__)

Oracle = Callable[[Axiom], bool | float | None]


def review_candidates(
    ontology: OntologyInput,
    oracle: Oracle,
    *,
    budget: int = 50,
    candidates: Iterable[str | Axiom] | None = None,
    data: DataInput = (),
    decisions: DecisionsInput = None,
    kinds: Iterable[Kind | str] = (),
    base_iris: Sequence[str] | None = None,
    seed: int = 0,
) -> list[Answer]:
    """Ask the oracle up to `budget` questions, retraining as it answers.

    It returns True, False, a score, or None (or NaN) to skip. See `ActiveReview` for the rest.
    """
    review = ActiveReview(
        ontology,
        candidates=candidates,
        data=data,
        decisions=decisions,
        kinds=kinds,
        base_iris=base_iris,
        seed=seed,
    )
    for _ in range(budget):
        if (question := review.question()) is None:
            break
        review.answer(oracle(question.axiom))
    return review.answers


class ActiveReview:
    """A run of questions. Each yes or no is in the decisions file before the next question.

    With `candidates`, it picks those whose answers say most about the scores of the rest, and
    learns from nothing but answers. Otherwise it looks for open axioms that the schema's models
    are unsure of, or on which the data and a model disagree.
    """

    def __init__(
        self,
        ontology: OntologyInput,
        *,
        candidates: Iterable[str | Axiom] | None = None,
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
            self._session = Session(kb, list(self._from_answers(candidates)))
            return
        evidence, theory = load_evidence(kb, data), Theory(kb, no_pairs())
        self._scope = scope_of(kb, base_iris)
        log.info("%s", self._scope.note)
        safety = Safety(theory, evidence, Individuals(theory, evidence), reasoned=False).fork()
        for kind in Kind:
            for left, right in self._decided.pairs(kind, Verdict.ACCEPT).tolist():
                safety.add(kind, left, right)
        thin = Overlaps(evidence, Sort.CLASS, self._scope).thin
        learners = [*self._from_data(evidence, thin), *self._from_schema(thin)]
        self._session = Session(kb, learners, safety)

    @property
    def answers(self) -> list[Answer]:
        return self._session.answers

    def question(self) -> Question | None:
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

    def _from_answers(self, candidates: Iterable[str | Axiom]) -> Iterator[Learner]:
        names, ids = Names(self.kb.signature), self.kb.classes.ids
        found = defaultdict(list)
        for each in candidates:
            axiom = parse_axiom(each, names) if isinstance(each, str) else each
            pair = [ids.get(term, -1) if isinstance(term, str) else -1 for term in axiom.operands]
            if axiom.kind not in CLASS_KINDS or len(pair) != 2 or min(pair) < 0:
                raise AxiomScoreError(f"{axiom} is not between two classes of the ontology")
            found[axiom.kind].append(sorted(pair) if axiom.kind.symmetric else pair)
        for kind in filter(found.__contains__, self._kinds):
            pairs = np.unique(found[kind], axis=0)
            fresh = pairs[~self._decided.covers(kind, *pairs.T)]
            known = decided_labels(self._decided, kind)
            yield ScoreLearner(self.kb, kind, fresh, known, self._seed)

    def _from_data(self, evidence: Evidence, thin: Mask) -> Iterator[Learner]:
        kinds = [] if thin[1:].all() else self._kinds
        for kind, exact in computed_labels(evidence, kinds, self._seed).items():
            left, right = exact.pairs.T
            wanted = self._wanted(kind, left, right) & ~thin[left] & ~thin[right]
            wanted &= self.kb.logic.status(kind, left, right) == Status.OPEN
            known = decided_labels(self._decided, kind)
            yield DataLearner(evidence, kind, exact, wanted, known, self._seed)

    def _from_schema(self, thin: Mask) -> Iterator[Learner]:
        classes = np.flatnonzero(self._scope.own[Sort.CLASS] & thin)
        if not len(classes):
            return
        schema = Schema(self.kb, self._held)

        def wanted(kind: Kind, left: Ids, right: Ids) -> Mask:
            return self._wanted(kind, left, right) & (thin[left] | thin[right])

        if Kind.SUBCLASS in self._kinds:
            try:
                yield ParentLearner(schema, classes, wanted, self._seed)
            except TooLittle as reason:
                log.info("The schema has %s.", reason)
        if Kind.DISJOINT in self._kinds:
            yield SiblingLearner(schema, wanted)

    def _wanted(self, kind: Kind, left: Ids, right: Ids) -> Mask:
        own, usable = self._scope.own[Sort.CLASS], self._scope.usable[Sort.CLASS]
        inside = own[left] & (own if kind.symmetric else usable)[right]
        wanted: Mask = inside & ~self._decided.covers(kind, left, right)
        return wanted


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
