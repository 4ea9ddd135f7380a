"""Scoring axioms exactly, from individuals."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from axiomscore.arguments import checked
from axiomscore.axioms.batch import AxiomsInput, listed
from axiomscore.axioms.kinds import Source
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.counterexamples import Counterexample, counterexamples
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import assessed, worst_parts
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.rows import Rows

_LOGIC = dict(zip([None, *Status], ["", *map(str, Status)], strict=True))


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
    logic: str
    """One of "entailed", "contradicted" or "open"; empty where that is not worked out."""


@checked
def read_evidence(
    ontology: OntologyInput,
    data: DataInput = (),
    *,
    inference: bool = True,
    scheduler: str | None = None,
) -> Evidence:
    """Read the individuals of an ontology and of `data` once, to pass as `data` to any operation.

    `data` holds RDF files, rdflib graphs and at most one SPARQL endpoint's URL, or is one file of
    saved evidence. Without `inference`, a class has only the members that the hierarchy gives it.
    With `scheduler`, the address of a Dask cluster, its workers read the files of N-Triples.
    """
    return load_evidence(read_ontology(ontology), data, inference=inference, scheduler=scheduler)


@checked
def assess(
    ontology: OntologyInput,
    axioms: AxiomsInput,
    *,
    data: DataInput = (),
    examples: int = 0,
    inference: bool = True,
    disjoint_support: Literal["smaller", "union"] = "smaller",
    prefixes: Mapping[str, str] | None = None,
) -> Rows[Assessment]:
    """The exact counts and score of each axiom, with up to `examples` of its counterexamples.

    An error's `line` is the axiom's place in the list, from 1.
    """
    evidence = read_evidence(ontology, data, inference=inference)
    parse, parsed = evidence.reader(prefixes).axiom, list[Axiom]()
    try:
        parsed.extend(map(parse, listed(axioms)))
    except AxiomScoreError as error:
        raise (error.at(None, len(parsed) + 1) if error.file is None else error) from None
    try:
        parts, counts, logic = assessed(evidence, parsed, union=disjoint_support == "union")
    except AxiomScoreError:
        for line, axiom in enumerate(parsed, 1):  # one at a time, to find which
            try:
                worst_parts(evidence, [axiom])
            except AxiomScoreError as error:
                raise (error.at(None, line) if error.file is None else error) from None
        raise
    found: list[tuple[Counterexample, ...]] = [()] * len(parsed)
    for index in (counts.evident & (counts.counterexamples * examples > 0)).nonzero()[0].tolist():
        found[index] = tuple(counterexamples(evidence, parts[index], examples))
    figures = (getattr(counts, name).tolist() for name in Assessment._fields[1:7])
    sources = map((Source.NO_EVIDENCE, Source.EXACT).__getitem__, counts.evident.tolist())
    rows = zip(parsed, *figures, sources, found, map(_LOGIC.get, logic), strict=True)
    return Rows(map(Assessment._make, rows), Assessment._fields)
