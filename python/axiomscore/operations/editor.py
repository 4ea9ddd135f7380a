"""An ontology that is being edited, with lists that keep up with it.

Proposing is slow, so a version that was prepared earlier may do it. Whether a row is new and safe
is always decided on the latest.
"""

import heapq
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from axiomscore.axioms.decisions import Topic, Verdict, read_decisions, record
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.axioms.terms import THING, Axiom
from axiomscore.curation.auditing import Sieve
from axiomscore.curation.finding import Finding, Findings, Level, Standing, proposal
from axiomscore.curation.kept import Kept, digests, read_kept
from axiomscore.curation.verdicts import is_fault
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import load_evidence
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.document import Document
from axiomscore.ontology.read import collector_paused
from axiomscore.operations.learn import learn
from axiomscore.operations.reviewer import DEFAULT_KINDS
from axiomscore.operations.train import train
from axiomscore.operations.workspace import SUGGESTIONS, Workspace, unchecked_note
from axiomscore.prediction.confidence import POSSIBLE, WORTH_ASKING
from axiomscore.prediction.model import Model, as_model
from axiomscore.progress import track

_PARTNERS, _PLACES = 25, 3
_SMALL = 1000
"""Up to so many classes, it is quick to learn and to search afresh after each edit."""


class Editor:
    """`cache` is a folder for its own model and its last search. A `given` model is never replaced.

    Call `edit` and `refresh` from one thread, and `prepare` and `train` from one other.
    """

    def __init__(self, cache: Path, decisions: PathLike, given: Model | None = None) -> None:
        self._document, self._edits, self._decisions = Document(), 0, decisions
        self._given = self._model = given
        self._model_file, self._kept_file = cache / "model.axs", cache / "findings.json"
        self._latest: Workspace | None = None
        self._prepared: list[Workspace] = []
        """The first version and the last. The first knows nothing of the classes made since."""
        self._kept: Kept | None = None
        self._faults: dict[str, Finding] = {}
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not given:
            with suppress(AxiomScoreError):  # `train` replaces it
                self._model = as_model(self._model_file)
        # Each return from NumPy waits so long for a thread that is busy in the background.
        sys.setswitchinterval(1e-4)

    @property
    def latest(self) -> Workspace:
        if self._latest is None:
            raise AxiomScoreError("the ontology has not been read yet")
        return self._latest

    def edit(self, number: int, is_imported: bool, added: list[str], removed: list[str]) -> None:
        """Edits are numbered from 0, so that a new process is not taken to know earlier ones."""
        if number != self._edits:
            raise AxiomScoreError("an edit was lost, so the ontology must be sent again")
        self._document.change(is_imported, added, removed)
        self._edits += 1

    def refresh(self, edits: int, iri: str) -> None:
        """Reason over the ontology as so many edits have left it."""
        self.edit(edits, False, [], [])
        kb = self._document.ontology(iri)
        for _ in track([kb], "Reasoning"):
            with collector_paused():
                workspace = Workspace(load_evidence(kb), self._given, self._decisions)
                workspace.pipeline.context.knowledge.complete()
        workspace.predict_with(self._model)
        self._latest = workspace

    def prepare(self) -> None:
        """Let the latest version do the proposing."""
        if (workspace := self.latest) not in self._prepared:
            self._weigh(workspace)
            for cls in workspace.kb.classes.usable.nonzero()[0][:1].tolist():
                workspace.pipeline.proposals([], CLASS_KINDS, [cls], 1, WORTH_ASKING)
                if not self._prepared:
                    workspace.place("class", "", 1)
            self._prepared = [(self._prepared or [workspace])[0], workspace]

    def train(self) -> str:
        """Bring the model up to date. Says why there is none, or that a given one is outdated."""
        workspace = self.latest
        if self._given or (self._model and not workspace.outdated):
            return "The model is from another version of the ontology." * bool(workspace.outdated)
        try:
            model = train(workspace.kb, data=workspace.evidence)
        except AxiomScoreError as error:
            return f"Nothing is predicted: {error.cause}."
        self._model = model
        self.latest.predict_with(model)
        for each in self._prepared:
            self._weigh(each)
        self._model_file.unlink(missing_ok=True)  # a damaged one would be guarded as foreign
        model.save(self._model_file)
        return ""

    def candidates(
        self, iri: str, label: str, definition: str, long_shots: bool, hurry: bool
    ) -> Findings:
        """A class's parents and partners. With a `label`, it is also placed as a new term is."""
        latest, decisions = self.latest, read_decisions(self._decisions)
        (first, last), floor = self._ready(), POSSIBLE if long_shots else WORTH_ASKING
        rows = [
            proposal(Axiom(Kind.SUBCLASS, (iri, x.parent)), x.reason, x.confidence, Source.SCHEMA)
            for x in (first.place(label, definition, _PLACES + 3 * long_shots) if label else ())
            if x.parent not in ("", iri)
        ]
        if iri not in latest.kb.classes.ids:
            return Findings(each._replace(standing=Standing.UNCHECKED) for each in rows)
        least = POSSIBLE if rows else floor
        if cls := last.kb.classes.ids.get(iri):
            # Its siblings may not stay its siblings, and to part it from them would bar the move.
            kinds = [x for x in CLASS_KINDS if not (rows and x.is_disjointness)]
            proposed = last.pipeline.proposals(decisions, kinds, [cls], _PARTNERS, floor)[0]
            rows += (each for each in proposed if (each.confidence or 0) >= floor)
        if last is not latest and digests(last.evidence)[1] != digests(latest.evidence)[1]:
            rows = [each for each in rows if each.source is not Source.EXACT]
        best = heapq.nlargest(_PARTNERS, rows, key=lambda each: each.confidence or 0)
        found = latest.pipeline.admitted(decisions, best, least, hurry)
        return Findings((latest.led_by(iri, x) for x in found), notes=[latest.size_note(iri)])

    def findings(self, search: bool) -> tuple[Findings, bool]:
        """Faults as they are now, and what the last search found; and whether to `search` again."""
        if search:
            self._kept = _searched(self._ready()[1])
            self._kept.save(self._kept_file)
        latest, decisions = self.latest, read_decisions(self._decisions)
        pipeline, (schema, data) = latest.pipeline, digests(latest.evidence)
        kept = self._kept = self._kept or read_kept(self._kept_file, self._names())
        rows = (
            [x for x in kept.rows if x.source is not Source.EXACT or data == kept.data]
            if kept
            else []
        )
        found = pipeline.audited(decisions, Level.WARNING, None, None)
        found.notes = [each for each in found.notes if not each.startswith("Only")]
        found.notes += unchecked_note(found)
        faulty = {each.axiom for each in found}
        asked = (x for x in rows if x.level and latest.kb.states(x.axiom) and x.axiom not in faulty)
        found += Sieve(pipeline.context, decisions, None).questions(asked, None)
        self._faults = {str(each.axiom): each for each in found}
        if not pipeline.context.knowledge.is_void:
            new = pipeline.admitted(
                decisions, (x for x in rows if not x.level), WORTH_ASKING, False
            )
            found += [*new, *new.blocked]
        if not found:
            found.notes.insert(0, "There is nothing to list.")
        is_due = not kept or kept.data != data
        if not kept:
            found.notes.insert(0, "The search for questions and suggestions has not finished.")
        elif kept.schema != schema:
            is_due |= len(latest.kb.classes) <= _SMALL
            found.notes.append(
                "The last search was before some edits; its rows were checked again."
            )
        return found, is_due

    def definitions(self, iri: str) -> Findings:
        """What `learn` finds for a class, each checked as a suggestion is."""
        latest, rows = self.latest, list[Finding]()
        if not ((cls := latest.kb.classes.ids.get(iri)) and latest.evidence.sizes[cls]):
            return Findings(notes=["A definition is learned from individuals, and it has none."])
        found = learn(latest.kb, data=latest.evidence, cls=f"<{iri}>")
        for each in (x for x in found if x.term != THING):
            axiom = Axiom(Kind.EQUIVALENT, (iri, each.term))
            standing, why = latest.standing([axiom])
            reason = f"it holds of {each.recall:.0%} of the members, and {each.precision:.0%} of "
            reason += "what it holds of are members" + f"; {why}" * bool(why)
            rows.append(Finding(axiom, standing, reason))
        return Findings(rows, notes=found.notes)

    def objection(self, add: Sequence[str], remove: Sequence[str]) -> str:
        """Why the change is not safe, or not known to be; empty if it is safe."""
        names = self._names()
        new, old = ([parse_stated(each, names) for each in side] for side in (add, remove))
        standing, why = self.latest.standing(new, old) if new else (Standing.OPEN, "")
        return "its safety is not known: " * (standing is Standing.UNCHECKED) + why

    def reject(self, axioms: Sequence[str]) -> None:
        self.latest.reject([self._faults.get(each, each) for each in axioms])

    def rejected(self) -> Findings:
        held = (x for x in read_decisions(self._decisions) if x.verdict is not Verdict.ACCEPT)
        return Findings(
            Finding(
                each.axiom,
                Standing.OPEN,
                f"rejected as a {'fault' if each.topic is Topic.AUDIT else 'suggestion'}",
            )
            for each in held
        )

    def take_back(self, axioms: Sequence[str]) -> None:
        names = self._names()
        record(self._decisions, [], [parse_stated(each, names).ordered() for each in axioms])

    def _names(self) -> Names:
        return self.latest.evidence.names().allowing_unknown()

    def _ready(self) -> list[Workspace]:
        if not self._prepared:
            raise AxiomScoreError("the ontology's labels have not been read yet")
        return self._prepared

    def _weigh(self, workspace: Workspace) -> None:
        ranker = workspace.pipeline.context.ranker
        is_taught = self._model and ranker.use_part(self._model.part(Kind.SUBCLASS))
        if not is_taught and len(workspace.kb.classes) > _SMALL:
            ranker.use_priors()


def _searched(workspace: Workspace) -> Kept:
    pipeline = workspace.pipeline
    asked = takewhile(lambda x: (x.confidence or 0) >= WORTH_ASKING, pipeline.audit.questions())
    rows = [*filter(is_fault, asked)]  # duplicates are among the suggestions
    found = pipeline.proposals([], DEFAULT_KINDS, [], 0, WORTH_ASKING)[0]
    selection = pipeline.selection([])
    rows += sorted(selection.could_hold(found), key=selection.rank)[:SUGGESTIONS]
    return Kept(*digests(workspace.evidence), rows)
