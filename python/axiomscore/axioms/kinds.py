"""The axiom types, and all that differs between them."""

from enum import StrEnum
from typing import NoReturn

from axiomscore.errors import AxiomScoreError


class Sort(StrEnum):
    """What stands on one side of an axiom."""

    CLASS = "class"
    PROPERTY = "property"


class Kind(StrEnum):
    """An axiom type, by its name in functional syntax."""

    SUBCLASS = "SubClassOf"
    DISJOINT = "DisjointClasses"
    EQUIVALENT = "EquivalentClasses"
    SUBPROPERTY = "SubObjectPropertyOf"
    DISJOINT_PROPERTIES = "DisjointObjectProperties"
    EQUIVALENT_PROPERTIES = "EquivalentObjectProperties"
    DOMAIN = "ObjectPropertyDomain"
    RANGE = "ObjectPropertyRange"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown axiom type {value!r}; choose from {', '.join(cls)}")

    @property
    def is_disjointness(self) -> bool:
        return self in (Kind.DISJOINT, Kind.DISJOINT_PROPERTIES)

    @property
    def is_equivalence(self) -> bool:
        return self in (Kind.EQUIVALENT, Kind.EQUIVALENT_PROPERTIES)

    @property
    def symmetric(self) -> bool:
        return self.is_disjointness or self.is_equivalence

    @property
    def score_range(self) -> tuple[float, float]:
        """A disjointness scores its possibility; the others their acceptance/rejection index."""
        return (0.0, 1.0) if self.is_disjointness else (-1.0, 1.0)

    @property
    def acceptance(self) -> float:
        """The score above which the literature accepts an axiom."""
        return 0.85 if self.is_disjointness else 1 / 3

    @property
    def sorts(self) -> tuple[Sort, Sort]:
        """What stands on the left and on the right."""
        if self in CLASS_KINDS:
            return Sort.CLASS, Sort.CLASS
        if self in (Kind.DOMAIN, Kind.RANGE):
            return Sort.PROPERTY, Sort.CLASS
        return Sort.PROPERTY, Sort.PROPERTY


CLASS_KINDS = (Kind.SUBCLASS, Kind.DISJOINT, Kind.EQUIVALENT)


class Source(StrEnum):
    """Where a score comes from. It travels with every score that users see."""

    EXACT = "exact"
    PREDICTED = "predicted"
    SCHEMA = "schema"
    NO_EVIDENCE = "no-evidence"
