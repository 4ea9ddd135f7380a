"""All that is read from an ontology and its imports."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from axiomscore.arrays import Ids, no_pairs
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, Literal, Term
from axiomscore.axioms.vocabulary import Signature, Vocabulary

if TYPE_CHECKING:
    from axiomscore.ontology.hierarchy import Hierarchy
    from axiomscore.ontology.logic import Logic


@dataclass(frozen=True)
class Assertions:
    """What the ontology's own files say about individuals, by IRI (`_:id` for a blank node)."""

    types: Sequence[tuple[str, str]] = ()
    """(individual, named class)"""
    relations: Sequence[tuple[str, str, str]] = ()
    """(individual, property, individual)"""
    values: Sequence[tuple[str, str, Literal]] = ()
    """(individual, data property, literal)"""
    same: Sequence[tuple[str, str]] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    described: Sequence[tuple[str, Term]] = ()
    """(individual, class expression). They count only in safety checks and audits."""


@dataclass(frozen=True, eq=False)
class Ontology:
    """An ontology as ids. Terms are sorted by IRI after the top, so ids do not depend on syntax."""

    signature: Signature
    asserted: Mapping[Kind, Ids] = field(default_factory=dict)
    """Axioms between named terms, as sorted (left, right) rows; left < right if symmetric.

    Includes the named parents that a definition implies.
    """
    inverses: Ids = field(default_factory=no_pairs)
    """Pairs of inverse properties. A symmetric property is its own inverse."""
    defined: frozenset[int] = frozenset()
    """Classes with a sufficient condition: a reasoner may find more members and subclasses."""
    assertions: Assertions = field(default_factory=Assertions)
    iri: str | None = None
    files: Sequence[Path] = ()
    """The ontology's file, then its imports; empty for a graph."""
    unused: Mapping[str, int] = field(default_factory=dict)
    """How many statements of each sort were read but play no part."""
    functional: frozenset[int] = frozenset()
    inverse_functional: frozenset[int] = frozenset()
    data_domains: Sequence[tuple[str, int]] = ()
    """(data property, class id)"""
    read_complex_axioms: Callable[[], Sequence[Axiom]] = field(default=tuple, repr=False)
    missing_imports: Sequence[str] = ()

    def __deepcopy__(self, memo: object) -> "Ontology":
        return self  # immutable, and scikit-learn's `clone` would copy it for every fold

    @cached_property
    def complex_axioms(self) -> Sequence[Axiom]:
        """The stated axioms that hold an expression. Slow to build, and seldom needed."""
        return self.read_complex_axioms()

    @property
    def classes(self) -> Vocabulary:
        return self.signature.classes

    @property
    def properties(self) -> Vocabulary:
        return self.signature.properties

    def pairs(self, kind: Kind) -> Ids:
        return self.asserted.get(kind, no_pairs())

    @cached_property
    def logic(self) -> "Logic":
        return self._logic(Kind.SUBCLASS, Kind.EQUIVALENT, Kind.DISJOINT)

    @cached_property
    def property_logic(self) -> "Logic":
        return self._logic(Kind.SUBPROPERTY, Kind.EQUIVALENT_PROPERTIES, Kind.DISJOINT_PROPERTIES)

    @property
    def hierarchy(self) -> "Hierarchy":
        return self.logic.hierarchy

    def logic_of(self, sort: Sort) -> "Logic":
        return self.logic if sort is Sort.CLASS else self.property_logic

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the terms and the axioms between them, not with syntax or annotations."""
        digest = hashlib.sha256("\n".join([*self.classes.iris, *self.properties.iris]).encode())
        for kind in Kind:
            digest.update(kind.encode() + self.pairs(kind).astype("<i8").tobytes())
        return digest.hexdigest()

    def _logic(self, below: Kind, same: Kind, disjoint: Kind) -> "Logic":
        # These bring in SciPy, which takes longer to import than most ontologies take to read.
        from axiomscore.ontology.hierarchy import Hierarchy
        from axiomscore.ontology.logic import Logic

        edges = np.concatenate([self.pairs(below), self.pairs(same), self.pairs(same)[:, ::-1]])
        size = len(self.signature.of(below.sorts[0]))
        return Logic(Hierarchy(size, edges), self.pairs(disjoint))
