"""What a model holds, or what was read from an ontology, in words."""

from collections.abc import Mapping
from typing import Any

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.model import Model


def describe_ontology(kb: Ontology) -> dict[str, Any]:
    """Plain values for JSON. Counts of terms leave out the built-in top ones."""
    facts = kb.assertions
    individuals = {row[0] for rows in (facts.types, facts.relations, facts.values) for row in rows}
    individuals.update(row[-1] for row in facts.relations)
    return {
        "ontology": kb.origin.iri,
        "files": [str(path) for path in kb.origin.files],
        "missing_imports": list(kb.origin.missing_imports),
        "left_out": kb.left_out,
        "fingerprint": kb.fingerprint,
        "label_fingerprint": kb.label_fingerprint,
        "classes": len(kb.classes) - 1,
        "labelled_classes": len(kb.classes.labels.keys() - {THING}),
        "defined_classes": len(kb.defined - {0}),
        "deprecated_classes": len(kb.classes.obsolete),
        "depth": kb.hierarchy.height,
        "object_properties": len(kb.properties) - 1,
        "data_properties": len(kb.signature.data_properties),
        "individuals": len(individuals),
        "class_assertions": sum(name != THING for _, name in facts.types),
        "relations": len(facts.relations),
        "data_values": len(facts.values),
        "axioms": {str(kind): len(kb.axioms(kind)) for kind in Kind},
        "not_used": dict(kb.unused),
    }


def describe_model(model: Model) -> dict[str, Any]:
    manifest, ontology = model.manifest, model.manifest["ontology"]
    return {
        "format version": manifest["format_version"],
        "written by": manifest.get("written_by"),
        "ontology": ontology.get("iri"),
        "fingerprint": model.fingerprint,
        "label fingerprint": model.ontology.label_fingerprint,
        "classes": len(model.signature.classes),
        "greatest depth": ontology.get("height"),
        "method": manifest.get("method"),
        "seed": manifest.get("seed"),
        "may show the individuals or values of": manifest.get("public"),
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
