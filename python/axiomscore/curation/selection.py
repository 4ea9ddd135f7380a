"""From proposals to a ranked list that is undecided, new, minimal and safe as a whole."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import compress

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.decisions import Decision
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding
from axiomscore.ontology.decided import Decided
from axiomscore.reasoning.reasoner import Reasoner
from axiomscore.reasoning.safety import Safety

_ORDER = {kind: place for place, kind in enumerate(Kind)}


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
        self.decided = decided = Decided(context.kb, decisions)
        self._safety = safety = context.once(_safety).fork()
        self._accepted = [
            context.axiom(kind, *ids)
            for kind in Kind
            for ids in decided.accepted(kind).tolist()
            if not safety.entails(kind, *ids) and safety.add(kind, *ids, accepted=True)
        ]
        safety.reject([(kind, ids) for kind in Kind for ids in decided.rejected(kind).tolist()])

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
        return not decided and self._adds(self._safety.fork(), finding)

    def could_hold(self, finding: Finding) -> bool:
        """Whether it is new, and nothing but individuals is known to stand in its way."""
        ground = self._ground(finding)
        return not self._safety.entails(*ground) and self._safety.within_reach(*ground)

    def rank(self, finding: Finding) -> tuple[object, ...]:
        kind, *ids = self._ground(finding)
        foreign = not self._context.scope.home[kind.sorts[0]][ids[: 1 + kind.symmetric]].all()
        # An equivalence goes before the subsumption that it implies.
        ties = not kind.is_equivalence, _ORDER[kind], ids
        return finding.is_question, foreign, -finding.strength, *ties

    def select(
        self, proposals: Iterable[Finding], quota: Quota, wanted: Callable[[Finding], bool]
    ) -> list[Finding]:
        """Add the best first, leaving out each that is entailed or unsafe by then.

        Those that are not `wanted` still count against the others, but take no place in the quota.
        """
        best: dict[Axiom, Finding] = {}
        for each in sorted(proposals, key=self.rank):
            best.setdefault(each.axiom, each)
        safety, guesses, asked = self._safety.fork(), quota.fresh(), []
        added = [x for x in best.values() if not x.is_question and self._adds(safety, x)]
        chosen, firm = [x for x in added if not safety.redundant(*self._ground(x))], safety.fork()
        for each in filter(lambda each: each.is_question, best.values()):
            if not _is_guess(each):
                asked += [each] * self._adds(safety, each)
            # Guesses that will not be shown must not stand in the way of those that will.
            elif guesses.has_room(each) and self._adds(safety, each, new_to=firm):
                asked.append(each)
                if wanted(each):
                    guesses.take(each)
        chosen += [x for x in asked if _is_guess(x) or not safety.redundant(*self._ground(x))]
        chosen = [each for each in chosen if wanted(each) and quota.take(each)]
        return self._confirmed(reasoner, chosen) if (reasoner := self._context.reasoner) else chosen

    def _ground(self, finding: Finding) -> tuple[Kind, *tuple[int, ...]]:
        return finding.axiom.kind, *(self._context.kb.signature.ids(finding.axiom) or ())

    def _adds(self, safety: Safety, finding: Finding, new_to: Safety | None = None) -> bool:
        ground = self._ground(finding)
        return not (new_to or safety).entails(*ground) and safety.add(*ground)

    def _confirmed(self, reasoner: Reasoner, chosen: list[Finding]) -> list[Finding]:
        """Those that a reasoner finds new, and safe together, by halving any batch that is not."""
        ground, before = (
            {each.axiom: self._ground(each) for each in chosen},
            self._context.classified,
        )
        pairs = [each for each in ground.values() if each[0] is Kind.DISJOINT]
        dropped = {*compress(pairs, reasoner.disjoint([each[1:] for each in pairs]))}
        dropped |= {
            x for x in ground.values() if x[0] in CLASS_KINDS and before.unsatisfiable & {*x[1:]}
        }
        before = reasoner.classify(self._accepted) if self._accepted else before
        kept, waiting = list[Finding](), [[x for x in chosen if ground[x.axiom] not in dropped]]
        while waiting and (batch := waiting.pop()):
            axioms = [each.axiom for each in kept + batch]
            after = reasoner.classify([*self._accepted, *axioms])
            cycles = {(Kind.SUBCLASS, parent, child) for child, parent in after.parents.tolist()}
            harmless = after.consistent and after.unsatisfiable <= before.unsatisfiable
            if harmless and cycles.isdisjoint(map(ground.get, axioms)):
                kept += batch
            elif len(batch) > 1:
                waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return kept


def _safety(context: Context) -> Safety:
    return Safety(context.theory, context.evidence, context.individuals, bool(context.reasoner))


def _is_guess(finding: Finding) -> bool:
    """Guesses at a class's parent are alternatives, so one may well follow from another."""
    return finding.axiom.kind is Kind.SUBCLASS and finding.source is not Source.EXACT
