"""The summary that stands in for the individuals: counts over groups of similar ones."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomscore.arrays import Ids
from axiomscore.axioms.terms import Literal
from axiomscore.axioms.vocabulary import Signature


@dataclass(frozen=True)
class Profiles:
    """Each table is sorted.

    A role is an object property, the inverse of one or a data property, numbered in that order.
    """

    sizes: Ids
    """Individuals per profile."""
    closed: Ids
    """(type, profile, members)"""
    asserted: Ids
    """(type other than owl:Thing, profile, individuals of which it is asserted)"""
    degrees: Ids
    """(role, profile, number of successors, individuals that have about so many)"""
    edges: Ids
    """(role, profile, the successors' profile or their place in `literals`, pairs, how many
    such successors each of the profile's individuals with that role is sure to have)"""
    loops: Ids
    """(object property, profile, individuals that it relates to themselves)"""
    landmarks: Mapping[str, int]
    """Public individuals, each of which is a profile of its own."""
    literals: Mapping[str, Sequence[tuple[Literal, bool]]]
    """Per data property: (literal, whether it stands for itself and not for a band of values)."""

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        names = json.dumps([arrays.pop("landmarks"), arrays.pop("literals")])
        return {**arrays, "names": np.frombuffer(names.encode(), dtype=np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Profiles":
        tables = dict(arrays)
        landmarks, stored = json.loads(tables.pop("names").tobytes())
        literals = {
            iri: [(Literal(*literal), itself) for literal, itself in values]
            for iri, values in stored.items()
        }
        return cls(**tables, landmarks=landmarks, literals=literals)


def rows_for(table: Ids, key: int) -> Ids:
    """The other columns of the rows that start with `key`."""
    start, stop = np.searchsorted(table[:, 0], [key, key + 1])
    return table[start:stop, 1:]


def role_number(signature: Signature, property_id: int, *, inverse: bool, data: bool) -> int:
    return property_id + len(signature.properties) * (inverse + 2 * data)
