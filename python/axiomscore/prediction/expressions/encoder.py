"""A class expression as a vector: the share of each profile that is estimated to be in it."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache, lru_cache, reduce

import numpy as np
from scipy.sparse import csr_array
from scipy.special import bdtrc

from axiomscore.arrays import Floats, Ids
from axiomscore.axioms.terms import NOTHING, Expression, Op, Term, render
from axiomscore.axioms.vocabulary import Signature
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.extensions import OBJECT_RESTRICTIONS, restriction, violation
from axiomscore.evidence.normal import id_in, role
from axiomscore.ontology.data_ranges import ORDER_FACETS, membership, value_of
from axiomscore.ontology.entailment import Entailment
from axiomscore.prediction.expressions.profiles import Profiles, role_number, rows_for

_CACHED = 1 << 14
_DOUBT = 1e-4
_ALMOST_ALL = np.float32(1 - 1e-7)


def either(first: Floats, second: Floats) -> Floats:
    return first + second * (1 - first)


def not_learned(what: str, private: bool = False) -> AxiomScoreError:
    advice = "score it exactly, with --data" + ", or train with --public" * private
    return AxiomScoreError(f"the model has not learned {what}; {advice}")


class Encoder:
    """Composes vectors as if the members of a profile were independent of each other.

    `vector` takes a normalised term and remembers its results. Only `constructors` are encoded.
    With `logic`, a proved violation counts against an expression, as in the exact scores.
    """

    def __init__(
        self,
        profiles: Profiles,
        signature: Signature,
        constructors: Collection[str],
        logic: Entailment | None = None,
    ) -> None:
        self._logic = logic
        self._profiles, self._signature, self._constructors = profiles, signature, constructors
        self.sizes = profiles.sizes.astype(np.float32)
        # Only asserted types can put an individual in Neg.
        types, column = np.unique(profiles.asserted[:, 0], return_inverse=True)
        self._types = types
        _, profile, count = profiles.asserted.T
        shape = len(self.sizes), len(types)
        self._holds = csr_array((count / self.sizes[profile], (profile, column)), shape, np.float32)
        kind, profile, count = profiles.closed[np.isin(profiles.closed[:, 0], types)].T
        cells = np.searchsorted(types, kind), profile
        self._members = csr_array((count, cells), shape[::-1], np.float32)
        self.vector = lru_cache(maxsize=_CACHED)(self._vector)
        self._violating = lru_cache(maxsize=_CACHED)(self._violators)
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

    def side(self, term: Term) -> Floats:
        """Two vectors: the members, and those that are proved to be outside."""
        return np.array([self.vector(term), self._violating(term)])

    def _violators(self, term: Term) -> Floats:
        if self._logic is None:
            return np.zeros_like(self.sizes)
        if not isinstance(term, Expression):
            types = self._types * (self._types < len(self._logic.node))
            named = np.full_like(types, self._signature.classes.ids.get(str(term), 0))
            apart = self._logic.disjoint(named, types).astype(np.float32)
            return self.negated(apart) * (1 - self.vector(term))
        if term.op in (Op.AND, Op.OR):
            return reduce(
                either if term.op is Op.AND else np.multiply, map(self._violating, term.args)
            )
        members = violation(term)
        with suppress(AxiomScoreError):  # a constructor that the model has not learned
            return np.zeros_like(self.sizes) if members is None else self.vector(members)
        return np.zeros_like(self.sizes)

    def _vector(self, term: Term) -> Floats:
        if not isinstance(term, Expression):
            named = -1 if term == NOTHING else id_in(self._signature.classes, term, "class")
            return self._shares(rows_for(self._profiles.closed, named))
        op = self._learned(term.op)
        if op is Op.AND:
            return reduce(np.multiply, map(self.vector, term.args))
        if op is Op.OR:
            return reduce(either, map(self.vector, term.args))
        if op is Op.NOT:
            return either(
                self.negated(self.unmet(self.vector(term.args[0]))), self._violating(term.args[0])
            )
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
            raise not_learned(op, private=op in (Op.ONE_OF, Op.VALUE))
        return op

    def _shares(self, counts: Ids) -> Floats:
        vector = np.zeros(len(self.sizes), dtype=np.float32)
        vector[counts[:, 0]] = counts[:, 1]
        return vector / self.sizes

    def _individuals(self, names: Collection[Term]) -> Floats:
        vector = np.zeros(len(self.sizes), dtype=np.float32)
        for name in map(str, names):
            if name not in self._profiles.landmarks:
                raise not_learned(f"the individual <{name}>", private=True)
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
        raise not_learned(f"{render(unknown[0])} for this data property", private=True)
    for arg in args:
        _refuse_unknown_values(arg, known)


class _Role:
    """Restrictions on one role.

    The successors that all of a profile's holders have are counted. The others are drawn at random
    from the profile's remaining pairs.
    """

    def __init__(self, profiles: Profiles, number: int) -> None:
        self._size = len(profiles.sizes)
        profile, self._degree, holders = rows_for(profiles.degrees, number).T.copy()
        self._profile, self._share = profile, holders / profiles.sizes[profile]
        self._source, self._target, pairs, sure = rows_for(profiles.edges, number).T.copy()
        self._pairs, self._sure = pairs.astype(float), sure.astype(float)
        self._sure_pairs = self._sure * np.bincount(profile, holders, self._size)[self._source]

    def restrict(self, op: Op, n: int, filler: Floats) -> Floats:
        def total(per_edge: Floats) -> Floats:
            sums: Floats = np.bincount(self._source, per_edge, self._size)[self._profile]
            return sums

        chances = filler[self._target]
        is_in, is_out = chances > 1 - _DOUBT, chances < _DOUBT
        inside, outside = total(self._sure * is_in), total(self._sure * is_out)
        rest = self._pairs - self._sure_pairs * (is_in | is_out)
        pool = total(rest)
        share = np.minimum(total(rest * chances) / np.maximum(pool, 1), 1)
        draws = np.maximum(self._degree - inside - outside, 0).astype(np.int64) * (pool > 0)

        def at_least(count: int) -> Floats:
            chance: Floats = bdtrc(np.clip(count - 1 - inside, -1, draws), draws, share)
            return chance

        if op in (Op.SOME, Op.DATA_SOME):
            chance = 1 - (inside == 0) * (1 - share) ** draws
        elif op in (Op.ONLY, Op.DATA_ONLY):
            chance = (outside == 0) * share**draws
        else:
            chance = 1 if op in (Op.MAX, Op.DATA_MAX) else at_least(n)
            if op not in (Op.MIN, Op.DATA_MIN):
                chance = chance - at_least(n + 1)
        return np.bincount(self._profile, chance * self._share, self._size).astype(np.float32)
