"""From scored axioms to the parts of a model file."""

import numpy as np

from axiomscore.arrays import Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels, Overlaps
from axiomscore.prediction.predictor import Part


def fit_part(
    kb: Ontology, kind: Kind, labels: Labels, method: str, seed: int, overlaps: Overlaps | None
) -> Part:
    """`overlaps` is for labels that were computed. The paper's methods have no use for it."""
    fitted, source = regressor(method, kb, kind, seed), "computed" if overlaps else "given"
    fitted.fit(*labels, *[overlaps] * (method == "auto"))
    facts = {"source": source, "method": method, "axioms": len(labels.scores), **fitted.facts_}
    return Part(fitted.to_onnx(), facts, labels._asdict())


def spliced(from_data: Part, from_schema: Part, left_to_schema: Mask) -> Part:
    """One graph that lets the schema answer for any pair with one of these classes."""
    graph = Graph()
    sides = [graph.ids(name, np.arange(len(left_to_schema))) for name in ("left", "right")]
    left_far, right_far = map(graph.constant(left_to_schema).take, sides)
    far = left_far.op("Or", right_far)
    outputs, schema = (graph.inline(part.graph, *sides) for part in (from_data, from_schema))
    chosen = {
        name: far.op("Where", schema.get(name, np.nan), value) for name, value in outputs.items()
    }
    return Part(
        graph.build({**chosen, "from_schema": far.cast()}),
        {**from_data.facts, "schema": {**from_schema.facts, "classes": int(left_to_schema.sum())}},
        {**from_data.arrays, **from_schema.arrays},
    )
