"""What sources and checks have to work with."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.decisions import Decision
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.curation.finding import Finding
from axiomscore.curation.overlaps import Overlaps
from axiomscore.curation.scope import Scope
from axiomscore.evidence.evidence import Evidence
from axiomscore.prediction.model import Model
from axiomscore.prediction.schema.schema import Schema
from axiomscore.reasoning.reasoner import Reasoner
from axiomscore.scoring.scorer import Scorer

T = TypeVar("T")


class Context:
    """An ontology with its evidence. Each costly part is built when first needed."""

    def __init__(
        self,
        counted: Evidence,
        model: Model | None,
        scope: Scope,
        decisions: list[Decision],
        reasoner: Reasoner,
        seed: int = 0,
    ) -> None:
        self.counted, self._model, self.kb = counted, model, counted.kb
        """What scores are counted on."""
        self.scope, self.seed, self._decisions = scope, seed, decisions
        self.axiom = self.kb.signature.axiom
        self.knowledge = counted.knowledge(reasoner)
        self._results: dict[tuple[object, ...], Any] = {}

    def once(self, work: Callable[..., T], *args: object) -> T:
        """`work(self, *args)`, remembered for later requests."""
        if (work, *args) not in self._results:
            self._results[work, *args] = work(self, *args)
        result: T = self._results[work, *args]
        return result

    @cached_property
    def evidence(self) -> Evidence:
        """What may speak for a new axiom: a type that only a domain or a range gives does not."""
        counted = self.counted
        return (
            counted.inferred(self.knowledge.reasoner, by_use=False)
            if counted.inference
            else counted
        )

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.evidence, self._model)

    @cached_property
    def overlaps(self) -> Overlaps:
        return Overlaps(self.evidence, Sort.CLASS, self.scope)

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.kb, self._decisions)


class Request(NamedTuple):
    kind: Kind
    sparse: Ids
    """The classes asked about, or else in scope, whose individuals cannot show what they lack."""
    ranked: int
    """How many candidates to rank for each named class, however weak; 0 if none is named."""
    notes: list[str]
    """For a source to add to, where its evidence is thin."""


def from_counts(
    propose: Callable[[Context, Kind], Iterable[Finding]],
) -> Callable[[Context, Request], list[Finding]]:
    """Make a source from a search of all the individuals. It runs once, and gets exact scores."""

    def counted(context: Context, kind: Kind) -> list[Finding]:
        if not (context.evidence.local or set(kind.sorts) == {Sort.CLASS}):
            return []
        if not (found := [each for each in propose(context, kind) if each.axiom.kind is kind]):
            return []
        ids = np.array([context.kb.signature.ids(each.axiom) for each in found])
        counts = context.counted.counts(kind, *ids.T)
        figures = counts.score.tolist(), counts.support.tolist(), counts.counterexamples.tolist()
        for at, (each, score, support, against) in enumerate(zip(found, *figures, strict=True)):
            if against and not kind.is_disjointness:
                each = each.doubted(f"; {against:,} speak{'s' * (against == 1)} against it", 0.5)
            found[at] = each._replace(score=score, support=support, counterexamples=against)
        return found

    return lambda context, request: context.once(counted, request.kind)
