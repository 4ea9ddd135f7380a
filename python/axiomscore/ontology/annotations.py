"""Labels, synonyms, definitions and deprecation."""

from collections import defaultdict
from collections.abc import Sequence

from pyoxigraph import Literal

from axiomscore.axioms.namespaces import DC, DCTERMS, OBO, OBO_IN_OWL, OWL, RDFS, SKOS
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.ontology.statements import Statements

_FOREIGN = 2
# In order of preference.
_LABELS = (RDFS + "label", SKOS + "prefLabel")
_SYNONYMS = (OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel", OBO + "IAO_0000118")
_DEFINITIONS = (
    *(OBO + "IAO_0000115", SKOS + "definition"),
    *(DCTERMS + "description", DC + "description", RDFS + "comment"),
)
TEXT_PROPERTIES = frozenset([*_LABELS, *_SYNONYMS, *_DEFINITIONS, OWL + "deprecated"])


class Annotations:
    def __init__(self, graph: Statements) -> None:
        self.labels = _preferred(graph, _LABELS)
        self._definitions = _preferred(graph, _DEFINITIONS)
        self._synonyms = defaultdict(set)
        for predicate in (*_LABELS, *_SYNONYMS):
            for node, literal in graph.literals.get(predicate, ()):
                text = _text(literal)
                if text and text != self.labels.get(node) and _rank(literal.language) < _FOREIGN:
                    self._synonyms[node].add(text)
        self._deprecated = graph.typed(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
        for node, literal in graph.literals.get(OWL + "deprecated", ()):
            if literal.value.strip().lower() in ("true", "1"):
                self._deprecated.add(node)
        for node, parent in graph.pairs(RDFS + "subClassOf"):
            if parent == OBO_IN_OWL + "ObsoleteClass":
                self._deprecated.update([node, parent])

    def vocabulary(self, iris: Sequence[str]) -> Vocabulary:
        return Vocabulary(
            iris,
            {iri: self.labels[iri] for iri in iris if iri in self.labels},
            {iri: sorted(self._synonyms[iri]) for iri in iris if iri in self._synonyms},
            {iri: self._definitions[iri] for iri in iris if iri in self._definitions},
            frozenset(self._deprecated.intersection(iris)),
        )


def _text(literal: Literal) -> str:
    return literal.value.strip().replace("\r\n", "\n")


def _rank(language: str | None) -> int:
    if not language:
        return 1
    return 0 if language.lower().partition("-")[0] == "en" else _FOREIGN


def _preferred(graph: Statements, predicates: Sequence[str]) -> dict[str, str]:
    """Each node's best text: English first, and the same whatever the order of the file."""
    best: dict[str, tuple[bool, int, int, str]] = {}
    for place, predicate in enumerate(predicates):
        for node, literal in graph.literals.get(predicate, ()):
            rank = _rank(literal.language)
            offer = rank == _FOREIGN, place, rank, _text(literal)
            if offer[-1] and (node not in best or offer < best[node]):
                best[node] = offer
    return {node: offer[-1] for node, offer in best.items()}
