"""Which axioms are new, and which can be added together without breaking the ontology."""

from collections.abc import Sequence
from copy import copy

from scipy.sparse import csr_array, vstack

from axiomscore.axioms.kinds import Kind, Meaning, Sort
from axiomscore.evidence.evidence import Evidence
from axiomscore.reasoning.conflicts import find_conflicts
from axiomscore.reasoning.definitions import Definitions
from axiomscore.reasoning.incremental import IncrementalHierarchy
from axiomscore.reasoning.instances import Individuals, instances
from axiomscore.reasoning.theory import Restriction, Theory, by_role

Ground = tuple[Kind, tuple[int, ...]]
"""An axiom between named terms: its type, and their ids."""


class Safety:
    """Add only to a `fork`. Unless a reasoner will check, what only it could clear is refused."""

    def __init__(
        self, theory: Theory, evidence: Evidence, individuals: Individuals, reasoned: bool
    ) -> None:
        self._theory, self._evidence, self._reasoned = theory, evidence, reasoned
        kb, nodes = theory.kb, theory.hierarchy.nodes
        conflicts = (
            csr_array((nodes, nodes), dtype=bool) if reasoned else find_conflicts(theory, evidence)
        )
        certain, options = instances(theory, individuals)
        self._classes = IncrementalHierarchy(theory.logic, certain, options, conflicts)
        self._fitting = Definitions(theory, certain).fitting
        logic = kb.property_logic
        pairs, nodes = logic.hierarchy.node_ancestors, logic.hierarchy.nodes
        if evidence.local:
            pairs = vstack([pairs, evidence.population.pairs.closed @ logic.hierarchy.members.T])
        none = csr_array((nodes, nodes), dtype=bool)
        self._properties = IncrementalHierarchy(logic, pairs, pairs[:0], none)
        self._constraints = {
            (k, p) for k in Kind if k.is_constraint for [p] in kb.axioms(k).tolist()
        }
        self._rejected: list[Ground] = []
        self._restricted = {x.role for x in theory.universals + theory.maxima + theory.complements}
        self._composite = self._above(*kb.composite)
        self._untested = {
            r for role in by_role(theory.existentials) for r in theory.roles_above(role)
        }
        """The roles that relate more pairs than the data shows."""

    def fork(self) -> "Safety":
        forked = copy(self)
        forked._classes, forked._properties = self._classes.fork(), self._properties.fork()
        return forked

    def reject(self, axioms: Sequence[Ground]) -> None:
        """From now on, whatever would entail one of these is unsafe."""
        inclusions, apart = (
            [(self._hierarchy(k), self._edge(k, *ids)) for k, ids in axioms if k.meaning is meaning]
            for meaning in (Meaning.INCLUSION, Meaning.DISJOINTNESS)
        )
        for one in (self._classes, self._properties):
            one.forbid(*([edge for of, edge in some if of is one] for some in (inclusions, apart)))
        self._rejected = [
            (kind, ids)
            for kind, ids in axioms
            if (kind.is_equivalence or kind.is_constraint) and not self.entails(kind, *ids)
        ]

    def entails(self, kind: Kind, *ids: int) -> bool:
        hierarchy = self._hierarchy(kind)
        if kind.is_constraint:
            return any(k is kind and hierarchy.below(ids[0], p) for k, p in self._constraints)
        left, right = self._edge(kind, *ids)
        if kind.is_disjointness:
            return hierarchy.disjoint(left, right)
        return hierarchy.below(left, right) and (not kind.symmetric or hierarchy.below(right, left))

    def redundant(self, kind: Kind, *ids: int) -> bool:
        """Whether an axiom that was added also follows from the others."""
        hierarchy = self._hierarchy(kind)
        if kind.is_constraint:
            above = [p for k, p in self._constraints if k is kind and hierarchy.below(ids[0], p)]
            return not all(hierarchy.below(p, ids[0]) for p in above)
        if kind.is_disjointness:
            return hierarchy.has_wider_disjointness(*ids)
        return not kind.is_equivalence and hierarchy.has_other_path(*self._edge(kind, *ids))

    def within_reach(self, kind: Kind, *ids: int) -> bool:
        """False for an axiom whose safety cannot be judged."""
        theory = self._theory
        if kind.is_constraint:
            # OWL 2 DL allows none on a composite property. A limit on everyone may imply it.
            role = theory.role(ids[0])
            limited = any(Restriction(0, r, 0) in theory.maxima for r in theory.roles_above(role))
            tested = self._evidence.local and (self._reasoned or role not in self._untested)
            return tested and role not in self._composite and not limited
        if self._reasoned or (Sort.CLASS in kind.sorts and not kind.symmetric):
            return True
        if Sort.CLASS in kind.sorts:
            return not theory.inferable[list(ids)].any()
        gaining = [ids, ids[::-1]][: 1 + kind.symmetric]
        return kind.is_disjointness or not any(
            self._exposed(*e) & self._restricted for e in gaining
        )

    def add(self, kind: Kind, *ids: int, accepted: bool = False) -> bool:
        """Add the axiom if that is safe, and say whether it was."""
        if not (accepted or self.within_reach(kind, *ids)):
            return False
        hierarchy = self._hierarchy(kind)
        if kind.is_disjointness:
            return hierarchy.add_disjoint(*ids)
        if kind in (Kind.DOMAIN, Kind.RANGE):
            return hierarchy.add_parent(*self._edge(kind, *ids), role=True)
        if kind.meaning is Meaning.INCLUSION and hierarchy.below(ids[1], ids[0]):
            return False
        if kind is Kind.SUBCLASS:
            return hierarchy.add_parent(ids[0], ids[1], likely=self._fitting(ids[0]))
        trial = self.fork()
        if kind.is_constraint:
            trial._constraints = self._constraints | {(kind, ids[0])}
            trial._restricted = self._restricted | {self._theory.role(ids[0])}
            safe = accepted or not len(self._evidence.population.violators(kind, ids[0])[1])
        else:
            safe = all(
                trial._add_edge(kind, *way) for way in [ids, ids[::-1]][: 1 + kind.symmetric]
            )
        if safe := safe and not any(trial.entails(k, *terms) for k, terms in self._rejected):
            vars(self).update(vars(trial))
        return safe

    def _add_edge(self, kind: Kind, low: int, high: int) -> bool:
        if not self._hierarchy(kind).add_parent(low, high):
            return False
        if kind is Kind.EQUIVALENT:
            return True
        self._untested = self._untested | self._exposed(low, high)
        role = self._theory.role
        return all(
            self._classes.add_parent(role(low, inverse), role(high, inverse), role=True)
            for inverse in (False, True)
        )

    def _exposed(self, low: int, high: int) -> set[int]:
        """The roles that a new parent property would give uses that have not been tested."""
        own = {self._theory.role(low, inverse) for inverse in (False, True)}
        if self._evidence.local and own.isdisjoint(self._untested | self._composite):
            shared = self._evidence.population.pairs.overlaps
            if shared[low, high] == shared[low, low]:
                return set()
        return self._above(high) - self._above(low)

    def _above(self, *properties: int) -> set[int]:
        """The roles that the properties, or their inverses, imply."""
        theory = self._theory
        roles = (theory.role(p, inverse) for p in properties for inverse in (False, True))
        return {above for role in roles for above in theory.roles_above(role)}

    def _hierarchy(self, kind: Kind) -> IncrementalHierarchy:
        return self._classes if Sort.CLASS in kind.sorts else self._properties

    def _edge(self, kind: Kind, *ids: int) -> tuple[int, ...]:
        return ids if kind.compares else (self._theory.role(ids[0], kind is Kind.RANGE), ids[1])
