"""Axioms and class expressions as trees that mirror functional syntax."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple, TypeAlias

from axiomscore.axioms.kinds import Kind

THING = "http://www.w3.org/2002/07/owl#Thing"
NOTHING = "http://www.w3.org/2002/07/owl#Nothing"
TOP_PROPERTY = "http://www.w3.org/2002/07/owl#topObjectProperty"
BOTTOM_PROPERTY = "http://www.w3.org/2002/07/owl#bottomObjectProperty"
BOTTOM_DATA_PROPERTY = "http://www.w3.org/2002/07/owl#bottomDataProperty"
XSD_STRING = "http://www.w3.org/2001/XMLSchema#string"


class Op(StrEnum):
    """A constructor, by its name in functional syntax."""

    AND = "ObjectIntersectionOf"
    OR = "ObjectUnionOf"
    NOT = "ObjectComplementOf"
    ONE_OF = "ObjectOneOf"
    SOME = "ObjectSomeValuesFrom"
    ONLY = "ObjectAllValuesFrom"
    VALUE = "ObjectHasValue"
    SELF = "ObjectHasSelf"
    MIN = "ObjectMinCardinality"
    MAX = "ObjectMaxCardinality"
    EXACTLY = "ObjectExactCardinality"
    INVERSE = "ObjectInverseOf"
    DATA_SOME = "DataSomeValuesFrom"
    DATA_ONLY = "DataAllValuesFrom"
    DATA_VALUE = "DataHasValue"
    DATA_MIN = "DataMinCardinality"
    DATA_MAX = "DataMaxCardinality"
    DATA_EXACTLY = "DataExactCardinality"
    DATA_AND = "DataIntersectionOf"
    DATA_OR = "DataUnionOf"
    DATA_NOT = "DataComplementOf"
    DATA_ONE_OF = "DataOneOf"
    FACETS = "DatatypeRestriction"


class Literal(NamedTuple):
    text: str
    datatype: str = XSD_STRING
    language: str = ""


class Expression(NamedTuple):
    """A constructor and its arguments, in functional syntax's order."""

    op: Op
    args: tuple["Term", ...]


# A string is a full IRI, an integer a cardinality.
Term: TypeAlias = str | int | Literal | Expression


def bracketed(iri: str) -> str:
    return f"<{iri}>"


def render(term: Term, name: Callable[[str], str] = bracketed) -> str:
    """The term in functional syntax, with `name` spelling each IRI."""
    if isinstance(term, Expression):
        return f"{term.op}({' '.join(render(arg, name) for arg in term.args)})"
    if isinstance(term, Literal):
        quoted = '"' + term.text.replace("\\", "\\\\").replace('"', '\\"') + '"'
        if term.language:
            return f"{quoted}@{term.language}"
        return quoted if term.datatype == XSD_STRING else f"{quoted}^^{name(term.datatype)}"
    return name(term) if isinstance(term, str) else str(term)


class Axiom(NamedTuple):
    """An axiom of any type. `str` gives functional syntax with full IRIs."""

    kind: Kind
    operands: tuple[Term, ...]

    @property
    def is_atomic(self) -> bool:
        """Whether it is of a type that is scored, and between named terms."""
        return bool(self.kind.sorts) and all(isinstance(each, str) for each in self.operands)

    def parts(self) -> list["Axiom"]:
        """Itself or, if it lists more operands than its type needs, one axiom for each pair."""
        if len(self.operands) == 2 or not self.kind.symmetric:
            return [self]
        return [Axiom(self.kind, pair) for pair in combinations(self.operands, 2)]

    def ordered(self) -> "Axiom":
        """The one spelling of an axiom and its mirror image."""
        if not self.kind.symmetric:
            return self
        return Axiom(self.kind, tuple(sorted(self.operands, key=str)))

    def render(self, name: Callable[[str], str] = bracketed) -> str:
        return f"{self.kind}({' '.join(render(operand, name) for operand in self.operands)})"

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return self.render()


def parts_of(whole: Axiom | Term) -> Iterator[Axiom | Term]:
    """Itself, and all that it is made of."""
    yield whole
    if isinstance(whole, Axiom | Expression):
        for each in whole[1]:
            yield from parts_of(each)


def renamed(whole: Axiom, names: Mapping[str, str]) -> Axiom:
    def term(part: Term) -> Term:
        if isinstance(part, Expression):
            return Expression(part.op, tuple(map(term, part.args)))
        return names.get(part, part) if isinstance(part, str) else part

    return Axiom(whole.kind, tuple(map(term, whole.operands)))


def described(axiom: Axiom) -> Axiom:
    """With the named class that it describes in place of a class expression."""
    named = next((each for each in axiom.operands if isinstance(each, str)), THING)
    return Axiom(axiom.kind, tuple(x if isinstance(x, str) else named for x in axiom.operands))
