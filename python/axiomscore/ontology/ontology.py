"""All that is read from an ontology and its imports."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from axiomscore.arrays import Ids, no_pairs
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, Literal
from axiomscore.axioms.vocabulary import Signature, Vocabulary

if TYPE_CHECKING:
    from axiomscore.ontology.hierarchy import Hierarchy
    from axiomscore.ontology.logic import Logic


# Fixed, so that a new axiom type changes no fingerprint.
_FINGERPRINTED = tuple(Kind)[:8]


class Reading(NamedTuple):
    """The user's choices that hold for an ontology's data too."""

    fetch_imports: bool = False
    skip_bad_lines: bool = False


class DataNotes(NamedTuple):
    """What data holds beside facts about the ontology's terms."""

    properties: Sequence[str] = ()
    """The object properties that only the data uses."""
    data_properties: Sequence[str] = ()
    left_out: Sequence[str] = ()
    is_unrelated: bool = False
    """Data was given, and none of it uses a class or a property of the ontology."""


@dataclass(frozen=True, repr=False)
class Origin:
    """Where an ontology was read from."""

    iri: str | None = None
    files: Sequence[Path] = ()
    """The main file, then its imports; empty for a graph."""
    missing_imports: Sequence[str] = ()
    own: frozenset[str] = frozenset()
    """The terms and individuals that the main file declares or describes."""
    imported: frozenset[str] = frozenset()
    """Those that only the imports describe."""
    known: frozenset[str] = frozenset()
    """The IRIs under which its files may be imported."""
    reading: Reading = field(default_factory=Reading)
    left_out: Sequence[str] = ()
    """What was not read although it could change a result, each with its count."""


@dataclass(frozen=True, repr=False)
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


@dataclass(frozen=True, repr=False)
class Upkeep:
    """What the files say of their terms that matters to curators, and not to logic."""

    undeclared: frozenset[str] = frozenset()
    replacements: Mapping[str, Sequence[str]] = field(default_factory=dict)
    alternatives: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an obsolete term: others to consider."""
    listed_apart: frozenset[frozenset[str]] = frozenset()
    """The pairs of classes that a list of two makes disjoint, rather than a single triple."""


@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """An ontology as ids. Terms are sorted by IRI after the top, so ids do not depend on syntax."""

    signature: Signature
    asserted: Mapping[Kind, Ids] = field(default_factory=dict)
    """Axioms between named terms, as sorted rows of ids; ascending if symmetric.

    Includes the named parents that a definition implies.
    """
    inverses: Ids = field(default_factory=no_pairs)
    """Pairs of inverse properties. A symmetric property is its own inverse."""
    defined: frozenset[int] = frozenset()
    """Classes with a sufficient condition: a reasoner may find more members and subclasses."""
    assertions: Assertions = field(default_factory=Assertions)
    origin: Origin = field(default_factory=Origin)
    unused: Mapping[str, int] = field(default_factory=dict)
    """How many statements of each sort were read but play no part."""
    read_axioms: Callable[[], Sequence[Axiom]] | None = None
    annotation_properties: frozenset[str] = frozenset()
    data: DataNotes = field(default_factory=DataNotes)
    """Its properties end those of `signature`, so the ontology's own keep their ids."""
    upkeep: Upkeep = field(default_factory=Upkeep)

    def __repr__(self) -> str:
        sizes = f"{len(self.classes) - 1:,} classes, {len(self.properties) - 1:,} object properties"
        return f"<Ontology {self.origin.iri or 'without an IRI'}: {sizes}>"

    def __deepcopy__(self, memo: object) -> "Ontology":
        return self  # immutable, and scikit-learn's `clone` would copy it for every fold

    def with_data(self, data: DataNotes) -> "Ontology":
        """With the properties of this data, in place of those of any other."""
        if data == self.data:
            return self
        lists = (self.data.properties, data.properties), (self.data.data_properties, data[1])
        objects, values = (
            replace(terms, iris=[*terms.iris[: len(terms) - len(old)], *new])
            for terms, (old, new) in zip(
                (self.properties, self.signature.data_properties), lists, strict=True
            )
        )
        signature = replace(self.signature, properties=objects, data_properties=values)
        kb = replace(self, signature=signature, data=data)
        costly = {"logic", "logical_axioms", "fingerprint"} & vars(self).keys()
        vars(kb).update((name, vars(self)[name]) for name in costly)
        return kb

    def states(self, axiom: Axiom) -> bool:
        """Whether it is one of the axioms, or a pair of one that lists more."""
        return axiom.ordered() in self._parts

    @cached_property
    def _parts(self) -> frozenset[Axiom]:
        return frozenset(part.ordered() for each in self.logical_axioms for part in each.parts())

    def without(self, axioms: Collection[Axiom]) -> "Ontology":
        """With the same terms. A pair may be taken out of a longer list."""
        gone, kept, asserted = {each.ordered() for each in axioms}, list[Axiom](), {**self.asserted}
        for each in self.logical_axioms:
            is_hit = any(
                x.kind is each.kind and {*x.operands} <= {*each.operands}
                for x in gone
                if each.operands[2:]
            )
            kept += [x for x in (each.parts() if is_hit else [each]) if x.ordered() not in gone]
        for kind in {each.kind for each in gone} & asserted.keys():
            rows = asserted[kind]
            stays = [self.signature.axiom(kind, *x).ordered() not in gone for x in rows.tolist()]
            asserted[kind] = rows[np.array(stays, dtype=bool)]
        iris = self.properties.iris
        forms = (
            (Axiom(Kind.INVERSE, (iris[p], iris[q])), Axiom(Kind.SYMMETRIC, (iris[p],) * (p == q)))
            for p, q in self.inverses.tolist()
        )
        inverses = self.inverses[np.array([gone.isdisjoint(each) for each in forms], dtype=bool)]
        return replace(self, asserted=asserted, inverses=inverses, read_axioms=kept.copy)

    @property
    def left_out(self) -> list[str]:
        return [*self.origin.left_out, *self.data.left_out]

    @cached_property
    def logical_axioms(self) -> Sequence[Axiom]:
        """All that are stated, other than `assertions`. Slow to build, and not always needed."""
        return self.read_axioms() if self.read_axioms else self.named_axioms()

    def named_axioms(self) -> list[Axiom]:
        """`asserted` and `inverses`, as axioms."""
        iris = self.properties.iris
        return [
            *(self.signature.axiom(k, *ids) for k in Kind for ids in self.axioms(k).tolist()),
            *(Axiom(Kind.INVERSE, (iris[p], iris[q])) for p, q in self.inverses),
        ]

    @property
    def classes(self) -> Vocabulary:
        return self.signature.classes

    @property
    def properties(self) -> Vocabulary:
        return self.signature.properties

    def axioms(self, kind: Kind) -> Ids:
        return self.asserted.get(kind, np.empty((0, len(kind.sorts)), dtype=np.int64))

    @cached_property
    def stated(self) -> Mapping[Kind, Ids]:
        """The inclusions between named terms that are axioms of their own, as sorted rows."""
        found = {}
        for kind in (Kind.SUBCLASS, Kind.SUBPROPERTY):
            ids = self.signature.of(kind.sorts[0]).ids
            pairs = (x.operands for x in self.logical_axioms if x.kind is kind)
            rows = {
                (ids[a], ids[b])
                for a, b in pairs
                if type(a) is type(b) is str and a != b and a in ids and b in ids
            }
            found[kind] = np.array(sorted(rows), dtype=np.int64).reshape(-1, 2)
        return found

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
        properties = self.properties.iris[: len(self.properties) - len(self.data.properties)]
        digest = hashlib.sha256("\n".join([*self.classes.iris, *properties]).encode())
        for kind in _FINGERPRINTED:
            digest.update(kind.encode() + self.axioms(kind).astype("<i8").tobytes())
        return digest.hexdigest()

    @cached_property
    def label_fingerprint(self) -> str:
        labels = [sorted(terms.labels.items()) for terms in (self.classes, self.properties)]
        return hashlib.sha256(json.dumps(labels).encode()).hexdigest()

    @cached_property
    def roles(self) -> "Hierarchy":
        """The object properties followed by their inverses, each under those that it implies."""
        from axiomscore.ontology.hierarchy import Hierarchy

        count, edges = len(self.properties), self.property_logic.hierarchy.edges
        inverses = np.concatenate([self.inverses, self.inverses[:, ::-1]]) + np.array([0, count])
        return Hierarchy(2 * count, np.vstack([edges, edges + count, inverses, inverses[:, ::-1]]))

    def _logic(self, below: Kind, same: Kind, disjoint: Kind) -> "Logic":
        # These bring in SciPy, which takes longer to import than most ontologies take to read.
        from axiomscore.ontology.hierarchy import Hierarchy
        from axiomscore.ontology.logic import Logic

        edges = np.concatenate([self.axioms(below), self.axioms(same), self.axioms(same)[:, ::-1]])
        size = len(self.signature.of(below.sorts[0]))
        return Logic(Hierarchy(size, edges), self.axioms(disjoint))
