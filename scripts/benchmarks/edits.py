"""Ontologies with some of their axioms hidden."""

from dataclasses import replace

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology


def with_pairs(kb: Ontology, kind: Kind, pairs: Ids) -> Ontology:
    """With just these axioms of a type between named terms."""
    others = [each for each in kb.logical_axioms if not (each.is_atomic and each.kind is kind)]
    axioms = others + [kb.signature.axiom(kind, *pair) for pair in pairs.tolist()]
    return replace(kb, asserted={**kb.asserted, kind: pairs}, read_axioms=axioms.copy)
