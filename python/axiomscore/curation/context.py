"""What sources and checks have to work with."""

from collections.abc import Callable, Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from axiomscore.arrays import Ids
from axiomscore.axioms.decisions import Decision
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, parts_of
from axiomscore.curation.overlaps import Overlaps
from axiomscore.curation.scope import Scope
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.model import Model
from axiomscore.prediction.schema.parents import ParentRanker, ranker_for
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
        text_model: str | None = None,
        earlier: Ontology | None = None,
        cache: Path | None = None,
    ) -> None:
        self.counted, self._model, self.kb = counted, model, counted.kb
        """What scores are counted on."""
        self.scope, self._text_model, self.decisions = scope, text_model, decisions
        self.cache = cache
        self.earlier = earlier
        """The version that this one is compared with."""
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

    def axioms_with(self, iris: Set[str]) -> Iterator[Axiom]:
        """The stated axioms that use any of these terms."""
        for each in self.kb.logical_axioms if iris else ():
            if any(type(part) is str and part in iris for part in parts_of(each)):
                yield each

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.evidence, self._model)

    @cached_property
    def overlaps(self) -> Overlaps:
        return Overlaps(self.evidence, Sort.CLASS, self.scope)

    @cached_property
    def ranker(self) -> ParentRanker:
        part = self._model.part(Kind.SUBCLASS) if self._model else None
        return ranker_for(self.kb, part, self.decisions, self._text_model)

    @property
    def schema(self) -> Schema:
        return self.ranker.schema


class Request(NamedTuple):
    kind: Kind
    classes: Ids
    """Those that were asked about, or else all in scope."""
    ranked: int
    """How many candidates are wanted for each class that was asked about; 0 if none was."""
    floor: float
    """The least confidence that is worth a row."""
    expressions: bool = False
    """Whether axioms with class expressions are wanted too."""
