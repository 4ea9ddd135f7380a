"""Scores for classes that are newer than the model, from what they are called and defined as."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.axioms.batch import BatchReader
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.names import Names
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.model import Model
from axiomscore.prediction.scores import Scores

if TYPE_CHECKING:
    from axiomscore.prediction.schema.parents import ParentRanker


class NewerClasses:
    """Of a later version of a model's ontology. The model's weights rank their parents."""

    def __init__(self, model: Model, kb: Ontology) -> None:
        self._model, self._kb = model, kb

    def fill(self, scores: Scores) -> Scores:
        """Score each subsumption that the model refused for want of one of its classes."""
        known, kb, found = self._model.signature.classes.ids, self._kb, []
        rows = sorted(scores.errors)
        batch = self._reader.read([scores.axioms[row] for row in rows])
        for row, axiom in zip(rows, batch.axioms(), strict=True):
            ids = axiom and axiom.kind is Kind.SUBCLASS and kb.signature.ids(axiom)
            if axiom and ids and not all(iri in known for iri in axiom.operands):
                found.append((row, *ids))
        if found:
            from axiomscore.prediction.schema.tables import plausibilities

            places, left, right = np.array(found).T
            node = self._ranker.schema.node
            nodes, inverse = np.unique(node[left], return_inverse=True)
            plausibility = plausibilities(self._ranker, nodes)[inverse, node[right]]
            scores.replace(places, Kind.SUBCLASS.score_of(plausibility), Source.SCHEMA)
            scores.logic[places] = kb.logic.status(Kind.SUBCLASS, left, right)
        return scores

    @cached_property
    def _reader(self) -> BatchReader:
        prefixes = self._model.reader.names.prefixes
        return BatchReader(Names(self._kb.signature, prefixes))

    @cached_property
    def _ranker(self) -> "ParentRanker":
        from axiomscore.prediction.schema.parents import ranker_for

        return ranker_for(self._kb, self._model.part(Kind.SUBCLASS), None, None)
