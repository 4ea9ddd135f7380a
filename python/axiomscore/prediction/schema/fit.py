"""What is learned from a schema, as parts of a model file."""

import logging
from collections.abc import Iterable

import numpy as np

from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.schema.exercises import needed_edges
from axiomscore.prediction.schema.parents import ParentRanker, ranker_for
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.prediction.schema.siblings import Siblings
from axiomscore.prediction.schema.tables import disjoint_graph, subclass_graph

log = logging.getLogger(__name__)

MIN_EDGES = 20
MIN_PARENTS = 3
MIN_DECLARED = 3
SCHEMA_KINDS = Kind.SUBCLASS, Kind.DISJOINT


def fit_schema(
    kb: Ontology,
    kinds: Iterable[Kind] = SCHEMA_KINDS,
    *,
    decisions: DecisionsInput = None,
    text_model: str | None = None,
) -> dict[Kind, Part]:
    """A part for each axiom type that the schema has enough of."""
    schema, parts = ranker_for(kb, None, decisions, text_model).schema, {}
    for kind in kinds:
        try:
            parts[kind] = (_disjointness if kind.is_disjointness else _parents)(schema)
        except TooLittle as reason:
            log.info("The schema has %s.", reason)
    return parts


def _parents(schema: Schema) -> Part:
    needed = schema.edges[needed_edges(schema)]
    parents = len(np.unique(needed[:, 1]))
    if len(needed) < MIN_EDGES or parents < MIN_PARENTS:
        raise TooLittle(
            f"too little to learn parents from ({len(needed)} subclass axioms with {parents} "
            f"different parents; it takes {MIN_EDGES} and {MIN_PARENTS})"
        )
    ranker = ParentRanker(schema)
    facts = {"method": "hidden edges", "source": Source.SCHEMA, "features": ranker.names[1]}
    arrays = ranker.arrays()
    if reader := schema.text_model:
        facts["text model"] = reader.name
        arrays |= {
            "texts": np.array([*reader.known]),
            "vectors": np.array([*reader.known.values()]),
        }
    return Part(subclass_graph(ranker), facts, arrays)


def _disjointness(schema: Schema) -> Part:
    if not len(schema.kb.axioms(Kind.DISJOINT)):
        raise TooLittle("no declared disjointness to learn from")
    siblings = Siblings(schema)
    if (count := int(siblings.disjoint.sum())) < MIN_DECLARED:
        cause = f"{count} disjoint pairs of siblings; it takes {MIN_DECLARED}"
        raise TooLittle(f"too little to learn disjointness from ({cause})")
    facts = {
        "method": "siblings",
        "source": Source.SCHEMA,
        "features": list(siblings.clues()),
        "disjoint siblings": count,
        "overlapping siblings": int(siblings.overlap.sum()),
    }
    return Part(disjoint_graph(siblings, siblings.chances()), facts)
