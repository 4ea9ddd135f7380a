"""The members of class expressions in a closed world, where what is not known is false."""

from axiomscore.axioms.terms import THING, Expression, Op, Term
from axiomscore.evidence.extensions import Bitmap, Extensions, restriction, violation


class ClosedExtensions(Extensions):
    """Everything is a Thing, `not` is the complement, and `only` and `max` need no successor."""

    def _members(self, term: Term) -> Bitmap:
        everyone = (1 << self._size) - 1
        if type(term) is not Expression:
            return everyone if term == THING else super()._members(term)
        if term.op in (Op.MIN, Op.DATA_MIN) and not restriction(term)[0]:
            return everyone
        if term.op in (Op.AND, Op.OR, Op.ONE_OF) or (against := violation(term)) is None:
            return super()._members(term)
        inside: Bitmap = everyone & ~self.members(against)
        if term.op in (Op.EXACTLY, Op.DATA_EXACTLY):
            inside &= self.members(Expression(Op(term.op.replace("Exact", "Min")), term.args))
        return inside
