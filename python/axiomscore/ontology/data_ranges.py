"""Which literals lie in a data range. Literals are compared by value, as in OWL 2."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np

from axiomscore.axioms.namespaces import OWL, RDF, RDFS, XSD, is_datatype
from axiomscore.axioms.terms import XSD_STRING, Expression, Literal, Op, Term, render
from axiomscore.errors import AxiomScoreError

_DECIMAL, _BOOLEAN = XSD + "decimal", XSD + "boolean"
_OPAQUE = OWL + "rational", RDF + "XMLLiteral", XSD + "duration"
_INTEGER_BOUNDS = {
    XSD + name: bounds
    for name, bounds in {
        "integer": (-inf, inf),
        "nonNegativeInteger": (0, inf),
        "positiveInteger": (1, inf),
        "nonPositiveInteger": (-inf, 0),
        "negativeInteger": (-inf, -1),
        **{
            name: bounds
            for size, bits in (("Long", 64), ("Int", 32), ("Short", 16), ("Byte", 8))
            for name, bounds in (
                (size.lower(), (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)),
                ("unsigned" + size, (0, 2**bits - 1)),
            )
        },
    }.items()
}
_STRINGS = {
    XSD + "normalizedString": r"[^\t\n\r]*",
    XSD + "token": r"([^\t\n\r ]+( [^\t\n\r ]+)*)?",
    XSD + "language": r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*",
    XSD + "NMTOKEN": r"[\w.:-]+",
    XSD + "Name": r"(?!\d)[\w:][\w.:-]*",
    XSD + "NCName": r"(?!\d)\w[\w.-]*",
}
_NUMBERS = (_DECIMAL, XSD + "double", XSD + "float")
ORDER_FACETS = {
    XSD + "minInclusive": operator.ge,
    XSD + "minExclusive": operator.gt,
    XSD + "maxInclusive": operator.le,
    XSD + "maxExclusive": operator.lt,
}
_LENGTH = {
    XSD + "length": operator.eq,
    XSD + "minLength": operator.ge,
    XSD + "maxLength": operator.le,
}


class Value(NamedTuple):
    space: str
    """The datatype whose values these are; xsd:decimal for all its subtypes."""
    value: Any


Test = Callable[[Literal], bool]


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _decimal(text: str) -> Decimal:
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", text):
        raise ValueError(text)
    return Decimal(text)


_READERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    **dict.fromkeys([_DECIMAL, *_INTEGER_BOUNDS], (_DECIMAL, _decimal)),
    **dict.fromkeys(_STRINGS, (XSD_STRING, str)),
    XSD + "double": (XSD + "double", float),
    XSD + "float": (XSD + "float", float),
    XSD + "boolean": (XSD + "boolean", lambda text: ("false", "true", "0", "1").index(text) % 2),
    XSD + "dateTime": (XSD + "dateTime", _moment),
    XSD + "dateTimeStamp": (XSD + "dateTime", _moment),
    XSD + "date": (XSD + "date", lambda text: _moment(f"{text[:10]}T00:00{text[10:]}")),
    XSD + "time": (XSD + "time", lambda text: _moment(f"2000-01-01T{text}")),
    XSD + "gYearMonth": (XSD + "gYearMonth", lambda text: _moment(f"{text[:7]}-01")),
    XSD + "gYear": (XSD + "gYear", lambda text: int(re.sub(r"(Z|[+-]\d\d:\d\d)$", "", text))),
}


@lru_cache(maxsize=1 << 16)
def value_of(literal: Literal) -> Value:
    """A literal that its datatype cannot read is its own text, which no bound admits."""
    if literal.language:
        return Value(RDF + "langString", (literal.text, literal.language.lower()))
    if literal.datatype in _READERS:
        space, read = _READERS[literal.datatype]
        try:
            return Value(space, read(literal.text.strip()))
        except ValueError:
            return Value("", literal)
    return Value(literal.datatype, literal.text)


def is_understood(literal: Literal) -> bool:
    """Whether its value is known, so that a clash with it is proof. Python lacks some dates."""
    if not is_datatype(literal.datatype) or literal.datatype in (*_OPAQUE, RDFS + "Literal"):
        return False
    return bool(value_of(literal).space) or space_of(literal.datatype) in (*_NUMBERS, _BOOLEAN)


def identity_of(literal: Literal) -> object:
    """What two literals share if they are one value. OWL tells 0 from −0, and zones apart."""
    space, value = value_of(literal)
    if isinstance(value, float):
        return space, repr(
            np.float32(value) if space == XSD + "float" and abs(value) < 1e38 else value
        )
    if space in (XSD + "hexBinary", XSD + "anyURI", XSD + "base64Binary"):
        return space, "".join(value.split()).lower() if "hex" in space else value.strip()
    return space, value, value.utcoffset() if isinstance(value, datetime) else None


def is_ordered(literal: Literal) -> bool:
    """Whether it is a number or a time."""
    space = value_of(literal).space
    return space in _READERS and space != XSD + "boolean" and literal.text != "NaN"


def membership(data_range: Term) -> Test:
    """The test of whether a literal lies in a data range."""
    if not isinstance(data_range, Expression):
        return _of_datatype(str(data_range))
    op, args = data_range
    if op is Op.DATA_ONE_OF:
        values = set(map(value_of, args))
        return lambda literal: value_of(literal) in values
    if op is Op.FACETS:
        tests = [membership(args[0]), *map(_of_facet, args[1::2], args[2::2])]
    else:
        tests = [membership(arg) for arg in args]
    if op is Op.DATA_NOT:
        return lambda literal: not tests[0](literal)
    combine = any if op is Op.DATA_OR else all
    return lambda literal: combine(test(literal) for test in tests)


def proof_of_membership(data_range: Term) -> Callable[[Literal], bool | None]:
    """As `membership`, but None where the range or the literal is not understood."""

    def is_known(term: Term) -> bool:
        if isinstance(term, Expression):
            return all(map(is_known, term.args[:: 2 if term.op is Op.FACETS else 1]))
        if isinstance(term, Literal):
            return is_understood(term)
        return is_datatype(str(term)) and term not in _OPAQUE

    with suppress(AxiomScoreError):
        if is_known(data_range):
            test = membership(data_range)
            return lambda literal: test(literal) if is_understood(literal) else None
    return lambda _: None


def _of_datatype(datatype: str) -> Test:
    if datatype == RDFS + "Literal":
        return lambda _: True
    if datatype in _INTEGER_BOUNDS:
        low, high = _INTEGER_BOUNDS[datatype]

        def is_in_bounds(literal: Literal) -> bool:
            space, value = value_of(literal)
            return space == _DECIMAL and value == value.to_integral() and low <= value <= high

        return is_in_bounds
    if pattern := _STRINGS.get(datatype):
        return lambda x: value_of(x).space == XSD_STRING and bool(re.fullmatch(pattern, x.text))
    if datatype == RDF + "PlainLiteral":
        return lambda literal: value_of(literal).space in (XSD_STRING, RDF + "langString")
    space = space_of(datatype)
    return lambda literal: value_of(literal).space == space


def space_of(datatype: str) -> str:
    """Built-in datatypes with different spaces share no value, but for rdf:PlainLiteral."""
    if datatype in (OWL + "real", OWL + "rational"):
        return _DECIMAL
    return _READERS[datatype][0] if datatype in _READERS else datatype


def lies_within(narrow: Term, wide: Term) -> bool:
    """Whether one data range plainly has all the values of another."""
    if wide in (narrow, RDFS + "Literal"):
        return True
    if isinstance(narrow, Expression):
        if narrow.op is Op.DATA_ONE_OF:
            return all(isinstance(x, Literal) and proof_of_membership(wide)(x) for x in narrow.args)
        return narrow.op is Op.FACETS and lies_within(narrow.args[0], wide)
    if not (isinstance(narrow, str) and isinstance(wide, str)):
        return False
    if narrow in _INTEGER_BOUNDS and wide in _INTEGER_BOUNDS:
        (low, high), (least, most) = _INTEGER_BOUNDS[narrow], _INTEGER_BOUNDS[wide]
        return bool(least <= low and high <= most)
    return space_of(narrow) == wide


def _of_facet(facet: Any, limit: Any) -> Test:
    space, bound = value_of(limit)
    if facet in ORDER_FACETS and is_ordered(limit):
        compare = ORDER_FACETS[facet]

        def is_within(literal: Literal) -> bool:
            own_space, value = value_of(literal)
            if own_space == space:
                return bool(compare(value, bound))
            # People write xsd:double[> 5], with an integer.
            numbers = own_space in _NUMBERS and space in _NUMBERS
            return numbers and bool(compare(float(value), float(bound)))

        return is_within
    if facet in _LENGTH and space == _DECIMAL:
        return lambda literal: bool(_LENGTH[facet](len(literal.text), bound))
    if facet == RDF + "langRange":
        start = "" if limit.text == "*" else limit.text.lower() + "-"
        return lambda literal: bool(literal.language) and f"{literal.language}-".startswith(start)
    if facet == XSD + "pattern":
        try:
            pattern = re.compile(limit.text)
        except re.error as error:
            raise AxiomScoreError(f"cannot use the pattern {render(limit)}: {error}") from error
        return lambda literal: pattern.fullmatch(literal.text) is not None
    raise AxiomScoreError(f"cannot apply the facet <{facet}> with the value {render(limit)}")
