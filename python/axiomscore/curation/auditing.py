"""An audit: what the checks and the questions find, less what is decided or was there before."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

import numpy as np

from axiomscore.axioms.decisions import Decision, Topic, accepted
from axiomscore.axioms.terms import Axiom
from axiomscore.curation import checks, questions
from axiomscore.curation.context import Context
from axiomscore.curation.finding import LEVELS, Finding, Level, Standing
from axiomscore.curation.plugins import modules
from axiomscore.curation.violators import unseen
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.read import collector_paused
from axiomscore.prediction.confidence import DRIFT, WORTH_ASKING

_ORDER = {standing: place for place, standing in enumerate(LEVELS)} | {Standing.UNSATISFIABLE: 0}


class Audit:
    def __init__(self, context: Context) -> None:
        self._context = context

    @cached_property
    def faults(self) -> list[Finding]:
        """The errors and the warnings. An axiom is listed once, for its worst fault."""
        knowledge, faults = self._context.knowledge, dict[Axiom, Finding]()
        with knowledge.lock, collector_paused():
            knowledge.complete()
            found = [each for check in modules(checks) for each in check.check(self._context)]
            task = knowledge.reasoner.task()
            for each in sorted(found, key=_rank):
                if each.axiom not in faults or (
                    each.violators and not faults[each.axiom].violators
                ):
                    faults[each.axiom] = unseen(each)._replace(
                        causes=knowledge.stated(each.causes, task)
                    )
        return list(faults.values())

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.faults if each.level is Level.ERROR]

    def questions(self) -> Iterator[Finding]:
        """All, the likeliest first."""
        faulty = {each.axiom for each in self.faults}
        asked = (each.ask(self._context) for each in modules(questions))
        found = heapq.merge(*asked, key=lambda each: -(each.confidence or 0))
        return (each for each in found if each.axiom not in faulty)


class Sieve:
    """Lets through what is new to the decisions and to an `earlier` version; counts the rest."""

    def __init__(self, context: Context, decisions: list[Decision], earlier: Audit | None) -> None:
        self._context, self._earlier = context, earlier
        self._decided = {x.axiom: x.violators for x in decisions if x.topic is Topic.AUDIT}
        self._suggestions = Decided(context.kb, decisions)
        self._removed = set(accepted(decisions, Topic.REMOVE))
        self._before = {x.axiom: x.digests for x in (earlier.faults if earlier else ())}
        self.foreign = self.known = self.unlisted = 0
        """Findings out of scope; those seen before; violators under decisions that list none."""

    def faults(self, found: Sequence[Finding]) -> list[Finding]:
        own = list(filter(self._context.scope.touches, found))
        self.foreign += len(found) - len(own)
        return list(self._new(own))

    def questions(self, found: Iterator[Finding], top: int | None) -> list[Finding]:
        """Those worth asking, or else the `top` likeliest; 0 for all."""
        if top is None:
            found = takewhile(lambda each: (each.confidence or 0) >= WORTH_ASKING, found)
        if self._earlier is not None:
            # Any edit shifts all confidences a little, which must not make a question new.
            floor = WORTH_ASKING / 2 if top is None else 0
            near = takewhile(lambda x: (x.confidence or 0) >= floor, self._earlier.questions())
            known = {each.axiom: (each.confidence or 0) for each in near}
            found = (
                x
                for x in found
                if (was := known.get(x.axiom, -1)) < WORTH_ASKING
                and was + DRIFT < (x.confidence or 0)
            )
        return list(islice(self._new(found), top or None))

    def _new(self, found: Iterable[Finding]) -> Iterator[Finding]:
        for each in found:
            axiom = each.axiom.ordered()
            decided = self._decided.get(axiom, ())
            seen = {*(decided or ()), *self._before.get(each.axiom, ())}
            if each.violators and decided is None and self._earlier is None:
                self.unlisted += len(each.digests)
            elif each.violators:
                if (new := unseen(each, seen)).violators:
                    yield new
                    continue
            elif not self._is_settled(each, seen):
                yield each
                continue
            self.known += 1

    def _is_settled(self, each: Finding, seen: set[str]) -> bool:
        if each.standing is Standing.DUPLICATE:
            ids = np.array(self._context.kb.signature.ids(each.axiom))[:, None]
            return bool(self._suggestions.covers(each.axiom.kind, *ids)[0])
        if each.level is not Level.ERROR and each.axiom in self._removed:
            return True
        is_met = each.axiom.ordered() in self._decided or each.axiom in self._before
        return is_met and each.digests <= seen


def _rank(each: Finding) -> tuple[object, ...]:
    """Root causes, axioms by how many violate them, what merely follows; then kind by kind."""
    count = each.counterexamples or 0
    return _ORDER[each.standing], not each.is_root, -count, str(each.axiom) * bool(count)
