"""What was read from an ontology, and what was not used."""

from typing import Any

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.ontology.ontology import Ontology


def describe(kb: Ontology) -> dict[str, Any]:
    """Plain values for JSON. Counts of terms leave out the built-in top ones."""
    facts = kb.assertions
    individuals = {row[0] for rows in (facts.types, facts.relations, facts.values) for row in rows}
    individuals.update(row[-1] for row in facts.relations)
    return {
        "ontology": kb.origin.iri,
        "files": [str(path) for path in kb.origin.files],
        "missing_imports": list(kb.origin.missing_imports),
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
