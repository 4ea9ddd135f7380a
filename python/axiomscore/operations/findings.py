"""Suggesting missing axioms, auditing asserted ones, and deciding on what was found."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack
from urllib.parse import quote

from axiomscore.axioms.batch import listed
from axiomscore.axioms.decisions import (
    Decision,
    DecisionsInput,
    Verdict,
    named_pairs,
    read_decisions,
    record,
)
from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import NOTHING, Axiom
from axiomscore.curation.finding import Findings
from axiomscore.curation.output.accepted import owl_module, robot_template
from axiomscore.curation.pipeline import Review
from axiomscore.curation.scope import Scope
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import DataInput, load_evidence
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.reasoning.reasoner import DEFAULT_SECONDS, Reasoner

if TYPE_CHECKING:
    from axiomscore.prediction.model import Model

TOP = 100
TOP_PER_CLASS = 10
# Properties that never relate the same pair are the rule, so that is suggested only on request.
DEFAULT_KINDS = tuple(kind for kind in PAIR_KINDS if kind is not Kind.DISJOINT_PROPERTIES)


class Options(TypedDict, total=False):
    data: DataInput
    model: "Model | PathLike | None"
    decisions: DecisionsInput
    base_iris: Sequence[str] | None
    reasoner: str | None
    reasoner_timeout: float
    prefixes: Mapping[str, str] | None
    seed: int
    examples: int
    since: OntologyInput | None


class Reviewer:
    """An ontology prepared for `suggest` and `audit`. Use it from one thread at a time.

    The first call does the counting and training; later ones reuse them. A decisions file is read
    again on every call. With `since`, an earlier version, only findings new since then are given.
    `examples` is how many individuals are named in each group of violators.
    """

    def __init__(
        self,
        ontology: OntologyInput,
        *,
        data: DataInput = (),
        model: "Model | PathLike | None" = None,
        decisions: DecisionsInput = None,
        base_iris: Sequence[str] | None = None,
        reasoner: str | None = None,
        reasoner_timeout: float = DEFAULT_SECONDS,
        prefixes: Mapping[str, str] | None = None,
        seed: int = 0,
        examples: int = 20,
        since: OntologyInput | None = None,
    ) -> None:
        if examples < 1:
            raise AxiomScoreError("the number of examples must be at least 1")
        held = read_decisions(decisions)
        if not isinstance(decisions, str | os.PathLike):
            decisions = held
        if isinstance(model, str | os.PathLike):
            from axiomscore.prediction.model import load

            model = load(model)

        def prepare(source: OntologyInput, kb: Ontology, scope: Scope) -> Review:
            engine = None
            if reasoner is not None:
                graph = [] if isinstance(source, str | os.PathLike | Ontology) else [source]
                engine = Reasoner(
                    reasoner, [*graph, *kb.origin.files], kb.classes, reasoner_timeout
                )
            evidence = load_evidence(kb, data, linked=True)
            return Review(evidence, scope, decisions, model, engine, seed, examples)

        self.kb = read_ontology(ontology)
        self._names = Names(self.kb.signature, prefixes)
        scope = scope_of(self.kb, base_iris)
        self.review = prepare(ontology, self.kb, scope)
        self._earlier = None
        if since is not None:
            old = read_ontology(since)
            self._earlier = prepare(since, old, Scope(old, scope.bases))

    def suggest(
        self,
        kinds: Iterable[Kind | str] = (),
        classes: Iterable[str] = (),
        top: int | None = None,
    ) -> Findings:
        """The axioms worth adding. `top` counts per class if any are named; 0 gives all."""
        if top is not None and top < 0:
            raise AxiomScoreError("the number of suggestions cannot be negative")
        chosen = list(dict.fromkeys(map(Kind, listed(kinds)))) or DEFAULT_KINDS
        iris = list(dict.fromkeys(map(self._names.resolve, listed(classes))))
        before = Findings(())
        if self._earlier is not None:
            ids = self._earlier.kb.classes.ids
            if (kept := [ids[iri] for iri in iris if iri in ids]) or not iris:
                before = self._earlier.suggest(chosen, kept, 0, before)
        if top is None:
            top = TOP_PER_CLASS if iris else TOP
        return self.review.suggest(chosen, [self.kb.classes.ids[iri] for iri in iris], top, before)

    def audit(self) -> Findings:
        """Unsatisfiable classes, then asserted axioms by how many individuals violate them."""
        findings = self.review.audit()
        if self._earlier is None:
            return findings
        before = {each.axiom: each.counterexamples or 0 for each in self._earlier.audit()}
        worse = [f for f in findings if (f.counterexamples or 0) > before.get(f.axiom, -1)]
        return replace(findings, ranked=worse)


def suggest(
    ontology: OntologyInput,
    *,
    kinds: Iterable[Kind | str] = (),
    classes: Iterable[str] = (),
    top: int | None = None,
    **options: Unpack[Options],
) -> Findings:
    """Rank the axioms worth adding: each is new, and all are safe together. See `Reviewer`."""
    return Reviewer(ontology, **options).suggest(kinds, classes, top)


def audit(ontology: OntologyInput, **options: Unpack[Options]) -> Findings:
    """Find unsatisfiable classes, and asserted axioms that individuals violate. See `Reviewer`."""
    return Reviewer(ontology, **options).audit()


def decide(
    ontology: OntologyInput,
    decisions: PathLike,
    axioms: Iterable[str | Axiom],
    verdict: Verdict | str | None,
    note: str = "",
    *,
    prefixes: Mapping[str, str] | None = None,
) -> None:
    """Record a verdict on the findings about these axioms; with None, forget their verdicts."""
    kb = read_ontology(ontology)
    names = Names(kb.signature, prefixes)
    # A term that has left the ontology must not trap its decisions in the file.
    names = names.allowing_unknown() if verdict is None else names
    parsed = (
        parse_axiom(each, names) if isinstance(each, str) else each for each in listed(axioms)
    )
    pairs = [pair for axiom in parsed for pair in named_pairs(axiom)]
    if verdict is None:
        record(decisions, forget=pairs)
    else:
        record(decisions, (_decision(kb, pair, Verdict(verdict), note) for pair in pairs))


def write_accepted(
    ontology: OntologyInput, decisions: DecisionsInput, path: PathLike, *, iri: str | None = None
) -> int:
    """Write the accepted suggestions and say how many there are.

    A .csv or .tsv file is a ROBOT template, and a .ttl, .owl or .rdf file an OWL module, whose
    `iri` is by default made from the ontology's and the file's name.
    """
    kb, target = read_ontology(ontology), Path(path)
    if isinstance(decisions, str | os.PathLike) and not Path(decisions).exists():
        raise AxiomScoreError("No such file or directory", decisions)
    axioms = [
        each.axiom
        for each in read_decisions(decisions)
        if each.verdict is Verdict.ACCEPT and not each.audit
    ]
    suffix = target.suffix.lower()
    if suffix in (".csv", ".tsv"):
        content = robot_template(axioms, "," if suffix == ".csv" else "\t")
    elif suffix in (".ttl", ".owl", ".rdf"):
        base = kb.origin.iri.rstrip("#/") + "/" if kb.origin.iri else "urn:axiomscore:"
        content = owl_module(axioms, iri or base + quote(target.name), turtle=suffix == ".ttl")
    else:
        raise AxiomScoreError(
            "name it .owl, .rdf or .ttl for a module, .tsv or .csv for ROBOT", path
        )
    with atomic_write(path) as stream:
        stream.write(content)
    return len(axioms)


def _decision(kb: Ontology, axiom: Axiom, verdict: Verdict, note: str) -> Decision:
    sides = list(zip(map(kb.signature.of, axiom.kind.sorts), map(str, axiom.operands), strict=True))
    ids = [terms.ids.get(iri, -1) for terms, iri in sides]
    asserted = kb.axioms(axiom.kind) == (sorted(ids) if axiom.kind.symmetric else ids)
    audited = NOTHING in axiom.operands or bool(asserted.all(axis=1).any())
    labels = " ".join(repr(terms.label(iri)) for terms, iri in sides)
    branch = verdict is Verdict.REJECT_BRANCH
    return Decision(axiom, verdict, note or f"{axiom.kind}({labels})", audited and not branch)


def scope_of(kb: Ontology, base_iris: Sequence[str] | None) -> Scope:
    scope = Scope(kb, listed(base_iris or ()))
    if base_iris and not any(mask.any() for mask in scope.own.values()):
        raise AxiomScoreError(f"no term of the ontology begins with {' or '.join(scope.bases)}")
    return scope
