"""The ways to end one individual's clash, each with how much speaks for what it would delete."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from axiomscore.axioms.decisions import digest
from axiomscore.axioms.terms import NOTHING, Axiom, renamed
from axiomscore.axioms.unscored import is_assertion
from axiomscore.curation.changes import listing
from axiomscore.curation.repair.traits import Traits
from axiomscore.reasoning.clashes import Clash
from axiomscore.reasoning.knowledge import Knowledge

_NAME = 1.0
"""How much an individual's name may count for: as much as one type."""
_LIKENESS = 0.05
_TIE = 1e-3
"""How much it counts that a trait is the commoner one."""


class Option(NamedTuple):
    statements: tuple[Axiom, ...]
    """All of them must go."""
    support: float
    reason: str
    """Why to delete these, rather than take another option."""
    traits: tuple[int, ...] = ()
    concept: int = -1
    """What the traits lead to."""


class Conflict(NamedTuple):
    clash: Clash
    node: int
    individual: int
    options: list[Option]
    """The least supported first."""
    facts: tuple[Axiom, ...]
    """Enough to show the clash, beside the statements of any one option."""


def is_triple(fact: Axiom) -> bool:
    """Whether an assertion is one triple about named terms, and so can be deleted."""
    positive = is_assertion(fact) and fact.kind.startswith(("Class", "Object", "Data", "Same"))
    return positive and isinstance(fact.operands[0], str)


def conflicts(knowledge: Knowledge, traits: Traits, clashes: Sequence[Clash]) -> Iterator[Conflict]:
    """Where one node stands for several individuals, each has its own, since their names count."""
    seeds, seen = knowledge.data.seeds, dict[object, Conflict]()
    everyone = knowledge.saturation.of(0)
    for clash in clashes:
        for at, node in enumerate(clash.nodes.tolist()):
            own, names = traits.of(node), seeds.members(node)
            members = names[traits.looked_at[names]].tolist()
            sides = [[x for x in own if traits.leads_to(x, goal)] for goal in clash.apart]
            is_single = seeds.alone[node] or len(names) == 1
            if sides and all(sides) and is_single and everyone.isdisjoint(clash.apart):
                votes = _votes(traits, own, sides)
                for member in members:
                    if (key := (member, *sorted(clash.apart))) not in seen:
                        options = _options(traits, member, votes, sides, clash.apart)
                        facts = tuple(each.statements[0] for each in options)
                        seen[key] = Conflict(clash, node, member, options, facts)
                    yield seen[key]._replace(clash=clash)
                continue
            causes = clash.causes_at(at) if at and clash.causes_at else clash.causes
            # Where other traits lead to the same class, deleting one of them is not enough.
            backed = {(node, x): len(side) - 1 for side in sides for x in side}
            for member in members if seeds.alone[node] else [node]:
                same = {seeds.name(node): seeds.name(member)}
                facts = tuple(renamed(each, same) for each in causes if is_assertion(each))
                yield Conflict(
                    clash, node, member, _singly(traits, [*filter(is_triple, facts)], backed), facts
                )


def _votes(traits: Traits, own: dict[int, float], sides: list[list[int]]) -> list[dict[int, float]]:
    """Each trait votes for its own side, or for the side that it goes with in other individuals."""
    votes = [{x: traits.soundness[x] * (1 + log(own[x])) for x in side} for side in sides]
    for trait in own.keys() - {x for side in sides for x in side}:
        shared = [max(traits.together(x).get(trait, 0) for x in side) for side in sides]
        for tally, count in zip(votes, shared, strict=True):
            tally[trait] = count / (sum(shared) + 1)
    return votes


def _options(
    traits: Traits,
    individual: int,
    votes: list[dict[int, float]],
    sides: list[list[int]],
    goals: Sequence[int],
) -> list[Option]:
    """Where the traits leave it close, the individual's name has a vote too."""
    stated, named = [sum(each.values()) for each in votes], np.zeros(len(sides))
    if sides[1:] and abs(stated[0] - stated[1]) < _NAME:
        alike = [max(traits.resemblance(individual, x) for x in side) for side in sides]
        named = _NAME * softmax(np.array(alike) / _LIKENESS)
    options = []
    for at, (side, goal) in enumerate(zip(sides, goals, strict=True)):
        rival = votes[at - 1]
        kept = sorted({*sides[at - 1]} - {*side}, key=lambda x: (-rival[x], x))
        backing = [
            x for x in sorted(rival) if x not in sides[at - 1] and rival[x] > votes[at].get(x, 0)
        ]
        reason = (
            f"it clashes with {listing(map(traits.name, kept))}"
            if kept
            else "it can hold of nothing"
        )
        if kept and backing:
            reason += f", which goes with {listing(map(traits.name, backing))}"
        elif named[at - 1] > 2 * named[at]:
            reason += ", which fits the individual's name better"
        elif 0 < len(kept) <= len(side) and abs(stated[at - 1] - stated[at]) < 0.5:
            reason += ", though little tells them apart"
        support = stated[at] + named[at] + _TIE * log(traits.holders[side].min() + 1)
        statements = tuple(each for x in side for each in traits.statements(individual, x))
        options.append(Option(statements, support, reason, tuple(side), goal))
    return sorted(options, key=lambda each: (each.support, each.traits))


def _singly(traits: Traits, facts: list[Axiom], backed: dict[tuple[int, int], int]) -> list[Option]:
    """Any one of these would do. A link between two names fits worst, having no trait to fit."""
    fits = {
        fact: min((_fit(traits, *each) for each in traits.given_by(fact)), default=-1)
        if fact.operands[0] != NOTHING
        else -2
        for fact in facts
    }
    for fact in facts:
        fits[fact] += sum(backed.get(each, 0) for each in traits.given_by(fact))
    order = sorted(fits, key=lambda fact: (fits[fact], digest(str(fact))))
    reason = f"of the {len(order)} statements in the clash, it fits the individual's others least"
    if len(order) == 1:
        reason = "it is the only plain statement in the clash"
    elif order and fits[order[0]] == fits[order[1]]:
        reason = f"it is one of {len(order)} statements in the clash, and nothing tells them apart"
    elif order and order[0].kind == "SameIndividual":
        reason = "it joins two individuals that cannot be one"
    return [Option((fact,), fits[fact], reason) for fact in order]


def _fit(traits: Traits, individual: int, trait: int) -> float:
    """How often others who share one of the individual's traits have this one too."""
    together = traits.together(trait)
    others = (x for x in traits.of(individual) if x != trait)
    shares = [together.get(x, 0) / max(traits.holders[x], 1) for x in others]
    return float((sum(shares) + 0.5) / (len(shares) + 1))
