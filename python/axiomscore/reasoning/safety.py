"""Which axioms are new, and which can be added together without breaking anything."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain

import numpy as np

from axiomscore.arrays import row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, Op, Term
from axiomscore.axioms.vocabulary import local_name
from axiomscore.ontology.entailment import Status
from axiomscore.reasoning.afresh import afresh, is_late, is_plain
from axiomscore.reasoning.clashes import Clashes
from axiomscore.reasoning.entailments import AT_ONCE, Entailments
from axiomscore.reasoning.knowledge import Knowledge
from axiomscore.reasoning.materialisation import Materialisation
from axiomscore.reasoning.profiles import outside_dl
from axiomscore.reasoning.questions import as_class_axiom, counterexample, plain
from axiomscore.reasoning.reasoner import Task, Unanswered
from axiomscore.reasoning.roles import Chain
from axiomscore.reasoning.saturation import Emptied

ENTAILED = "it is entailed"
_CYCLE = "it closes a cycle in the hierarchy"
_MOST_TYPE_SETS = 20_000
_MOST_SIFTED = 100


class Safety(Entailments):
    """`add` is quick, and refuses only what is unsafe. `confirm` has the last word.

    An axiom is unsafe if it empties a class or a property, gives an individual a new clash, closes
    a cycle, or makes a `rejected` axiom follow. Use it within `trial`.
    """

    def __init__(
        self, knowledge: Knowledge, accepted: Sequence[Axiom], rejected: Sequence[Axiom]
    ) -> None:
        super().__init__(knowledge)
        self._accepted, self._all_rejected = accepted, rejected
        self._rejected: list[Axiom] = []
        self._type_sets: dict[int, int] = {}
        """A concept for each type set, which finds most clashes without a pass over the data."""
        self._base = knowledge.data
        self._late: list[Axiom] = []
        """Those added that the rules cannot take back, and so follow only in `confirm`."""
        self._entailed: dict[Axiom, bool] = {}
        self.objection = ""
        """Why the last axiom was refused."""

    @contextmanager
    def trial(self) -> Iterator[None]:
        """The accepted axioms hold inside it, and whatever is added there is taken back."""
        knowledge = self._knowledge
        with knowledge.lock:
            knowledge.complete()
            knowledge.data.wake()
            self._type_sets = self._sound_type_sets
            with self._theory.trail.trial():
                for axiom in self._accepted:
                    self._assume(axiom)
                if self._accepted and self._base is knowledge.data:
                    self._base = knowledge.data.fork()
                    self._base.run()
                self.look_at(self._all_rejected)
                self._rejected = [x for x in self._all_rejected if not self.entails(x)]
                yield

    def entails(self, axiom: Axiom) -> bool:
        if is_plain(axiom):
            return super().entails(axiom)
        self.look_at([axiom])
        return self._entailed[axiom] or axiom in self._late

    def look_at(self, axioms: Iterable[Axiom]) -> None:
        """Find which with class expressions the ontology entails. One at a time is slow."""
        new = [x for x in axioms if not is_plain(x) and x not in self._entailed]
        for at in range(0, len(new), AT_ONCE):
            part = new[at : at + AT_ONCE]
            found = self._of_expressions([*map(as_class_axiom, part)])
            self._entailed |= {x: y is Status.ENTAILED for x, y in zip(part, found, strict=True)}

    def redundant(self, axiom: Axiom) -> bool:
        """Whether an axiom that was added also follows from a more general one."""
        if axiom.kind is Kind.IRREFLEXIVE:
            return self.entails(axiom._replace(kind=Kind.ASYMMETRIC))
        if is_late(axiom) or axiom.kind is Kind.SYMMETRIC:
            return False
        theory, kind, (left, *rest) = self._theory, plain(axiom).kind, self.ends(axiom)
        of_classes = Sort.CLASS in kind.sorts
        above = self._saturation.of if of_classes else theory.roles.above
        if kind.is_constraint:
            limited = (role for each, role in theory.constraints if each == kind)
            return any(role in above(left) and left not in above(role) for role in limited)
        if kind.is_equivalence:
            return False
        right = rest[0]
        if kind.is_disjointness:
            groups = (
                self._saturation.groups_of(left)
                if of_classes
                else ({a, b} for a, b, _ in theory.roles.apart)
            )
            return any(
                a != b and (left not in above(a) or right not in above(b))
                for members in groups
                for a in above(left) & members
                for b in above(right) & members
            )
        parents = (theory.parents if of_classes else theory.roles.parents).get(left, ())
        others = (other for other, _ in parents if other not in above(right))
        return any(right in above(other) and left not in above(other) for other in others)

    def add(self, axiom: Axiom) -> bool:
        """Add the axiom unless saturation shows it to be unsafe, and say whether it was."""
        theory, saturation = self._theory, self._saturation
        mark, name = theory.trail.mark(), theory.signature.name
        self.objection = self._out_of_the_question(axiom)
        saturation.watched = lambda x: x < theory.first_part or x in self._type_sets
        try:
            if not self.objection:
                self._assume(axiom)
        except Emptied as emptied:
            self.objection = self._emptied(*emptied.args)
        finally:
            saturation.watched = None
        for other in self._rejected if not self.objection else ():
            if self.entails(other):
                self.objection = f"it entails the rejected {other.render(name)}"
        if self.objection:
            theory.trail.back_to(mark)
        return not self.objection

    def confirm(self, axioms: Sequence[Axiom], task: Task) -> dict[Axiom, str]:
        """Those that must go, each with why, for the rest to be new and safe with all the data.

        The earlier ones win. Call it with nothing added. Raises `Unanswered` if it cannot tell.
        """
        refused: dict[Axiom, str] = {}
        while len(kept := [x for x in axioms if x not in refused]) > _MOST_SIFTED:
            if not (culprits := self._culprits(kept)):
                break
            refused |= culprits
        refused |= self._sift(kept, self._data_objection)
        kept = [each for each in axioms if each not in refused]
        if kept and any(map(is_late, [*self._accepted, *kept])):
            found, needs_reasoner = afresh(self._knowledge, self._accepted, kept)
            refused, kept = refused | found, [each for each in kept if each not in found]
        else:
            with self._theory.trail.trial():
                for axiom in kept:
                    self._assume(axiom)
                needs_reasoner = self._knowledge.needs_reasoner
        if not (kept and needs_reasoner):
            return refused
        if self._knowledge.trouble:
            raise Unanswered(self._knowledge.trouble)
        given = [*self._knowledge.consistent, *self._accepted]
        if not (answer := task.ask(given, list(map(counterexample, kept)))).consistent:
            raise Unanswered("the accepted decisions make the ontology inconsistent")
        refused |= {x: ENTAILED for x in kept if counterexample(x) in answer.empty}
        return refused | dict(self._reasoned([x for x in kept if x not in refused], given, task))

    def _reasoned(
        self, axioms: list[Axiom], given: list[Axiom], task: Task
    ) -> Iterator[tuple[Axiom, str]]:
        """Each round finds one thing that is broken, and then the first axiom that breaks it."""
        live, above = self._knowledge.live(), self._saturation.of
        inherited = {y for x in live.values() for y in above(x) if x not in above(y)}
        needed = {term: self._empties(x) for term, x in live.items() if x not in inherited}
        needed |= {counterexample(x): "it entails a rejected axiom" for x in self._rejected}
        while axioms:
            inclusions = filter(_can_cycle, axioms)
            wanted = {
                counterexample(x._replace(operands=x.operands[::-1])): _CYCLE for x in inclusions
            }
            answer = task.ask(given + axioms, list(needed | wanted), most=1)
            if answer.consistent and not answer.empty:
                return

            def is_broken(count: int, terms: list[Term] = answer.empty) -> bool:
                part = task.ask(given + axioms[:count], terms)
                return not part.consistent or bool(part.empty)

            count = bisect_left(range(len(axioms)), True, key=is_broken)
            why = (
                (needed | wanted)[answer.empty[0]]
                if answer.empty
                else "it makes the ontology inconsistent"
            )
            if count:
                yield axioms.pop(count - 1), f"{why} ({self._knowledge.reasoner.name})"
            elif needed.pop(answer.empty[0], None) is None:  # a cycle, with the ontology alone
                closing = next(
                    x
                    for x in axioms
                    if counterexample(x._replace(operands=x.operands[::-1])) == answer.empty[0]
                )
                axioms.remove(closing)
                yield closing, why

    def _sift(
        self, axioms: list[Axiom], objection: Callable[[list[Axiom]], str]
    ) -> Iterator[tuple[Axiom, str]]:
        kept, waiting = list[Axiom](), [axioms]
        while waiting and (batch := waiting.pop()):
            if not (why := objection(kept + batch)):
                kept += batch
            elif len(batch) > 1:
                waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
            else:
                yield batch[0], why

    def _culprits(self, axioms: list[Axiom]) -> dict[Axiom, str]:
        """The last of these among the causes of each new clash. Sifting is slow for many."""
        place, found = {axiom: at for at, axiom in enumerate(axioms)}, dict[Axiom, str]()
        with self._with_data(axioms) as after:
            new = after.clashing_since(self._base)
            clashes = Clashes(after, self._theory, self._knowledge.proofs) if len(new) else ()
            blamed = [
                (own, each)
                for each in clashes
                if (own := sorted(place[x] for x in each.causes if x in place))
                and np.isin(each.nodes[0], new)
            ]
        for own, each in sorted(blamed, key=lambda pair: pair[0][-1]):
            if not any(axioms[at] in found for at in own):
                found[axioms[own[-1]]] = f"it gives an individual a clash: {each.chain}"
        return found

    @contextmanager
    def _with_data(self, axioms: list[Axiom]) -> Iterator[Materialisation]:
        with self._theory.trail.trial():
            for axiom in axioms:
                self._assume(axiom)
            (after := self._base.fork()).run()
            yield after

    def _data_objection(self, axioms: list[Axiom]) -> str:
        with self._with_data(axioms) as after:
            nodes = after.clashing_since(self._base)
        if after.skipped.keys() - self._base.skipped.keys():
            return "it implies too many relations to check"
        if not len(nodes):
            return ""
        return f"it gives {local_name(after.seeds.name(int(nodes[0])))} a clash"

    def _assume(self, axiom: Axiom) -> None:
        theory, saturation = self._theory, self._saturation
        if is_late(axiom):
            theory.trail.append(self._late, axiom)
            self._knowledge.normaliser.note(axiom)
            return
        kind, ends = plain(axiom).kind, self.ends(axiom)
        self._knowledge.normaliser.add(axiom)
        if kind is Kind.DISJOINT and ends[0] == ends[1]:
            saturation.add_parent(ends[0], theory.bottom)
        elif kind is Kind.DISJOINT:
            saturation.add_group(theory.groups[-1])
        elif kind.is_disjointness:
            saturation.add_disjoint_roles()
        elif not kind.is_constraint:
            for child, parent in [ends, ends[::-1]][: 1 + kind.symmetric]:
                add = saturation.add_parent if Sort.CLASS in kind.sorts else saturation.add_role
                add(child, parent)

    def _out_of_the_question(self, axiom: Axiom) -> str:
        theory, kind = self._theory, axiom.kind
        ends = self.ends(axiom) if is_plain(axiom) else []
        for concept in ends if Sort.CLASS in kind.sorts else map(theory.subjects, ends):
            if self._saturation.is_empty(concept) and concept != theory.bottom:
                return f"{self._knowledge.proofs.name(concept)} is unsatisfiable"
        if (
            ends
            and _can_cycle(axiom)
            and self.entails(axiom._replace(operands=axiom.operands[::-1]))
        ):
            return _CYCLE
        is_composite = theory.roles.chains or any(
            x.kind is Kind.TRANSITIVE for x in (axiom, *self._late)
        )
        if is_composite and not (ends and Sort.CLASS in kind.sorts) and not kind.is_data:
            before = self._outside_dl()
            with theory.trail.trial():
                if is_late(axiom):
                    theory.trail.append(self._late, axiom)
                else:
                    self._knowledge.normaliser.add(axiom)
                if self._outside_dl(axiom) > before:
                    return "OWL 2 DL forbids it where a property is transitive or has a chain"
        return ""

    def _outside_dl(self, *more: Axiom) -> int:
        theory = self._theory
        added = (
            (x.cause for x in theory.limits),
            (x[2] for x in theory.roles.apart),
            (x.cause for x in theory.roles.chains),
        )
        axioms = {
            *theory.partial,
            *filter(None, chain(*added)),
            *self._about_loops,
            *self._late,
            *more,
        }
        with theory.trail.trial():
            for role in (self.ends(x)[0] for x in self._late if x.kind is Kind.TRANSITIVE):
                theory.trail.append(theory.roles.chains, Chain(role, role, role, None))
            return len(list(outside_dl(list(axioms), theory)))

    def _emptied(self, concept: int) -> str:
        proofs = self._knowledge.proofs
        if concept in self._type_sets:
            seeds = self._knowledge.data.seeds
            who = seeds.name(int(np.argmax(seeds.set_of == self._type_sets[concept])))
            return f"it gives {local_name(who)} a clash: {proofs.emptiness(concept)}"
        return f"{self._empties(concept)}: {proofs.emptiness(concept)}"

    def _empties(self, concept: int) -> str:
        if (role := self._theory.role_of(concept)) is not None:
            name = self._theory.signature.label(self._theory.roles.iris[role >> 1])
            return f"it makes {name} unsatisfiable"
        return f"it makes {self._knowledge.proofs.name(concept)} unsatisfiable"

    @cached_property
    def _about_loops(self) -> list[Axiom]:
        found = (x for x in self._knowledge.axioms if self._theory.loops)
        return [
            x
            for x in found
            if x.kind is Kind.IRREFLEXIVE or (not x.is_atomic and Op.SELF in str(x))
        ]

    @cached_property
    def _sound_type_sets(self) -> dict[int, int]:
        seeds, saturation = self._knowledge.data.seeds, self._saturation
        sets = np.argsort(-seeds.facts.weights, kind="stable")[:_MOST_TYPE_SETS].tolist()
        types = {x: seeds.concepts[row(seeds.facts.sets, x)].tolist() for x in sets}
        found = {saturation.joined(types[x]): x for x in sets if len(types[x]) > 1}
        saturation.work_out(found)
        return found


def _can_cycle(axiom: Axiom) -> bool:
    return axiom.is_atomic and axiom.kind in (
        Kind.SUBCLASS,
        Kind.SUBPROPERTY,
        Kind.DATA_SUBPROPERTY,
    )
