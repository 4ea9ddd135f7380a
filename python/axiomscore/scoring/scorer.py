"""The one place that decides who answers for an axiom: individuals, a model or the schema."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Floats, Ids, Mask
from axiomscore.axioms.batch import Batch
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.prediction.scores import Scores
from axiomscore.scoring.newer import NewerClasses

if TYPE_CHECKING:
    from axiomscore.evidence.evidence import Evidence
    from axiomscore.ontology.ontology import Ontology
    from axiomscore.prediction.model import Model

ENOUGH = 10
"""Fewer members than this say nothing about what a term lacks."""


class Scorer:
    """A score is exact where both sides have members, and otherwise the model's.

    The model may be from another version of the ontology: terms are matched by IRI. A class that
    only the `latest` version has is scored from the schema.
    """

    def __init__(
        self, evidence: "Evidence", model: "Model | None" = None, latest: "Ontology | None" = None
    ) -> None:
        self.evidence, self.model = evidence, model
        self.newer = NewerClasses(model, latest or evidence.kb) if model else None

    def counts(self, kind: Kind) -> bool:
        """False for a type learned from given scores: exact ones are not on their scale."""
        return self.model is None or self.model.learned_from(kind) != "given"

    def score(self, batch: Batch) -> Scores:
        """For a batch whose ids are those of the evidence."""
        from axiomscore.evidence.exact import assessed

        counted = [
            (rows, self.evidence.counts(kind, *ids))
            for kind, rows, ids, _ in batch.pairs
            if self.counts(kind)
        ]
        others = {
            row: x for row, x in batch.others.items() if self.counts(x.kind) or not x.is_atomic
        }
        rows, counts = np.array([*others], int), assessed(self.evidence, [*others.values()])[1]
        counted.append((rows, counts))
        if self.model is None:
            scores = Scores(len(batch.given), batch.given)
            scores.source[:] = np.array(Source.NO_EVIDENCE, dtype=object)
        else:
            reader = self.model.reader
            own = batch if batch.names is reader.names else reader.read(batch.given)
            # An expression takes longer to predict than to count.
            done = {row for row in rows[counts.evident].tolist() if not others[row].is_atomic}
            rest = {row: x for row, x in own.others.items() if row not in done}
            scores = self.model.predict_batch(replace(own, others=rest))
        if self.newer and scores.errors:
            self.newer.fill(scores)
        for rows, counts in counted:
            scores.replace(rows[counts.evident], counts.score[counts.evident], Source.EXACT)
        return scores

    def score_partners(self, kind: Kind, left: int, right: Ids) -> Floats:
        """As `score`, for one class against all others if need be. NaN where there is none."""
        scores, sizes = np.full(len(right), np.nan), self.evidence.sizes
        exact = (sizes[right] > 0) & (sizes[left] > 0) & self.counts(kind)
        scores[exact] = self.evidence.counts(kind, np.full(exact.sum(), left), right[exact]).score
        if self.model and kind in self.model.kinds and (known := self._model_ids)[left] >= 0:
            rest = ~exact & (known[right] >= 0)
            scores[rest] = self.model.score_ids(kind, known[left], known[right[rest]])
        return scores

    @cached_property
    def sparse(self) -> Mask:
        """Per class: its members cannot show what it lacks, so `review` asks none about it."""
        return (self.evidence.sizes < ENOUGH) | self.evidence.single_typed

    def far_from_data(self, least: int) -> Mask:
        """Per class: neither it nor a parent has so many members, so a model asks the schema."""
        hierarchy = self.evidence.kb.hierarchy
        taught = self.evidence.sizes[hierarchy.representative] >= least
        taught[0] = False
        near = taught | (hierarchy.node_parents @ taught)
        far: Mask = ~near[hierarchy.node] & (hierarchy.node > 0)
        return far

    @cached_property
    def _model_ids(self) -> Ids:
        known = self.model.signature.classes.ids if self.model else {}
        return np.array([known.get(iri, -1) for iri in self.evidence.kb.classes.iris])
