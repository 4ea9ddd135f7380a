"""Which axioms are new, and which can be added together without breaking the ontology."""

from copy import copy

from scipy.sparse import csr_array, vstack

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.evidence.evidence import Evidence
from axiomscore.reasoning.conflicts import find_conflicts
from axiomscore.reasoning.definitions import Definitions
from axiomscore.reasoning.incremental import IncrementalHierarchy
from axiomscore.reasoning.instances import Individuals, instances
from axiomscore.reasoning.theory import Theory, by_role

_Edge = tuple[int, int]


class Safety:
    """Axioms of any type, as term ids. Add only to a `fork`.

    Unless a reasoner will check the result, what only a reasoner could clear is refused.
    """

    def __init__(
        self, theory: Theory, evidence: Evidence, individuals: Individuals, reasoned: bool
    ) -> None:
        self._theory, self._evidence, self._reasoned = theory, evidence, reasoned
        nodes = theory.hierarchy.nodes
        conflicts = (
            csr_array((nodes, nodes), dtype=bool) if reasoned else find_conflicts(theory, evidence)
        )
        certain, options = instances(theory, individuals)
        self._classes = IncrementalHierarchy(theory.logic, certain, options, conflicts)
        self._fitting = Definitions(theory, certain).fitting
        self._restricted = {
            each.role for each in theory.universals + theory.maxima + theory.complements
        }

        logic = theory.kb.property_logic
        pairs, nodes = logic.hierarchy.node_ancestors, logic.hierarchy.nodes
        if evidence.local:
            pairs = vstack([pairs, evidence.population.pairs.closed @ logic.hierarchy.members.T])
        self._properties = IncrementalHierarchy(
            logic, pairs, pairs[:0], csr_array((nodes, nodes), dtype=bool)
        )

    def fork(self) -> "Safety":
        forked = copy(self)
        forked._classes, forked._properties = self._classes.fork(), self._properties.fork()
        return forked

    def entails(self, kind: Kind, left: int, right: int) -> bool:
        hierarchy, (left, right) = self._hierarchy(kind), self._edge(kind, left, right)
        if kind.is_disjointness:
            return hierarchy.disjoint(left, right)
        return hierarchy.below(left, right) and (
            not kind.is_equivalence or hierarchy.below(right, left)
        )

    def redundant(self, kind: Kind, left: int, right: int) -> bool:
        """Whether an axiom that was added also follows from the others."""
        hierarchy, edge = self._hierarchy(kind), self._edge(kind, left, right)
        if kind.is_disjointness:
            return hierarchy.has_wider_disjointness(*edge)
        return not kind.is_equivalence and hierarchy.has_other_path(*edge)

    def within_reach(self, kind: Kind, left: int, right: int) -> bool:
        """False for an axiom whose safety cannot be judged."""
        theory = self._theory
        if self._reasoned or kind in (Kind.SUBCLASS, Kind.DOMAIN, Kind.RANGE):
            return True
        if kind.sorts[0] is Sort.CLASS:
            return not (theory.inferable[left] or theory.inferable[right])
        gaining = [(left, right), (right, left)][: 1 + kind.symmetric]
        return kind.is_disjointness or not any(self._is_exposed(*edge) for edge in gaining)

    def _is_exposed(self, low: int, high: int) -> bool:
        """Whether a new parent's restrictions would reach uses of a property that are untested."""
        if not self._evidence.local:
            return True
        theory, shared = self._theory, self._evidence.population.pairs.overlaps
        roles = {theory.role(low), theory.role(low, inverse=True)}
        needed = any(
            roles.intersection(theory.roles_above(role)) for role in by_role(theory.existentials)
        )
        gained = {
            above
            for inverse in (False, True)
            for above in theory.roles_above(theory.role(high, inverse))
            if above not in theory.roles_above(theory.role(low, inverse))
        }
        return bool(gained & self._restricted) and (needed or shared[low, high] < shared[low, low])

    def add(self, kind: Kind, left: int, right: int, *, accepted: bool = False) -> bool:
        """Add the axiom if that is safe, and say whether it was."""
        if not (accepted or self.within_reach(kind, left, right)):
            return False
        hierarchy, edge = self._hierarchy(kind), self._edge(kind, left, right)
        if kind.is_disjointness:
            return hierarchy.add_disjoint(*edge)
        if kind in (Kind.DOMAIN, Kind.RANGE):
            return hierarchy.add_parent(*edge, role=True)
        if not kind.is_equivalence and hierarchy.below(right, left):
            return False
        if kind is Kind.SUBCLASS:
            return hierarchy.add_parent(*edge, likely=self._fitting(left))
        trial = self.fork()
        if not all(trial._add_edge(kind, *way) for way in [edge, edge[::-1]][: 1 + kind.symmetric]):
            return False
        self._classes, self._properties = trial._classes, trial._properties
        return True

    def _add_edge(self, kind: Kind, low: int, high: int) -> bool:
        if not self._hierarchy(kind).add_parent(low, high):
            return False
        role = self._theory.role
        return kind is Kind.EQUIVALENT or all(
            self._classes.add_parent(role(low, inverse), role(high, inverse), role=True)
            for inverse in (False, True)
        )

    def _hierarchy(self, kind: Kind) -> IncrementalHierarchy:
        return self._classes if kind.sorts[1] is Sort.CLASS else self._properties

    def _edge(self, kind: Kind, left: int, right: int) -> _Edge:
        if kind in (Kind.DOMAIN, Kind.RANGE):
            return self._theory.role(left, inverse=kind is Kind.RANGE), right
        return left, right
