"""Scoring axioms exactly, from individuals."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from axiomscore.axioms.kinds import Source
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.counterexamples import Counterexample, counterexamples
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import worst_pairs
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.ontology.read import OntologyInput, read_ontology


class Assessment(NamedTuple):
    axiom: Axiom
    support: int
    confirmations: int
    counterexamples: int
    possibility: float
    necessity: float
    score: float
    """NaN if a side has no members."""
    source: Source
    examples: tuple[Counterexample, ...]


def read_evidence(ontology: OntologyInput, data: DataInput = ()) -> Evidence:
    """Read the individuals of an ontology and of `data` once, to pass as `data` to any operation.

    `data` holds RDF files, rdflib graphs and at most one SPARQL endpoint's URL, or is one file of
    saved evidence.
    """
    return load_evidence(read_ontology(ontology), data)


def assess(
    ontology: OntologyInput,
    axioms: Iterable[str | Axiom],
    *,
    data: DataInput = (),
    examples: int = 0,
    disjoint_support: Literal["smaller", "union"] = "smaller",
    prefixes: Mapping[str, str] | None = None,
) -> list[Assessment]:
    """The exact counts and score of each axiom, with up to `examples` of its counterexamples."""
    if isinstance(axioms, str | Axiom):
        axioms = [axioms]
    if disjoint_support not in ("smaller", "union"):
        raise AxiomScoreError(f"disjoint_support is 'smaller' or 'union', not {disjoint_support!r}")
    if examples < 0:
        raise AxiomScoreError("the number of examples cannot be negative")
    evidence = read_evidence(ontology, data)
    from axiomscore.axioms.names import Names
    from axiomscore.axioms.parse import parse_axiom

    names = Names(evidence.signature, prefixes)
    parsed = [parse_axiom(axiom, names) if isinstance(axiom, str) else axiom for axiom in axioms]
    pairs, counts = worst_pairs(evidence, parsed, union=disjoint_support == "union")
    found: list[tuple[Counterexample, ...]] = [()] * len(parsed)
    if examples:
        for index in (counts.evident & (counts.counterexamples > 0)).nonzero()[0].tolist():
            found[index] = tuple(counterexamples(evidence, pairs[index], examples))
    figures = (getattr(counts, name).tolist() for name in Assessment._fields[1:7])
    sources = map((Source.NO_EVIDENCE, Source.EXACT).__getitem__, counts.evident.tolist())
    return list(map(Assessment._make, zip(parsed, *figures, sources, found, strict=True)))
