"""Exact counts for parsed axioms of any type."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom, Term
from axiomscore.evidence.counts import Counts
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extensions import TypeSetExtensions, follows_from_types
from axiomscore.evidence.normal import id_in, normalise, role
from axiomscore.ontology.entailment import Status
from axiomscore.reasoning.questions import as_class_axiom

_WORSE = Status.ENTAILED, Status.OPEN, None, Status.CONTRADICTED


def between_classes(axiom: Axiom) -> tuple[Kind, Term, Term]:
    """A class axiom, domain or range as a class axiom between normalised expressions."""
    kind, (left, right) = as_class_axiom(axiom)
    return kind, normalise(left), normalise(right)


def count_axioms(evidence: Evidence, axioms: Sequence[Axiom], *, union: bool = False) -> Counts:
    """The counts of each axiom; those of its worst pair if it lists more than two operands."""
    return worst_parts(evidence, axioms, union=union)[1]


def assessed(
    evidence: Evidence, axioms: Sequence[Axiom], *, union: bool = False
) -> tuple[list[Axiom], Counts, list[Status | None]]:
    """As `worst_parts`, and each axiom's status: entailed if all its parts are."""
    worst, counts = worst_parts(evidence, axioms, union=union)
    parts = [axiom.parts() for axiom in axioms]
    found = iter(evidence.entailments.statuses([part for each in parts for part in each]))
    logic = [max(islice(found, len(each)), key=_WORSE.index) for each in parts]
    # A member has the successors that its class calls for, whether or not the data names them.
    rows = [
        at
        for at, status in enumerate(logic)
        if status is Status.ENTAILED
        and not (axioms[at].is_atomic or axioms[at].kind.is_disjointness)
    ]
    if evidence.inference and rows:
        counts.confirmations[rows], counts.counterexamples[rows] = counts.support[rows], 0
        counts.evident[rows] = counts.support[rows] > 0
        counts = counts[np.arange(len(counts))]
    return worst, counts, logic


def worst_parts(
    evidence: Evidence, axioms: Sequence[Axiom], *, union: bool = False
) -> tuple[list[Axiom], Counts]:
    pairs = [part for axiom in axioms for part in axiom.parts()]
    counts = _count_parts(evidence, pairs, union)
    if len(pairs) == len(axioms):
        return pairs, counts
    sizes = np.array([len(axiom.parts()) for axiom in axioms])
    # A counterexample stands whatever is missing, but no pair can vouch for an empty operand.
    standing = np.select([~counts.evident, counts.counterexamples > 0], [1, 0], 2)
    axiom = np.repeat(np.arange(len(axioms)), sizes)
    spoiled = np.bincount(axiom, ~counts.evident) > 0
    order = np.lexsort((counts.support, counts.score, standing * spoiled[axiom], axiom))
    worst = order[np.cumsum(sizes) - sizes]
    return [pairs[index] for index in worst.tolist()], counts[worst]


def _count_parts(evidence: Evidence, axioms: Sequence[Axiom], union: bool) -> Counts:
    by_kind = defaultdict(list)
    for index, axiom in enumerate(axioms):
        by_kind[axiom.kind].append(index)
    parts, order = [Counts.of_tallies([])], []
    for kind, indices in by_kind.items():
        columns = zip(*(axioms[index].operands for index in indices), strict=True)
        known: list[Any] = [evidence.signature.of(sort).ids for sort in kind.sorts]
        ids = np.array([[k.get(x, -1) for x in xs] for k, xs in zip(known, columns, strict=True)])
        rows, named = np.array(indices), (ids >= 0).all(axis=0)
        if named.any():
            parts.append(evidence.counts(kind, *ids[:, named], union=union))
        if others := [axioms[index] for index in rows[~named].tolist()]:
            count = _count_expressions if Sort.CLASS in kind.sorts else _count_inverses
            parts.append(count(evidence, others, union))
        order += [*rows[named].tolist(), *rows[~named].tolist()]
    return Counts.joined(parts)[np.argsort(np.array(order, dtype=int))]


def extensions_for(evidence: Evidence, left: Term, right: Term) -> TypeSetExtensions:
    """Type sets where they suffice: they are fewer, and need no relations."""
    if follows_from_types(left) and follows_from_types(right):
        return evidence.by_type_set
    return evidence.by_individual


def _count_expressions(evidence: Evidence, pairs: list[Axiom], union: bool) -> Counts:
    """For pairs of one kind."""
    kind, figures = between_classes(pairs[0])[0], list[int]()
    forward, backward = not kind.is_disjointness, kind.is_equivalence
    for _, left, right in map(between_classes, pairs):
        extensions = extensions_for(evidence, left, right)
        in_left, in_right = extensions.members(left), extensions.members(right)
        refuting = in_left & extensions.outside(right) if forward else 0
        if backward:
            refuting |= in_right & extensions.outside(left)
        figures += map(extensions.count, (in_left, in_right, in_left & in_right, refuting))
    return Counts.of(kind, *np.array(figures).reshape(-1, 4).T, union=union)


def roles_of(evidence: Evidence, axiom: Axiom) -> list[tuple[int, bool]]:
    """The property of each operand, and whether it is inverted."""
    roles = map(role, map(normalise, axiom.operands))
    return [(id_in(evidence.kb.properties, iri, "object property"), way) for iri, way in roles]


def _count_inverses(evidence: Evidence, axioms: list[Axiom], union: bool) -> Counts:
    kind, population = axioms[0].kind, evidence.population
    if kind.is_tallied:
        return Counts.of_tallies(map(population.tally, axioms), kind.is_disjointness)
    roles = [roles_of(evidence, axiom) for axiom in axioms]
    (left, right), inverted = np.array(roles).T
    tables = population.pairs, population.mirrored
    both_ways = Counts.joined([table.counts(kind, left, right, union=union) for table in tables])
    return both_ways[np.arange(len(axioms)) + (inverted[0] != inverted[1]) * len(axioms)]
