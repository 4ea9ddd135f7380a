"""The terms of an ontology: where IRIs become ids."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import THING, TOP_PROPERTY


def local_name(iri: str) -> str:
    return re.split(r"[#/:]", iri.rstrip("#/"))[-1]


@dataclass(frozen=True)
class Vocabulary:
    """Terms of one sort. A term's id is its place in `iris`; id 0 is the top term."""

    iris: Sequence[str]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The preferred label of each IRI that has one."""
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    definitions: Mapping[str, str] = field(default_factory=dict)
    deprecated: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.iris)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {iri: index for index, iri in enumerate(self.iris)}

    def label(self, iri: str) -> str:
        """What to call a term in front of people."""
        return self.labels.get(iri) or local_name(iri)


@dataclass(frozen=True)
class Signature:
    """Every name that an axiom about an ontology may use."""

    classes: Vocabulary = field(default_factory=lambda: Vocabulary([THING]))
    properties: Vocabulary = field(default_factory=lambda: Vocabulary([TOP_PROPERTY]))
    """Object properties."""
    data_properties: Vocabulary = field(default_factory=lambda: Vocabulary([]))
    prefixes: Mapping[str, str] = field(default_factory=dict)

    def of(self, sort: Sort) -> Vocabulary:
        return self.classes if sort is Sort.CLASS else self.properties
