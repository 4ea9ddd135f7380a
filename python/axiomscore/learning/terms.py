"""The length of a description, its negation, and its shortest spelling."""

from collections.abc import Iterator
from functools import lru_cache

from axiomscore.axioms.terms import NOTHING, THING, Expression, Op, Term, parts_of
from axiomscore.evidence.extensions import restriction
from axiomscore.evidence.normal import normalise

_DUAL = {Op.AND: Op.OR, Op.OR: Op.AND, Op.SOME: Op.ONLY, Op.ONLY: Op.SOME}


@lru_cache(maxsize=1 << 12)
def length(term: Term) -> int:
    """Each name, number, keyword and data range counts 1, as in DL-Learner."""
    if not isinstance(term, Expression) or term.op is Op.FACETS:
        return 1
    return sum(map(length, term.args)) + (len(term.args) - 1 if term.op in (Op.AND, Op.OR) else 1)


def names_in(term: Term) -> int:
    """Of two equally long descriptions, that with fewer different names is the simpler."""
    return len({part for part in parts_of(term) if isinstance(part, str)})


def negated(term: Term) -> Term:
    """In a closed world."""
    if not isinstance(term, Expression):
        return {THING: NOTHING, NOTHING: THING}.get(str(term)) or Expression(Op.NOT, (term,))
    if term.op is Op.NOT:
        return term.args[0]
    ways: list[Term] = [Expression(Op.NOT, (term,))]
    if term.op in (Op.AND, Op.OR):
        ways.append(Expression(_DUAL[term.op], tuple(map(negated, term.args))))
    elif term.op in (Op.SOME, Op.ONLY) and term.args[1] != THING:
        ways.append(Expression(_DUAL[term.op], (term.args[0], negated(term.args[1]))))
    elif term.op in (Op.MIN, Op.MAX):
        count, role, filler = restriction(term)
        op, step = (Op.MAX, -1) if term.op is Op.MIN else (Op.MIN, 1)
        ways.append(Expression(op, (count + step, role, filler)))
    return min(reversed(ways), key=length)


@lru_cache(maxsize=1 << 12)
def simplified(term: Term) -> Term:
    """With what the parts have in common said once."""
    term = normalise(term)
    if not isinstance(term, Expression) or term.op not in (Op.AND, Op.OR):
        return term
    op, parts = term.op, [*map(simplified, term.args)]
    for at, one in enumerate(parts):
        for other in parts[at + 1 :]:
            if (both := _merged(op, one, other)) is not None:
                return simplified(
                    Expression(op, (*(x for x in parts if x not in (one, other)), both))
                )
    return normalise(Expression(op, tuple(parts)))


def _merged(op: Op, one: Term, other: Term) -> Term | None:
    if not (isinstance(one, Expression) and isinstance(other, Expression) and one.op is other.op):
        return None
    if one.op is (Op.SOME if op is Op.OR else Op.ONLY) and one.args[0] == other.args[0]:
        return Expression(
            one.op, (one.args[0], simplified(Expression(op, (one.args[1], other.args[1]))))
        )
    if one.op is _DUAL[op] and (shared := [x for x in one.args if x in other.args]):
        rests = [[x for x in each.args if x not in shared] for each in (one, other)]
        either = Expression(op, tuple(Expression(one.op, tuple(each)) for each in rests))
        return Expression(one.op, (*shared, *[either] * all(rests)))
    return None


def shortenings(term: Term) -> Iterator[Term]:
    """With one operand of an `and` or an `or` left out, at any depth."""
    if isinstance(term, Expression):
        for at, part in enumerate(term.args):
            before, after = term.args[:at], term.args[at + 1 :]
            if term.op in (Op.AND, Op.OR):
                yield normalise(Expression(term.op, before + after))
            yield from (Expression(term.op, (*before, x, *after)) for x in shortenings(part))
