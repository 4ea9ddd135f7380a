"""The table of axiom types: all that differs between them. docs/code.md shows how to add one."""

from enum import Enum, StrEnum, auto
from typing import Any, NoReturn, Self

from axiomscore.axioms.namespaces import OWL, RDFS
from axiomscore.errors import AxiomScoreError


class Sort(StrEnum):
    """What an operand is."""

    CLASS = "class"
    PROPERTY = "property"
    DATA_PROPERTY = "data property"
    DATATYPE = "datatype"


class Meaning(Enum):
    """What an axiom says of its operands. Scores and reasoning go by this, not by the type."""

    INCLUSION = auto()
    DISJOINTNESS = auto()
    EQUIVALENCE = auto()
    CONSTRAINT = auto()
    """It forbids some uses of one property, and so of its sub-properties too."""
    CLOSURE = auto()
    """It implies more pairs of one property."""
    INVERSION = auto()


_C, _P, _D, _T = Sort
_UNDER, _APART, _SAME, _LIMITS, _CLOSES, _MIRRORS = Meaning
_TRAIT = "CHARACTERISTIC"


class Kind(StrEnum):
    """An axiom type. Its value is its name in functional syntax."""

    sorts: tuple[Sort, ...]
    """Of each operand. A symmetric type may repeat the last."""
    meaning: Meaning
    counted: str
    """What is counted or, if the type `is_tallied`, the function in `evidence.tallies` for it."""
    manchester: str
    rdf: str
    """The predicate between two operands, or the class of a single one."""
    robot: str
    """The column of a ROBOT template."""

    # fmt: off
    SUBCLASS = ("SubClassOf", (_C, _C), _UNDER, "individuals",
                "SubClassOf", RDFS + "subClassOf", "SC %")
    DISJOINT = ("DisjointClasses", (_C, _C), _APART, "individuals",
                "DisjointWith", OWL + "disjointWith", "DC %")
    EQUIVALENT = ("EquivalentClasses", (_C, _C), _SAME, "individuals",
                  "EquivalentTo", OWL + "equivalentClass", "EC %")
    SUBPROPERTY = ("SubObjectPropertyOf", (_P, _P), _UNDER, "pairs",
                   "SubPropertyOf", RDFS + "subPropertyOf", "SP %")
    DISJOINT_PROPERTIES = ("DisjointObjectProperties", (_P, _P), _APART, "pairs",
                           "DisjointWith", OWL + "propertyDisjointWith", "DP %")
    EQUIVALENT_PROPERTIES = ("EquivalentObjectProperties", (_P, _P), _SAME, "pairs",
                             "EquivalentTo", OWL + "equivalentProperty", "EP %")
    DOMAIN = ("ObjectPropertyDomain", (_P, _C), _UNDER, "subjects",
              "Domain", RDFS + "domain", "DOMAIN")
    RANGE = ("ObjectPropertyRange", (_P, _C), _UNDER, "objects",
             "Range", RDFS + "range", "RANGE")
    FUNCTIONAL = ("FunctionalObjectProperty", (_P,), _LIMITS, "several_values",
                  "Functional", OWL + "FunctionalProperty", _TRAIT)
    INVERSE_FUNCTIONAL = ("InverseFunctionalObjectProperty", (_P,), _LIMITS, "several_subjects",
                          "InverseFunctional", OWL + "InverseFunctionalProperty", _TRAIT)
    INVERSE = ("InverseObjectProperties", (_P, _P), _MIRRORS, "mirrored_pairs",
               "InverseOf", OWL + "inverseOf", "IP %")
    SYMMETRIC = ("SymmetricObjectProperty", (_P,), _CLOSES, "ways_back",
                 "Symmetric", OWL + "SymmetricProperty", _TRAIT)
    ASYMMETRIC = ("AsymmetricObjectProperty", (_P,), _LIMITS, "mutual_pairs",
                  "Asymmetric", OWL + "AsymmetricProperty", _TRAIT)
    TRANSITIVE = ("TransitiveObjectProperty", (_P,), _CLOSES, "shortcuts",
                  "Transitive", OWL + "TransitiveProperty", _TRAIT)
    REFLEXIVE = ("ReflexiveObjectProperty", (_P,), _CLOSES, "loops_everywhere",
                 "Reflexive", OWL + "ReflexiveProperty", _TRAIT)
    IRREFLEXIVE = ("IrreflexiveObjectProperty", (_P,), _LIMITS, "loops",
                   "Irreflexive", OWL + "IrreflexiveProperty", _TRAIT)
    DATA_SUBPROPERTY = ("SubDataPropertyOf", (_D, _D), _UNDER, "included_pairs",
                        "SubPropertyOf", RDFS + "subPropertyOf", "SP %")
    DISJOINT_DATA_PROPERTIES = ("DisjointDataProperties", (_D, _D), _APART, "shared_pairs",
                                "DisjointWith", OWL + "propertyDisjointWith", "DP %")
    EQUIVALENT_DATA_PROPERTIES = ("EquivalentDataProperties", (_D, _D), _SAME, "same_pairs",
                                  "EquivalentTo", OWL + "equivalentProperty", "EP %")
    DATA_DOMAIN = ("DataPropertyDomain", (_D, _C), _UNDER, "owners",
                   "Domain", RDFS + "domain", "DOMAIN")
    DATA_RANGE = ("DataPropertyRange", (_D, _T), _UNDER, "values_within",
                  "Range", RDFS + "range", "RANGE")
    DATA_FUNCTIONAL = ("FunctionalDataProperty", (_D,), _LIMITS, "several_values",
                       "Functional", OWL + "FunctionalProperty", _TRAIT)
    # fmt: on

    def __new__(cls, name: str, *row: Any) -> Self:
        kind = str.__new__(cls, name)
        kind._value_ = name
        kind.sorts, kind.meaning, kind.counted, kind.manchester, kind.rdf, kind.robot = row
        return kind

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise AxiomScoreError(f"unknown axiom type {value!r}; choose from {', '.join(cls)}")

    @property
    def is_disjointness(self) -> bool:
        return self.meaning is Meaning.DISJOINTNESS

    @property
    def is_equivalence(self) -> bool:
        return self.meaning is Meaning.EQUIVALENCE

    @property
    def is_constraint(self) -> bool:
        return self.meaning is Meaning.CONSTRAINT

    @property
    def symmetric(self) -> bool:
        return self.meaning in (Meaning.DISJOINTNESS, Meaning.EQUIVALENCE, Meaning.INVERSION)

    @property
    def is_data(self) -> bool:
        return Sort.DATA_PROPERTY in self.sorts

    @property
    def is_tallied(self) -> bool:
        """Whether it is counted one axiom at a time, from its properties' relations."""
        return bool(self.sorts) and not (self.compares or Sort.CLASS in self.sorts)

    @property
    def compares(self) -> bool:
        """Whether it is between two terms of one hierarchy."""
        is_plain = not self.is_data and self.meaning is not Meaning.INVERSION
        return self.sorts == self.sorts[:1] * 2 and is_plain

    @property
    def score_range(self) -> tuple[float, float]:
        """A disjointness scores its possibility; the others their acceptance/rejection index."""
        return (0.0, 1.0) if self.is_disjointness else (-1.0, 1.0)

    @property
    def acceptance(self) -> float:
        """The score above which the literature accepts an axiom."""
        return 0.85 if self.is_disjointness else 1 / 3

    def score_of(self, plausibility: Any) -> Any:
        """A plausibility from 0 to 1 as a score: of a number, an array or a value in a graph."""
        low, high = self.score_range
        return plausibility * (high - low) + low


CLASS_KINDS = tuple(kind for kind in Kind if kind.sorts == (_C, _C))
PAIR_KINDS = tuple(kind for kind in Kind if not (kind.is_tallied or kind.is_data))
"""Those that a model can learn."""


class Source(StrEnum):
    """Where a score comes from. It travels with every score that users see."""

    EXACT = "exact"
    PREDICTED = "predicted"
    SCHEMA = "schema"
    NO_EVIDENCE = "no-evidence"
