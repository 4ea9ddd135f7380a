"""From an ontology and what `--data` names to evidence."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pyoxigraph import Quad

from axiomscore.axioms.namespaces import OWL
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.collector import Collector
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.predicates import Uses
from axiomscore.evidence.saved import read_facts
from axiomscore.evidence.sources import expanded, is_file, is_url, sources_of
from axiomscore.files.inputs import open_input, plain_size
from axiomscore.files.outputs import Content, content_of
from axiomscore.files.syntax import Syntax, has_triple_a_line, syntax_of
from axiomscore.ontology.facts import Facts, term_iris
from axiomscore.ontology.imports import Imports
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.triples import (
    TripleSource,
    bad_line,
    parse_triples,
    read_triples,
    skipped_lines,
)
from axiomscore.progress import track
from axiomscore.reasoning.reasoner import Reasoner

if TYPE_CHECKING:
    from axiomscore.evidence.dumps.dump import Dump
    from axiomscore.evidence.dumps.pieces import Piece

log = logging.getLogger(__name__)

UNRELATED = "no individual in the data has a class or a property of the ontology"
DUMP_BYTES = 40 << 20
_DEFAULT = Reasoner()
DataInput: TypeAlias = Evidence | TripleSource | Sequence[Evidence | TripleSource]


def load_evidence(
    kb: Ontology,
    data: DataInput = (),
    *,
    inference: bool = True,
    reasoner: Reasoner = _DEFAULT,
    scheduler: str | None = None,
) -> Evidence:
    """The ontology's own individuals and those of files, graphs or an endpoint.

    Its `kb` has the properties that only the data uses.
    Evidence that was read without `inference` stays so.
    """
    given = next((each for each in sources_of(data) if isinstance(each, Evidence)), None)
    stated = _stated(kb, data, inference, scheduler).stated
    if not inference or (given and not given.inference):
        return stated
    evidence = stated.inferred(reasoner)
    if not given:
        knowledge = stated.knowledge(reasoner)
        lost = [f"{x} implies too much to list" for x in knowledge.data.skipped]
        for cause in filter(None, [knowledge.trouble, *lost]):
            log.warning("%s, so some entailed members may be missing", cause)
    return evidence


def _stated(kb: Ontology, data: DataInput, linked: bool, scheduler: str | None) -> Evidence:
    """Unless `linked`, relations and values are read in a second pass, if they are needed."""
    sources = expanded(data)
    dumps = _dumps(sources, scheduler)
    if any(
        isinstance(s, Evidence) or (is_file(s) and content_of(s) is Content.EVIDENCE)
        for s in sources
    ):
        if len(sources) > 1:
            raise AxiomScoreError("saved or loaded evidence cannot be combined with other data")
        if not isinstance(sources[0], Evidence):
            saved = Evidence(*read_facts(sources[0], kb))
            if not saved.local:
                log.info("%s holds an endpoint's counts, without its individuals' names", *sources)
            return _announced(saved, kb)
        if sources[0].kb.fingerprint != kb.fingerprint:
            raise AxiomScoreError("the evidence was read for another ontology")
        return sources[0]

    if urls := {source for source in sources if is_url(source)}:
        evidence = _with_endpoint(kb, urls, [source for source in sources if not is_url(source)])
    elif dumps:
        evidence = Evidence(*_with_dumps(kb, sources, dumps, scheduler))
    elif not linked and all(map(is_file, sources)):
        paths = [Path(source).absolute() for source in sources]
        evidence = Evidence(
            *_Reader(kb, sources, False).finish(),
            read_links=lambda: _Reader(kb, paths, True).finish()[1],
        )
    else:
        # A pipe cannot be read again, and a graph may change.
        evidence = Evidence(*_Reader(kb, sources, True).finish())
    for source in sources:
        if is_file(source) and not Path(source).stat().st_size:
            log.warning("%s is empty", source)
    return _announced(evidence, kb)


def _dumps(sources: Sequence[Any], scheduler: str | None) -> list[Path]:
    """The files of a triple a line, if they are large enough to repay reading them in columns."""
    files = [Path(each) for each in sources if is_file(each)]
    size = sum(map(plain_size, files))
    dumps = [*filter(_is_lines, files)] if scheduler or size >= DUMP_BYTES else []
    if scheduler and (not dumps or any(map(is_url, sources))):
        raise AxiomScoreError("a scheduler reads files of N-Triples or N-Quads, and no endpoint")
    return dumps


def _is_lines(path: Path) -> bool:
    if content_of(path) is Content.EVIDENCE:
        return False
    with open_input(path) as opened:
        return has_triple_a_line(opened)


def _with_dumps(
    kb: Ontology, sources: Sequence[Any], dumps: list[Path], scheduler: str | None
) -> tuple[Ontology, Facts]:
    from axiomscore.evidence.dumps.dump import open_dump  # Polars is slow to import

    with open_dump(dumps, Uses(kb), scheduler) as dump:
        return _Reader(kb, sources, True, dump).finish()


def _announced(evidence: Evidence, kb: Ontology) -> Evidence:
    data = evidence.kb.data
    for gap in data.left_out:
        log.warning("going on without %s", gap)
    if data.is_unrelated:
        log.warning("%s", UNRELATED)
    lacking = {
        "types": evidence.facts.types[len(kb.classes) :],
        "predicates": sorted({*data.properties, *data.data_properties} - term_iris(kb.signature)),
    }
    for what, iris in lacking.items():
        if iris:
            message = "%s that only the data has, which are read too: %d, such as <%s>"
            log.info(message, what, len(iris), iris[0])
    return evidence


class _Reader:
    """Collects the ontology's own individuals, then those of the sources and of their imports."""

    def __init__(
        self,
        kb: Ontology,
        sources: Sequence[TripleSource],
        linked: bool,
        dump: "Dump | None" = None,
    ) -> None:
        self._kb, self._given, self._dump = kb, bool(sources), dump
        self.collector, self.gaps = Collector(kb, linked=linked), list[str]()
        self.collector.add_assertions(kb.assertions)
        self._skipping = self.gaps if kb.origin.reading.skip_bad_lines else None
        files = [*kb.origin.files, *(Path(each) for each in sources if is_file(each))]  # type: ignore[arg-type]
        self._imports = Imports(files, kb.origin.known)
        done = {x for x, pieces in (dump.scanned() if dump else ()) if self._add_pieces(x, pieces)}
        for source in track(sources, "Reading the data") if sources[len(done) :] else ():
            path = Path(source) if isinstance(source, str | os.PathLike) else None
            if path not in done:
                self._add(read_triples(source, gaps=self._skipping), path)
        # Data often imports a vocabulary only to name it, so one that is missing is no error.
        for path, url in self._imports.follow(kb.origin.reading.fetch_imports, True):
            with open_input(path, url) as opened:
                self._add(parse_triples(opened, {}, url, self._skipping), None if url else path)
        self.gaps += [f"the data's import <{iri}>" for iri in self._imports.missing]

    def finish(self, groups: Mapping[frozenset[str], int] | None = None) -> tuple[Ontology, Facts]:
        is_unrelated = (self._given or groups is not None) and not self.collector.is_related
        kb, facts = self.collector.finish(groups, self._dump)
        left_out = (*self.gaps, *kb.data.left_out)
        return kb.with_data(kb.data._replace(left_out=left_out, is_unrelated=is_unrelated)), facts

    def _add(self, quads: Iterator[Quad], path: Path | None) -> None:
        with self._noting_imports(path):
            self.collector.add_triples(quads)

    def _add_pieces(self, path: Path, pieces: "Sequence[Piece]") -> bool:
        """False if the file only began as N-Triples, and has to be read as Turtle."""
        starts = accumulate((each.lines for each in pieces), initial=1)
        bad = [start + at for start, each in zip(starts, pieces, strict=False) for at in each.bad]
        if bad:
            with open_input(path) as opened:
                if syntax_of(opened) is not Syntax.LINES and self._skipping is None:
                    return False
                if self._skipping is None:
                    raise bad_line(next(each.cause for each in pieces if each.bad), bad[0])
            self.gaps.append(skipped_lines(bad, str(path)))
        with self._noting_imports(path):
            for each in pieces:
                self.collector.add_piece(each)
        return True

    @contextmanager
    def _noting_imports(self, path: Path | None) -> Iterator[None]:
        structure = self.collector.structure
        seen = len(structure.imports())
        yield
        self._imports.note(structure.ontology_names(), structure.imports()[seen:], path)


def _with_endpoint(kb: Ontology, urls: set[str], files: Sequence[TripleSource]) -> Evidence:
    from axiomscore.evidence.remote import MOST_RELATIONS, RemoteTypes

    if len(urls) > 1:
        raise AxiomScoreError(
            "give one endpoint only: two cannot tell which individuals they share"
        )
    remote, reader = RemoteTypes(urls.pop()), _Reader(kb, files, False)
    collector, signature = reader.collector, kb.signature
    known = {*collector.individuals, *term_iris(signature)}
    types, groups = remote.read(sorted(name for name in known if ":" in name and name[0] != "_"))
    collector.add_types(types)
    used = {iri for _, iri in types}.union(*groups)
    collector.is_related |= not used.isdisjoint(kb.classes.iris[1:])
    properties = [OWL + "sameAs", *kb.properties.iris[1:], *signature.data_properties.iris]
    if count := remote.relations(properties):
        more = " or more" * (count == MOST_RELATIONS)
        reader.gaps.append(f"{count:,}{more} relations and values that the endpoint holds")
    if collector.skipped_links:
        reader.gaps.append("the relations and values in files, since an endpoint is among the data")
    kb, facts = reader.finish(groups)
    return Evidence(kb, replace(facts, links=None), name_remote=remote.members)
