"""An ontology in an editor: axioms in functional syntax, which come and go."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from zlib import crc32

from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.build import build_ontology
from axiomscore.ontology.ontology import Ontology, Origin
from axiomscore.ontology.read import collector_paused, merge_imports
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.syntaxes.functional import parse_functional
from axiomscore.ontology.syntaxes.mapping import Mapper
from axiomscore.progress import track

_PAGES = 128
_Page = tuple[bool, int]


class Document:
    """The axioms are spread over pages, and only a page that has changed is parsed again."""

    def __init__(self) -> None:
        self._pages = defaultdict[_Page, Counter[str]](Counter)
        self._parsed: dict[_Page, Statements] = {}

    def change(self, is_imported: bool, added: Iterable[str], removed: Iterable[str]) -> None:
        """An axiom that was added twice, as with two annotations, must be removed twice."""
        for step, axioms in ((1, added), (-1, removed)):
            for axiom in axioms:
                # An anonymous individual is one and the same only within a page.
                number = 0 if " _:" in axiom or "(_:" in axiom else crc32(ascii(axiom).encode())
                self._pages[page := (is_imported, number % _PAGES)][axiom] += step
                self._parsed.pop(page, None)

    def ontology(self, iri: str) -> Ontology:
        own, imported = graphs = Statements(), Statements()
        with collector_paused():
            for page in track(sorted(self._pages), "Reading the ontology"):
                if page not in self._parsed:
                    self._parsed[page] = _parsed(sorted(+self._pages[page]))
                graphs[page[0]].merge(self._parsed[page])
            return build_ontology(
                own, {}, Origin(iri or None, (), (), *merge_imports(own, imported))
            )


def _parsed(axioms: list[str]) -> Statements:
    graph, text = Statements(), "\n".join(axioms)
    try:
        graph.add(parse_functional(text, Mapper("urn:axiomscore:", {})))
    except AxiomScoreError as error:
        where = text.split("\n")[error.line - 1][:300] if error.line else "an axiom"
        raise AxiomScoreError(f"cannot read {where}: {error.cause}") from None
    return graph
