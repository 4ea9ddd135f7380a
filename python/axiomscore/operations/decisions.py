"""Deciding on findings, and writing out what was accepted."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from axiomscore.axioms.batch import AxiomsInput, listed, text_of
from axiomscore.axioms.decisions import (
    Decision,
    Topic,
    Verdict,
    accepted,
    read_decisions,
    record,
    standing,
)
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_stated
from axiomscore.axioms.terms import Axiom
from axiomscore.curation.acceptance import refuse_unsafe
from axiomscore.curation.changes import listing, made_redundant
from axiomscore.curation.finding import Finding
from axiomscore.curation.output.accepted import accepted_file, check_target
from axiomscore.curation.output.kgcl import edge_of, kgcl
from axiomscore.curation.pipeline import Pipeline
from axiomscore.curation.verdicts import decisions_for, with_seen
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import load_evidence
from axiomscore.evidence.sources import sources_of
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write
from axiomscore.ontology.ontology import Ontology
from axiomscore.operations.reviewer import Options, Reviewer
from axiomscore.reasoning.reasoner import Reasoner

log = logging.getLogger(__name__)
REMOVE = "remove"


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
    merged: Sequence[Decision] = (),
) -> list[Decision]:
    """Record the verdicts and the `merged` decisions, or none. Those under None are forgotten."""
    forgotten = verdicts.get(None, ())
    given = [
        Decision(x, Verdict.ACCEPT, note, Topic.REMOVE)
        if v == REMOVE
        else Decision(x, Verdict(v), note)
        for v in verdicts
        if v is not None
        for x in verdicts[v]
    ]
    earlier = standing(read_decisions(decisions), (), forgotten)

    @cache
    def without(*axioms: Axiom) -> Pipeline:
        return without().without(axioms) if axioms else Reviewer(kb, **options).pipeline

    new = with_seen([*merged, *decisions_for(kb, given, earlier, faults, without)], earlier)
    if not force:
        refuse_unsafe(new, standing(earlier, new, ()), without)
    record(decisions, new, forgotten)
    return new


def decisions_to_merge(kb: Ontology, path: PathLike) -> list[Decision]:
    """Those of another decisions file, such as the report saves."""
    if not Path(path).exists():
        raise AxiomScoreError("No such file or directory", path)
    found = read_decisions(path)
    for each in accepted(found, Topic.SUGGEST):
        if not kb.signature.knows(each):
            raise AxiomScoreError(f"it accepts {each}, about terms that the ontology lacks", path)
    return found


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
    """Write what was accepted as a module, a ROBOT template or KGCL, and say how many axioms it is.

    A module's `iri` is by default made from the ontology's and the file's name.
    """
    if not Path(decisions).exists():
        raise AxiomScoreError("No such file or directory", decisions)
    held, content = read_decisions(decisions), check_target(path)
    remove = [*filter(kb.states, accepted(held, Topic.REMOVE))]
    add = [x for x in dict.fromkeys(accepted(held, Topic.ADD, Topic.SUGGEST)) if not kb.states(x)]
    if path.suffix.lower() == ".kgcl":
        needless = made_redundant(kb.without(remove), add)
        text, written = (
            kgcl(kb.signature, remove, add, needless),
            [*filter(edge_of, remove + add + needless)],
        )
        left = [
            f"{verb} {kb.signature.labelled(x)}"
            for verb, y in (("remove", remove), ("add", add))
            for x in y
            if not edge_of(x)
        ]
        if left:
            log.warning(
                "KGCL has no way to %s; a module can hold the suggestions", listing(left, "or")
            )
    else:
        base = kb.origin.iri.rstrip("#/") + "/" if kb.origin.iri else "urn:axiomscore:"
        written = accepted(held, Topic.SUGGEST)
        text = accepted_file(written, path.suffix, iri or base + quote(path.name))
        if remove:
            log.warning(
                "removals and moves cannot be written here; -o FILE.kgcl has all %d", len(remove)
            )
    with atomic_write(path, content) as stream:
        stream.write(text)
    return len(written)
