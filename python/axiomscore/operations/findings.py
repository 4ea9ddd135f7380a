"""Suggesting missing axioms, auditing asserted ones, and deciding on what was found."""

from collections.abc import Iterable, Mapping
from typing import Unpack

from axiomscore.arguments import checked
from axiomscore.axioms.batch import AxiomsInput, listed
from axiomscore.axioms.decisions import (
    Verdict,
)
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.finding import Finding, Findings, Level
from axiomscore.curation.verdicts import is_fault
from axiomscore.evidence.read import DataInput
from axiomscore.files.inputs import PathLike
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.operations.decisions import decidable, decide_all, with_data
from axiomscore.operations.reviewer import Options, Reviewer


def suggest(
    ontology: OntologyInput,
    *,
    kinds: Iterable[Kind | str] = (),
    classes: Iterable[str] = (),
    top: int | None = None,
    expressions: bool = False,
    **options: Unpack[Options],
) -> Findings:
    """Rank the axioms worth adding: each is new, and all are safe together. See `Reviewer`."""
    return Reviewer(ontology, **options).suggest(kinds, classes, top, expressions)


def audit(
    ontology: OntologyInput,
    *,
    level: Level | str = Level.QUESTION,
    top: int | None = None,
    **options: Unpack[Options],
) -> Findings:
    """Find errors, warn of faults in upkeep, and question what looks wrong. See `Reviewer`."""
    return Reviewer(ontology, **options).audit(level, top)


@checked
def decide(
    ontology: OntologyInput,
    decisions: PathLike,
    axioms: AxiomsInput,
    verdict: Verdict | str | None,
    note: str = "",
    *,
    data: DataInput = (),
    force: bool = False,
    reasoner: str | None = None,
    reasoner_timeout: float | None = None,
    prefixes: Mapping[str, str] | None = None,
) -> None:
    """Record a verdict on the findings about these axioms; with None, forget their verdicts.

    A verdict on a violated axiom covers the violators seen so far: those of the finding, if one is
    given, and otherwise those in the ontology and `data`. Unless by `force`, nothing is accepted
    that is unsafe with that data and with what was accepted before. To accept a fault is to accept
    the change that mends it. The verdict "remove" takes a stated axiom out.
    """
    options: Options = {"data": data, "reasoner": reasoner, "reasoner_timeout": reasoner_timeout}
    kb, given = with_data(read_ontology(ontology), options), listed(axioms)
    parts = decidable(kb, given, prefixes, forgetting=verdict is None)
    faults = [each for each in given if isinstance(each, Finding) and is_fault(each)]
    decide_all(kb, decisions, {verdict: parts}, note, force, options, faults)
