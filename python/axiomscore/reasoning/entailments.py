"""Whether an axiom follows from the ontology, or goes against it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import Axiom
from axiomscore.ontology.data_ranges import lies_within
from axiomscore.ontology.entailment import Status
from axiomscore.reasoning.knowledge import Knowledge
from axiomscore.reasoning.normalise import Normaliser
from axiomscore.reasoning.questions import plain
from axiomscore.reasoning.saturation import Saturation

AT_ONCE = 300
"""The expressions that share a theory; each slows the others down."""
_OPPOSITES = {Kind.REFLEXIVE: Kind.IRREFLEXIVE, Kind.IRREFLEXIVE: Kind.REFLEXIVE}


class Entailments:
    """For axioms of the scored types with two operands at most, as far as saturation shows."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._theory, self._saturation = knowledge.theory, knowledge.saturation

    def statuses(self, axioms: Sequence[Axiom]) -> list[Status | None]:
        """None where it is not worked out."""
        theory, saturation = self._theory, self._saturation
        below = cache(
            lambda x: {
                y for y in saturation.below(x) if y < theory.bottom and not saturation.is_empty(y)
            }
        )

        def status(axiom: Axiom) -> Status | None:
            try:
                ends = self.ends(axiom)
            except KeyError:
                return None
            kind = plain(axiom).kind
            if self.entails(axiom):
                return Status.ENTAILED
            if kind is Kind.DISJOINT:
                return Status(2 * (not below(ends[0]).isdisjoint(below(ends[1]))))
            if kind.is_disjointness:
                return Status(2 * bool(theory.roles.below(ends[:1]) & theory.roles.below(ends[1:])))
            if len(ends) == 1:
                opposite = _OPPOSITES.get(kind)
                return Status(2 * bool(opposite and self._follows(opposite, ends)))
            apart = Kind.DISJOINT if Sort.CLASS in kind.sorts else Kind.DISJOINT_PROPERTIES
            return Status(2 * self._follows(apart, ends))

        with self._knowledge.lock:
            self._knowledge.classify()
            if any(each.kind is Kind.DISJOINT for each in axioms):
                saturation.work_out(range(theory.bottom))
            found = list(map(status, axioms))
        # Without restrictions on classes, the individuals show all there is to an expression.
        if theory.has_anonymous or theory.uses["naming"]:
            rest = [
                at
                for at, each in enumerate(axioms)
                if found[at] is None and each.kind in CLASS_KINDS
            ]
            for places in (rest[start : start + AT_ONCE] for start in range(0, len(rest), AT_ONCE)):
                for at, each in zip(
                    places, self._of_expressions([axioms[at] for at in places]), strict=True
                ):
                    found[at] = each
        return found

    def entails(self, axiom: Axiom) -> bool:
        """For one between named terms."""
        if axiom.kind is not Kind.DATA_RANGE:
            return self._follows(plain(axiom).kind, self.ends(axiom))
        above, wide = self._theory.roles.above(self.ends(axiom)[0]), axiom.operands[1]
        ranges = (
            x for x, role in self._theory.constraints if role in above and x is not Kind.FUNCTIONAL
        )
        return lies_within(RDFS + "Literal", wide) or any(lies_within(x, wide) for x in ranges)

    def ends(self, axiom: Axiom) -> list[int]:
        """Those of its `plain` form: concepts, or roles if it names no class."""
        theory, data, kind = self._theory, axiom.kind.is_data, plain(axiom).kind
        operands: tuple[Any, ...] = plain(axiom).operands
        ends = [
            theory.classes[term] if sort is Sort.CLASS else theory.roles.of(term, data)
            for term, sort in zip(operands, kind.sorts, strict=True)
            if sort is not Sort.DATATYPE
        ]
        if kind in (Kind.DOMAIN, Kind.RANGE):
            ends[0] = theory.subjects(ends[0] ^ (kind is Kind.RANGE))
        return ends

    def _follows(self, kind: Kind, ends: list[int]) -> bool:
        theory, saturation = self._theory, self._saturation
        above = saturation.of if Sort.CLASS in kind.sorts else theory.roles.above
        if len(ends) == 1:
            return self._has(kind, ends[0])
        left, right = ends
        if kind is Kind.DISJOINT and (theory.meets or theory.uses["recognised"]):
            with theory.trail.trial():
                return saturation.is_empty(saturation.joined(ends))
        if kind is Kind.DISJOINT:
            pairs = ((x & above(left), x & above(right)) for x in saturation.groups_of(left))
            apart = any(theirs and len(ours | theirs) > 1 for ours, theirs in pairs)
            return apart or saturation.is_empty(left) or saturation.is_empty(right)
        if kind.is_disjointness:
            roles = (pair[:2][::way] for pair in theory.roles.apart for way in (1, -1))
            return any(a in above(left) and b in above(right) for a, b in roles)
        return right in above(left) and (not kind.symmetric or left in above(right))

    def _has(self, kind: Kind, role: int) -> bool:
        """Whether a role has a characteristic. All but being functional hold of its inverse too."""
        theory, roles = self._theory, self._theory.roles
        stated = {x for each, x in theory.constraints if each is kind}
        stated |= set() if kind is Kind.FUNCTIONAL else {x ^ 1 for x in stated}
        if kind is Kind.IRREFLEXIVE and self._follows(Kind.DISJOINT_PROPERTIES, [role, role ^ 1]):
            return True
        upward, downward = kind is not Kind.REFLEXIVE, not kind.is_constraint
        return any(
            (not upward or x in roles.above(role)) and (not downward or role in roles.above(x))
            for x in stated
        )

    def _of_expressions(self, axioms: list[Axiom]) -> list[Status | None]:
        normaliser = Normaliser(self._theory.signature, self._knowledge.with_conclusions())
        concepts: list[list[int] | None] = []
        for _, sides in axioms:
            try:
                concepts.append(
                    [*map(normaliser.required, sides), *map(normaliser.recognised, sides)]
                )
            except KeyError:
                concepts.append(None)
        saturation = Saturation(normaliser.theory)

        def status(kind: Kind, left: int, right: int, in_left: int, in_right: int) -> Status | None:
            forward, backward = in_right in saturation.of(left), in_left in saturation.of(right)
            apart = saturation.is_empty(saturation.joined((left, right)))
            if apart if kind.is_disjointness else forward and (backward or not kind.symmetric):
                return Status.ENTAILED
            return (
                Status.CONTRADICTED
                if (forward or backward if kind.is_disjointness else apart)
                else None
            )

        return [
            status(x.kind, *ids) if ids else None for x, ids in zip(axioms, concepts, strict=True)
        ]
