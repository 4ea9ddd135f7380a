"""A class expression as a vector: the share of each profile that is estimated to be in it."""

from collections.abc import Callable, Collection
from functools import cache, lru_cache, reduce

import numpy as np
from scipy.sparse import csr_array
from scipy.special import bdtrc

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.terms import NOTHING, Expression, Op, Term, render
from axiomscore.axioms.vocabulary import Signature
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.data_ranges import ORDER_FACETS, membership, value_of
from axiomscore.evidence.extensions import OBJECT_RESTRICTIONS, id_in, restriction, role
from axiomscore.prediction.expressions.profiles import Profiles, role_number, rows_for

_CACHED = 1 << 14
_ALMOST_ALL = np.float32(1 - 1e-7)


def not_learned(what: str) -> AxiomScoreError:
    return AxiomScoreError(f"the model has not learned {what}; score it exactly, with --data")


def _at_least(n: int, successors: Ids, share: Floats) -> Floats:
    # No count is this high, and it keeps n within a machine integer.
    n = min(n, 1 << 30)
    chance: Floats = bdtrc(np.minimum(n - 1, successors), successors, share)
    return chance


# The chance of membership for one with so many successors, each in the filler with that share.
_CHANCES: dict[Op, Callable[[int, Ids, Floats], Floats]] = {
    op: chance
    for ops, chance in (
        ((Op.SOME, Op.DATA_SOME), lambda _, d, q: 1 - (1 - q) ** d),
        ((Op.ONLY, Op.DATA_ONLY), lambda _, d, q: q**d),
        ((Op.MIN, Op.DATA_MIN), _at_least),
        ((Op.MAX, Op.DATA_MAX), lambda n, d, q: 1 - _at_least(n + 1, d, q)),
        (
            (Op.EXACTLY, Op.DATA_EXACTLY),
            lambda n, d, q: _at_least(n, d, q) - _at_least(n + 1, d, q),
        ),
    )
    for op in ops
}


class Encoder:
    """Composes vectors as if the members of a profile were independent of each other.

    `vector` takes a normalised term and remembers its results. Only `constructors` are encoded.
    """

    def __init__(
        self, profiles: Profiles, signature: Signature, constructors: Collection[str]
    ) -> None:
        self._profiles, self._signature, self._constructors = profiles, signature, constructors
        self.sizes = profiles.sizes.astype(np.float32)
        # Only asserted types can put an individual in Neg.
        witnesses, witness = np.unique(profiles.asserted[:, 0], return_inverse=True)
        _, profile, count = profiles.asserted.T
        shape = len(self.sizes), len(witnesses)
        self._holds = csr_array(
            (count / self.sizes[profile], (profile, witness)), shape, np.float32
        )
        kind, profile, count = profiles.closed[np.isin(profiles.closed[:, 0], witnesses)].T
        cells = np.searchsorted(witnesses, kind), profile
        self._members = csr_array((count, cells), shape[::-1], np.float32)
        self.vector = lru_cache(maxsize=_CACHED)(self._vector)
        self._role = cache(lambda number: _Role(profiles, number))

    def unmet(self, vectors: Floats) -> Floats:
        """Per asserted type (and column of `vectors`): the chance that it shares no member."""
        log_chance = self._members @ np.log1p(-np.minimum(vectors, _ALMOST_ALL))
        # The floor keeps slow subnormal numbers away.
        chance: Floats = np.exp(np.maximum(log_chance, -30))
        return chance

    def negated(self, unmet: Floats) -> Floats:
        """The vector of Neg, from `unmet`."""
        vectors: Floats = np.minimum(self._holds @ unmet, 1)
        return vectors

    def _vector(self, term: Term) -> Floats:
        if not isinstance(term, Expression):
            named = -1 if term == NOTHING else id_in(self._signature.classes, term, "class")
            return self._shares(rows_for(self._profiles.closed, named))
        op = self._learned(term.op)
        if op is Op.AND:
            return reduce(np.multiply, map(self.vector, term.args))
        if op is Op.OR:
            return reduce(lambda a, b: a + b * (1 - a), map(self.vector, term.args))
        if op is Op.NOT:
            return self.negated(self.unmet(self.vector(term.args[0])))
        if op is Op.ONE_OF:
            return self._individuals(term.args)
        n, predicate, filler = restriction(term)
        if op not in (*OBJECT_RESTRICTIONS, Op.SELF, Op.VALUE):
            if op is Op.DATA_VALUE:
                op, filler = Op.DATA_SOME, Expression(Op.DATA_ONE_OF, (filler,))
            column = id_in(self._signature.data_properties, predicate, "data property")
            number = role_number(self._signature, column, inverse=False, data=True)
            return self._role(number).restrict(op, n, self._literals(predicate, filler))
        iri, inverse = role(predicate)
        property_id = id_in(self._signature.properties, iri, "object property")
        if not property_id:
            raise not_learned(f"restrictions on <{iri}>")
        if op is Op.SELF:
            return self._shares(rows_for(self._profiles.loops, property_id))
        if inverse:
            self._learned(Op.INVERSE)
        successors = self._role(
            role_number(self._signature, property_id, inverse=inverse, data=False)
        )
        if op is Op.VALUE:
            return successors.restrict(Op.SOME, n, self._individuals([filler]))
        return successors.restrict(op, n, self.vector(filler))

    def _learned(self, op: Op) -> Op:
        if op not in self._constructors:
            raise not_learned(op)
        return op

    def _shares(self, counts: Ids) -> Floats:
        vector = np.zeros(len(self.sizes), dtype=np.float32)
        vector[counts[:, 0]] = counts[:, 1]
        return vector / self.sizes

    def _individuals(self, names: Collection[Term]) -> Floats:
        vector = np.zeros(len(self.sizes), dtype=np.float32)
        for name in map(str, names):
            if name not in self._profiles.landmarks:
                raise not_learned(f"the individual <{name}>")
            vector[self._profiles.landmarks[name]] = 1
        return vector

    def _literals(self, data_property: str, data_range: Term) -> Floats:
        kept = self._profiles.literals.get(data_property, ())
        if not all(itself for _, itself in kept):
            _refuse_unknown_values(data_range, {value_of(x) for x, itself in kept if itself})
        is_inside = membership(data_range)
        return np.array([is_inside(literal) for literal, _ in kept], dtype=np.float32)


def _refuse_unknown_values(data_range: Term, known: Collection[object]) -> None:
    """A band of values can be compared with a bound, but not with a rare value or a pattern."""
    if not isinstance(data_range, Expression):
        return
    op, args = data_range
    unknown = [x for x in args if op is Op.DATA_ONE_OF and value_of(x) not in known]
    unknown += [facet for facet in args[1::2] if op is Op.FACETS and facet not in ORDER_FACETS]
    if unknown:
        raise not_learned(f"{render(unknown[0])} for this data property")
    for arg in args:
        _refuse_unknown_values(arg, known)


class _Role:
    def __init__(self, profiles: Profiles, number: int) -> None:
        self._size = len(profiles.sizes)
        self._profile, self._successors, holders = rows_for(profiles.degrees, number).T.copy()
        self._share = holders / profiles.sizes[self._profile]
        self._source, self._target, pairs = rows_for(profiles.edges, number).T.copy()
        self._pairs = pairs.astype(float)
        self._total = np.bincount(self._source, pairs, self._size)[self._profile]

    def restrict(self, op: Op, n: int, filler: Floats) -> Floats:
        inside = np.bincount(self._source, self._pairs * filler[self._target], self._size)
        share = np.minimum(inside[self._profile] / self._total, 1)
        chance = _CHANCES[op](n, self._successors, share)
        return np.bincount(self._profile, chance * self._share, self._size).astype(np.float32)
