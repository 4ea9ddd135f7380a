"""From proposals to a ranked list that is new, minimal and safe as a whole."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.proposal import Proposal
from axiomscore.reasoning.reasoner import Classification
from axiomscore.reasoning.safety import Safety

_ORDER = {kind: place for place, kind in enumerate(Kind)}


class Quota:
    """Up to `top` proposals for each key that they count towards; 0 for no limit."""

    def __init__(self, top: int, keys: Callable[[Proposal], Iterable[Hashable]]) -> None:
        self._top, self._keys = top, keys
        self._taken: Counter[Hashable] = Counter()

    def fresh(self) -> "Quota":
        return Quota(self._top, self._keys)

    def has_room(self, proposal: Proposal) -> bool:
        return not self._top or any(self._taken[key] < self._top for key in self._keys(proposal))

    def take(self, proposal: Proposal) -> bool:
        room = self.has_room(proposal)
        if room:
            self._taken.update(self._keys(proposal))
        return room


def rank(proposal: Proposal) -> tuple[bool, float, bool, int, int, int]:
    kind, left, right = proposal[:3]
    # An equivalence goes before the subsumption that it implies.
    return (
        proposal.question,
        -proposal.confidence,
        not kind.is_equivalence,
        _ORDER[kind],
        left,
        right,
    )


def select(
    proposals: Iterable[Proposal], safety: Safety, quota: Quota, wanted: Callable[[Proposal], bool]
) -> list[Proposal]:
    """Add the best first to `safety`, leaving out each that is entailed or unsafe by then.

    Those that are not `wanted` still count against the others, but take no place in the quota.
    """
    best: dict[tuple[Kind, int, int], Proposal] = {}
    for each in sorted(proposals, key=rank):
        best.setdefault(each[:3], each)
    added = [
        each
        for axiom, each in best.items()
        if not each.question and not safety.entails(*axiom) and safety.add(*axiom)
    ]
    chosen = [each for each in added if not safety.redundant(*each[:3])]

    firm, guesses, asked = safety.fork(), quota.fresh(), []
    for axiom, each in best.items():
        if each.question and _is_guess(each):
            # Guesses that will not be shown must not stand in the way of those that will.
            if guesses.has_room(each) and not firm.entails(*axiom) and safety.add(*axiom):
                asked.append(each)
                if wanted(each):
                    guesses.take(each)
        elif each.question and not safety.entails(*axiom) and safety.add(*axiom):
            asked.append(each)
    chosen += [each for each in asked if _is_guess(each) or not safety.redundant(*each[:3])]
    return [each for each in chosen if wanted(each) and quota.take(each)]


def _is_guess(proposal: Proposal) -> bool:
    """Guesses at a class's parent are alternatives, so one may well follow from another."""
    return proposal.kind is Kind.SUBCLASS and proposal.source is not Source.EXACT


def confirm(
    proposals: list[Proposal],
    before: Classification,
    classify: Callable[[list[Proposal]], Classification],
) -> list[Proposal]:
    """Those that a reasoner finds safe together, by halving any batch that is not."""
    kept: list[Proposal] = []
    waiting = [proposals] if proposals else []
    while waiting:
        batch = waiting.pop()
        if _is_harmless(kept + batch, before, classify(kept + batch)):
            kept += batch
        elif len(batch) > 1:
            waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    return kept


def _is_harmless(added: list[Proposal], before: Classification, after: Classification) -> bool:
    edges = set(map(tuple, after.parents.tolist()))
    cycle = any(each.kind is Kind.SUBCLASS and (each.right, each.left) in edges for each in added)
    return after.consistent and after.unsatisfiable <= before.unsatisfiable and not cycle
