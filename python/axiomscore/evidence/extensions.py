"""The members of class expressions, as masks."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from axiomscore.arrays import Ids, Mask, Sparse, incidence
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import NOTHING, Expression, Op, Term
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.data_ranges import membership, value_of
from axiomscore.evidence.extents import Extents
from axiomscore.evidence.population import Population

log = logging.getLogger(__name__)

_CACHE_BYTES = 256 << 20
_BOOLEAN = frozenset({Op.AND, Op.OR, Op.NOT})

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
OBJECT_RESTRICTIONS = frozenset({Op.SOME, Op.ONLY, Op.MIN, Op.MAX, Op.EXACTLY})


def follows_from_types(term: Term) -> bool:
    """Whether an individual's types alone decide its membership."""
    if type(term) is not Expression:
        return True
    return term.op in _BOOLEAN and all(map(follows_from_types, term.args))


def restriction(expression: Expression) -> tuple[int, Any, Any]:
    """The cardinality (0 if there is none), the property and the filler of a restriction."""
    args: list[Any] = list(expression.args)
    n = args.pop(0) if isinstance(args[0], int) else 0
    return n, args[0], args[1] if len(args) > 1 else RDFS + "Literal"


def role(term: Any) -> tuple[str, bool]:
    """A property expression's property, and whether it is inverted."""
    return (str(term.args[0]), True) if type(term) is Expression else (term, False)


def id_in(vocabulary: Vocabulary, iri: Any, what: str) -> int:
    if iri not in vocabulary.ids:
        raise AxiomScoreError(f"unknown {what} <{iri}>")
    return vocabulary.ids[iri]


class TypeSetExtensions:
    """Masks over the type sets, for normalised expressions that follow from types.

    `members` and `negated` remember their results, so a shared subexpression is computed once.
    """

    def __init__(self, signature: Signature, types: Extents, size: int) -> None:
        self._signature = signature
        self._types = types
        self._size = size
        remembered = lru_cache(maxsize=max(16, _CACHE_BYTES // (size + 1000)))
        self.members = remembered(self._members)
        self.negated = remembered(self._negated)

    def count(self, mask: Mask) -> int:
        return int(self._types.weights @ mask)

    def met_by(self, term: Term) -> Mask:
        """Per type: whether it shares an individual with the expression."""
        return self._types.met_by(self._to_sets(self.members(term)))

    def _from_sets(self, sets: Mask) -> Mask:
        return sets

    def _to_sets(self, mask: Mask) -> Mask:
        return mask

    def _negated(self, term: Term) -> Mask:
        return self._from_sets(self._types.apart_from(self.met_by(term)))

    def _members(self, term: Term) -> Mask:
        if not isinstance(term, Expression):
            sets = np.zeros(len(self._types.weights), dtype=bool)
            if term != NOTHING:
                sets[self._types.sets_of(id_in(self._signature.classes, term, "class"))] = True
            return self._from_sets(sets)
        if term.op is Op.NOT:
            return self.negated(term.args[0])
        mask = self.members(term.args[0])
        for operand in term.args[1:]:
            mask = (
                mask & self.members(operand) if term.op is Op.AND else mask | self.members(operand)
            )
        return mask


class Extensions(TypeSetExtensions):
    """Masks over the individuals, for any normalised expression."""

    def __init__(self, signature: Signature, types: Extents, population: Population) -> None:
        super().__init__(signature, types, len(population))
        self._population = population
        self._successors: dict[Term, _Successors] = {}
        self._values: dict[str, _Successors] = {}

    def count(self, mask: Mask) -> int:
        return int(np.count_nonzero(mask))

    def _from_sets(self, sets: Mask) -> Mask:
        return sets.take(self._population.set_of)

    def _to_sets(self, mask: Mask) -> Mask:
        sets = np.zeros(len(self._types.weights), dtype=bool)
        sets[self._population.set_of.compress(mask)] = True
        return sets

    def _members(self, term: Term) -> Mask:
        if not isinstance(term, Expression) or term.op in _BOOLEAN:
            return super()._members(term)
        op = term.op
        if op is Op.ONE_OF:
            ids = self._population.ids
            for name in term.args:
                if name not in ids:
                    log.warning("the data has no individual <%s>", name)
            return self._mask([ids[name] for name in map(str, term.args) if name in ids])
        n, predicate, filler = restriction(term)
        if op is Op.SELF:
            diagonal: Mask = self._relation(predicate).diagonal()
            return diagonal
        if op is Op.VALUE:
            return self.members(Expression(Op.SOME, (predicate, Expression(Op.ONE_OF, (filler,)))))
        if op is Op.DATA_VALUE:
            values = Expression(Op.DATA_ONE_OF, (filler,))
            return self.members(Expression(Op.DATA_SOME, (predicate, values)))
        if op in OBJECT_RESTRICTIONS:
            if predicate not in self._successors:
                self._successors[predicate] = _Successors(self._relation(predicate))
            successors, inside = self._successors[predicate], self.members(filler)
        else:
            successors, inside = self._literals_in(predicate, filler)
        passes = _QUANTIFIERS[op](successors.inside(inside), successors.totals, n)
        return self._mask(successors.subjects[passes])

    def _mask(self, individuals: Ids | list[int]) -> Mask:
        mask = np.zeros(self._size, dtype=bool)
        mask[individuals] = True
        return mask

    def _relation(self, predicate: Term) -> Sparse:
        iri, inverse = role(predicate)
        return self._population.relation(
            id_in(self._signature.properties, iri, "object property"), inverse
        )

    def _literals_in(self, predicate: str, data_range: Term) -> tuple["_Successors", Mask]:
        id_in(self._signature.data_properties, predicate, "data property")
        matrix, literals = self._population.values(predicate)
        if predicate not in self._values:
            # Two spellings of one value are one successor.
            first: dict[object, int] = {}
            same = np.array([first.setdefault(value_of(x), n) for n, x in enumerate(literals)], int)
            merged = matrix @ incidence(np.arange(len(same)), same, (len(same), len(same)))
            self._values[predicate] = _Successors(merged)
        return self._values[predicate], np.fromiter(map(membership(data_range), literals), bool)


class _Successors:
    """A relation's non-empty rows: a restriction holds only of those that have a successor."""

    def __init__(self, matrix: Sparse) -> None:
        totals = np.diff(matrix.indptr)
        self.subjects = np.flatnonzero(totals)
        self.totals = totals[self.subjects]
        self._starts = matrix.indptr[self.subjects].astype(np.intp)
        self._targets = matrix.indices.astype(np.intp)

    def inside(self, filler: Mask) -> Ids:
        counts: Ids = np.add.reduceat(filler.take(self._targets), self._starts, dtype=np.intp)
        return counts
