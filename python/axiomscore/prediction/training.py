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


def with_schema(from_data: Part, parents: Part | None, far: Mask) -> Part:
    """Marks each pair with a class that is `far` from all individuals, since only the schema bears
    on it. As far as the schema's `parents` finds such a subsumption plausible, it scores 1.
    """
    graph = Graph()
    sides = [graph.ids(name, np.arange(len(far))) for name in ("left", "right")]
    left, right = map(graph.constant(far.astype(np.float32)).at, sides)
    is_far, outputs = left.clip(right, None), graph.inline(from_data.graph, *sides)
    facts, arrays = {**from_data.facts}, {**from_data.arrays}
    if parents:
        chance = (graph.inline(parents.graph, *sides)["score"] + 1.0) * is_far * 0.5
        outputs = {name: (x - (x - 1.0) * chance).clip(None, 1.0) for name, x in outputs.items()}
        facts["schema"] = {**parents.facts, "classes": int(far.sum())}
        arrays |= parents.arrays
    return Part(graph.build({**outputs, "from_schema": is_far}), facts, arrays)
