"""Naming the counterexamples of an axiom, and the type that makes each one."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from axiomscore.arrays import Ids, Mask, row
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, Term, render
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import between_classes, extensions_for, roles_of
from axiomscore.evidence.extents import Extents, cells


class Counterexample(NamedTuple):
    individual: str
    type: Term
    """What it has that shares no member with the other side or, for a disjointness, lies in it."""
    successor: str | None = None
    """Between properties, a counterexample is a pair of individuals and its type a property.
    A value is given in functional syntax."""


def counterexamples(evidence: Evidence, axiom: Axiom, limit: int) -> list[Counterexample]:
    kind, operands = axiom
    ways = [axiom, Axiom(kind, operands[::-1])][: 1 + kind.is_equivalence]
    if kind.is_tallied:
        return list(islice(_tallied(evidence, axiom), limit))
    if Sort.CLASS in kind.sorts:
        found = (example for way in ways for example in _individuals(evidence, way, limit))
    else:
        found = (example for way in ways for example in _pairs(evidence, way))
    return list(islice(found, limit))


def _tallied(evidence: Evidence, axiom: Axiom) -> Iterator[Counterexample]:
    population = evidence.population
    for subject, other in zip(*population.tally(axiom).against.nonzero(), strict=True):
        name = render(population.literals[other]) if axiom.kind.is_data else population.names[other]
        yield Counterexample(population.names[subject], axiom.operands[0], name)


def _individuals(evidence: Evidence, axiom: Axiom, limit: int) -> Iterator[Counterexample]:
    kind, left, right = between_classes(axiom)
    extensions = extensions_for(evidence, left, right)
    types, classes = evidence.types, evidence.signature.classes
    in_left, in_right = extensions.members(left), extensions.members(right)
    if kind is Kind.DISJOINT:
        wrong = in_left & in_right
        refuting = np.zeros(len(classes), dtype=bool)
        if isinstance(right, str) and classes.ids.get(right, len(classes)) < len(evidence.sizes):
            refuting[evidence.kb.hierarchy.ancestors[:, [classes.ids[right]]].nonzero()[0]] = True
    else:
        wrong = in_left & extensions.outside(right)
        refuting = ~extensions.met_by(in_right) | types.ruled_out_by(classes.ids.get(str(right), 0))

    def example(name: str, type_set: int) -> Counterexample:
        culprit = _culprit(types, type_set, refuting)
        return Counterexample(name, classes.iris[culprit] if culprit else right)

    found = np.flatnonzero(extensions.mask(wrong))
    if extensions is evidence.by_type_set:
        for type_set in found[np.argsort(-types.weights[found], kind="stable")].tolist():
            if type_set:
                yield from (example(name, type_set) for name in evidence.members(type_set, limit))
    else:
        population = evidence.population
        yield from (example(population.names[x], population.set_of[x]) for x in found[:limit])


def _pairs(evidence: Evidence, pair: Axiom) -> Iterator[Counterexample]:
    population = evidence.population
    (left, left_inverted), (right, right_inverted) = roles_of(evidence, pair)
    mirrored = left_inverted != right_inverted
    table = population.mirrored if mirrored else population.pairs
    ends, set_of = population.pairs_of(left)
    refuting = table.overlaps[[right]].toarray()[0] == 0
    if pair.kind.is_disjointness:
        wrong: Mask | Ids = np.flatnonzero(cells(population.relation(right, mirrored), *ends.T))
    else:
        wrong = table.apart_from(~refuting)[set_of]
    for (subject, target), own in zip(ends[wrong], set_of[wrong], strict=True):
        culprit = 0 if pair.kind.is_disjointness else _culprit(table, own, refuting)
        iri = evidence.kb.properties.iris[culprit] if culprit else pair.operands[1]
        yield Counterexample(population.names[subject], iri, population.names[target])


def _culprit(extents: Extents, of_set: int, refuting: Mask) -> int:
    """The commonest of a set's asserted terms that refute the axiom, or 0."""
    terms = row(extents.asserted, of_set)
    terms = terms[refuting[terms]]
    return int(terms[extents.sizes[terms].argmax()]) if len(terms) else 0
