"""An ontology with its evidence, model and decisions, kept ready for an editor."""

from collections.abc import Sequence
from functools import cached_property

from axiomscore.axioms.decisions import Verdict, read_decisions
from axiomscore.axioms.kinds import CLASS_KINDS, Source
from axiomscore.axioms.terms import Axiom, render
from axiomscore.curation.finding import Finding, Findings, Standing
from axiomscore.curation.pipeline import Pipeline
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
from axiomscore.reasoning.safety import ENTAILED
from axiomscore.scoring.scorer import Scorer

SUGGESTIONS = 1000
EXAMPLES = 3
_LONGEST = 12
"""In words: a label that is looked for in a text."""


def unchecked_note(found: Findings) -> list[str]:
    return [f"Axioms not checked in full: {len(found.unchecked):,}."] * bool(found.unchecked)


class Workspace:
    """Its lists are those of `suggest` and `audit`. Thread-safe."""

    def __init__(
        self, evidence: Evidence, model: Model | None = None, decisions: PathLike | None = None
    ) -> None:
        self.evidence, self.kb, self.decisions = evidence, evidence.kb, decisions
        self._listed_model = model
        self.predict_with(model)

    def predict_with(self, model: Model | None) -> None:
        """For single axioms. The lists keep the model that they began with."""
        self.outdated = model.outdated_by(self.kb) if model else ""
        self.model, self.scorer = model, Scorer(self.evidence, model)

    @property
    def pipeline(self) -> Pipeline:
        return self._reviewer.pipeline

    def prepare(self) -> None:
        """Do now what would make the first list slow."""
        for cls in self.kb.classes.usable.nonzero()[0][:1].tolist():
            self.partners(self.kb.classes.iris[cls], 1)

    def partners(self, iri: str, top: int) -> Findings:
        """The `top` best suggestions for a class, of each class axiom type. It stands first."""
        if iri not in (ids := self.kb.classes.ids):
            return Findings(notes=["This class is newer than the ontology's file."])
        found = Findings(notes=[self.size_note(iri)])
        for kind in CLASS_KINDS if top and ids[iri] else ():
            found += (
                self.led_by(iri, x) for x in self._reviewer.suggest([kind], [f"<{iri}>"], top)
            )
        return found

    def size_note(self, iri: str) -> str:
        size = self.evidence.sizes[self.kb.classes.ids[iri]]
        return f"Individuals of {self.kb.signature.name(iri)}: {size:,}."

    def led_by(self, iri: str, finding: Finding) -> Finding:
        """With this class as the first operand, in place of itself or its equivalent."""
        ids, node = self.kb.classes.ids, self.kb.hierarchy.node
        first, last = finding.axiom.operands
        partner = last if node[ids[str(first)]] == node[ids[iri]] else first
        return finding._replace(axiom=finding.axiom._replace(operands=(iri, partner)))

    def place(self, label: str, definition: str, top: int) -> list[Placement]:
        """The parents of a term that the ontology does not have."""
        entries = [each.entry for each in read_terms([(label, definition)])]
        return next(placements(self.pipeline.context.ranker, entries, top))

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
        is_entailed = exact.logic == Standing.ENTAILED
        standing, objection = (Standing.ENTAILED, "") if is_entailed else self.standing([axiom])
        details[:0] = [
            f"{'Not checked' if standing is Standing.UNCHECKED else 'Unsafe'}: {objection}"
        ] * bool(objection)
        source = Source(source or Source.NO_EVIDENCE)
        return Finding(
            axiom, standing, reason, score, source, support, against, low=low, high=high
        ), details

    def standing(self, add: Sequence[Axiom], remove: Sequence[Axiom] = ()) -> tuple[Standing, str]:
        """Whether these can be added, with the data and the accepted decisions, and if not why."""
        pipeline = self.pipeline.without(remove) if remove else self.pipeline
        parts = [part for each in add for part in each.parts()]
        accepted = [x for x in read_decisions(self.decisions) if x.verdict is Verdict.ACCEPT]
        try:
            if not all(map(self.kb.signature.knows, parts)):
                raise Unanswered("it names a term that the ontology lacks")
            pipeline.require_consistent()
            found = pipeline.selection(accepted).refusals(parts)
        except AxiomScoreError as error:
            return Standing.UNCHECKED, error.cause
        for axiom, why in found.items():
            if why != ENTAILED:
                which = f"{self.kb.signature.labelled(axiom)}: " * (len(parts) > 1)
                return Standing.CONTRADICTED, which + why
        return Standing.ENTAILED if len(found) == len(parts) else Standing.OPEN, ""

    def findings(self) -> Findings:
        """What `audit` finds, then what `suggest` does."""
        audited, suggested = self._reviewer.audit(), self._reviewer.suggest(top=SUGGESTIONS)
        notes = [*audited.notes, *unchecked_note(audited), *suggested.notes]
        faults = filter(is_fault, audited)  # duplicates are among the suggestions
        return Findings([*faults, *suggested, *suggested.blocked], (), notes)

    def reject(self, axioms: Sequence[str | Finding]) -> None:
        if self.decisions is None:
            raise AxiomScoreError("there is no decisions file to record a rejection in")
        decide(self.kb, self.decisions, axioms, Verdict.REJECT, data=self.evidence)

    def label(self, individual: str) -> str:
        return self.kb.assertions.labels.get(individual) or self.kb.signature.label(individual)

    def mentioned(self, text: str) -> list[str]:
        """The classes whose labels a text has. One plain word could be there by chance."""
        words = text.split()
        runs = (words[at : at + n + 1] for at in range(len(words)) for n in range(_LONGEST))
        phrases = {" ".join(run).strip("',;:.") for run in runs} & self._labelled.keys()
        return [self._labelled[x] for x in phrases if not (x.isalpha() and x.islower())]

    @cached_property
    def _labelled(self) -> dict[str, str]:
        return {self.kb.classes.label(iri): iri for iri in self.kb.classes.iris}

    @cached_property
    def _reviewer(self) -> Reviewer:
        return Reviewer(
            self.kb, data=self.evidence, model=self._listed_model, decisions=self.decisions
        )
