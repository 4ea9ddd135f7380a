"""Suggesting missing axioms, auditing asserted ones, and deciding on what was found."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypedDict, Unpack
from urllib.parse import quote

from axiomscore.arguments import checked
from axiomscore.axioms.batch import AxiomsInput, listed, text_of
from axiomscore.axioms.decisions import (
    Decision,
    DecisionsInput,
    Topic,
    Verdict,
    read_decisions,
    record,
)
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Finding, Findings, Standing
from axiomscore.curation.output.accepted import accepted_file, check_target
from axiomscore.curation.pipeline import Pipeline
from axiomscore.curation.scope import Scope
from axiomscore.curation.verdicts import decisions_for
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import UNRELATED, DataInput, load_evidence
from axiomscore.evidence.sources import sources_of
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write
from axiomscore.ontology.ontology import Assertions, Ontology
from axiomscore.ontology.read import OntologyInput, read_ontology
from axiomscore.prediction.model import Model, as_model
from axiomscore.reasoning.reasoner import Reasoner

log = logging.getLogger(__name__)

TOP = 100
TOP_PER_CLASS = 10
# Properties that never relate the same pair are the rule, so that is suggested only on request.
DEFAULT_KINDS = tuple(kind for kind in Kind if kind is not Kind.DISJOINT_PROPERTIES)


class Options(TypedDict, total=False):
    data: DataInput
    model: Model | PathLike | None
    decisions: DecisionsInput
    base_iris: Sequence[str] | None
    reasoner: str | None
    reasoner_timeout: float | None
    inference: bool
    prefixes: Mapping[str, str] | None
    seed: int
    text_model: str | None
    examples: int
    since: OntologyInput | None


class Reviewer:
    """An ontology prepared for `suggest` and `audit`.

    The first call does the counting and training; later ones reuse them. A decisions file is read
    again on every call. With `since`, an earlier version, only what is new since then is given.
    `examples` is how many individuals are named in each group of violators. `text_model` is a
    folder or a name on Hugging Face. No result depends on `seed`.
    """

    @checked
    def __init__(
        self,
        ontology: OntologyInput,
        *,
        data: DataInput = (),
        model: Model | PathLike | None = None,
        decisions: DecisionsInput = None,
        base_iris: Sequence[str] | None = None,
        reasoner: str | None = None,
        reasoner_timeout: float | None = None,
        inference: bool = True,
        prefixes: Mapping[str, str] | None = None,
        seed: int = 0,
        text_model: str | None = None,
        examples: int = 20,
        since: OntologyInput | None = None,
    ) -> None:
        if examples < 1:
            raise AxiomScoreError("the number of examples must be at least 1")
        held, bases = read_decisions(decisions), list(map(str, listed(base_iris or ())))
        self.decisions = decisions if isinstance(decisions, str | os.PathLike) else held
        loaded = None if model is None else as_model(model)

        def prepare(source: OntologyInput) -> Pipeline:
            kb, engine = read_ontology(source), Reasoner(reasoner, reasoner_timeout)
            evidence = load_evidence(kb, data, inference=inference, reasoner=engine)
            scope = Scope(evidence.kb, bases)
            return Pipeline(Context(evidence, loaded, scope, held, engine, text_model), examples)

        self.pipeline = prepare(ontology)
        self.kb, self._earlier = self.pipeline.context.kb, None if since is None else prepare(since)
        self._names = Names(self.kb.signature, prefixes)
        if (
            bases
            and "" not in bases
            and not any(mask.any() for mask in self.pipeline.context.scope.own.values())
        ):
            raise AxiomScoreError(f"no term of the ontology begins with {' or '.join(bases)}")
        self.outdated = loaded.outdated_by(self.kb) if loaded else ""
        """A sentence on how the ontology has changed since the model was trained, if it has."""
        if self.outdated:
            log.warning("%s", self.outdated)

    def __repr__(self) -> str:
        return f"<Reviewer of {self.kb!r}>"

    @checked
    def suggest(
        self, kinds: Iterable[Kind | str] = (), classes: Iterable[str] = (), top: int | None = None
    ) -> Findings:
        """The axioms worth adding. `top` counts per class if any are named; 0 gives all."""
        chosen = list(dict.fromkeys(map(Kind, listed(kinds)))) or DEFAULT_KINDS
        iris = list(dict.fromkeys(self._names.resolve(str(name)) for name in listed(classes)))
        top, ids = (TOP_PER_CLASS if iris else TOP) if top is None else top, self.kb.classes.ids
        decisions = read_decisions(self.decisions)
        found = self.pipeline.suggest(decisions, chosen, [ids[x] for x in iris], top, self._earlier)
        found.notes[:0] = filter(None, [self.outdated])
        return found

    def audit(self) -> Findings:
        """Root causes, then asserted axioms by how many individuals violate them."""
        before = None if self._earlier is None else self._earlier.faults
        found, kb = self.pipeline.audit(read_decisions(self.decisions), before), self.kb
        if not self.pipeline.faults:
            file = next(iter(kb.origin.files), None)
            if kb.data.is_unrelated:
                raise AxiomScoreError(f"{UNRELATED}, so the data was not checked")
            if len(kb.classes) == 1 and not (kb.logical_axioms or kb.assertions != Assertions()):
                raise AxiomScoreError(
                    "it holds no class and no axiom, so nothing was checked", file
                )
        return found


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
    that is unsafe with that data and with what was accepted before.
    """
    options: Options = {"data": data, "reasoner": reasoner, "reasoner_timeout": reasoner_timeout}
    kb, given = with_data(read_ontology(ontology), options), listed(axioms)
    parts = decidable(kb, given, prefixes, forgetting=verdict is None)
    shown = Standing.VIOLATED, Standing.UNSATISFIABLE
    faults = [each for each in given if isinstance(each, Finding) and each.standing in shown]
    decide_all(kb, decisions, {verdict: parts}, note, force, options, faults)


def with_data(kb: Ontology, options: Options) -> Ontology:
    """The ontology with the properties that only its data uses. `options` keeps what was read."""
    if not sources_of(options["data"]):
        return kb
    engine = Reasoner(options["reasoner"], options["reasoner_timeout"])
    options["data"] = evidence = load_evidence(kb, options["data"], reasoner=engine)
    return evidence.kb


def decide_all(
    kb: Ontology,
    decisions: PathLike,
    verdicts: Mapping[str | None, Sequence[Axiom]],
    note: str,
    force: bool,
    options: Options,
    faults: Sequence[Finding] = (),
) -> None:
    """Record all of the verdicts, or none. Those under None are forgotten."""
    forgotten = verdicts.get(None, ())
    new = [Decision(x, Verdict(v), note) for v in verdicts if v is not None for x in verdicts[v]]
    earlier = [each for each in read_decisions(decisions) if each.axiom not in forgotten]
    pipeline = cache(lambda: Reviewer(kb, **options).pipeline)
    record(decisions, decisions_for(kb, new, earlier, faults, pipeline, force), forgotten)


def decidable(
    kb: Ontology, axioms: AxiomsInput, prefixes: Mapping[str, str] | None, *, forgetting: bool
) -> list[Axiom]:
    """The axioms as the decisions file holds them."""
    names = Names(kb.signature, prefixes)
    # A term that has left the ontology must not trap its decisions in the file.
    names = names.allowing_unknown() if forgetting else names
    given = (getattr(each, "axiom", each) for each in listed(axioms))
    parsed = (x if isinstance(x, Axiom) else parse_stated(text_of(x), names) for x in given)
    return [part.ordered() for axiom in parsed for part in axiom.parts()]


def write_accepted(kb: Ontology, decisions: PathLike, path: Path, iri: str | None = None) -> int:
    """Write the accepted suggestions as a module or a ROBOT template, and say how many there are.

    A module's `iri` is by default made from the ontology's and the file's name.
    """
    if not Path(decisions).exists():
        raise AxiomScoreError("No such file or directory", decisions)
    wanted = Verdict.ACCEPT, Topic.SUGGEST
    axioms = [x.axiom for x in read_decisions(decisions) if (x.verdict, x.topic) == wanted]
    base = kb.origin.iri.rstrip("#/") + "/" if kb.origin.iri else "urn:axiomscore:"
    with atomic_write(path, check_target(path)) as stream:
        stream.write(accepted_file(axioms, path.suffix, iri or base + quote(path.name)))
    return len(axioms)
