"""From scored axioms to the parts of a model file."""

from dataclasses import replace

import numpy as np
import onnx

from axiomscore.arrays import Mask
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.hierarchy import Hierarchy
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels
from axiomscore.prediction.part import Part


def fit_part(kb: Ontology, kind: Kind, labels: Labels, source: str, method: str, seed: int) -> Part:
    """`source` says where the labels come from: "given" or "computed"."""
    fitted = regressor(method, kb, kind, seed).fit(*labels)
    facts = {"source": source, "method": method, "axioms": len(labels.scores), **fitted.facts_}
    return Part(fitted.to_onnx(), facts, labels._asdict())


def near_individuals(hierarchy: Hierarchy, populated: Mask) -> Mask:
    """The classes that the data can speak for: they or a parent of theirs have individuals."""
    nodes = np.zeros(hierarchy.nodes, dtype=bool)
    nodes[hierarchy.node[populated]] = True
    nodes[0] = False
    near: Mask = (nodes | (hierarchy.node_parents @ nodes))[hierarchy.node] | (hierarchy.node == 0)
    return near


def with_schema_elsewhere(from_data: Part, from_schema: Part, near: Mask) -> Part:
    """One graph that uses the schema for a pair with a class that is not `near`."""
    graph = Graph()
    sides = [graph.ids(name, np.arange(len(near))) for name in ("left", "right")]
    left_far, right_far = map(graph.constant(~near).take, sides)
    far = left_far.op("Or", right_far)
    outputs, schema = (
        graph.inline(onnx.load_model_from_string(part.graph), *sides)
        for part in (from_data, from_schema)
    )
    chosen = {
        name: far.op("Where", schema.get(name, np.nan), value) for name, value in outputs.items()
    }
    facts = {**from_data.facts, "schema": {**from_schema.facts, "classes": int((~near).sum())}}
    return replace(from_data, graph=graph.build({**chosen, "from_schema": far.cast()}), facts=facts)
