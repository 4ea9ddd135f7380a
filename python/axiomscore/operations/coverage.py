"""Descriptions for another learner's search, in its language and with exact counts of examples.

That learner has its own measure and its own limit on missed examples. So it gets the whole
trade-off between missed positives and covered negatives, and chooses.
"""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from scipy.sparse import csr_array

from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import NOTHING, THING, Expression, Literal, Op, Term
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.extensions import Bitmap, restriction
from axiomscore.evidence.normal import normalise
from axiomscore.learning.graph import Graph
from axiomscore.learning.learner import Learner
from axiomscore.learning.terms import length

_MAX_LENGTH, _SECONDS, _MEGABYTES = 25, 10, 2000
_LEARNED, _PARTS, _BEAM, _STEPS, _SHOWN = 30, 200, 8, 10, 8
_TASTES = 1e6, 4, 2, 1
"""How many covered negatives are as bad as one missed positive."""
_SYMBOL = 0.001
"""The share of the examples that a symbol has to get right."""
_DUAL = {Op.AND: Op.OR, Op.OR: Op.AND}
_OPPOSITE_FACET = {
    XSD + "minInclusive": XSD + "maxInclusive",
    XSD + "maxInclusive": XSD + "minInclusive",
}


class Construct(StrEnum):
    """What may be used beside names, `and`, `or`, booleans and bounds on numbers."""

    NOT = "NOT"
    SOME = "SOME"
    ONLY = "ONLY"
    INVERSE = "INVERSE"
    VALUE = "VALUE"
    DATA_VALUE = "DATA_VALUE"


class Covering(NamedTuple):
    missed: int
    """The positive examples that it does not hold of."""
    wrong: int
    """The negative examples that it holds of."""
    length: int
    term: Term


def covering(
    evidence: Evidence,
    positive: Sequence[str],
    negative: Sequence[str],
    constructs: Collection[str],
    cardinality: int,
) -> list[Covering]:
    """The fewest errors first. No cardinality is above the given one; with 0 there is none."""
    ids = evidence.population.ids
    for iri in (*positive, *negative):
        if iri not in ids:
            raise AxiomScoreError(f"the data has no individual <{iri}>")
    if unknown := set(constructs) - set(Construct):
        raise AxiomScoreError(f"{min(unknown)} is not one of {', '.join(Construct)}")
    world = evidence.closed_world
    inside, outside = (world.members(Expression(Op.ONE_OF, tuple(x))) for x in (positive, negative))
    outside &= ~inside
    if not (inside and outside):
        return []
    graph = Graph(evidence, () if Construct.VALUE in constructs else ids)
    if Construct.INVERSE not in constructs:
        graph.degrees = csr_array(graph.degrees * [int(not x.is_inverse) for x in graph.roles])
        graph.degrees.eliminate_zeros()
    learner = Learner(graph, _MAX_LENGTH, _SECONDS, _MEGABYTES)
    learned = learner.descriptions(*(world.mask(x).nonzero()[0] for x in (inside, outside)))
    parts = [graph.classes[at] for at in graph.usable.nonzero()[0].tolist()]
    ideas = dict.fromkeys([*parts, *(x for y in islice(learned, _LEARNED) for x in _parts(y))])

    # DL-Learner miscounts the successors in a class, so it is also offered what does without.
    found, tried = dict[Term, Covering](), list[list[Term]]()
    for qualified in (False, True):
        languages = [_Language(constructs, cardinality, qualified, x) for x in (False, True)]
        spelled = (x.spell(y, holds) for y in ideas for holds in (True, False) for x in languages)
        terms = [*dict.fromkeys(normalise(x) for x in spelled if x is not None)]
        if terms not in tried:
            tried.append(terms)
            found |= {x.term: x for x in _front(_joined(evidence, terms, inside, outside))}
    return sorted(found.values(), key=lambda x: (x.missed + x.wrong, x.length))


class _Language(NamedTuple):
    constructs: Collection[str]
    cardinality: int
    qualified: bool
    """Whether the successors in a class may be counted, beyond "none" and "some"."""
    prefers_only: bool

    def spell(self, term: Term, holds: bool) -> Term | None:
        """It or its negation, or something close, with `not` before names only."""
        if not isinstance(term, Expression):
            if holds:
                return term
            if term in (THING, NOTHING):
                return NOTHING if term == THING else THING
            return Expression(Op.NOT, (term,)) if Construct.NOT in self.constructs else None
        if term.op is Op.NOT:
            return self.spell(term.args[0], not holds)
        if term.op in _DUAL:
            args = [x for each in term.args if (x := self.spell(each, holds)) is not None]
            op = term.op if holds else _DUAL[term.op]
            return Expression(op, tuple(args)) if len(args) == len(term.args) else None
        count, role, filler = restriction(term)
        if term.op is Op.ONLY:
            return self._at_least(1, role, Expression(Op.NOT, (filler,)), not holds)
        if term.op in (Op.SOME, Op.MIN):
            return self._at_least(max(count, 1), role, filler, holds)
        if term.op is Op.MAX:
            return self._at_least(count + 1, role, filler, not holds)
        if term.op is Op.VALUE:
            return term if holds and Construct.VALUE in self.constructs else None
        if term.op is Op.DATA_VALUE and filler.datatype == XSD + "boolean":
            is_true = (filler.text in ("true", "1")) == holds
            return Expression(term.op, (role, Literal(str(is_true).lower(), filler.datatype)))
        if term.op is Op.DATA_VALUE:
            return term if holds and Construct.DATA_VALUE in self.constructs else None
        if term.op is Op.DATA_SOME and isinstance(filler, Expression) and len(filler.args) == 3:
            datatype, facet, bound = filler.args
            facet = facet if holds else _OPPOSITE_FACET[str(facet)]
            return Expression(term.op, (role, Expression(Op.FACETS, (datatype, facet, bound))))
        return None

    def _at_least(self, count: int, role: Term, filler: Term, holds: bool) -> Term | None:
        inner, has_some = self.spell(filler, True), Construct.SOME in self.constructs
        if count == 1 and holds:
            return Expression(Op.SOME, (role, inner)) if inner and has_some else None
        if count == 1 and self.prefers_only:
            other = self.spell(filler, False)
            if other is None or not has_some or Construct.ONLY not in self.constructs:
                return None
            # With a successor, it means the same to a reasoner whose `only` asks for one.
            only, some = Expression(Op.ONLY, (role, other)), Expression(Op.SOME, (role, THING))
            return Expression(Op.AND, (some, only))
        is_allowed = (
            (self.qualified or inner == THING) if count > 1 else Construct.NOT in self.constructs
        )
        if inner is None or count > self.cardinality or not is_allowed:
            return None
        return Expression(Op.MIN if holds else Op.MAX, (count - (not holds), role, inner))


def _parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Expression) and term.op in (Op.AND, Op.OR, Op.NOT):
        for each in term.args:
            yield from _parts(each)


def _joined(
    evidence: Evidence, terms: list[Term], inside: Bitmap, outside: Bitmap
) -> Iterator[Covering]:
    """A beam search over `and` and `or`, for each taste."""
    world, examples = evidence.closed_world, inside | outside
    positives, negatives = inside.bit_count(), outside.bit_count()
    symbol = _SYMBOL * (positives + negatives)

    def errors(members: Bitmap) -> tuple[int, int]:
        right = (members & inside).bit_count()
        return positives - right, members.bit_count() - right

    def telling(members: Bitmap) -> float:
        missed, wrong = errors(members)
        return abs(1 - missed / positives - wrong / negatives)

    longest_first = sorted(terms, key=length, reverse=True)
    shortest = {world.members(x) & examples: (length(x), x) for x in longest_first}
    parts = [(x, *shortest[x]) for x in heapq.nlargest(_PARTS, shortest, key=telling)]
    # The search starts from everything, which is joined by `and` at no cost.
    beam: dict[Bitmap, Covering] = {examples: Covering(0, negatives, -1, THING)}
    seen = {examples: -1}
    for _ in range(_STEPS):
        made: dict[Bitmap, tuple[int, int, int, Op, Term, Term]] = {}
        for members, old in beam.items():
            for others, symbols, term in parts:
                size = old.length + 1 + symbols
                for op, both in ((Op.AND, members & others), (Op.OR, members | others)):
                    if size < (made[both][2] if both in made else seen.get(both, _MAX_LENGTH + 1)):
                        made[both] = (*errors(both), size, op, old.term, term)
        beam = {}
        for taste in _TASTES:
            costs = ((taste * x[0] + x[1] + symbol * x[2], key) for key, x in made.items())
            for _, key in heapq.nsmallest(_BEAM, costs):
                missed, wrong, seen[key], op, *args = made[key]
                term = normalise(Expression(op, tuple(args)))
                beam[key] = Covering(missed, wrong, seen[key], term)
        yield from beam.values()


def _front(found: Iterable[Covering]) -> list[Covering]:
    """Each misses more than the last and has fewer errors. Of many, some are evenly picked."""
    front = list[Covering]()
    for each in sorted(found, key=lambda x: x[:3]):
        if not front or each.missed + each.wrong < front[-1].missed + front[-1].wrong:
            front.append(each)
    if len(front) <= _SHOWN:
        return front
    return [front[at * (len(front) - 1) // (_SHOWN - 1)] for at in range(_SHOWN)]
