"""Reading a model file of format 1 as format 2. The file itself stays as it is."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.prediction.runtime import Session, batch_for


def upgrade_manifest(manifest: dict[str, Any]) -> None:
    graphs = manifest["graphs"].values()
    manifest["ontology"]["axioms"] = list(Kind)[:8]
    # Format 1 kept individuals, values and small profiles, as `--public owl:Thing` now does.
    manifest["public"] = ["owl:Thing"] * any(facts["source"] == "computed" for facts in graphs)
    for facts in graphs:
        facts.setdefault("features", [])
        facts["batch"] = batch_for(facts["axioms"] if facts["method"].startswith("paper") else 1)


def upgrade_graph(name: str, content: bytes, facts: Mapping[str, Any]) -> bytes:
    """The schema's SubClassOf scores ran from 0 to 1, beside others from −1 to 1."""
    if name != Kind.SUBCLASS or not (facts["source"] == Source.SCHEMA or "schema" in facts):
        return content
    from axiomscore.prediction.graph import Graph

    graph, sides = Graph(), Session(content).inputs
    outputs = graph.inline(content, *(graph.input(side, np.int64) for side in sides))
    score = Kind.SUBCLASS.score_of(outputs["score"])
    if "from_schema" in outputs:
        score = outputs["from_schema"].cast(bool).op("Where", score, outputs["score"])
    return graph.build(outputs | {"score": score})
