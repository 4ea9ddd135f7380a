"""One spelling for the class expressions that must score alike."""

from functools import lru_cache
from typing import Any

from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import NOTHING, THING, Expression, Op, Term, render
from axiomscore.axioms.vocabulary import Vocabulary
from axiomscore.errors import AxiomScoreError

_ANY_LITERAL = RDFS + "Literal"
_INVOLUTIONS = frozenset({Op.NOT, Op.DATA_NOT, Op.INVERSE})
_ENUMERATIONS = frozenset({Op.ONE_OF, Op.DATA_ONE_OF})
_NEUTRAL = {Op.AND: THING, Op.OR: NOTHING, Op.DATA_AND: _ANY_LITERAL, Op.DATA_OR: None}
_UNQUALIFIED = {
    **dict.fromkeys([Op.MIN, Op.MAX, Op.EXACTLY], THING),
    **dict.fromkeys([Op.DATA_MIN, Op.DATA_MAX, Op.DATA_EXACTLY], _ANY_LITERAL),
}


@lru_cache(maxsize=1 << 16)
def normalise(term: Term) -> Term:
    """With operands flattened, distinct and sorted, and without double negations.

    This is more than tidiness: under the open world, Neg(Neg(C)) is not C.
    """
    if type(term) is not Expression:
        return term
    op, given = term
    args = tuple(map(normalise, given))
    if op in _NEUTRAL:
        operands: set[Term] = set()
        for arg in args:
            operands.update(arg.args if type(arg) is Expression and arg.op is op else (arg,))
        operands.discard(_NEUTRAL[op])
        if len(operands) <= 1:
            return operands.pop() if operands else args[0]
        args = _in_order(operands)
    elif op in _ENUMERATIONS:
        args = _in_order(set(args))
    elif op in _INVOLUTIONS and type(args[0]) is Expression and args[0].op is op:
        return args[0].args[0]
    elif op in _UNQUALIFIED and len(args) == 2:
        args += (_UNQUALIFIED[op],)
    return term if args == given else Expression(op, args)


def _in_order(terms: set[Any]) -> tuple[Term, ...]:
    """Names first. Spelling out the others is slow, so it is done only if they start alike."""
    names = sorted([term for term in terms if type(term) is str])
    others = terms.difference(names)
    start_alike = len({term[0] for term in others}) < len(others)
    return (*names, *sorted(others, key=render if start_alike else None))


def role(term: Any) -> tuple[str, bool]:
    """A property expression's property, and whether it is inverted."""
    return (str(term.args[0]), True) if type(term) is Expression else (term, False)


def id_in(vocabulary: Vocabulary, iri: Any, what: str) -> int:
    if iri not in vocabulary.ids:
        raise AxiomScoreError(f"unknown {what} <{iri}>")
    return vocabulary.ids[iri]
