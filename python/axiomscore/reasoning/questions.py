"""Questions about axioms, each put as whether a class expression can have a member."""

from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Sort
from axiomscore.axioms.namespaces import RDFS
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term
from axiomscore.axioms.unscored import construct

_SOMETHING = "urn:axiomscore:something"
_BY_INVERSE = {
    Kind.INVERSE_FUNCTIONAL: Kind.FUNCTIONAL,
    Kind.INVERSE: Kind.EQUIVALENT_PROPERTIES,
    Kind.SYMMETRIC: Kind.SUBPROPERTY,
    Kind.ASYMMETRIC: Kind.DISJOINT_PROPERTIES,
}


def any_use(role: Term, data: bool = False) -> Expression:
    return (
        construct(Op.DATA_SOME, role, RDFS + "Literal") if data else construct(Op.SOME, role, THING)
    )


def as_class_axiom(axiom: Axiom) -> Axiom:
    """A domain or a range as a subsumption. An axiom between classes is left as it is."""
    kind, (left, right) = axiom
    if kind in CLASS_KINDS:
        return axiom
    role = Expression(Op.INVERSE, (left,)) if kind is Kind.RANGE else left
    return Axiom(Kind.SUBCLASS, (any_use(role, kind.is_data), right))


def plain(axiom: Axiom) -> Axiom:
    """The same in terms of inverses, or of the type that object properties have for it."""
    kind, first, last = axiom.kind, axiom.operands[0], axiom.operands[-1]
    if kind.is_data and kind is not Kind.DATA_RANGE:
        return Axiom(Kind(kind.replace("Data", "Object")), axiom.operands)
    if kind not in _BY_INVERSE:
        return axiom
    back = last.args[0] if isinstance(last, Expression) else Expression(Op.INVERSE, (last,))
    return Axiom(_BY_INVERSE[kind], (first, back)[-len(_BY_INVERSE[kind].sorts) :])


def counterexample(axiom: Axiom) -> Expression:
    """What can have a member just if the axiom, of a scored type, is not entailed."""
    data, (kind, operands) = axiom.kind.is_data, plain(axiom)
    left, right = operands[0], operands[-1]
    if kind.is_equivalence:
        below = {Sort.CLASS: Kind.SUBCLASS, Sort.PROPERTY: Kind.SUBPROPERTY}.get(
            axiom.kind.sorts[0], Kind.DATA_SUBPROPERTY
        )
        return construct(
            Op.OR, *(counterexample(Axiom(below, x)) for x in ((left, right), (right, left)))
        )
    match kind:
        case Kind.FUNCTIONAL:
            return construct(Op.DATA_MIN if data else Op.MIN, 2, left)
        case Kind.REFLEXIVE:
            return construct(Op.NOT, construct(Op.SELF, left))
        case Kind.IRREFLEXIVE:
            return construct(Op.SELF, left)
        case Kind.RANGE:
            return construct(Op.SOME, left, construct(Op.NOT, right))
        case Kind.DATA_RANGE:
            return construct(Op.DATA_SOME, left, construct(Op.DATA_NOT, right))
        case Kind.DOMAIN:
            left = any_use(left, data)
        case Kind.TRANSITIVE:
            right = construct(Op.SOME, left, _SOMETHING)
            left = construct(Op.SOME, left, right)
        case Kind.SUBPROPERTY | Kind.DISJOINT_PROPERTIES if data:
            # No term can stand for any one value, so this shows fewer entailments than there are.
            if not kind.is_disjointness:
                return any_use(left, data)
            left, right = any_use(left, data), any_use(right, data)
        case Kind.SUBPROPERTY:
            left, right = (construct(Op.SOME, role, _SOMETHING) for role in (left, right))
        case Kind.DISJOINT_PROPERTIES:
            left, right = (construct(Op.VALUE, role, _SOMETHING) for role in (left, right))
    return construct(Op.AND, left, right if kind.is_disjointness else construct(Op.NOT, right))
