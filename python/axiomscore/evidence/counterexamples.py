"""Naming the counterexamples of an axiom, and the type that convicts each."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import Pair, extensions_for, property_ids
from axiomscore.evidence.extents import Extents, cells


class Counterexample(NamedTuple):
    individual: str
    type: Term
    """What it has that shares no member with the other side or, for a disjointness, lies in it."""
    successor: str | None = None
    """Between properties, a counterexample is a pair of individuals and its type a property."""


def counterexamples(evidence: Evidence, pair: Pair, limit: int) -> list[Counterexample]:
    directions = [pair, Pair(pair.kind, pair.right, pair.left)][: 1 + pair.kind.is_equivalence]
    if pair.is_between_properties:
        found = (example for way in directions for example in _pairs(evidence, way))
    else:
        ways = (Pair(*way.between_classes()) for way in directions)
        found = (example for way in ways for example in _individuals(evidence, way, limit))
    return list(islice(found, limit))


def _individuals(evidence: Evidence, pair: Pair, limit: int) -> Iterator[Counterexample]:
    kind, left, right = pair
    extensions = extensions_for(evidence, left, right)
    types, classes = evidence.types, evidence.signature.classes
    in_left, in_right = extensions.members(left), extensions.members(right)
    if kind is Kind.DISJOINT:
        wrong = in_left & in_right
        convicting = np.zeros(len(classes), dtype=bool)
        if isinstance(right, str) and classes.ids.get(right, len(classes)) < len(evidence.sizes):
            convicting[evidence.kb.hierarchy.ancestors[:, [classes.ids[right]]].nonzero()[0]] = True
    else:
        wrong = in_left & extensions.negated(in_right)
        convicting = ~extensions.met_by(in_right)

    def example(name: str, type_set: int) -> Counterexample:
        culprit = _culprit(types, type_set, convicting)
        return Counterexample(name, classes.iris[culprit] if culprit else right)

    found = np.flatnonzero(extensions.mask(wrong))
    if extensions is evidence.by_type_set:
        for type_set in found[np.argsort(-types.weights[found], kind="stable")].tolist():
            if type_set:
                yield from (example(name, type_set) for name in evidence.members(type_set, limit))
    else:
        population = evidence.population
        yield from (example(population.names[x], population.set_of[x]) for x in found[:limit])


def _pairs(evidence: Evidence, pair: Pair) -> Iterator[Counterexample]:
    population = evidence.population
    left, right, mirrored = property_ids(evidence, pair)
    table = population.mirrored if mirrored else population.pairs
    ends, set_of = population.pairs_of(left)
    convicting = table.overlaps[[right]].toarray()[0] == 0
    if pair.kind.is_disjointness:
        wrong: Mask | Ids = np.flatnonzero(cells(population.relation(right, mirrored), *ends.T))
    else:
        wrong = table.apart_from(~convicting)[set_of]
    for (subject, target), own in zip(ends[wrong], set_of[wrong], strict=True):
        culprit = 0 if pair.kind.is_disjointness else _culprit(table, own, convicting)
        iri = evidence.kb.properties.iris[culprit] if culprit else pair.right
        yield Counterexample(population.names[subject], iri, population.names[target])


def _culprit(extents: Extents, of_set: int, convicting: Mask) -> int:
    """The commonest of a set's asserted terms that convict it, or 0."""
    terms = row(extents.asserted, of_set)
    terms = terms[convicting[terms]]
    return int(terms[extents.sizes[terms].argmax()]) if len(terms) else 0
