"""An ontology with its evidence, model and decisions, kept ready for an editor."""

from collections.abc import Sequence
from functools import cached_property

from axiomscore.axioms.decisions import Verdict, read_decisions
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.axioms.terms import THING, Axiom, render
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import Finding, Findings, Standing, proposal
from axiomscore.curation.verdicts import is_fault
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.files.inputs import PathLike
from axiomscore.operations.assess import assess
from axiomscore.operations.findings import decide
from axiomscore.operations.new_terms import read_terms
from axiomscore.operations.place import Placement, placements
from axiomscore.operations.reviewer import Reviewer
from axiomscore.prediction.model import Model
from axiomscore.reasoning.reasoner import Unanswered
from axiomscore.scoring.scorer import Scorer

SUGGESTIONS = 1000
EXAMPLES = 3


class Workspace:
    """Its lists are those of `suggest` and `audit`. Thread-safe."""

    def __init__(
        self, evidence: Evidence, model: Model | None = None, decisions: PathLike | None = None
    ) -> None:
        self.evidence, self.kb, self.model, self.decisions = evidence, evidence.kb, model, decisions
        self.outdated = model.outdated_by(self.kb) if model else ""
        self.scorer = Scorer(evidence, model)

    def prepare(self) -> None:
        """Do now what would make the first list slow."""
        for cls in self.kb.classes.usable.nonzero()[0][:1].tolist():
            self.partners(self.kb.classes.iris[cls], 1)

    def partners(self, iri: str, top: int, label: str = "", definition: str = "") -> Findings:
        """The `top` best suggestions for a class, of each class axiom type. It stands first.

        A class that the ontology does not have yet gets parents by its label and definition.
        """
        ids, node = self.kb.classes.ids, self.kb.hierarchy.node
        if iri not in ids:
            return self._parents_of_new(iri, label or local_name(iri), definition, top)
        size = self.evidence.sizes[ids[iri]]
        found = Findings(notes=[f"Individuals of {self.kb.signature.name(iri)}: {size:,}"])
        for kind in CLASS_KINDS if top and iri != THING else ():
            for each in self._reviewer.suggest([kind], [f"<{iri}>"], top):
                first, last = each.axiom.operands
                partner = last if node[ids[str(first)]] == node[ids[iri]] else first
                found.append(each._replace(axiom=each.axiom._replace(operands=(iri, partner))))
        return found

    def place(self, label: str, definition: str, top: int) -> list[Placement]:
        """The parents of a term that the ontology does not have."""
        entries = [each.entry for each in read_terms([(label, definition)])]
        return next(placements(self._reviewer.pipeline.context.ranker, entries, top))

    def judge(self, text: str) -> tuple[Finding, list[str]]:
        """Any axiom's score, with its counterexamples or the training axioms most like it."""
        name, axiom = self.kb.signature.name, self.evidence.reader().axiom(text)
        [exact] = assess(self.kb, [axiom], data=self.evidence, examples=EXAMPLES)
        scores = self.scorer.score(self.evidence.reader().read([text]))
        [(_, score, low, high, _, source)] = scores
        details = [
            f"Counterexample: {self.label(each.individual)}, because of {render(each.type, name)}"
            for each in exact.examples
        ] + [f"No prediction: {error}" for error in scores.errors.values()]
        for like in (
            self.model.explain(axiom, EXAMPLES) if self.model and source == Source.PREDICTED else ()
        ):
            details.append(
                f"Similar training axiom: {like.axiom.render(name)} scores {like.score:.3f}"
            )
        _, support, confirmations, against = exact[:4]
        reason = f"{confirmations:,} of {support:,} confirm it, {against:,} speak against it"
        if exact.source is not Source.EXACT:
            reason = "one side has no members"
        elif axiom.kind.is_disjointness:
            reason = f"{against:,} in both; the smaller side has {support:,}"
        standing, objection = self._standing(axiom, exact.logic)
        details[:0] = [
            f"{'Not checked' if standing is Standing.UNCHECKED else 'Unsafe'}: {objection}"
        ] * bool(objection)
        source = Source(source or Source.NO_EVIDENCE)
        return Finding(
            axiom, standing, reason, score, source, support, against, low=low, high=high
        ), details

    def _parents_of_new(self, iri: str, label: str, definition: str, top: int) -> Findings:
        """They are unchecked, since its other axioms are unknown here."""
        found = Findings(notes=["This class is new: retrain to check and accept its parents."])
        for each in self.place(label, definition, top) if top else ():
            if each.parent:
                axiom = Axiom(Kind.SUBCLASS, (iri, each.parent))
                row = proposal(axiom, each.reason, each.confidence, Source.SCHEMA)
                found.append(row._replace(standing=Standing.UNCHECKED))
        return found

    def _standing(self, axiom: Axiom, logic: str) -> tuple[Standing, str]:
        """Whether it can be added, with all the data and the accepted decisions, and if not why."""
        if logic == Standing.ENTAILED:
            return Standing.ENTAILED, ""
        pipeline, parts = self._reviewer.pipeline, axiom.parts()
        try:
            if not all(map(self.kb.signature.knows, parts)):
                raise Unanswered("it names a term that the ontology lacks")
            accepted = [x for x in read_decisions(self.decisions) if x.verdict is Verdict.ACCEPT]
            objection = next(iter(pipeline.selection(accepted).objections(parts).values()), "")
        except Unanswered as error:
            return Standing.UNCHECKED, error.cause
        return Standing.CONTRADICTED if objection else Standing.OPEN, objection

    def findings(self) -> Findings:
        """What `audit` finds, then what `suggest` does."""
        audited, suggested = self._reviewer.audit(), self._reviewer.suggest(top=SUGGESTIONS)
        skipped = [f"Axioms not checked in full: {len(audited.unchecked):,}."] * bool(
            audited.unchecked
        )
        notes = [*audited.notes, *skipped, *suggested.notes]
        faults = filter(is_fault, audited)  # duplicates are among the suggestions
        return Findings([*faults, *suggested, *suggested.blocked], (), notes)

    def reject(self, axioms: Sequence[str]) -> None:
        if self.decisions is None:
            raise AxiomScoreError("there is no decisions file to record a rejection in")
        decide(self.kb, self.decisions, axioms, Verdict.REJECT, data=self.evidence)

    def label(self, individual: str) -> str:
        return self.kb.assertions.labels.get(individual) or self.kb.signature.label(individual)

    @cached_property
    def _reviewer(self) -> Reviewer:
        return Reviewer(self.kb, data=self.evidence, model=self.model, decisions=self.decisions)
