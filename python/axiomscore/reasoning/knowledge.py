"""An ontology and its data, with all that follows from them.

Saturation and the rules of OWL 2 RL do the work. Where they are not enough, a reasoner does the
rest, if the ontology is small enough or the user has asked for it.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from itertools import chain

from axiomscore.arrays import present
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import NOTHING, Axiom, Term
from axiomscore.axioms.unscored import individuals_in, is_assertion
from axiomscore.ontology.facts import Facts
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import collector_paused
from axiomscore.reasoning.clashes import Clashes
from axiomscore.reasoning.implied import implied_facts
from axiomscore.reasoning.materialisation import Materialisation
from axiomscore.reasoning.normalise import Normaliser
from axiomscore.reasoning.profiles import (
    about,
    is_plain_el,
    nearest_first,
    outside_dl,
    stated_facts,
)
from axiomscore.reasoning.proofs import Proofs
from axiomscore.reasoning.questions import any_use, counterexample
from axiomscore.reasoning.reasoner import Answer, Reasoner, Refused, Task, Unanswered
from axiomscore.reasoning.saturation import Saturation
from axiomscore.reasoning.seeds import Seeds
from axiomscore.reasoning.theory import TOP

MOST_RESTRICTIONS = 2_000
MOST_STATEMENTS = 100_000
"""Past either, the default reasoner would only run out of time."""


class Knowledge:
    """Hold `lock` while changing or reading it."""

    def __init__(self, kb: Ontology, facts: Facts, reasoner: Reasoner) -> None:
        self.kb, self.reasoner, self.lock = kb, reasoner, threading.RLock()
        self.trouble = ""
        """Why the reasoner gave no answer, if it has failed to."""
        with collector_paused():
            others = facts.links.axioms if facts.links else ()
            self.axioms = list(
                dict.fromkeys(chain.from_iterable(map(_apart, [*kb.logical_axioms, *others])))
            )
            self.normaliser = Normaliser(kb.signature, self.axioms)
            self.theory = self.normaliser.theory
            self.saturation = Saturation(self.theory)
            self.proofs = Proofs(self.saturation)
            self.data = Materialisation(self.saturation, Seeds(self.theory, facts))
        self.inferred: dict[Axiom, list[Axiom] | None] = {}
        """What only the reasoner found, with its causes once they are known."""
        self.conflicts: list[list[Axiom]] = []
        """Minimal inconsistent sets that only the reasoner found."""
        self._classified = self._complete = False

    def facts(self, by_use: bool) -> Facts:
        """With what is implied; unless `by_use`, without the types that domains and ranges give."""
        with self.lock:
            self.classify()
            return implied_facts(self.data, self.saturation, self.kb.hierarchy, by_use)

    def with_conclusions(self) -> list[Axiom]:
        """The axioms, and those that only the reasoner has found."""
        return [*self.axioms, *self.inferred]

    def clashes(self) -> Clashes:
        self.data.wake()
        return Clashes(self.data, self.theory, self.proofs)

    @property
    def is_void(self) -> bool:
        """Whether the axioms are inconsistent whatever the data."""
        with self.lock:
            self.complete()
            by_axioms = any(not any(map(is_assertion, each)) for each in self.conflicts)
            return by_axioms or self.saturation.is_empty(TOP)

    @property
    def needs_reasoner(self) -> bool:
        """For the theory as it stands, which may be on trial."""
        beyond = self.theory.partial.keys() - self._refused or self.theory.entangled()
        return bool(self.reasoner.named or (beyond and self._is_small))

    def unchecked(self) -> list[Axiom]:
        """The axioms that were followed only in part."""
        theory, data = self.theory, self.data
        with_reasoner = self.needs_reasoner and not self.trouble and self.reasoner.named != "elk"
        found = [*theory.partial, *data.skipped]
        if with_reasoner and self.has_room_for_data:
            found = [each for each in (*found, *theory.entangled()) if each in self._refused]
        elif theory.has_anonymous or not with_reasoner:
            entangled = theory.entangled()
            found += (beyond := [each for each in entangled if not self._is_plain(each)])
            if len(beyond) < len(entangled):  # those are entangled by way of these
                found += [x for x in self.axioms if x.kind.startswith(("InverseObj", "Symmetric"))]
        found += data.undecided
        return list(dict.fromkeys(found))

    @cached_property
    def _is_plain(self) -> Callable[[Axiom], bool]:
        return cache(is_plain_el)  # an editor asks again for each class

    @cached_property
    def has_room_for_data(self) -> bool:
        seeds = self.data.seeds
        size = len(present(seeds.node)) + len(seeds.links.relations) + len(seeds.links.values)
        return bool(self.reasoner.named) or size + len(self.axioms) <= MOST_STATEMENTS

    def classify(self) -> None:
        """Add the subsumptions and the empty classes that only the reasoner finds."""
        if self._classified or not self.needs_reasoner:
            return
        task, classes = self.reasoner.task(), self.kb.classes.iris
        with self.attempt():
            # Facts bear on classes only by way of individuals that the axioms name.
            if named := {name for each in self._schema for name in individuals_in(each)}:
                given = about(named, self.consistent)
            answer = self._ask(task, given if named else self._schema, classes)
            if not answer.consistent:
                answer = task.ask(self.consistent, classes, classify=True)
            self._learn([*answer.parents, *((str(iri), NOTHING) for iri in answer.empty)])
        self._classified = True

    def complete(self) -> None:
        """Work out every class and property, and have the reasoner check the data."""
        if self._complete:
            return
        with collector_paused():
            self.saturation.work_out(range(self.theory.first_part))
        self.classify()
        with self.attempt():
            if self.needs_reasoner and not self.trouble:
                live = self.live()
                for term in self.reasoner.task().ask(self.consistent, list(live)).empty:
                    self._add_inferred(live[term], self.theory.bottom, term, NOTHING)
                self.data.run()
        self._complete = True

    def live(self) -> dict[Term, int]:
        """The classes and the uses of properties that are not known to be empty."""
        terms: dict[Term, int] = {**self.kb.classes.ids, **self.uses}  # type: ignore[dict-item]
        return {term: x for term, x in terms.items() if not self.saturation.is_empty(x)}

    @cached_property
    def uses(self) -> dict[Term, int]:
        """For each property: what has it, as an expression and as a concept."""
        roles, subjects = self.theory.roles, self.theory.subjects
        return {
            any_use(iri, data): subjects(role)
            for data, table in ((False, roles.objects), (True, roles.data))
            for iri, role in table.items()
        }

    @cached_property
    def consistent(self) -> list[Axiom]:
        """The axioms and facts for the reasoner, less what clashes, which would hide all else."""
        axioms, task = list(self._schema), self.reasoner.task()
        if self.has_room_for_data:
            seeds, clashes = self.data.seeds, list(self.clashes())
            nodes = {node for clash in clashes for node in clash.nodes.tolist()}
            names = {seeds.name(x) for node in nodes for x in seeds.members(node).tolist()}
            asserted = (x for x in self.axioms if is_assertion(x) and x not in self._refused)
            axioms += [x for x in asserted if names.isdisjoint(individuals_in(x))]
            axioms += stated_facts(seeds, self.theory, nodes)
        while not self._ask(task, axioms).consistent:
            self.conflicts.append(conflict := task.justify(axioms))
            axioms.remove(conflict[-1])
        return axioms

    def stated(self, causes: Sequence[Axiom], task: Task) -> tuple[Axiom, ...]:
        """With each of the reasoner's conclusions replaced by its causes, while time lasts."""
        for axiom in causes:
            if self.inferred.get(axiom, ()) is None:
                with suppress(Unanswered):
                    question = counterexample(axiom)
                    axioms = nearest_first(
                        self._schema if self.trouble else self.consistent, question
                    )
                    self.inferred[axiom] = task.justify(axioms, question)
        return tuple(dict.fromkeys(x for each in causes for x in self.inferred.get(each) or [each]))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A reasoner that the user did not ask for may fail; that leaves things unchecked."""
        try:
            yield
        except Unanswered as error:
            if self.reasoner.named:
                raise
            self.trouble = error.cause

    def _ask(self, task: Task, axioms: list[Axiom], classes: Sequence[str] = ()) -> Answer:
        """Each axiom that the reasoner refuses is taken off the list, and left to the rules."""
        while True:
            try:
                return task.ask(axioms, classes, classify=bool(classes))
            except Refused:
                self._refused.add(axiom := task.refused(axioms))
                for each in (axioms, self._schema):
                    each[:] = [other for other in each if other != axiom]

    @cached_property
    def _refused(self) -> set[Axiom]:
        doubtful = [x for x in self.axioms if not x.is_atomic or x.kind.sorts[0] is not Sort.CLASS]
        return set(
            outside_dl(doubtful if self._is_small or self.reasoner.named else (), self.theory)
        )

    @cached_property
    def _schema(self) -> list[Axiom]:
        return [x for x in self.axioms if not is_assertion(x) and x not in self._refused]

    @cached_property
    def _is_small(self) -> bool:
        restrictions = len(self.theory.uses["successor"]) + len(self.theory.uses["recognised"])
        schema = sum(not is_assertion(each) for each in self.axioms)
        return restrictions <= MOST_RESTRICTIONS and schema <= MOST_STATEMENTS

    def _learn(self, edges: list[tuple[str, str]]) -> None:
        """Parents and successors first, so that the reasoner is credited with root causes only."""
        ids, saturation = self.theory.classes, self.saturation
        saturation.work_out(range(self.theory.first_part))
        for child, parent in sorted(edges, key=lambda edge: saturation.rank[ids[edge[0]]]):
            self._add_inferred(ids[child], ids[parent], child, parent)
        self.data.run()

    def _add_inferred(self, child: int, parent: int, *terms: Term) -> None:
        if parent not in self.saturation.of(child):
            self.inferred[axiom := Axiom(Kind.SUBCLASS, terms)] = None
            self.theory.include(child, parent, axiom)
            self.saturation.add_parent(child, parent)


def _apart(axiom: Axiom) -> list[Axiom]:
    """A long list of disjoint classes stays whole. Any other becomes pairs, which findings name."""
    return (
        [axiom]
        if len(axiom.operands) < 3 or (axiom.kind is Kind.DISJOINT and axiom.is_atomic)
        else axiom.parts()
    )
