"""Finding parents for terms that are not in the ontology yet."""

import logging
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from axiomscore.arguments import checked
from axiomscore.arrays import in_one_chain
from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.new_terms import TermsInput, read_terms, write_template
from axiomscore.prediction.confidence import POSSIBLE, confidence, log_odds
from axiomscore.prediction.model import Model, as_model
from axiomscore.prediction.schema.clues import SHORTLIST
from axiomscore.prediction.schema.exercises import batches
from axiomscore.prediction.schema.parents import ParentRanker, ranker_for
from axiomscore.prediction.schema.reasons import text_reason
from axiomscore.prediction.schema.texts import Entry
from axiomscore.progress import track
from axiomscore.rows import Rows

log = logging.getLogger(__name__)

TOP = 5


class Placement(NamedTuple):
    term: str
    """The label as it was given."""
    parent: str
    """An IRI. Empty if the ontology has no class that could be one."""
    parent_label: str
    confidence: float
    reason: str
    exists_as: str
    """The IRI of a class that seems to be this term already, if there is one."""


@checked
def place(
    ontology: OntologyInput,
    terms: TermsInput,
    *,
    top: int = TOP,
    model: Model | PathLike | None = None,
    text_model: str | None = None,
    template: PathLike | None = None,
) -> Rows[Placement]:
    """Up to `top` parents for each term, best first; 0 gives all that are possible.

    `terms` is a table's path, or holds labels, (label, definition) or mappings with `label`,
    `definition` and `synonyms`. `template` is a file to write for ROBOT, with the best parents.
    A further call with the same ontology and model objects reuses what was prepared.
    """
    new = read_terms(terms)
    ranker = _ranker(
        read_ontology(ontology), None if model is None else as_model(model), text_model
    )
    found = list(placements(ranker, [each.entry for each in new], top))
    for first, *_ in found:
        if first.exists_as:
            label = ranker.schema.kb.classes.label(first.exists_as)
            log.warning("%r seems to exist already, as <%s> %r", first.term, first.exists_as, label)
    if template:
        write_template(template, ((x, *y[0][1:3]) for x, y in zip(new, found, strict=True)))
    return Rows((each for rows in found for each in rows), Placement._fields)


def placements(
    ranker: ParentRanker, entries: Sequence[Entry], top: int
) -> Iterator[list[Placement]]:
    """At least one row for each entry. Of a chain of ancestors, only the likeliest is given."""
    schema = ranker.schema
    above, iris = schema.kb.hierarchy.node_ancestors, schema.kb.classes.iris
    for batch in track(batches(np.arange(len(entries))), "Placing"):
        texts = schema.lexicon.read([entries[at] for at in batch])
        ranked, twins = ranker.place(texts, SHORTLIST), schema.lexicon.twins(texts)
        sure = confidence("placement", {"text": log_odds(ranked.chances)})
        for at, entry in enumerate(entries[each] for each in batch):
            twin = iris[schema.representative[twins[at]]] if twins[at] else ""
            rows, chosen = list[Placement](), list[int]()
            for place in np.flatnonzero(ranked.chances[at]).tolist():
                parent = int(ranked.parents[at, place])
                if rows and (len(rows) == top or sure[at, place] < POSSIBLE):
                    break
                if parent == twins[at] or in_one_chain(above, parent, chosen):
                    continue
                chosen.append(parent)
                reason = text_reason(
                    schema, entry.label, texts.meaning[at], parent, ranked.clues[at, place]
                )
                iri, chance = iris[schema.representative[parent]], float(f"{sure[at, place]:.3g}")
                rows.append(Placement(entry.label, iri, schema.name(parent), chance, reason, twin))
            yield rows or [Placement(entry.label, "", "", 0.0, "no class is like it", twin)]


@lru_cache(maxsize=1)
def _ranker(kb: Ontology, model: Model | None, text_model: str | None) -> ParentRanker:
    if not kb.classes.usable.any():
        raise AxiomScoreError(
            "it has no class to place a term under", next(iter(kb.origin.files), None)
        )
    return ranker_for(kb, model.part(Kind.SUBCLASS) if model else None, None, text_model)
