"""The terms of an ontology: where IRIs become ids."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat
from typing import Any
from urllib.parse import unquote

import numpy as np

from axiomscore.arrays import Ids, Mask
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.namespaces import RDF, RDFS, XSD, is_datatype
from axiomscore.axioms.phrases import phrase
from axiomscore.axioms.terms import (
    BOTTOM_DATA_PROPERTY,
    BOTTOM_PROPERTY,
    NOTHING,
    THING,
    TOP_PROPERTY,
    Axiom,
    Expression,
    parts_of,
)
from axiomscore.axioms.unscored import individuals_in, is_chain
from axiomscore.errors import AxiomScoreError


def local_name(iri: str) -> str:
    return re.split(r"[#/:]", iri.rstrip("#/"))[-1]


def namespace_of(iri: str) -> str:
    """With the prefix of an OBO id, whose number is left off."""
    numbered = re.fullmatch(r"(.*[#/:][A-Za-z]+_)\d+", iri)
    return numbered[1] if numbered else iri.rstrip("#/").removesuffix(local_name(iri))


def quoted(label: str) -> str:
    return "'" + re.sub(r"\\|'(?!\w)", r"\\\g<0>", label) + "'"


@dataclass(frozen=True, repr=False)
class Vocabulary:
    """Terms of one sort. A term's id is its place in `iris`; id 0 is the top term, if any."""

    iris: Sequence[str]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The preferred label of each IRI that has one."""
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further labels and exact synonyms, in the language of `labels`."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    deprecated: frozenset[str] = frozenset()
    loose_synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Related, broad and narrow ones, which do not name the term."""
    other_labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """In any language."""
    foreign_synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.iris)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {iri: index for index, iri in enumerate(self.iris)}

    @cached_property
    def obsolete(self) -> frozenset[str]:
        """Deprecated, or labelled so: OBO's convention outlasts extracts that drop the flag."""
        labels = self.labels.items()
        return self.deprecated | {
            iri for iri, text in labels if re.match("(?i)obsolete[ _:]", text)
        }

    @cached_property
    def usable(self) -> Mask:
        """Per term: it may be offered, being neither obsolete nor the top."""
        usable = np.ones(len(self), dtype=bool)
        usable[[self.ids[x] for x in (THING, TOP_PROPERTY, *self.obsolete) if x in self.ids]] = (
            False
        )
        return usable

    def all_labels(self, iri: str) -> set[str]:
        return {self.labels.get(iri, ""), *self.other_labels.get(iri, ())} - {""}

    def label(self, iri: str) -> str:
        """What to call a term in front of people."""
        return self.labels.get(iri) or local_name(iri)


DATATYPES = Vocabulary(
    [
        *(XSD + name for name in ("string", "boolean", "integer", "decimal", "float", "double")),
        *(XSD + name for name in ("date", "dateTime", "time", "gYear", "gYearMonth", "anyURI")),
        *(XSD + name for name in ("int", "long", "short", "nonNegativeInteger", "positiveInteger")),
        *(RDF + "langString", RDF + "PlainLiteral", RDFS + "Literal"),
    ]
)
"""Those that have ids. A saved model keeps them, so a new one goes at the end."""


@dataclass(frozen=True, repr=False)
class Signature:
    """Every name that an axiom about an ontology may use."""

    classes: Vocabulary = field(default_factory=lambda: Vocabulary([THING]))
    properties: Vocabulary = field(default_factory=lambda: Vocabulary([TOP_PROPERTY]))
    """Object properties."""
    data_properties: Vocabulary = field(default_factory=lambda: Vocabulary([]))
    prefixes: Mapping[str, str] = field(default_factory=dict)

    def of(self, sort: Sort) -> Vocabulary:
        if sort is Sort.CLASS:
            return self.classes
        if sort is Sort.DATATYPE:
            return DATATYPES
        return self.properties if sort is Sort.PROPERTY else self.data_properties

    def ids(self, axiom: Axiom) -> tuple[int, ...] | None:
        """The id of each operand; None unless each is a term of the ontology."""
        if not axiom.kind.sorts:
            return None
        sorts = chain(axiom.kind.sorts, repeat(axiom.kind.sorts[-1]))
        operands: tuple[Any, ...] = axiom.operands
        ids = tuple([self.of(sort).ids.get(term, -1) for term, sort in zip(operands, sorts)])  # noqa: B905
        return None if -1 in ids else ids

    def knows(self, axiom: Axiom) -> bool:
        """Whether it could be a suggestion: of a scored type, and made of these terms."""
        if axiom.is_atomic or not axiom.kind.sorts or is_chain(axiom.operands[0]):
            return self.ids(axiom) is not None
        names = {x for x in parts_of(axiom) if isinstance(x, str)} - {*individuals_in(axiom)}
        return all(is_datatype(x) or any(x in self.of(sort).ids for sort in Sort) for x in names)

    def check(self, kind: Kind, *columns: Ids) -> None:
        for sort, ids in zip(kind.sorts, columns, strict=True):
            size = len(self.of(sort))
            if len(outside := ids[(ids < 0) | (ids >= size)]):
                raise AxiomScoreError(f"the {sort} id {outside[0]} is out of range 0..{size - 1}")

    def axiom(self, kind: Kind, *ids: Any) -> Axiom:
        terms = zip(kind.sorts, ids, strict=True)
        return Axiom(kind, tuple([self.of(sort).iris[term] for sort, term in terms]))

    def label(self, iri: str) -> str:
        labels = (self.of(sort).labels.get(iri) for sort in Sort)
        return next(filter(None, labels), None) or unquote(local_name(iri))

    def name(self, iri: str) -> str:
        """The label as an axiom spells it."""
        if iri in (THING, NOTHING, BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY):
            return f"owl:{local_name(iri)}"
        if iri.startswith("_:"):
            return f"<{iri}>"
        for prefix, namespace in (("xsd", XSD), ("rdf", RDF), ("rdfs", RDFS)):
            if iri.startswith(namespace):
                return f"{prefix}:{local_name(iri)}"
        label = self.label(iri)
        return label if re.fullmatch(r"[\w-]+", label) else quoted(label)

    def labelled(self, axiom: Axiom) -> str:
        """The axiom as people read it: with labels, and mostly in Manchester syntax."""
        kind, operands = axiom
        if kind == "AnnotationAssertion":  # its label is shared, and so does not name the term
            return axiom.render().replace(f"<{RDFS}label>", "rdfs:label", 1)
        if kind is Kind.EQUIVALENT:  # a definition follows the class that it defines
            operands = tuple(sorted(operands, key=lambda each: isinstance(each, Expression)))
        names = [phrase(operand, self.name) for operand in operands]
        if kind == "ClassAssertion":
            return f"{names[1]} Type {names[0]}"
        if kind in ("ObjectPropertyAssertion", "DataPropertyAssertion"):
            return f"{names[1]} {names[0]} {names[2]}"
        if not kind.sorts or len(names) > 2:
            return axiom.render(self.name)
        return f" {kind.manchester} ".join(names) if names[1:] else f"{kind.manchester}: {names[0]}"
