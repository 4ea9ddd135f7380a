"""From proposals to a ranked list that is undecided, new, minimal and safe as a whole."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from axiomscore.arrays import Ids, Mask, in_one_chain
from axiomscore.axioms.decisions import Decision, Topic, Verdict
from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.axioms.terms import TOP_PROPERTY, Axiom, described
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Standing
from axiomscore.ontology.decided import Decided
from axiomscore.reasoning.reasoner import Task, Unanswered
from axiomscore.reasoning.safety import ENTAILED, Safety

_ORDER = {kind: place for place, kind in enumerate(Kind)}
_CHAINED = Kind.SUBCLASS, Kind.DOMAIN, Kind.RANGE, Kind.DATA_DOMAIN
_ROUNDS = 3
"""How often the places of those that fail the last check are offered to others."""


class Quota:
    """Up to `top` findings for each key that they count towards; 0 for no limit."""

    def __init__(self, top: int, keys: Callable[[Finding], Iterable[Hashable]]) -> None:
        self._top, self._keys, self._taken = top, keys, Counter[Hashable]()

    def fresh(self) -> "Quota":
        return Quota(self._top, self._keys)

    def has_room(self, finding: Finding) -> bool:
        return not self._top or any(self._taken[key] < self._top for key in self._keys(finding))

    def take(self, finding: Finding) -> bool:
        if room := self.has_room(finding):
            self._taken.update(self._keys(finding))
        return room


class Selection:
    """What may be offered, given a curator's decisions. Every list goes through here."""

    def __init__(self, context: Context, decisions: list[Decision]) -> None:
        self._context, self.decisions = context, decisions
        self.decided = Decided(context.kb, decisions)

        def axioms(*verdicts: Verdict) -> list[Axiom]:
            found = (
                x.axiom for x in decisions if x.topic is Topic.SUGGEST and x.verdict in verdicts
            )
            return [
                x for x in found if context.kb.signature.knows(x) and TOP_PROPERTY not in x.operands
            ]

        accepted, rejected = axioms(Verdict.ACCEPT), axioms(Verdict.REJECT, Verdict.REJECT_BRANCH)
        self.settled = {*accepted, *rejected}
        self._safety = Safety(context.knowledge, accepted, rejected)

    def usable(self, kind: Kind, *ids: Ids) -> Mask:
        terms = zip(map(self._context.kb.signature.of, kind.sorts), ids, strict=True)
        usable: Mask = np.logical_and.reduce([each.usable[column] for each, column in terms])
        return usable

    def eligible(self, kind: Kind, *ids: Ids) -> Mask:
        """Per axiom: it is in scope and undecided, and names no obsolete term."""
        inside = self.usable(kind, *ids) & self._context.scope.covers(kind, *ids)
        return inside & ~self.decided.covers(kind, *ids)

    def admits(self, finding: Finding) -> bool:
        """Whether it is undecided, new and safe by itself."""
        kind, *ids = self._ground(finding)
        decided = self.decided.covers(kind, *np.array(ids)[:, None])[0]
        found = [] if decided else self.select([finding], Quota(0, lambda _: ()), bool)
        return found == [finding]

    def objections(self, axioms: Sequence[Axiom]) -> dict[Axiom, str]:
        """Why some of these cannot be added, in this order. May raise `Unanswered`."""
        return {each: why for each, why in self.refusals(axioms).items() if why != ENTAILED}

    def refusals(self, axioms: Sequence[Axiom]) -> dict[Axiom, str]:
        """The objections, and `ENTAILED` for those that are not new."""
        safety = self._safety
        if any(TOP_PROPERTY in each.operands for each in axioms):
            raise Unanswered("owl:topObjectProperty is beyond the reasoning used here")
        with safety.trial():
            found = {each: ENTAILED for each in axioms if safety.entails(each)}
            with self._context.knowledge.theory.trail.trial():
                found |= {x: safety.objection for x in axioms if not (x in found or safety.add(x))}
            rest = [each for each in axioms if each not in found]
            return found | safety.confirm(rest, self._context.knowledge.reasoner.task())

    def could_hold(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that are new."""
        with self._safety.trial():
            return [each for each in findings if not self._safety.entails(each.axiom)]

    def rank(self, finding: Finding) -> tuple[object, ...]:
        kind, *ids = self._ground(finding)
        # An equivalence goes before the subsumption that it implies.
        ties = not kind.is_equivalence, _ORDER[kind], ids, "" if ids[1:] else str(finding.axiom)
        return -(finding.confidence or 0), *ties

    def select(
        self,
        proposals: Iterable[Finding],
        quota: Quota,
        wanted: Callable[[Finding], bool],
        floor: float = 0,
        hurry: bool = False,
    ) -> list[Finding]:
        """Add the best first, leaving out each that is entailed or unsafe by then.

        Those that are not `wanted` still count against the others, but take no place in the quota.
        A class gets a parent with a confidence under the `floor` only if it gets no other.
        In a `hurry`, what would need the reasoner is left unchecked.
        """
        best: dict[Axiom, Finding] = {}
        for each in sorted(proposals, key=self.rank):
            best.setdefault(each.axiom, each)
        knowledge, safety, confirmed = self._context.knowledge, self._safety, list[Finding]()
        with safety.trial():
            task = Task(knowledge.reasoner, 0) if hurry else knowledge.reasoner.task()
            safety.look_at(best)
            for _ in range(_ROUNDS):
                with knowledge.theory.trail.trial():
                    chosen = self._greedily(list(best.values()), quota.fresh(), wanted, floor)
                try:
                    refused = safety.confirm([each.axiom for each in chosen], task)
                except Unanswered as error:
                    if knowledge.reasoner.named:
                        raise
                    why = "" if hurry else f"; {error.cause}"
                    return confirmed or self._by_rules(chosen, why)
                confirmed = [each for each in chosen if each.axiom not in refused]
                best = {axiom: each for axiom, each in best.items() if axiom not in refused}
                if not refused:
                    break
        return confirmed

    def _by_rules(self, chosen: list[Finding], why: str) -> list[Finding]:
        """Perhaps only characteristics and restrictions need the reasoner. Those stay unchecked."""
        simple = [x.axiom for x in chosen if x.axiom.is_atomic and x.axiom.kind in PAIR_KINDS]
        try:
            refused = self._safety.confirm(simple, Task(self._context.knowledge.reasoner, 0))
        except Unanswered:
            simple, refused = [], {}
        kept = (each for each in chosen if each.axiom not in refused)
        return [each if each.axiom in simple else _unchecked(each, why) for each in kept]

    def _greedily(
        self, ranked: list[Finding], quota: Quota, wanted: Callable[[Finding], bool], floor: float
    ) -> list[Finding]:
        safety, fillers = self._safety, defaultdict[tuple[Kind, int], list[int]](list)

        defined = set[int]()

        def is_another_link(each: Finding) -> bool:
            """Of a chain of parents, domains or ranges, one is shown. So is one definition."""
            kind, subject, *rest = self._ground(each)
            if kind is Kind.EQUIVALENT and not rest:
                return subject in defined
            if kind not in _CHAINED or not rest or not (others := fillers[kind, subject]):
                return False
            above = self._context.kb.hierarchy.ancestors
            is_spare = (each.confidence or 0) < floor
            return is_spare or in_one_chain(above, rest[0], others)

        def note(each: Finding) -> None:
            kind, subject, *rest = self._ground(each)
            fillers[kind, subject] += rest
            defined.update([subject] * (kind is Kind.EQUIVALENT and not rest))
            if wanted(each) and quota.take(each):
                chosen.append(each)

        firm = (x for x in ranked if not x.is_question)
        added = [x for x in firm if not safety.entails(x.axiom) and safety.add(x.axiom)]
        chosen: list[Finding] = []
        for each in added:
            if not safety.redundant(each.axiom):
                note(each)
        # Questions that will not be shown must not stand in the way of those that will.
        for each in (x for x in ranked if x.is_question and quota.has_room(x)):
            if not (is_another_link(each) or safety.entails(each.axiom)) and safety.add(each.axiom):
                note(each)
        # A likelier question may follow from a later one, as irreflexive does from asymmetric.
        weaker = (x for x in chosen if x.is_question and len(x.axiom.operands) == 1)
        implied = {x.axiom for x in weaker if safety.redundant(x.axiom)}
        return [each for each in chosen if each.axiom not in implied]

    def _ground(self, finding: Finding) -> tuple[Any, ...]:
        """The type and the ids; for an axiom with a class expression, that of its class alone."""
        signature, axiom = self._context.kb.signature, finding.axiom
        return axiom.kind, *(signature.ids(axiom) or signature.ids(described(axiom)) or ())[
            : 2 if axiom.is_atomic else 1
        ]


def _unchecked(finding: Finding, why: str) -> Finding:
    return finding._replace(standing=Standing.UNCHECKED, reason=finding.reason + why)
