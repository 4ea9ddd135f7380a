"""Scoring axioms exactly, from individuals."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from axiomscore.axioms.batch import listed
from axiomscore.axioms.kinds import Source
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.counterexamples import Counterexample, counterexamples
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import worst_parts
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
    return assess_lines(
        read_evidence(ontology, data),
        list(enumerate(listed(axioms), 1)),
        examples=examples,
        disjoint_support=disjoint_support,
        prefixes=prefixes,
    )


def assess_lines(
    evidence: Evidence,
    lines: Sequence[tuple[int, str | Axiom]],
    *,
    file: str | None = None,
    examples: int,
    disjoint_support: str,
    prefixes: Mapping[str, str] | None,
) -> list[Assessment]:
    """As `assess`, for numbered axioms. An error names the line."""
    if disjoint_support not in ("smaller", "union"):
        raise AxiomScoreError(f"disjoint_support is 'smaller' or 'union', not {disjoint_support!r}")
    if examples < 0:
        raise AxiomScoreError("the number of examples cannot be negative")
    parse, axioms = evidence.reader(prefixes).axiom, []
    try:
        for line, axiom in lines:  # noqa: B007
            axioms.append(parse(axiom) if isinstance(axiom, str) else axiom)
        try:
            pairs, counts = worst_parts(evidence, axioms, union=disjoint_support == "union")
        except AxiomScoreError:
            # One at a time, to find the line.
            for (line, _), axiom in zip(lines, axioms, strict=True):  # noqa: B007
                worst_parts(evidence, [axiom])
            raise
    except AxiomScoreError as error:
        raise (error.at(file, line) if error.file is None else error) from None

    found: list[tuple[Counterexample, ...]] = [()] * len(axioms)
    if examples:
        for index in (counts.evident & (counts.counterexamples > 0)).nonzero()[0].tolist():
            found[index] = tuple(counterexamples(evidence, pairs[index], examples))
    figures = (getattr(counts, name).tolist() for name in Assessment._fields[1:7])
    sources = map((Source.NO_EVIDENCE, Source.EXACT).__getitem__, counts.evident.tolist())
    return list(map(Assessment._make, zip(axioms, *figures, sources, found, strict=True)))
