"""A run of questions: ask what the models are least sure of, and retrain on each answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.decisions import Decision, Verdict
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.finding import Finding, Standing
from axiomscore.curation.selection import Selection


class Learner(Protocol):
    kind: Kind

    def questions(self, rows: Ids, labels: Floats) -> Iterator[tuple[int, Finding]]:
        """Retrain on these answers, and give what is worth asking, best first, by its row."""

    def patience(self, answers: int) -> int:
        """How many more answers to collect before retraining."""


class Answer(NamedTuple):
    axiom: Axiom
    value: bool | float | None
    """Yes or no, a score, or None for a question that was skipped."""


class _Turn(NamedTuple):
    learner: int
    row: int
    question: Finding
    value: bool | float | None = None


class Session:
    """The learners take turns. `selection` says what may be asked, given the verdicts so far."""

    def __init__(
        self,
        learners: Sequence[Learner],
        selection: Callable[[list[Decision]], Selection] | None = None,
    ) -> None:
        self._learners, self._selection = learners, selection
        self._turns: list[_Turn] = []
        self._current: _Turn | None = None
        self._queues: dict[int, tuple[Iterator[tuple[int, Finding]], int]] = {}
        """Per learner: its questions, and the number of its answers at which they go stale."""

    @property
    def answers(self) -> list[Answer]:
        return [Answer(turn.question.axiom, turn.value) for turn in self._turns]

    def question(self) -> Finding | None:
        """The same until it is answered. None when there is nothing left to ask."""
        count, start = len(self._learners), self._turns[-1].learner + 1 if self._turns else 0
        for learner in range(start, start + count):
            self._current = self._current or self._next(learner % count)
        return self._current.question if self._current else None

    def answer(self, value: bool | float | None) -> None:
        assert self._current is not None, "no question is open"
        self._turns.append(self._current._replace(value=value))
        self._current = None

    def undo(self) -> None:
        """Take back the last answer, and ask its question again."""
        self._current = self._turns.pop()
        self._queues.clear()

    def _next(self, index: int) -> _Turn | None:
        learner, answers = self._learners[index], dict(self.answers)
        kind = learner.kind
        answered = [t for t in self._turns if t.learner == index and t.value is not None]
        if index not in self._queues or len(answered) >= self._queues[index][1]:
            rows = np.array([turn.row for turn in answered], dtype=np.int64)
            labels = np.array(
                [
                    kind.score_of(t.value) if isinstance(t.value, bool) else t.value
                    for t in answered
                ],
                dtype=float,
            )
            stale = len(rows) + learner.patience(len(rows))
            self._queues[index] = learner.questions(rows, labels), stale
        verdicts = [
            Decision(axiom, Verdict.ACCEPT if value else Verdict.REJECT)
            for axiom, value in answers.items()
            if isinstance(value, bool)
        ]
        selection = self._selection(verdicts) if self._selection else None
        for row, question in self._queues[index][0]:
            if question.axiom not in answers and (selection is None or selection.admits(question)):
                return _Turn(index, row, question)
        return None


def question(axiom: Axiom, reason: str, score: float, source: Source) -> Finding:
    """NaN is the score of a model that has nothing to go on."""
    found = Finding(axiom.ordered(), Standing.QUESTION, reason, source=source)
    return found if np.isnan(score) else found._replace(score=float(score))
