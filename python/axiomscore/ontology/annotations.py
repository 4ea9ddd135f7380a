"""Labels, synonyms, definitions and deprecation."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from axiomscore.axioms.namespaces import DC, DCTERMS, OBO, OBO_IN_OWL, OWL, RDFS, SKOS
from axiomscore.axioms.vocabulary import Vocabulary, local_name
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.statements import Statements

_FOREIGN = 3
# In order of preference.
_LABELS = (RDFS + "label", SKOS + "prefLabel")
_SYNONYMS = (OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel", OBO + "IAO_0000118")
_DEFINITIONS = (
    *(OBO + "IAO_0000115", SKOS + "definition"),
    *(DCTERMS + "description", DC + "description", RDFS + "comment"),
)
_LOOSE = tuple(f"{OBO_IN_OWL}has{scope}Synonym" for scope in ("Related", "Broad", "Narrow"))
REPLACED_BY = OBO + "IAO_0100001"
_SUCCESSORS = (
    *(REPLACED_BY, DCTERMS + "isReplacedBy"),
    *(f"{scheme}://schema.org/supersededBy" for scheme in ("http", "https")),
)
CONSIDER = OBO_IN_OWL + "consider"
TEXT_PROPERTIES = frozenset([*_LABELS, *_SYNONYMS, *_LOOSE, *_DEFINITIONS, OWL + "deprecated"])


class Annotations:
    """Texts are in `language` where there is a choice, or else in English."""

    def __init__(self, graph: Statements, language: str | None = None) -> None:
        self._graph, self._language = graph, (language or "en").lower()
        self._spoken = Counter(
            (text.language or "").lower() for p in _LABELS for _, text in graph.literals.get(p, ())
        )
        if language and not any(map(self._is_asked, self._spoken)):
            others = ", ".join(tag or "untagged" for tag, _ in self._spoken.most_common(12))
            raise AxiomScoreError(f"no label is in {language!r}; it has {others or 'no labels'}")
        # A name made of words reads better than a label in a language that was not asked for.
        self.labels = {
            node: text
            for node, (rank, text) in self._preferred(_LABELS).items()
            if rank < _FOREIGN or not re.fullmatch(r"[\D]{3,}", local_name(node))
        }
        self._texts: dict[str, dict[str, Any]] = {
            "labels": self.labels,
            "definitions": {n: text for n, (_, text) in self._preferred(_DEFINITIONS).items()},
            "synonyms": self._others((*_LABELS, *_SYNONYMS), lambda rank: rank < _FOREIGN),
            "loose_synonyms": self._others(_LOOSE, lambda rank: rank < _FOREIGN),
            "other_labels": self._others(_LABELS, lambda _: True),
            "foreign_synonyms": self._others(_SYNONYMS, lambda rank: rank == _FOREIGN),
        }
        self._deprecated = graph.typed(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
        for node, literal in graph.literals.get(OWL + "deprecated", ()):
            if literal.value.strip().lower() in ("true", "1"):
                self._deprecated.add(node)
        for node, parent in graph.pairs(RDFS + "subClassOf"):
            if parent == OBO_IN_OWL + "ObsoleteClass":
                self._deprecated.update([node, parent])

    def vocabulary(self, iris: Sequence[str]) -> Vocabulary:
        texts: dict[str, Any] = {
            field: {iri: found[iri] for iri in iris if iri in found}
            for field, found in self._texts.items()
        }
        return Vocabulary(iris, deprecated=frozenset(self._deprecated.intersection(iris)), **texts)

    def successors(self, certain: bool) -> dict[str, list[str]]:
        """What replaces each obsolete term or, unless `certain`, what might."""
        found = defaultdict(set)
        for predicate in _SUCCESSORS if certain else [CONSIDER]:
            for node, other in self._graph.pairs(predicate):
                found[node].add(other)
            # OBO files that were converted to OWL give an id as text.
            for node, _, _, text in self._literals(predicate):
                found[node].add(re.sub(r"^(\w+):(\w+)$", rf"{OBO}\1_\2", text))
        return {node: sorted(others) for node, others in found.items()}

    def _is_asked(self, tag: str) -> bool:
        return f"{tag}-".startswith(f"{self._language}-")

    def _literals(self, predicate: str) -> Iterator[tuple[str, int, str, str]]:
        """The node, the language's rank and tag, and the text."""
        ranks: dict[str | None, tuple[int, str]] = {}
        for node, literal in self._graph.literals.get(predicate, ()):
            if (language := literal.language) not in ranks:
                tag = (language or "").lower()
                fits = [self._is_asked(tag), not tag, tag.partition("-")[0] == "en", True]
                ranks[language] = fits.index(True), tag
            if text := literal.value.strip().replace("\r\n", "\n"):
                yield node, *ranks[language], text

    def _preferred(self, predicates: Sequence[str]) -> dict[str, tuple[int, str]]:
        """Each node's best text and its language's rank, whatever the order of the file."""
        best: dict[str, tuple[int, int, int, int, str]] = {}
        for place, predicate in enumerate(predicates):
            for node, rank, tag, text in self._literals(predicate):
                offer = max(rank, 1), place, rank, -self._spoken[tag] * (rank == _FOREIGN), text
                if node not in best or offer < best[node]:
                    best[node] = offer
        return {node: (offer[2], offer[-1]) for node, offer in best.items()}

    def _others(
        self, predicates: Sequence[str], wanted: Callable[[int], bool]
    ) -> dict[str, list[str]]:
        found = defaultdict(set)
        for predicate in predicates:
            for node, rank, _, text in self._literals(predicate):
                if wanted(rank) and text != self.labels.get(node):
                    found[node].add(text)
        return {node: sorted(texts) for node, texts in found.items()}
