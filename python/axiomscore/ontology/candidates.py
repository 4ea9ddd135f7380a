"""Files of candidate axioms."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.tables import read_table
from axiomscore.files.inputs import Input, PathLike, open_input
from axiomscore.files.syntax import is_ontology

_BATCH = 32_768
Lines: TypeAlias = tuple[Sequence[int], Sequence[str]]
"""The numbers of some lines, and their texts."""


def read_candidates(
    path: PathLike, kinds: Collection[Kind] = tuple(Kind)
) -> Iterator[tuple[int, str]]:
    """Stream the (line, text) of each axiom in a list, a table or an ontology; `-` is stdin.

    Nothing is parsed. An ontology gives its own axioms of these `kinds`, at line 0.
    """
    return _singly(candidate_batches(path, kinds))


def candidate_batches(path: PathLike, kinds: Collection[Kind]) -> Iterator[Lines]:
    with open_input(path) as source:
        if (records := read_table(source)) is not None:
            yield from _batched((line, cells["axiom"]) for line, cells in records)
        elif is_ontology(source):
            yield from _batched(_stated(source, kinds))
        else:
            yield from _listed(source)


def candidate_lines(source: Input) -> Iterator[tuple[int, str]]:
    """The (line, text) of each entry in a plain list."""
    return _singly(_listed(source))


def _listed(source: Input) -> Iterator[Lines]:
    lines, start = map(str.strip, source.text()), 1
    while texts := list(islice(lines, _BATCH)):
        numbers = range(start, start := start + len(texts))
        if min(texts) >= "$":  # which an empty line, a comment and a quotation sort before
            yield numbers, texts
        else:
            entries = zip(numbers, texts, strict=True)
            yield from _batched((n, _unquoted(x)) for n, x in entries if x and x[0] != "#")


def _batched(entries: Iterator[tuple[int, str]]) -> Iterator[Lines]:
    while batch := list(islice(entries, _BATCH)):
        numbers, texts = zip(*batch, strict=True)
        yield numbers, texts


def _singly(batches: Iterator[Lines]) -> Iterator[tuple[int, str]]:
    return (entry for batch in batches for entry in zip(*batch, strict=True))


def _unquoted(text: str) -> str:
    """A spreadsheet saves a single column with quotes round some of its cells."""
    is_cell = re.fullmatch(r'"(?:[^"]|"")*+"', text)
    return text[1:-1].replace('""', '"') if is_cell else text


def _stated(source: Input, kinds: Collection[Kind]) -> Iterator[tuple[int, str]]:
    from axiomscore.ontology.entities import find_entities
    from axiomscore.ontology.stated import stated_axioms
    from axiomscore.ontology.statements import Statements
    from axiomscore.ontology.triples import parse_triples

    graph = Statements()
    graph.add(parse_triples(source, {}))
    graph.assert_annotated()
    axioms = stated_axioms(graph, find_entities(graph))
    # Sorted, since triples have no order.
    return iter(sorted((0, str(axiom)) for axiom in axioms if axiom.kind in kinds))
