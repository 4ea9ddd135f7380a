"""The rest of OWL's logical axioms. They are reasoned with, reported and decided on, not scored."""

from functools import cache
from typing import Any, cast

from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom, Expression, Literal, Op, Term

CHARACTERISTICS = (
    *("InverseFunctional", "Reflexive", "Irreflexive"),
    *("Symmetric", "Asymmetric", "Transitive"),
)
FORMS = {
    "DatatypeDefinition": "TR",
    "HasKey": "CKK",
    "SameIndividual": "I+",
    "DifferentIndividuals": "I+",
    "ClassAssertion": "CI",
    "ObjectPropertyAssertion": "PII",
    "NegativeObjectPropertyAssertion": "PII",
    "DataPropertyAssertion": "DIL",
    "NegativeDataPropertyAssertion": "DIL",
    "DLSafeRule": "AA",
    "AnnotationAssertion": "TTL",
}
"""The operands of each, in the letters of `parse`."""
CHAIN = "ObjectPropertyChain"
UNREADABLE = "NotOwl"
"""Stands for triples that should be an axiom and are not, with their type and named terms."""

_SCORED = {str(kind): kind for kind in Kind}
_OPS = {str(op): op for op in Op}


@cache
def kind_named(name: str) -> Kind:
    """A row of the table of axiom types, or else a type outside it, which has no `sorts`."""
    if name in _SCORED:
        return _SCORED[name]
    kind = str.__new__(Kind, name)
    vars(kind).update(_name_=name, _value_=name, sorts=(), meaning=None, manchester=name)
    return kind


def statement(name: str, *operands: Term) -> Axiom:
    return Axiom(kind_named(name), operands)


def construct(name: str, *args: Term) -> Expression:
    """Also a part of an axiom that is no class expression: a chain, a key, an atom of a rule."""
    return Expression(_OPS.get(name) or cast(Op, name), args)


def is_chain(term: Term) -> bool:
    return isinstance(term, Expression) and term.op == CHAIN


def is_assertion(axiom: Axiom) -> bool:
    return axiom.kind.endswith(("Assertion", "Individual", "Individuals"))


def individuals_in(part: Axiom | Term) -> list[str]:
    """The individuals that an axiom or an expression names."""
    if not isinstance(part, Axiom | Expression) or not part[1]:
        return []
    name, args = part
    if name.endswith(("Assertion", "Atom")) or name == Op.VALUE:
        named = args[not name.endswith(("IndividualAtom", "IndividualsAtom")) :]
    else:
        named = args if name in (Op.ONE_OF, "SameIndividual", "DifferentIndividuals") else ()
    inner = [each for arg in args for each in individuals_in(arg)]
    return [each for each in named if isinstance(each, str)] + inner


def from_json(rows: list[Any]) -> list[Axiom]:
    """Axioms from the nested lists that `json.dumps` makes of them."""

    def term(value: Any) -> Term:
        if not isinstance(value, list):
            return cast(Term, value)
        return Literal(*value) if len(value) == 3 else construct(value[0], *map(term, value[1]))

    return [statement(name, *map(term, operands)) for name, operands in rows]
