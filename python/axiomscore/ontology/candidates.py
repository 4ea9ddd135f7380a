"""Files of candidate axioms."""

import re
from collections.abc import Collection, Iterator

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.tables import read_table
from axiomscore.files.inputs import Input, PathLike, open_input
from axiomscore.files.syntax import is_ontology


def read_candidates(
    path: PathLike, kinds: Collection[Kind] = tuple(Kind)
) -> Iterator[tuple[int, str]]:
    """Stream the (line, text) of each axiom in a list, a table or an ontology; `-` is stdin.

    Nothing is parsed. An ontology gives its own axioms of these `kinds`, at line 0.
    """
    with open_input(path) as source:
        if (records := read_table(source)) is not None:
            for line, cells in records:
                yield line, cells["axiom"]
        elif is_ontology(source):
            yield from _stated(source, kinds)
        else:
            yield from candidate_lines(source)


def candidate_lines(source: Input) -> Iterator[tuple[int, str]]:
    """The (line, text) of each entry in a plain list."""
    for line, text in enumerate(source.text(), 1):
        text = text.strip()
        if text and text[0] != "#":
            yield line, _unquoted(text) if text[0] == '"' else text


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
