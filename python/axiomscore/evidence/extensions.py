"""The members of class expressions, as bitmaps."""

import logging
import operator
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.axioms.terms import NOTHING, Expression, Literal, Op, Term
from axiomscore.axioms.vocabulary import Signature
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.normal import id_in, role
from axiomscore.evidence.population import Population
from axiomscore.ontology.data_ranges import membership, value_of

log = logging.getLogger(__name__)

Bitmap: TypeAlias = int
"""Bit n is member n. Python's integers combine and count faster than arrays, and can be keys."""

_CACHE_BYTES = 128 << 20
_JOINS = {Op.AND: operator.and_, Op.OR: operator.or_}
_BOOLEAN = frozenset({*_JOINS, Op.NOT})

# Whether an individual is a member, from its successors in the filler, all its successors, and n.
_QUANTIFIERS: dict[Op, Callable[[Ids, Ids, int], Mask]] = {
    op: test
    for ops, test in (
        ((Op.SOME, Op.DATA_SOME), lambda inside, _, __: inside > 0),
        ((Op.ONLY, Op.DATA_ONLY), lambda inside, total, _: inside == total),
        ((Op.MIN, Op.DATA_MIN), lambda inside, _, n: inside >= n),
        ((Op.MAX, Op.DATA_MAX), lambda inside, _, n: inside <= n),
        ((Op.EXACTLY, Op.DATA_EXACTLY), lambda inside, _, n: inside == n),
    )
    for op in ops
}
_OF_DATA = Op.DATA_SOME, Op.DATA_MIN, Op.DATA_NOT
OBJECT_RESTRICTIONS = frozenset({Op.SOME, Op.ONLY, Op.MIN, Op.MAX, Op.EXACTLY})


def follows_from_types(term: Term) -> bool:
    """Whether an individual's types alone decide its membership."""
    if type(term) is not Expression:
        return True
    return term.op in _BOOLEAN and all(map(follows_from_types, term.args))


def restriction(expression: Expression) -> tuple[int, Any, Any]:
    """The cardinality (0 if there is none), the property and the filler, once normalised."""
    args: Any = expression.args
    return args if type(args[0]) is int else (0, args[0], args[-1])


def violation(term: Expression) -> Term | None:
    """What proves an individual to be outside a complement or a restriction, if anything can."""
    if term.op is Op.NOT:
        return term.args[0]
    n, predicate, filler = restriction(term)
    some, more, other = (Op.SOME, Op.MIN, Op.NOT) if term.op in OBJECT_RESTRICTIONS else _OF_DATA
    if term.op in (Op.ONLY, Op.DATA_ONLY):
        return Expression(some, (predicate, Expression(other, (filler,))))
    is_limit = term.op in (Op.MAX, Op.EXACTLY, Op.DATA_MAX, Op.DATA_EXACTLY)
    return Expression(more, (n + 1, predicate, filler)) if is_limit else None


class TypeSetExtensions:
    """Bitmaps over the type sets, for normalised expressions that follow from types.

    Results are remembered by expression, and the costly steps also by their operand's bitmap,
    which many expressions have in common.
    """

    def __init__(self, signature: Signature, types: Extents, size: int) -> None:
        self._signature = signature
        self._types = types
        self._size = size
        self._remembered = lru_cache(maxsize=max(16, _CACHE_BYTES // (size // 4 + 1000)))
        self.members = self._remembered(self._members)
        self.outside = self._remembered(self._outside)
        """Those that are known not to be members."""
        self._negated = self._remembered(self._unmet)
        self._violators = self._remembered(self._violating)
        self.count: Callable[[Bitmap], int] = self._remembered(self._weight)

    def mask(self, bitmap: Bitmap) -> Mask:
        packed = np.frombuffer(bitmap.to_bytes((self._size + 7) // 8, "little"), dtype=np.uint8)
        return np.unpackbits(packed, count=self._size, bitorder="little").view(bool)

    def met_by(self, bitmap: Bitmap) -> Mask:
        """Per type: whether it has one of these members."""
        return self._types.met_by(self._to_sets(self.mask(bitmap)))

    def _weight(self, bitmap: Bitmap) -> int:
        return int(self._types.weights @ self.mask(bitmap))

    def _from_sets(self, sets: Mask) -> Mask:
        return sets

    def _to_sets(self, mask: Mask) -> Mask:
        return mask

    def _outside(self, term: Term) -> Bitmap:
        members = self.members(term)
        unmet: Bitmap = self._negated(members)
        return unmet | self._violating(term) & ~members if self._types.logic else unmet

    def _violating(self, term: Term) -> Bitmap:
        """Those that are proved to be outside, whatever types the members have."""
        if type(term) is not Expression:
            named = self._signature.classes.ids.get(str(term), 0)
            return _packed(
                self._from_sets(self._types.apart_from(~self._types.ruled_out_by(named)))
            )
        if term.op in _JOINS:
            join = operator.or_ if term.op is Op.AND else operator.and_
            return reduce(join, map(self._violators, term.args))
        return 0 if (members := violation(term)) is None else self.members(members)

    def _unmet(self, bitmap: Bitmap) -> Bitmap:
        return _packed(self._from_sets(self._types.apart_from(self.met_by(bitmap))))

    def _members(self, term: Term) -> Bitmap:
        if type(term) is not Expression:
            sets = np.zeros(len(self._types.weights), dtype=bool)
            if term != NOTHING:
                sets[self._types.sets_of(id_in(self._signature.classes, term, "class"))] = True
            return _packed(self._from_sets(sets))
        if term.op in _JOINS:
            return reduce(_JOINS[term.op], map(self.members, term.args))
        return self.outside(term.args[0])


class Extensions(TypeSetExtensions):
    """Bitmaps over the individuals, for any normalised expression."""

    def __init__(self, signature: Signature, types: Extents, population: Population) -> None:
        super().__init__(signature, types, len(population))
        self.count = int.bit_count
        self._population = population
        self._successors = cache(lambda predicate: _Successors(self._relation(predicate)))
        self._values = cache(self._distinct_values)
        self._restricted = self._remembered(self._restrict)

    def _from_sets(self, sets: Mask) -> Mask:
        return sets.take(self._population.set_of)

    def _to_sets(self, mask: Mask) -> Mask:
        sets = np.zeros(len(self._types.weights), dtype=bool)
        sets[self._population.set_of.compress(mask)] = True
        return sets

    def _members(self, term: Term) -> Bitmap:
        if type(term) is not Expression or term.op in _BOOLEAN:
            return super()._members(term)
        op = term.op
        n, predicate, filler = restriction(term)
        if op in OBJECT_RESTRICTIONS:
            return self._restricted(op, n, predicate, self.members(filler))
        if op is Op.ONE_OF:
            return self._named(term.args)
        if op is Op.VALUE:
            return self._restricted(Op.SOME, n, predicate, self._named([filler]))
        if op is Op.SELF:
            return _packed(self._relation(predicate).diagonal())
        if op is Op.DATA_VALUE:
            op, filler = Op.DATA_SOME, Expression(Op.DATA_ONE_OF, (filler,))
        successors, literals = self._values(predicate)
        inside = np.fromiter(map(membership(filler), literals), bool)
        return self._bitmap(successors.passing(op, n, inside))

    def _restrict(self, op: Op, n: int, predicate: Term, filler: Bitmap) -> Bitmap:
        return self._bitmap(self._successors(predicate).passing(op, n, self.mask(filler)))

    def _named(self, names: Sequence[Term]) -> Bitmap:
        ids = self._population.ids
        for name in names:
            if name not in ids:
                log.warning("the data has no individual <%s>", name)
        return self._bitmap([ids[name] for name in map(str, names) if name in ids])

    def _bitmap(self, individuals: Ids | list[int]) -> Bitmap:
        mask = np.zeros(self._size, dtype=bool)
        mask[individuals] = True
        return _packed(mask)

    def _relation(self, predicate: Term) -> Sparse:
        iri, inverse = role(predicate)
        return self._population.relation(
            id_in(self._signature.properties, iri, "object property"), inverse
        )

    def _distinct_values(self, predicate: str) -> tuple["_Successors", Sequence[Literal]]:
        id_in(self._signature.data_properties, predicate, "data property")
        matrix, literals = self._population.values(predicate)
        # Two spellings of one value are one successor.
        first: dict[object, int] = {}
        same = np.array([first.setdefault(value_of(x), n) for n, x in enumerate(literals)], int)
        merged = matrix @ incidence(np.arange(len(same)), same, (len(same), len(same)))
        return _Successors(merged), literals


def _packed(mask: Mask) -> Bitmap:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class _Successors:
    """A relation's non-empty rows: a restriction holds only of those that have a successor."""

    def __init__(self, matrix: Sparse) -> None:
        totals = np.diff(matrix.indptr)
        self._subjects = np.flatnonzero(totals)
        self._totals = totals[self._subjects]
        self._starts = matrix.indptr[self._subjects].astype(np.intp)
        self._targets = matrix.indices.astype(np.intp)

    def passing(self, op: Op, n: int, filler: Mask) -> Ids:
        inside = np.add.reduceat(filler.take(self._targets), self._starts, dtype=np.intp)
        return self._subjects[_QUANTIFIERS[op](inside, self._totals, n)]
