"""From an ontology and what `--data` names to evidence."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.collector import Collector
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.saved import read_facts
from axiomscore.files.outputs import Content, content_of
from axiomscore.ontology.facts import Facts, term_iris
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.triples import TripleSource, read_triples
from axiomscore.progress import track
from axiomscore.reasoning.reasoner import Reasoner

log = logging.getLogger(__name__)

_DEFAULT = Reasoner()
DataInput: TypeAlias = Evidence | TripleSource | Sequence[Evidence | TripleSource]


def load_evidence(
    kb: Ontology, data: DataInput = (), *, inference: bool = True, reasoner: Reasoner = _DEFAULT
) -> Evidence:
    """The ontology's own individuals and those of files, graphs or an endpoint.

    Evidence that was read without `inference` stays so.
    """
    given = next((each for each in sources_of(data) if isinstance(each, Evidence)), None)
    stated = _stated(kb, data, linked=inference).stated
    if not inference or (given and not given.inference):
        return stated
    evidence = stated.inferred(reasoner)
    if not given:
        knowledge = stated.knowledge(reasoner)
        lost = [f"{x} implies too much to list" for x in knowledge.data.skipped]
        for cause in filter(None, [knowledge.trouble, *lost]):
            log.warning("%s, so some entailed members may be missing", cause)
    return evidence


def _stated(kb: Ontology, data: DataInput, linked: bool) -> Evidence:
    """Unless `linked`, relations and values are read in a second pass, if they are needed."""
    sources = sources_of(data)
    if any(
        isinstance(s, Evidence) or (is_file(s) and content_of(s) is Content.EVIDENCE)
        for s in sources
    ):
        if len(sources) > 1:
            raise AxiomScoreError("saved or loaded evidence cannot be combined with other data")
        if not isinstance(sources[0], Evidence):
            saved = Evidence(kb, read_facts(sources[0], kb))
            if not saved.local:
                log.info("%s holds an endpoint's counts, without its individuals' names", *sources)
            return saved
        if sources[0].kb.fingerprint != kb.fingerprint:
            raise AxiomScoreError("the evidence was read for another ontology")
        return sources[0]

    # A file named twice would have its blank nodes counted twice.
    sources = list({Path(s).resolve() if is_file(s) else id(s): s for s in sources}.values())
    if urls := {source for source in sources if _is_url(source)}:
        evidence = _with_endpoint(kb, urls, [source for source in sources if not _is_url(source)])
    elif not linked and all(map(is_file, sources)):
        again = partial(_from_files, kb, [Path(source).absolute() for source in sources], True)
        evidence = Evidence(kb, _from_files(kb, sources, False), read_links=again)
    else:
        # A pipe cannot be read again, and a graph may change.
        evidence = Evidence(kb, _from_files(kb, sources, True))
    _point_out_mismatches(evidence, sources)
    return evidence


def sources_of(data: DataInput) -> list[Any]:
    return list(data) if isinstance(data, Sequence) and not isinstance(data, str) else [data]


def _point_out_mismatches(evidence: Evidence, sources: Sequence[Any]) -> None:
    for source in sources:
        if is_file(source) and not Path(source).stat().st_size:
            log.warning("%s is empty", source)
    if sources and not evidence.sizes[evidence.kb.hierarchy.node > 0].any():
        log.warning("no individual in the data has a class of the ontology as its rdf:type")
    elif foreign := evidence.facts.types[len(evidence.sizes) :]:
        log.info(
            "types in the data that the ontology lacks: %d, such as <%s>", len(foreign), foreign[0]
        )


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and not _is_url(source) and Path(source).is_file()


def _is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def _collect(kb: Ontology, sources: Sequence[TripleSource], linked: bool) -> Collector:
    collector = Collector(kb.signature, linked=linked)
    collector.add_assertions(kb.assertions)
    for source in track(sources, "Reading the data") if sources else ():
        collector.add_triples(read_triples(source))
    return collector


def _from_files(kb: Ontology, sources: Sequence[TripleSource], linked: bool) -> Facts:
    return _collect(kb, sources, linked).finish()


def _with_endpoint(kb: Ontology, urls: set[str], files: Sequence[TripleSource]) -> Evidence:
    from axiomscore.evidence.remote import RemoteTypes

    if len(urls) > 1:
        raise AxiomScoreError(
            "give one endpoint only: two cannot tell which individuals they share"
        )
    remote, collector = RemoteTypes(urls.pop()), _collect(kb, files, False)
    known = {*collector.individuals, *term_iris(kb.signature)}
    types, groups = remote.read(sorted(name for name in known if ":" in name and name[0] != "_"))
    collector.add_types(types)
    return Evidence(kb, replace(collector.finish(groups), links=None), name_remote=remote.members)
