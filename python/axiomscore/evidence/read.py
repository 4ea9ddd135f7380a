"""From an ontology and what `--data` names to evidence."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.collector import Collector
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.facts import Facts
from axiomscore.ontology.knowledge import KnowledgeBase
from axiomscore.ontology.triples import TripleSource, read_triples

DataInput: TypeAlias = Evidence | TripleSource | Sequence[TripleSource]


def load_evidence(kb: KnowledgeBase, data: DataInput = ()) -> Evidence:
    """The ontology's own individuals and those of files, graphs or an endpoint."""
    sources: list[Any] = list(data) if isinstance(data, list | tuple) else [data]
    if len(sources) == 1 and isinstance(sources[0], Evidence):
        if sources[0].kb.fingerprint != kb.fingerprint:
            raise AxiomScoreError("the evidence was read for another ontology")
        return sources[0]
    # A pipe cannot be read again, and a graph may change.
    lazy = all(isinstance(s, str | os.PathLike) and Path(s).is_file() for s in sources)
    if lazy:
        sources = [Path(source).absolute() for source in sources]
    read = partial(_read_facts, kb, sources)
    return Evidence(kb, read(linked=not lazy), read_links=partial(read, linked=True))


def _read_facts(kb: KnowledgeBase, sources: Sequence[TripleSource], *, linked: bool) -> Facts:
    collector = Collector(kb.signature, linked=linked)
    collector.add_assertions(kb.assertions)
    for source in sources:
        collector.add_triples(read_triples(source))
    return collector.finish()
