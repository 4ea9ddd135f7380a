"""What is learned from a schema, as parts of a model file."""

import logging

from axiomscore.axioms.decisions import DecisionsInput
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.part import Part
from axiomscore.prediction.schema.network import Network
from axiomscore.prediction.schema.parents import ParentRanker, learn_parents
from axiomscore.prediction.schema.schema import Schema, TooLittle
from axiomscore.prediction.schema.siblings import Siblings
from axiomscore.prediction.schema.tables import disjoint_graph, subclass_graph

log = logging.getLogger(__name__)


def fit_schema(
    kb: Ontology, *, decisions: DecisionsInput = None, seed: int = 0
) -> dict[Kind, Part]:
    """A part for each axiom type that the schema has enough of. Scores run from 0 to 1."""
    schema = Schema(kb, decisions)
    parts = {}
    try:
        parts[Kind.SUBCLASS] = _parents(schema, seed)
    except TooLittle as reason:
        log.info("The schema has %s.", reason)
    try:
        parts[Kind.DISJOINT] = _disjointness(schema)
    except TooLittle as reason:
        log.info("The schema has %s.", reason)
    return parts


def stored_network(part: Part) -> Network:
    """The network behind a SubClassOf part. It can rank parents in an edited ontology too."""
    return Network([part.arrays[f"network{place}"] for place in range(len(part.arrays))])


def _parents(schema: Schema, seed: int) -> Part:
    network, facts = learn_parents(schema, seed)[::2]
    return Part(
        subclass_graph(ParentRanker(schema, network)),
        {"method": "hidden edges", "source": Source.SCHEMA, **facts},
        {f"network{place}": array for place, array in enumerate(network.arrays)},
    )


def _disjointness(schema: Schema) -> Part:
    siblings = Siblings.to_learn_from(schema)
    facts = {
        "method": "siblings",
        "source": Source.SCHEMA,
        "disjoint siblings": int(siblings.disjoint.sum()),
        "overlapping siblings": int(siblings.overlap.sum()),
    }
    return Part(disjoint_graph(siblings, siblings.chances()), facts)
