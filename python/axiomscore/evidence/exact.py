"""Exact counts for parsed axioms of any type."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term
from axiomscore.evidence.counts import Counts
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extensions import TypeSetExtensions, follows_from_types, id_in, role
from axiomscore.evidence.normal import normalise


class Pair(NamedTuple):
    """Two operands of an axiom."""

    kind: Kind
    left: Term
    right: Term

    def between_classes(self) -> tuple[Kind, Term, Term]:
        """A class axiom, domain or range as a class axiom between normalised expressions."""
        kind, left, right = self
        if kind not in CLASS_KINDS:
            predicate = Expression(Op.INVERSE, (left,)) if kind is Kind.RANGE else left
            kind, left = Kind.SUBCLASS, Expression(Op.SOME, (predicate, THING))
        return kind, normalise(left), normalise(right)

    @property
    def is_between_properties(self) -> bool:
        return self.kind not in (*CLASS_KINDS, Kind.DOMAIN, Kind.RANGE)


def count_axioms(evidence: Evidence, axioms: Sequence[Axiom], *, union: bool = False) -> Counts:
    """The counts of each axiom; those of its worst pair if it has more than two operands."""
    return worst_pairs(evidence, axioms, union=union)[1]


def worst_pairs(
    evidence: Evidence, axioms: Sequence[Axiom], *, union: bool = False
) -> tuple[list[Pair], Counts]:
    pairs = [Pair(kind, a, b) for kind, operands in axioms for a, b in combinations(operands, 2)]
    counts = count_pairs(evidence, pairs, union=union)
    if len(pairs) == len(axioms):
        return pairs, counts
    sizes = np.array([len(axiom.operands) * (len(axiom.operands) - 1) // 2 for axiom in axioms])
    # A counterexample stands whatever is missing, but no pair can vouch for an empty operand.
    standing = np.select([~counts.evident, counts.counterexamples > 0], [1, 0], 2)
    axiom = np.repeat(np.arange(len(axioms)), sizes)
    spoiled = np.bincount(axiom, ~counts.evident) > 0
    order = np.lexsort((counts.support, counts.score, standing * spoiled[axiom], axiom))
    worst = order[np.cumsum(sizes) - sizes]
    return [pairs[index] for index in worst.tolist()], counts[worst]


def count_pairs(evidence: Evidence, pairs: Sequence[Pair], *, union: bool = False) -> Counts:
    by_kind = defaultdict(list)
    for index, pair in enumerate(pairs):
        by_kind[pair.kind].append(index)
    parts, order = [evidence.counts(Kind.DISJOINT, *np.zeros((2, 0), dtype=np.int64))], []
    for kind, indices in by_kind.items():
        left_ids: Any
        right_ids: Any
        left_ids, right_ids = (evidence.signature.of(sort).ids for sort in kind.sorts)
        rows = np.array(indices)
        left = np.array([left_ids.get(pairs[index].left, -1) for index in indices])
        right = np.array([right_ids.get(pairs[index].right, -1) for index in indices])
        named = (left >= 0) & (right >= 0)
        if named.any():
            parts.append(evidence.counts(kind, left[named], right[named], union=union))
        if others := [pairs[index] for index in rows[~named].tolist()]:
            count = _count_inverses if others[0].is_between_properties else _count_expressions
            parts.append(count(evidence, others, union))
        order += [*rows[named].tolist(), *rows[~named].tolist()]
    return Counts.joined(parts)[np.argsort(order)]


def extensions_for(evidence: Evidence, left: Term, right: Term) -> TypeSetExtensions:
    """Type sets where they suffice: they are fewer, and need no relations."""
    if follows_from_types(left) and follows_from_types(right):
        return evidence.by_type_set
    return evidence.by_individual


def _count_expressions(evidence: Evidence, pairs: list[Pair], union: bool) -> Counts:
    """For pairs of one kind."""
    kind, figures = pairs[0].between_classes()[0], list[int]()
    forward, backward = not kind.is_disjointness, kind.is_equivalence
    for _, left, right in map(Pair.between_classes, pairs):
        extensions = extensions_for(evidence, left, right)
        in_left, in_right = extensions.members(left), extensions.members(right)
        refuting = in_left & extensions.negated(in_right) if forward else 0
        if backward:
            refuting |= in_right & extensions.negated(in_left)
        figures += map(extensions.count, (in_left, in_right, in_left & in_right, refuting))
    return Counts.of(kind, *np.array(figures).reshape(-1, 4).T, union=union)


def property_ids(evidence: Evidence, pair: Pair) -> tuple[int, int, bool]:
    """The two properties, and whether exactly one of them is inverted."""
    (left, left_inverse), (right, right_inverse) = (role(normalise(side)) for side in pair[1:])
    left_id, right_id = (id_in(evidence.kb.properties, p, "object property") for p in (left, right))
    return left_id, right_id, left_inverse != right_inverse


def _count_inverses(evidence: Evidence, pairs: list[Pair], union: bool) -> Counts:
    left, right, mirrored = np.array([property_ids(evidence, pair) for pair in pairs]).T
    tables = evidence.population.pairs, evidence.population.mirrored
    both_ways = Counts.joined([t.counts(pairs[0].kind, left, right, union=union) for t in tables])
    return both_ways[np.arange(len(pairs)) + mirrored * len(pairs)]
