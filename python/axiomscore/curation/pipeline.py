"""The one way from an ontology to a list of findings: propose or check, drop, rank."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import compress, filterfalse

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.decisions import Decision
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.axioms.terms import Axiom, described
from axiomscore.axioms.unscored import UNREADABLE
from axiomscore.curation import sources
from axiomscore.curation.auditing import Audit, Sieve
from axiomscore.curation.context import Context, Request
from axiomscore.curation.finding import Finding, Findings, Level, Standing
from axiomscore.curation.notes import audit_notes, evidence_notes, safety_notes
from axiomscore.curation.plugins import modules
from axiomscore.curation.scope import Scope
from axiomscore.curation.selection import Quota, Selection
from axiomscore.curation.violators import Naming, for_instance, unseen
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.prediction.confidence import DRIFT, POSSIBLE, WORTH_ASKING

_MOST_RANKED = 100
_NOT_OWL = "a part of it is missing, or it mixes object and data properties"
_LEADS = {Standing.QUESTION: "Question: ", Standing.UNCHECKED: "Not checked: "}


class Pipeline:
    """`examples` is how many individuals are named in each group of violators."""

    def __init__(self, context: Context, examples: int = 20) -> None:
        self.context, self._kb, self._examples = context, context.kb, examples
        self._selection: Selection | None = None
        self.audit = Audit(context)

    def selection(self, decisions: list[Decision]) -> Selection:
        if (selection := self._selection) is None or selection.decisions != decisions:
            self._selection = selection = Selection(self.context, decisions)
        return selection

    def suggest(
        self,
        decisions: list[Decision],
        kinds: Sequence[Kind],
        classes: Sequence[int],
        top: int,
        earlier: "Pipeline | None" = None,
        expressions: bool = False,
    ) -> Findings:
        """`top` counts for each of `classes`, if any. What was found `earlier` is left out."""
        context = self.context
        self.require_consistent()
        notes = [context.scope.note] * (not classes) + list(evidence_notes(context, kinds))
        nodes = self._kb.hierarchy.node[list(classes)]
        floor = POSSIBLE if classes else WORTH_ASKING
        proposals, left_out = self.proposals(decisions, kinds, classes, top, floor, expressions)
        known, before = dict[Axiom, float](), Findings()
        if earlier is not None:
            ids, iris = earlier._kb.classes.ids, (self._kb.classes.iris[x] for x in classes)
            if (kept := [ids[iri] for iri in iris if iri in ids]) or not classes:
                before = earlier.suggest(decisions, kinds, kept, 0, None, expressions)
                # Any edit shifts all confidences a little, which must not make a row new.
                near = earlier.proposals(decisions, kinds, kept, 0, floor / 2, expressions)[0]
                near = [x for x in near if not x.counterexamples]
                known = {each.axiom: (each.confidence or 0) + DRIFT for each in near}
                known |= {each.axiom: 1.0 for each in before}

        def subjects(each: Finding) -> list[int]:
            kind = each.axiom.kind
            about = self._about(kind, self._ids(kind, [each]), nodes) if classes else [True]
            return [*np.flatnonzero(about)]

        def is_new(each: Finding) -> bool:
            return known.get(each.axiom, -1) < (each.confidence or 0)

        found = self._chosen(decisions, proposals, Quota(top, subjects), is_new, floor, before)
        notes += [f"Left out as already decided: {left_out:,}."] * bool(left_out)
        found.notes += dict.fromkeys([*notes, *safety_notes(context, found)])
        return found

    def admitted(
        self, decisions: list[Decision], proposals: Iterable[Finding], floor: float, hurry: bool
    ) -> Findings:
        """Of proposals for any version of the ontology, those that may be offered for this one."""
        self.require_consistent()
        known, kept = [x for x in proposals if self._kb.signature.knows(x.axiom)], list[Finding]()
        for kind in dict.fromkeys(each.axiom.kind for each in known):
            own = [each for each in known if each.axiom.kind is kind]
            is_usable, is_decided = self._screened(decisions, kind, own, self._ids(kind, own))
            kept += compress(own, is_usable & ~is_decided)
        return self._chosen(decisions, kept, Quota(0, lambda _: ()), bool, floor, Findings(), hurry)

    def require_consistent(self) -> None:
        if self.context.knowledge.is_void:
            cause = "the ontology's axioms contradict each other, so no axiom is safe to add"
            raise AxiomScoreError(f"{cause}; the audit shows why")

    def without(self, axioms: Collection[Axiom]) -> "Pipeline":
        """For the ontology less some axioms, with the same data."""
        knowledge, rest = self.context.knowledge, self._kb.without(axioms)
        evidence = Evidence(rest, knowledge.data.seeds.facts).inferred(knowledge.reasoner)
        return Pipeline(Context(evidence, None, Scope(rest), [], knowledge.reasoner))

    def proposals(
        self,
        decisions: list[Decision],
        kinds: Sequence[Kind],
        classes: Sequence[int],
        top: int,
        floor: float,
        expressions: bool = False,
    ) -> tuple[list[Finding], int]:
        """What the sources offer that is in scope and undecided, and how many were decided."""
        context = self.context
        nodes = self._kb.hierarchy.node[list(classes)]
        asked = np.array(classes) if classes else np.flatnonzero(context.scope.own[Sort.CLASS])
        proposals, left_out = list[Finding](), 0
        for kind in kinds:
            if not (context.evidence.local or set(kind.sorts) == {Sort.CLASS}):
                continue
            request = Request(
                kind, asked, (top or _MOST_RANKED) * bool(classes), floor, expressions
            )
            offering = (source for source in modules(sources) if kind in source.KINDS)
            found = [each for source in offering for each in source.propose(context, request)]
            ids = self._ids(kind, found)
            inside = (
                self._about(kind, ids, nodes).any(0)
                if classes
                else context.scope.covers(kind, *ids)
            )
            is_usable, decided = self._screened(decisions, kind, found, ids)
            inside &= is_usable
            left_out += int((inside & decided).sum())
            proposals += compress(found, inside & ~decided)
        return proposals, left_out

    def audited(
        self, decisions: list[Decision], level: Level, top: int | None, earlier: "Pipeline | None"
    ) -> Findings:
        """The findings down to this level. `top` counts the questions."""
        sieve = Sieve(self.context, decisions, earlier.audit if earlier else None)
        found = sieve.faults([x for x in self.audit.faults if x.level in level.and_above])
        if level is Level.QUESTION:
            found += sieve.questions(self.audit.questions(), top)
        partly = self.context.knowledge.trouble or "it was followed only in part"
        skipped = (
            Finding(x, Standing.UNCHECKED, _NOT_OWL if x.kind == UNREADABLE else partly)
            for x in self.context.knowledge.unchecked()
        )
        notes = list(audit_notes(self.context, level, sieve.foreign, sieve.known, sieve.unlisted))
        rows, unchecked = map(self._finished, found), map(self._finished, skipped)
        return Findings(rows, (), notes, unchecked, self._kb.left_out)

    def _screened(
        self, decisions: list[Decision], kind: Kind, found: Sequence[Finding], ids: Ids
    ) -> tuple[Mask, Mask]:
        """Per proposal: it names no obsolete term; it is decided."""
        selection = self.selection(decisions)
        is_named = np.array([each.axiom.is_atomic for each in found], dtype=bool)
        is_settled = np.array([each.axiom in selection.settled for each in found], dtype=bool)
        is_decided = selection.decided.covers(kind, *ids) & is_named | is_settled
        return selection.usable(kind, *ids), is_decided

    def _chosen(
        self,
        decisions: list[Decision],
        proposals: list[Finding],
        quota: Quota,
        wanted: Callable[[Finding], bool],
        floor: float,
        before: Findings,
        hurry: bool = False,
    ) -> Findings:
        def is_near(each: Finding) -> bool:
            """Finding these unsafe one by one would take a pass over the data for each."""
            return each.axiom.kind is Kind.DISJOINT and bool(each.counterexamples)

        selection = self.selection(decisions)
        chosen = selection.select(filterfalse(is_near, proposals), quota, wanted, floor, hurry)
        near = selection.could_hold(sorted(filter(is_near, proposals), key=selection.rank))
        blocked = filter(quota.fresh().take, self._blocked(near, before.blocked))
        rows, left_out = map(self._finished, chosen), self._kb.left_out
        return Findings(rows, map(self._finished, blocked), left_out=left_out)

    def _ids(self, kind: Kind, found: Sequence[Finding]) -> Ids:
        rows = [self._kb.signature.ids(described(each.axiom)) for each in found]
        return np.array(rows, dtype=np.int64).reshape(-1, len(kind.sorts)).T

    def _about(self, kind: Kind, ids: Ids, nodes: Ids) -> Mask:
        """Node × axiom: it gives the class a parent or a partner, or is a domain or range of it."""
        ends = (
            ids[: 1 + kind.symmetric]
            if kind in CLASS_KINDS
            else ids[1:][: Sort.CLASS in kind.sorts]
        )
        about: Mask = (self._kb.hierarchy.node[ends] == nodes[:, None, None]).any(axis=1)
        return about

    def _blocked(self, near: list[Finding], before: Sequence[Finding]) -> Iterator[Finding]:
        naming = Naming(self.context.knowledge, self.context.counted)
        seen = {each.axiom: each.digests for each in before}
        for each, pair in zip(near, self._ids(Kind.DISJOINT, near).T.tolist(), strict=True):
            groups = naming.whole_sets(naming.in_both(*pair))
            each = each._replace(standing=Standing.BLOCKED, violators=groups)
            if (each := unseen(each, seen.get(each.axiom, ()))).violators:
                yield each

    def _finished(self, each: Finding) -> Finding:
        reason, groups = _LEADS.get(each.standing, "") + each.reason, each.violators
        if groups:
            new = sum(group.total for group in groups)
            lead = "to fix:" if each.standing is Standing.BLOCKED else "for example"
            reason += f"; {new:,} not seen before" * (new < len(each.digests))
            groups = tuple(x.naming(x.individuals[: self._examples]) for x in groups)
            reason += f"; {lead} {for_instance(groups[0])}"
        label = self._kb.signature.labelled(each.axiom)
        return each._replace(reason=reason, violators=groups, label=label)
