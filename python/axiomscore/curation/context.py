"""Where each class's candidates come from: its individuals if they can tell, else the schema."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.decisions import Decision
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.curation.overlaps import ENOUGH, Overlaps, with_counts
from axiomscore.curation.proposal import Proposal
from axiomscore.curation.scope import Scope
from axiomscore.curation.sources.best_scores import predicted
from axiomscore.curation.sources.disjoint_siblings import Siblings
from axiomscore.curation.sources.domains import disjoint_properties, domains
from axiomscore.curation.sources.inclusions import inclusions, is_noisy
from axiomscore.evidence.evidence import Evidence
from axiomscore.reasoning.theory import Theory

if TYPE_CHECKING:
    from axiomscore.curation.sources.schema import SchemaProposer
    from axiomscore.prediction.model import Model


class Candidates:
    def __init__(
        self,
        theory: Theory,
        evidence: Evidence,
        scope: Scope,
        model: "Model | None",
        decisions: list[Decision],
        seed: int,
    ) -> None:
        self._theory, self._evidence, self._scope = theory, evidence, scope
        self._model, self._decisions, self._seed = model, decisions, seed
        self.overlaps = Overlaps(evidence, Sort.CLASS, scope)
        self._siblings = Siblings(self.overlaps)
        self._counted: dict[Kind, list[Proposal]] = {}

    def from_data(self, kind: Kind) -> list[Proposal]:
        if kind not in self._counted:
            proposals = [each for each in self._count(kind) if each.kind is kind]
            self._counted[kind] = with_counts(self._evidence, kind, proposals)
        return self._counted[kind]

    def without_data(self, kind: Kind, named: Ids | None, ranked: int) -> Iterator[Proposal]:
        """For the named classes, or for all in scope, as far as data cannot speak for them."""
        classes = np.flatnonzero(self._scope.own[Sort.CLASS]) if named is None else named
        classes = classes[self.overlaps.thin[classes]]
        if kind not in CLASS_KINDS or not len(classes):
            return
        proposals = list(self._schema.propose(kind, classes, ranked))
        if kind is Kind.SUBCLASS:
            # A defined class is placed by its definition: guess only when asked.
            defined = self._theory.kb.defined if named is None else ()
            proposals = [self._tempered(each) for each in proposals if each.left not in defined]
        if self._model is not None:
            proposals += predicted(self._theory.kb, self._model, kind, classes, ranked)
        if kind is not Kind.DISJOINT or not proposals:
            yield from proposals
            return
        left, right = np.array([each[1:3] for each in proposals]).T
        for each, roles in zip(proposals, self._siblings.are_roles(left, right), strict=True):
            if not roles:
                yield each
            elif named is not None:
                reason = f"{each.reason}, but classes in this branch often overlap"
                yield each._replace(reason=reason, question=True, confidence=each.confidence / 2)

    def notes(self, kinds: Iterable[Kind]) -> Iterator[str]:
        """Where the evidence is thin or of a kind that proves little."""
        overlaps, evidence, kinds = self.overlaps, self._evidence, set(kinds)
        own = self._scope.own[Sort.CLASS]
        if kinds & set(CLASS_KINDS):
            if not evidence.individuals:
                yield "There are no individuals, so suggestions rest on the schema alone."
            elif overlaps.single_typed:
                yield (
                    "Individuals have one most specific type each, so their types show no missing "
                    "parent, and not overlapping proves nothing. They only veto suggestions, which "
                    "rest on the schema."
                )
            elif thin := int((own & self.overlaps.thin).sum()):
                yield (
                    f"{thin:,} of {own.sum():,} classes have fewer than {ENOUGH} individuals; "
                    "suggestions for those rest on the schema."
                )
            if is_noisy(overlaps):
                yield (
                    f"{overlaps.clashing.sum():,} individuals break a declared disjointness "
                    "(see audit), so their types are not trusted to move a class elsewhere."
                )
            if "_schema" in self.__dict__:
                yield from self._schema.notes
        if kinds - set(CLASS_KINDS) and len(evidence.kb.properties) > 1:
            if not evidence.local:
                yield "Property axioms need relations, which are not read from an endpoint."
            elif not len(evidence.population.used):
                yield "No individuals are related, so no property axioms are suggested."

    def _tempered(self, parent: Proposal) -> Proposal:
        """Likeness alone does not move a class from its branch into an unrelated one."""
        hierarchy = self.overlaps.hierarchy
        child, above = hierarchy.node[[parent.left, parent.right]]
        if (
            parent.question
            or hierarchy.node_depth[child] == 2
            or self.overlaps.are_kin(child, above)
        ):
            return parent
        reason = f"{parent.reason}, but the hierarchy has it in an unrelated branch"
        return parent._replace(reason=reason, question=True)

    def _count(self, kind: Kind) -> Iterable[Proposal]:
        if kind is Kind.DISJOINT:
            return self._siblings.proposals()
        if kind in CLASS_KINDS:
            return inclusions(self.overlaps)
        if not self._evidence.local:
            return ()
        if kind in (Kind.DOMAIN, Kind.RANGE):
            return domains(kind, self.overlaps, self._theory)
        if kind.is_disjointness:
            return disjoint_properties(self._evidence)
        return inclusions(Overlaps(self._evidence, Sort.PROPERTY, self._scope))

    @cached_property
    def _schema(self) -> "SchemaProposer":
        from axiomscore.curation.sources.schema import SchemaProposer

        kb = self._theory.kb
        return SchemaProposer(kb, model=self._model, decisions=self._decisions, seed=self._seed)
