"""Checking additions by reasoning again from the start, for those that cannot be taken back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import local_name
from axiomscore.ontology.read import collector_paused
from axiomscore.reasoning.knowledge import Knowledge

_LATE = Kind.TRANSITIVE, Kind.REFLEXIVE, Kind.IRREFLEXIVE, Kind.DATA_RANGE


def is_plain(axiom: Axiom) -> bool:
    """Whether it has no class expression."""
    return axiom.is_atomic or Sort.CLASS not in axiom.kind.sorts


def is_late(axiom: Axiom) -> bool:
    return axiom.kind in _LATE or not is_plain(axiom)


def afresh(
    knowledge: Knowledge, accepted: Sequence[Axiom], axioms: Sequence[Axiom]
) -> tuple[dict[Axiom, str], bool]:
    """Those that the rules refuse, each with why, and whether the rest need a reasoner too.

    Of the additions that cause a fault together, the last goes.
    """
    base, refused = _with(knowledge, accepted) if accepted else knowledge, dict[Axiom, str]()
    empty, clashing = _empty(base), _clashing(base)
    while True:
        kept = [each for each in axioms if each not in refused]
        after, place = _with(knowledge, [*accepted, *kept]), {x: at for at, x in enumerate(kept)}
        theory, proofs, name = after.theory, after.proofs, after.data.seeds.name
        faults = [
            (proofs.causes(x, theory.bottom), f"it makes {proofs.name(x)} unsatisfiable")
            for x in sorted(_empty(after) - empty)
        ]
        for clash in after.clashes():
            places = (at for at, x in enumerate(clash.nodes.tolist()) if name(x) not in clashing)
            # An individual that clashed before may do so in a new way, which the causes show.
            at = next(places, 0)
            own_causes = clash.causes_at(at) if at and clash.causes_at else clash.causes
            who = local_name(name(clash.nodes[at]))
            faults.append(([*own_causes], f"it gives {who} a clash: {clash.chain}"))
        faults += [([x], "it implies too many relations to check") for x in after.data.skipped]
        faults += [
            ([x], "some values are not understood, so it may break") for x in after.data.undecided
        ]
        new = dict[Axiom, str]()
        for causes, why in faults:
            own = [each for each in causes if each in place]
            if own and new.keys().isdisjoint(own):
                new[max(own, key=place.__getitem__)] = why
        if not new:
            return refused, after.needs_reasoner
        refused |= new


def _with(knowledge: Knowledge, more: Sequence[Axiom]) -> Knowledge:
    kb = knowledge.kb
    kb = replace(kb, read_axioms=[*kb.logical_axioms, *knowledge.inferred, *more].copy)
    return Knowledge(kb, knowledge.data.seeds.facts, knowledge.reasoner)


def _empty(knowledge: Knowledge) -> set[int]:
    with collector_paused():
        knowledge.saturation.work_out(concepts := range(knowledge.theory.first_part))
    return set(filter(knowledge.saturation.is_empty, concepts))


def _clashing(knowledge: Knowledge) -> set[str]:
    nodes = np.concatenate([[], *(each.nodes for each in knowledge.clashes())]).astype(int)
    return set(map(knowledge.data.seeds.name, nodes.tolist()))
