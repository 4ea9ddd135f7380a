"""An ontology prepared for suggesting missing axioms and auditing asserted ones."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from axiomscore.arguments import checked
from axiomscore.axioms.batch import listed
from axiomscore.axioms.decisions import (
    DecisionsInput,
    read_decisions,
)
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.names import Names
from axiomscore.curation.context import Context
from axiomscore.curation.finding import Findings, Level
from axiomscore.curation.output.update import sparql_update
from axiomscore.curation.pipeline import Pipeline
from axiomscore.curation.repair.culprits import trusted
from axiomscore.curation.repair.deletions import Repair, repair
from axiomscore.curation.scope import Scope
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import UNRELATED, DataInput, load_evidence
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
DEFAULT_KINDS = tuple(kind for kind in Kind if kind is Kind.DISJOINT or not kind.is_disjointness)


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
    cache: PathLike | None


class Reviewer:
    """An ontology prepared for `suggest` and `audit`.

    The first call does the counting and training; later ones reuse them. A decisions file is read
    again on every call. With `since`, an earlier version, only what is new since then is given.
    `examples` is how many individuals are named in each group of violators. `text_model` is a
    folder or a name on Hugging Face. `cache` is a folder in which `suggest` keeps its ranking of
    parents for later runs. No result depends on `seed`.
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
        cache: PathLike | None = None,
    ) -> None:
        if examples < 1:
            raise AxiomScoreError("the number of examples must be at least 1")
        held, bases = read_decisions(decisions), list(map(str, listed(base_iris or ())))
        self.decisions = decisions if isinstance(decisions, str | os.PathLike) else held
        loaded = None if model is None else as_model(model)
        folder = None if cache is None else Path(cache)

        def prepare(source: OntologyInput, earlier: Ontology | None = None) -> Pipeline:
            kb, engine = read_ontology(source), Reasoner(reasoner, reasoner_timeout)
            evidence = load_evidence(kb, data, inference=inference, reasoner=engine)
            scope = Scope(evidence.kb, bases)
            context = Context(evidence, loaded, scope, held, engine, text_model, earlier, folder)
            return Pipeline(context, examples)

        self._earlier = None if since is None else prepare(since)
        self.pipeline = prepare(ontology, self._earlier.context.kb if self._earlier else None)
        self.kb = self.pipeline.context.kb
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
        self,
        kinds: Iterable[Kind | str] = (),
        classes: Iterable[str] = (),
        top: int | None = None,
        expressions: bool = False,
    ) -> Findings:
        """The axioms worth adding. `top` counts per class if any are named; 0 gives all.

        With `expressions`, restrictions and definitions are mined too.
        """
        chosen = list(dict.fromkeys(map(Kind, listed(kinds)))) or DEFAULT_KINDS
        iris = list(dict.fromkeys(self._names.resolve(str(name)) for name in listed(classes)))
        top, ids = (TOP_PER_CLASS if iris else TOP) if top is None else top, self.kb.classes.ids
        decisions = read_decisions(self.decisions)
        found = self.pipeline.suggest(
            decisions, chosen, [ids[x] for x in iris], top, self._earlier, expressions
        )
        found.notes[:0] = filter(None, [self.outdated])
        return found

    @checked
    def audit(self, level: Level | str = Level.QUESTION, top: int | None = None) -> Findings:
        """Errors, then warnings, then questions, as far down as `level`.

        Only the questions need training. With `top`, they are the so many likeliest whatever their
        confidence; 0 gives all.
        """
        if top is not None and top < 0:
            raise AxiomScoreError("the number of questions cannot be negative")
        kb, decisions = self.kb, read_decisions(self.decisions)
        if not self.pipeline.audit.errors:
            file = next(iter(kb.origin.files), None)
            if kb.data.is_unrelated:
                raise AxiomScoreError(f"{UNRELATED}, so the data was not checked")
            if len(kb.classes) == 1 and not (kb.logical_axioms or kb.assertions != Assertions()):
                raise AxiomScoreError(
                    "it holds no class and no axiom, so nothing was checked", file
                )
        return self.pipeline.audited(decisions, Level(level), top, self._earlier)

    @checked
    def repair(self, path: PathLike) -> Repair:
        """Write a SPARQL Update of a few deletions after which no individual violates anything.

        The result has the `axioms` and `facts` that it deletes, and what is `left` to a curator.
        """
        context, sound = self.pipeline.context, trusted(read_decisions(self.decisions))
        found = repair(context.counted, context.knowledge, sound)
        text, left = sparql_update(self.kb, found)
        with atomic_write(path) as stream:
            stream.write(text)
        axioms, facts = ([x for x in each if x not in left] for each in found[:2])
        return Repair(axioms, facts, left)
