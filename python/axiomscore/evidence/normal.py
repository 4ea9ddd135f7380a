"""One spelling for the class expressions that must score alike."""

from functools import lru_cache

from axiomscore.axioms.terms import NOTHING, THING, Expression, Op, Term, render

_SETS = frozenset({Op.AND, Op.OR, Op.ONE_OF, Op.DATA_AND, Op.DATA_OR, Op.DATA_ONE_OF})
_INVOLUTIONS = frozenset({Op.NOT, Op.DATA_NOT, Op.INVERSE})
_CARDINALITIES = frozenset({Op.MIN, Op.MAX, Op.EXACTLY})
_NEUTRAL: dict[Op, Term | None] = {
    Op.AND: THING,
    Op.OR: NOTHING,
    Op.DATA_AND: None,
    Op.DATA_OR: None,
}


def normalise(term: Term) -> Term:
    """With operands flattened, distinct and sorted, and without double negations.

    This is more than tidiness: under the open world, Neg(Neg(C)) is not C.
    """
    return _normalise(term) if type(term) is Expression else term


@lru_cache(maxsize=1 << 16)
def _normalise(expression: Expression) -> Term:
    op, args = expression.op, [normalise(arg) for arg in expression.args]
    if op in _INVOLUTIONS and type(args[0]) is Expression and args[0].op is op:
        return args[0].args[0]
    if op in _CARDINALITIES and len(args) == 2:
        args.append(THING)
    if op in _NEUTRAL:
        nested = (arg.args if type(arg) is Expression and arg.op is op else [arg] for arg in args)
        operands = {operand for group in nested for operand in group} - {_NEUTRAL[op]}
        if len(operands) <= 1:
            return operands.pop() if operands else args[0]
        args = list(operands)
    if op in _SETS:
        args = sorted(set(args), key=_spelling)
    return Expression(op, tuple(args))


_spelling = lru_cache(maxsize=1 << 16)(render)
