"""What is done with a triple of the data, by its predicate."""

from collections.abc import Collection
from enum import IntEnum

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.namespaces import OWL, RDF, SWRL
from axiomscore.axioms.terms import NOTHING, THING
from axiomscore.axioms.unscored import CHARACTERISTICS
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.ontology.entities import may_state_facts
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.statements import is_structure

TELLING = (
    *(THING, NOTHING, SWRL + "Imp"),
    *(OWL + name for name in ("AllDifferent", "AllDisjointClasses", "AllDisjointProperties")),
    *(f"{OWL}{name}Property" for name in ("Annotation", "Functional", *CHARACTERISTICS)),
    OWL + "Ontology",
)
"""The types whose triples are structure too. The first also stands for anonymous classes."""


class Use(IntEnum):
    NONE = 0
    TYPE = 1
    LINK = 2
    SAME = 3
    STRUCTURE = 4
    MISMATCHED = 5
    """A literal stands for an individual, or the reverse."""


class Properties(dict[str, int]):
    """The column of each predicate among the properties of one sort; -1 if it is none of them.

    One that the ontology does not declare gets the next column.
    """

    def __init__(self, terms: Vocabulary, barred: Collection[str]) -> None:
        super().__init__(terms.ids)
        self.known, self._barred = len(terms), barred
        self.added: list[str] = []

    def __missing__(self, iri: str) -> int:
        self[iri] = self.known + len(self.added) if self.takes(iri) else -1
        self.added += [iri] * (self[iri] >= 0)
        return self[iri]

    def declares(self, iri: str) -> bool:
        return 0 <= self.get(iri, -1) < self.known

    def takes(self, iri: str) -> bool:
        return self.declares(iri) or (iri not in self._barred and may_state_facts(iri))

    def in_order(self, rows: Ids, without: Collection[str]) -> tuple[list[str], Ids]:
        """The added ones by IRI, whatever the order of the data, and the rows to match."""
        if not self.added:
            return [], rows
        kept = sorted(iri for iri in self.added if iri not in without)
        place = np.append(np.arange(self.known), np.full(len(self.added), -1)).astype(np.int32)
        place[[self[iri] for iri in kept]] = self.known + np.arange(len(kept))
        rows[:, 1] = place[rows[:, 1]]
        return kept, rows if len(kept) == len(self.added) else rows[rows[:, 1] >= 0]


class Uses:
    def __init__(self, kb: Ontology) -> None:
        objects, values = kb.properties, kb.signature.data_properties
        self.properties = (
            Properties(objects, {*values.iris, *kb.annotation_properties}),
            Properties(values, {*objects.iris, *kb.annotation_properties}),
        )
        """For objects that are individuals, and for those that are literals."""
        self.skip_bad_lines = kb.origin.reading.skip_bad_lines

    def of(self, predicate: str, is_value: bool) -> Use:
        if predicate == RDF + "type":
            return Use.TYPE
        if self.properties[is_value].takes(predicate):
            return Use.LINK
        if predicate == OWL + "sameAs" and not is_value:
            return Use.SAME
        if is_structure(predicate):
            return Use.STRUCTURE
        return Use.MISMATCHED if self.properties[not is_value].declares(predicate) else Use.NONE
