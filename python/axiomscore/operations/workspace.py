"""An ontology with its evidence, model and decisions, kept ready for an editor."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import nan
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.decisions import Verdict
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort, Source
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import Axiom, render
from axiomscore.axioms.vocabulary import local_name
from axiomscore.curation.finding import Finding
from axiomscore.curation.scope import Scope
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.decided import Decided
from axiomscore.ontology.entailment import Status
from axiomscore.operations.assess import assess
from axiomscore.operations.findings import Reviewer, decide
from axiomscore.prediction.model import Model
from axiomscore.prediction.predictions import Predictions
from axiomscore.prediction.schema.reasons import parent_reason
from axiomscore.prediction.schema.schema import Schema

SUGGESTIONS = 1000
EXAMPLES = 3
_VISIBLE = 0.0005  # a score nearer than this to the lowest is shown as the lowest


class Candidate(NamedTuple):
    """An axiom as an editor shows it. NaN stands for an absent figure."""

    axiom: Axiom
    score: float
    low: float
    high: float
    source: Source | None
    standing: str
    """A finding's `Standing`, or else a `Status` where the hierarchy can give one."""
    reason: str
    details: Sequence[str] = ()


class Listing(NamedTuple):
    candidates: list[Candidate]
    notes: list[str]


class Workspace:
    """Scores are exact where both sides have members, and the model's elsewhere. Thread-safe.

    The model may be from another version of the ontology: classes are matched by IRI.
    """

    def __init__(
        self, evidence: Evidence, model: Model | None = None, decisions: PathLike | None = None
    ) -> None:
        self.evidence, self.kb = evidence, evidence.kb
        self.model, self.decisions = model, decisions
        known = model.signature.classes.ids if model else {}
        self._model_ids = np.array([known.get(iri, -1) for iri in self.kb.classes.iris])
        self._partners = np.flatnonzero(Scope(self.kb, [""]).usable[Sort.CLASS])
        self._reviewing = Lock()

    @property
    def model_is_current(self) -> bool:
        return self.model is None or self.model.fingerprint == self.kb.fingerprint

    def prepare(self) -> None:
        """Do now what would make the first list slow."""
        for cls in self._partners[:1]:
            self.partners(self.kb.classes.iris[cls], 1)
        if self._uses_schema(Kind.SUBCLASS):
            _ = self._schema.words

    def partners(self, iri: str, top: int) -> Listing:
        """The `top` best open candidates of a class, for each of the class axiom types."""
        if top < 0:
            raise AxiomScoreError("the number of candidates cannot be negative")
        cls = self.kb.classes.ids.get(iri)
        if cls is None:
            return Listing([], ["This class is newer than the model: retrain to score it."])
        if cls == 0:
            return Listing([], [])
        decided = Decided(self.kb, self.decisions)
        found = [each for kind in CLASS_KINDS for each in self._ranked(kind, cls, top, decided)]
        return Listing(found, [f"Individuals of {self._name(iri)}: {self.evidence.sizes[cls]:,}"])

    def judge(self, text: str) -> Candidate:
        """Any axiom's score, with its counterexamples or the training axioms most like it."""
        axiom = parse_axiom(text, self.evidence.names())
        [exact] = assess(self.kb, [axiom], data=self.evidence, examples=EXAMPLES)
        counted = _counted(axiom.kind, exact.support, exact.confirmations, exact.counterexamples)
        details = [
            f"Counterexample: {self._label(each.individual)}, "
            f"because of {render(each.type, self._name)}"
            for each in exact.examples
        ]
        evident = exact.source is Source.EXACT
        reason = counted if evident else "one side has no members"
        found = Candidate(
            axiom, exact.score, nan, nan, exact.source, self._status(axiom), reason, details
        )
        if self.model is None or (evident and not (axiom.is_atomic and self._given(axiom.kind))):
            return found
        guess = self.model.predict([axiom], keep_going=True)
        if guess.errors:
            return found._replace(details=[*details, f"No prediction: {guess.errors[0]}"])
        details += [
            f"Similar training axiom: {like.axiom.render(self._name)} scores {like.score:.3f}"
            for like in self.model.explain(axiom, EXAMPLES)
        ]
        return Candidate(axiom, *_figures(guess, 0), found.standing, reason, details)

    def findings(self) -> Listing:
        """What `audit` finds, then what `suggest` does."""
        with self._reviewing:
            audited, suggested = self._reviewer.audit(), self._reviewer.suggest(top=SUGGESTIONS)
        found = (*audited.ranked, *suggested.ranked, *suggested.blocked)
        notes = list(dict.fromkeys((*audited.notes, *suggested.notes)))
        return Listing([self._from_finding(finding) for finding in found], notes)

    def reject(self, axioms: Sequence[str]) -> None:
        if self.decisions is None:
            raise AxiomScoreError("there is no decisions file to record a rejection in")
        decide(self.kb, self.decisions, axioms, Verdict.REJECT)

    @cached_property
    def _reviewer(self) -> Reviewer:
        return Reviewer(self.kb, data=self.evidence, model=self.model, decisions=self.decisions)

    @cached_property
    def _schema(self) -> Schema:
        return Schema(self.kb)

    def _facts(self, kind: Kind) -> Mapping[str, Any]:
        facts: Mapping[str, Any] = self.model.manifest["graphs"].get(kind, {}) if self.model else {}
        return facts

    def _given(self, kind: Kind) -> bool:
        """Given scores have a scale of their own, so exact ones must not stand among them."""
        return self._facts(kind).get("source") == "given"

    def _uses_schema(self, kind: Kind) -> bool:
        return self._facts(kind).get("source") == Source.SCHEMA or "schema" in self._facts(kind)

    def _ranked(self, kind: Kind, cls: int, top: int, decided: Decided) -> Iterator[Candidate]:
        right = self._best(kind, cls, top, decided)
        counts = self.evidence.counts(kind, np.full_like(right, cls), right)
        exact = counts.evident & (not self._given(kind))
        scores = Predictions.empty(len(right))
        scores.replace(np.flatnonzero(exact), counts.score[exact], Source.EXACT)
        if self.model and len(rows := np.flatnonzero(~exact)):
            ids = self._model_ids
            scores.fill(rows, self.model.predict_ids(kind, ids[cls], ids[right[rows]]))
        iris = self.kb.classes.iris
        for row, partner in enumerate(right.tolist()):
            if counts.evident[row]:
                figures = (counts.support, counts.confirmations, counts.counterexamples)
                reason = _counted(kind, *(int(figure[row]) for figure in figures))
            else:
                reason = self._uncounted(kind, cls, partner, scores.source[row])
            axiom = Axiom(kind, (iris[cls], iris[partner]))
            yield Candidate(axiom, *_figures(scores, row), str(Status.OPEN), reason)

    def _best(self, kind: Kind, cls: int, top: int, decided: Decided) -> Ids:
        """The partners to list. Only what ranking needs is computed for every class."""
        right = self._partners[self._partners != cls]
        left, ids, sizes = np.full_like(right, cls), self._model_ids, self.evidence.sizes
        score, support = np.full(len(right), np.nan), np.zeros_like(right)
        exact = (sizes[right] > 0) & (sizes[cls] > 0) & (not self._given(kind))
        counts = self.evidence.counts(kind, left[exact], right[exact])
        score[exact], support[exact] = counts.score, counts.support
        guessed = ~exact & (ids[right] >= 0) & (ids[cls] >= 0)
        if self.model and kind in self.model.kinds and guessed.any():
            score[guessed] = self.model.score_ids(kind, ids[cls], ids[right[guessed]])
            if self._uses_schema(kind):  # whose lowest score is 0 for every type
                score[guessed & (abs(score) < _VISIBLE)] = np.nan
        rows = np.flatnonzero(score >= kind.score_range[0] + _VISIBLE)
        rows = rows[self.kb.logic.status(kind, left[rows], right[rows]) == Status.OPEN]
        rows = rows[~decided.covers(kind, left[rows], right[rows])]
        if kind is Kind.SUBCLASS:  # Its own subclass can only be an equivalent.
            rows = rows[~self.kb.hierarchy.below(right[rows], left[rows])]
        # Among equals: more evidence, then the most general disjointness or most specific parent.
        depth = self.kb.hierarchy.node_depth[self.kb.hierarchy.node[right[rows]]]
        generality = depth if kind.is_disjointness else -depth
        best: Ids = right[rows[np.lexsort((generality, -support[rows], -score[rows]))[:top]]]
        return best

    def _uncounted(self, kind: Kind, left: int, right: int, source: Source) -> str:
        if source is Source.SCHEMA and kind is Kind.SUBCLASS:
            return parent_reason(self._schema, *self._schema.node[[left, right]].tolist())
        if source is Source.SCHEMA:
            return "judged by where the ontology declares disjointness"
        empty = right if self.evidence.sizes[left] else left
        return f"{self._label(self.kb.classes.iris[empty])} has no individuals"

    def _status(self, axiom: Axiom) -> str:
        sort, other = axiom.kind.sorts
        ids = self.kb.signature.of(sort).ids
        if sort is not other or not all(operand in ids for operand in axiom.operands):
            return ""
        left, right = np.array([[ids[str(term)] for term in pair] for _, pair in axiom.parts()]).T
        statuses = self.kb.logic_of(sort).status(axiom.kind, left, right)
        return str(
            Status.CONTRADICTED if Status.CONTRADICTED in statuses else Status(min(statuses))
        )

    def _from_finding(self, finding: Finding) -> Candidate:
        details = [
            f"{group.chain}: {', '.join(map(self._label, group.individuals))} ({group.total:,})"
            for group in finding.violators
        ]
        score = nan if finding.score is None else finding.score
        return Candidate(
            finding.axiom,
            score,
            nan,
            nan,
            finding.source,
            finding.standing,
            finding.reason,
            details,
        )

    def _name(self, iri: str) -> str:
        label = self._label(iri)
        return f"'{label}'" if " " in label else label

    def _label(self, iri: str) -> str:
        for labelled in (self.kb.classes, self.kb.properties, self.kb.assertions):
            if iri in labelled.labels:
                return labelled.labels[iri]
        return local_name(iri)


def _figures(scores: Predictions, row: int) -> tuple[float, float, float, Source]:
    score, low, high = (float(column[row]) for column in (scores.score, scores.low, scores.high))
    return score, low, high, scores.source[row]


def _counted(kind: Kind, support: int, confirmations: int, counterexamples: int) -> str:
    if kind.is_disjointness:
        return f"{counterexamples:,} in both; the smaller side has {support:,}"
    return f"{confirmations:,} of {support:,} confirm it, {counterexamples:,} speak against it"
