"""Questions about axioms, each put as whether a class expression can have a member."""

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term
from axiomscore.axioms.unscored import construct

_SOMETHING = "urn:axiomscore:something"


def any_use(role: Term, data: bool = False) -> Expression:
    return (
        construct(Op.DATA_SOME, role, RDFS + "Literal") if data else construct(Op.SOME, role, THING)
    )


def counterexample(axiom: Axiom) -> Expression:
    """What can have a member just if the axiom, of a scored type, is not entailed."""
    kind, left, right = axiom.kind, axiom.operands[0], axiom.operands[-1]
    if kind.is_equivalence:
        below = Kind.SUBCLASS if kind is Kind.EQUIVALENT else Kind.SUBPROPERTY
        return construct(
            Op.OR, *(counterexample(Axiom(below, x)) for x in ((left, right), (right, left)))
        )
    if kind.is_constraint:
        return construct(Op.MIN, 2 if kind is Kind.FUNCTIONAL else 1, left)
    if kind in (Kind.DOMAIN, Kind.RANGE):
        outside = construct(Op.NOT, right)
        return (
            construct(Op.SOME, left, outside)
            if kind is Kind.RANGE
            else construct(Op.AND, any_use(left), outside)
        )
    if kind is Kind.SUBPROPERTY:
        left, right = (construct(Op.SOME, role, _SOMETHING) for role in (left, right))
    elif kind is Kind.DISJOINT_PROPERTIES:
        left, right = (construct(Op.VALUE, role, _SOMETHING) for role in (left, right))
    return construct(Op.AND, left, right if kind.is_disjointness else construct(Op.NOT, right))
