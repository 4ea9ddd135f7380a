"""What is learned from a schema, as parts of a model file."""

import logging

from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.schema.parents import ParentRanker, learn_parents
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.prediction.schema.siblings import FEATURES, Siblings
from axiomscore.prediction.schema.tables import disjoint_graph, subclass_graph

log = logging.getLogger(__name__)


def fit_schema(
    kb: Ontology, *, decisions: DecisionsInput = None, seed: int = 0
) -> dict[Kind, Part]:
    """A part for each axiom type that the schema has enough of."""
    schema, parts = Schema(kb, decisions), {}
    for kind, fit in ((Kind.SUBCLASS, _parents), (Kind.DISJOINT, _disjointness)):
        try:
            parts[kind] = fit(schema, seed)
        except TooLittle as reason:
            log.info("The schema has %s.", reason)
    return parts


def _parents(schema: Schema, seed: int) -> Part:
    network, facts = learn_parents(schema, seed)[::2]
    ranker = ParentRanker(schema, network)
    return Part(
        subclass_graph(ranker),
        {
            "method": "hidden edges",
            "source": Source.SCHEMA,
            "features": ranker.clues.names,
            **facts,
        },
        {f"network{place}": array for place, array in enumerate(network.arrays)},
    )


def _disjointness(schema: Schema, seed: int) -> Part:
    siblings = Siblings.to_learn_from(schema)
    facts = {
        "method": "siblings",
        "source": Source.SCHEMA,
        "features": FEATURES,
        "disjoint siblings": int(siblings.disjoint.sum()),
        "overlapping siblings": int(siblings.overlap.sum()),
    }
    return Part(disjoint_graph(siblings, siblings.chances()), facts)
