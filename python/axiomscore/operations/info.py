"""What a model holds, in words."""

from collections.abc import Mapping
from typing import Any

from axiomscore.prediction.model import Model


def describe_model(model: Model) -> dict[str, Any]:
    manifest = model.manifest
    ontology = manifest["ontology"]
    return {
        "format version": manifest["format_version"],
        "written by": manifest.get("written_by"),
        "ontology": ontology.get("iri"),
        "fingerprint": model.fingerprint,
        "classes": len(model.signature.classes),
        "greatest depth": ontology.get("height"),
        "method": manifest.get("method"),
        "seed": manifest.get("seed"),
        **describe_graphs(model),
    }


def describe_graphs(model: Model) -> dict[str, str]:
    return {name: _summary(facts) for name, facts in model.manifest["graphs"].items()}


def _summary(facts: Mapping[str, Any]) -> str:
    if facts["source"] == "schema":
        return "plausibilities learned from the schema"
    summary = f"learned from {facts.get('axioms')} {facts['source']} scores"
    if "validation_rmse" in facts:
        summary += f", validation RMSE {facts['validation_rmse']}"
    if "schema" in facts:
        summary += f"; from the schema for {facts['schema']['classes']} classes far from any data"
    return summary
