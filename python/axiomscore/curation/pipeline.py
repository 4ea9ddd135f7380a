"""One ontology and its evidence, prepared once for any number of questions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import no_pairs
from axiomscore.axioms.decisions import DecisionsInput, Verdict, named_pairs, read_decisions
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.axioms.terms import NOTHING, THING, Axiom
from axiomscore.curation.checks.clashes import unsatisfiable_classes, violated_axioms
from axiomscore.curation.context import Candidates
from axiomscore.curation.finding import Finding, Findings, Standing
from axiomscore.curation.proposal import Proposal
from axiomscore.curation.scope import Scope
from axiomscore.curation.selection import Quota, confirm, rank, select
from axiomscore.curation.violators import Naming, for_instance
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.decided import Decided
from axiomscore.reasoning.instances import Individuals
from axiomscore.reasoning.reasoner import REASONERS, Classification, Reasoner
from axiomscore.reasoning.safety import Safety
from axiomscore.reasoning.theory import Theory

if TYPE_CHECKING:
    from axiomscore.prediction.model import Model

_MOST_RANKED = 100


class Review:
    """Works on ids and prepared parts; `operations.findings.Reviewer` is the way in."""

    def __init__(
        self,
        evidence: Evidence,
        scope: Scope,
        decisions: DecisionsInput,
        model: "Model | None",
        reasoner: Reasoner | None,
        seed: int,
        examples: int,
    ) -> None:
        self.kb, self.evidence, self.scope = evidence.kb, evidence, scope
        self._decisions, self._model, self._reasoner, self._seed = decisions, model, reasoner, seed
        nothing_inferred = Classification(True, frozenset(), no_pairs())
        self._classified = reasoner.classify() if reasoner else nothing_inferred
        self._theory = Theory(self.kb, self._classified.parents)
        self._individuals = Individuals(self._theory, evidence)
        self._naming = Naming(self._theory, evidence, examples)

    def suggest(
        self, kinds: Sequence[Kind], classes: Sequence[int], top: int, before: Findings
    ) -> Findings:
        if not self._classified.consistent:
            raise AxiomScoreError(
                "the ontology is inconsistent, so the reasoner can check nothing; run audit first"
            )
        decided, safety = Decided(self.kb, self._decisions), self._safety.fork()
        accepted = [
            (kind, left, right)
            for kind in Kind
            for left, right in decided.pairs(kind, Verdict.ACCEPT).tolist()
            if not safety.entails(kind, left, right)
            and safety.add(kind, left, right, accepted=True)
        ]
        proposals, left_out = [], 0
        for kind in kinds:
            found = list(self._proposals(kind, classes, top))
            ends = np.array([each[1:3] for each in found], dtype=np.int64).reshape(-1, 2).T
            settled = decided.covers(kind, *ends).tolist()
            left_out += sum(settled)
            proposals += [each for each, done in zip(found, settled, strict=True) if not done]

        named = set(self.kb.hierarchy.node[list(classes)].tolist())
        quota = Quota(top, lambda each: named.intersection(self._subjects(each)) or [None])

        def new_since(old: Iterable[Finding]) -> Callable[[Proposal], bool]:
            known = {each.axiom for each in old}
            return lambda each: not known or self._axiom(*each[:3]) not in known

        chosen = select(proposals, safety, quota, new_since(before))
        if self._reasoner:
            chosen = self._confirmed(self._reasoner, chosen, accepted)
        room = quota.fresh()
        near = (each for each in proposals if each.kind is Kind.DISJOINT and each.counterexamples)
        blocked = [
            self._blocked(each)
            for each in sorted(filter(new_since(before.blocked), near), key=rank)
            if not safety.entails(*each[:3]) and safety.within_reach(*each[:3]) and room.take(each)
        ]
        notes = [] if classes else [self.scope.note]
        notes += self._candidates.notes(kinds)
        if left_out:
            notes.append(f"Left out as already decided: {left_out:,}.")
        notes.append(f"Safety was checked against {self._checked_against()}.")
        return Findings([self._finding(each) for each in chosen], blocked, notes)

    def audit(self) -> Findings:
        decided = {each.axiom for each in read_decisions(self._decisions) if each.audit}
        own = [each for each in self._faults if self.scope.touches(each.axiom)]
        fresh = [each for each in own if next(named_pairs(each.axiom)) not in decided]
        notes = [self.scope.note]
        if others := len(self._faults) - len(own):
            notes.append(f"Left out as about other terms: {others:,}.")
        if len(fresh) < len(own):
            notes.append(f"Left out as already decided: {len(own) - len(fresh):,}.")
        if not self.evidence.individuals:
            notes.append("There are no individuals, so only unsatisfiable classes can be found.")
        elif not len(self.kb.axioms(Kind.DISJOINT)):
            notes.append("No classes are declared disjoint, so no individual's types can clash.")
        notes.append(f"Checked against {self._checked_against()}.")
        return Findings(fresh, (), notes)

    def _proposals(self, kind: Kind, classes: Sequence[int], top: int) -> Iterator[Proposal]:
        candidates, scope = self._candidates, self.scope
        named = np.array(classes) if classes else None
        nodes = set(self.kb.hierarchy.node[list(classes)].tolist())
        ranked = (top or _MOST_RANKED) if classes else 0
        left, right = (scope.usable[sort] for sort in kind.sorts)
        for each in (*candidates.from_data(kind), *candidates.without_data(kind, named, ranked)):
            if not (left[each.left] and right[each.right]):
                continue
            if nodes.intersection(self._subjects(each)) if classes else scope.covers(*each[:3]):
                mirrored = kind.symmetric and each.left > each.right
                yield each._replace(left=each.right, right=each.left) if mirrored else each

    def _subjects(self, proposal: Proposal) -> list[int]:
        """The nodes of the classes that a proposal is about."""
        kind, left, right = proposal[:3]
        if kind in CLASS_KINDS:
            terms = [left, right][: 1 + kind.symmetric]
        else:
            terms = [right] if kind in (Kind.DOMAIN, Kind.RANGE) else []
        return [int(self.kb.hierarchy.node[term]) for term in terms]

    def _confirmed(
        self, reasoner: Reasoner, chosen: list[Proposal], accepted: list[tuple[Kind, int, int]]
    ) -> list[Proposal]:
        pairs = [(each.left, each.right) for each in chosen if each.kind is Kind.DISJOINT]
        entailed = {pair for pair, so in zip(pairs, reasoner.disjoint(pairs), strict=True) if so}
        empty = self._classified.unsatisfiable
        new = [
            each
            for each in chosen
            if not (each.kind is Kind.DISJOINT and each[1:3] in entailed)
            and not (each.kind in CLASS_KINDS and empty.intersection(each[1:3]))
        ]

        def classify(added: Iterable[Proposal]) -> Classification:
            axioms = [*accepted, *(each[:3] for each in added)]
            return reasoner.classify(self._axiom(*axiom) for axiom in axioms)

        return confirm(new, classify([]) if accepted else self._classified, classify)

    def _axiom(self, kind: Kind, left: int, right: int) -> Axiom:
        lefts, rights = (self.kb.signature.of(sort).iris for sort in kind.sorts)
        return Axiom(kind, (lefts[left], rights[right]))

    def _finding(self, each: Proposal) -> Finding:
        terms = self.kb.signature.of(each.kind.sorts[0])
        return Finding(
            self._axiom(*each[:3]),
            Standing.QUESTION if each.question else Standing.SUGGESTED,
            f"Question: {each.reason}" if each.question else each.reason,
            None if np.isnan(each.score) else float(each.score),
            Source(each.source),
            each.support,
            each.counterexamples,
            None if each.group is None else terms.iris[each.group],
        )

    def _blocked(self, each: Proposal) -> Finding:
        groups = self._naming.whole_sets(self._naming.in_both(each.left, each.right))
        reason = f"{each.reason}; to fix: {for_instance(groups[0])}"
        found = self._finding(each)
        return found._replace(standing=Standing.BLOCKED, reason=reason, violators=groups)

    def _checked_against(self) -> str:
        relations = "types and relations" if self.evidence.local else "types"
        checked = "the hierarchy, disjointness, domains, ranges and restrictions"
        if self.evidence.individuals:
            checked += f", and the {relations} of {self.evidence.individuals:,} individuals"
        if self.kb.origin.missing_imports:
            checked += f", but without {', '.join(self.kb.origin.missing_imports)}"
        if self._reasoner:
            return f"{checked}; the ontology's own files also with {REASONERS[self._reasoner.name]}"
        return f"{checked}; not with a reasoner (--reasoner)"

    @cached_property
    def _faults(self) -> list[Finding]:
        violated = violated_axioms(self._theory, self.evidence, self._individuals, self._naming)
        faults = list(unsatisfiable_classes(self._theory, self._classified.unsatisfiable))
        faults += sorted(violated, key=lambda each: (-(each.counterexamples or 0), each.axiom))
        if not self._classified.consistent:
            reason = "the reasoner finds the ontology inconsistent"
            everything = Axiom(Kind.SUBCLASS, (THING, NOTHING))
            faults.insert(0, Finding(everything, Standing.UNSATISFIABLE, reason))
        return faults

    @cached_property
    def _safety(self) -> Safety:
        return Safety(self._theory, self.evidence, self._individuals, self._reasoner is not None)

    @cached_property
    def _candidates(self) -> Candidates:
        decisions = read_decisions(self._decisions)
        return Candidates(
            self._theory, self.evidence, self.scope, self._model, decisions, self._seed
        )
