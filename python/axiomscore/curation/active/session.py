"""Active learning: ask what the models are least sure of, and retrain on each answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.ontology.ontology import Ontology
from axiomscore.reasoning.safety import Safety


class Doubt(NamedTuple):
    row: int
    """Of the learner's pairs."""
    score: float
    source: Source
    reason: str


class Learner(Protocol):
    kind: Kind
    pairs: Ids
    """What it can ask about, as (left, right) term ids."""

    def doubts(self, rows: Ids, labels: Floats) -> Iterator[Doubt]:
        """Retrain on these answers, and give the pairs worth asking about, best first."""

    def patience(self, answers: int) -> int:
        """How many more answers to collect before retraining."""


class Question(NamedTuple):
    axiom: Axiom
    score: float
    """What the model made of the axiom when it asked; NaN if it had nothing to go on."""
    source: Source
    reason: str


class Answer(NamedTuple):
    axiom: Axiom
    value: bool | float | None
    """Yes or no, a score, or None for a question that was skipped."""


class _Turn(NamedTuple):
    learner: int
    doubt: Doubt
    value: bool | float | None = None


class Session:
    """The learners take turns to ask.

    With `safety`, nothing is asked that the ontology and the answers so far entail or rule out.
    """

    def __init__(
        self, kb: Ontology, learners: Sequence[Learner], safety: Safety | None = None
    ) -> None:
        self._kb, self._learners, self._before = kb, learners, safety
        self._safety = safety.fork() if safety else None
        self._turns: list[_Turn] = []
        self._current: _Turn | None = None
        self._asked: set[Axiom] = set()
        self._queues: dict[int, tuple[Iterator[Doubt], int]] = {}
        """Per learner: its doubts, and the number of its answers at which they go stale."""

    @property
    def answers(self) -> list[Answer]:
        return [Answer(self._axiom(turn), turn.value) for turn in self._turns]

    def question(self) -> Question | None:
        """The same until it is answered. None when there is nothing left to ask."""
        count = len(self._learners)
        start = self._turns[-1].learner + 1 if self._turns else 0
        for learner in range(start, start + count):
            self._current = self._current or self._next(learner % count)
        if self._current is None:
            return None
        return Question(self._axiom(self._current), *self._current.doubt[1:])

    def answer(self, value: bool | float | None) -> None:
        assert self._current is not None, "no question is open"
        self._turns.append(self._current._replace(value=value))
        self._asked.add(self._axiom(self._current))
        self._current = None
        self._apply(self._turns[-1])

    def undo(self) -> None:
        """Take back the last answer, and ask its question again."""
        self._current = self._turns.pop()
        self._asked.remove(self._axiom(self._current))
        self._queues.clear()
        self._safety = self._before.fork() if self._before else None
        for turn in self._turns:
            self._apply(turn)

    def _next(self, index: int) -> _Turn | None:
        learner = self._learners[index]
        answered = [t for t in self._turns if t.learner == index and t.value is not None]
        if index not in self._queues or len(answered) >= self._queues[index][1]:
            low, high = learner.kind.score_range
            rows = np.array([turn.doubt.row for turn in answered], dtype=np.int64)
            labels = [
                high if t.value is True else low if t.value is False else t.value for t in answered
            ]
            doubts = learner.doubts(rows, np.array(labels, dtype=float))
            self._queues[index] = doubts, len(rows) + learner.patience(len(rows))
        turns = (_Turn(index, doubt) for doubt in self._queues[index][0])
        return next(filter(self._is_open, turns), None)

    def _is_open(self, turn: _Turn) -> bool:
        if self._axiom(turn) in self._asked:
            return False
        ids, safety = self._ids(turn), self._safety
        return safety is None or (not safety.entails(*ids) and safety.fork().add(*ids))

    def _apply(self, turn: _Turn) -> None:
        if self._safety and turn.value is True:
            self._safety.add(*self._ids(turn))

    def _ids(self, turn: _Turn) -> tuple[Kind, int, int]:
        learner = self._learners[turn.learner]
        left, right = learner.pairs[turn.doubt.row].tolist()
        return learner.kind, left, right

    def _axiom(self, turn: _Turn) -> Axiom:
        kind, *ids = self._ids(turn)
        ends = sorted(ids) if kind.symmetric else ids
        return Axiom(kind, tuple(self._kb.classes.iris[term] for term in ends))
