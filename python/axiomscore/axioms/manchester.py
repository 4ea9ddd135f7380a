"""Manchester syntax as trees.

The syntax does not tell object restrictions from data restrictions. All come out as the former.
"""

import re
from collections.abc import Callable

from axiomscore.axioms.functional import functional_node
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import RDF, XSD, is_datatype
from axiomscore.axioms.terms import Literal, Op
from axiomscore.axioms.tokens import (
    MAX_NESTING,
    PUNCTUATION,
    TOO_DEEP,
    Node,
    Tokens,
    Tree,
    xsd_literal,
)
from axiomscore.errors import AxiomScoreError

# Where classes and properties share a keyword, it names the first type.
_KEYWORDS = {
    spelling.lower(): kind
    for kind in reversed(Kind)
    for spelling in (kind, kind.replace("Object", ""), kind.manchester)
}
_QUANTIFIERS = {"some": Op.SOME, "only": Op.ONLY}
_CARDINALITIES = {"min": Op.MIN, "max": Op.MAX, "exactly": Op.EXACTLY}
_CONNECTIVES = ("and", "that", "or")
OPERATORS = frozenset(
    [*_QUANTIFIERS, *_CARDINALITIES, *_CONNECTIVES, "not", "value", "inverse", "Self"]
)
_CONSTRUCTORS = frozenset(Op)
FACETS = {
    ">=": XSD + "minInclusive",
    ">": XSD + "minExclusive",
    "<=": XSD + "maxInclusive",
    "<": XSD + "maxExclusive",
    "langRange": RDF + "langRange",
    **{
        name: XSD + name
        for name in ("length", "minLength", "maxLength", "pattern", "totalDigits", "fractionDigits")
    },
}
BARE_LITERAL = re.compile(
    r"(?P<integer>[+-]?\d+)|(?P<decimal>[+-]?\d*\.\d+)|(?P<boolean>true|false)"
    r"|(?P<double>[+-]?\d*\.?\d+[eE][+-]?\d+)|(?P<float>[+-]?\d*\.?\d+(?:[eE][+-]?\d+)?)[fF]",
    re.ASCII,
)


def kind_of(keyword: str) -> Kind | None:
    """The axiom type that a keyword of either syntax names."""
    return _KEYWORDS.get(keyword.lower().removesuffix(":"))


def description(tokens: Tokens, depth: int = 0) -> Tree:
    """A class expression, a data range or a property."""
    options = [[_primary(tokens, depth)]]
    while (word := tokens.next.lower()) in _CONNECTIVES:
        tokens.take()
        if word == "or":
            options.append([])
        options[-1].append(_primary(tokens, depth))
    return _joined(Op.OR, [_joined(Op.AND, option) for option in options])


def descriptions(tokens: Tokens) -> list[Tree]:
    found = [description(tokens)]
    while tokens.skip(","):
        found.append(description(tokens))
    return found


def value(tokens: Tokens) -> Tree:
    """An individual or a literal."""
    if match := BARE_LITERAL.fullmatch(tokens.next):
        tokens.take()
        datatype = str(match.lastgroup)
        return xsd_literal(match[datatype], datatype)
    return tokens.leaf()


def property_expression(tokens: Tokens) -> Tree:
    if tokens.next not in ("inverse", "INVERSE"):
        return tokens.leaf()
    tokens.take()
    bracketed = tokens.skip("(")
    name = tokens.leaf()
    if bracketed:
        tokens.expect(")")
    return Node(Op.INVERSE, [name])


def is_data_range(filler: Tree, expand: Callable[[str], str | None]) -> bool:
    """Whether a restriction's filler is plainly made of data values."""
    while isinstance(filler, Node) and filler.args:
        if filler.head not in (Op.AND, Op.OR, Op.NOT, Op.ONE_OF):
            return filler.head == Op.FACETS
        filler = filler.args[0]
    if isinstance(filler, str):
        return not filler.startswith("_:") and is_datatype(expand(filler) or "")
    return isinstance(filler, Literal)


def _joined(op: Op, operands: list[Tree]) -> Tree:
    return Node(op, operands) if len(operands) > 1 else operands[0]


def _primary(tokens: Tokens, depth: int) -> Tree:
    if depth > MAX_NESTING:
        raise AxiomScoreError(TOO_DEEP)
    if tokens.skip("not") or tokens.skip("NOT"):
        return Node(Op.NOT, [_primary(tokens, depth + 1)])
    if tokens.skip("{"):
        members = [value(tokens)]
        while tokens.skip(","):
            members.append(value(tokens))
        tokens.expect("}")
        return Node(Op.ONE_OF, members)
    if tokens.skip("("):
        subject = description(tokens, depth + 1)
        tokens.expect(")")
    elif tokens.next in _CONSTRUCTORS and tokens.peek() == "(":
        subject = functional_node(tokens, tokens.take(), depth)
    else:
        subject = property_expression(tokens)
    return _restriction(tokens, subject, depth + 1)


def _restriction(tokens: Tokens, subject: Tree, depth: int) -> Tree:
    word = tokens.next.lower()
    if word in _QUANTIFIERS:
        tokens.take()
        if word == "some" and tokens.skip("Self"):
            return Node(Op.SELF, [subject])
        return Node(_QUANTIFIERS[word], [subject, _primary(tokens, depth)])
    if word in _CARDINALITIES:
        tokens.take()
        args = [tokens.name(), subject]
        # A class can be called Range: an axiom's keyword has an operand after it.
        is_keyword = (
            tokens.next.lower() in _KEYWORDS
            and _starts_operand(tokens.peek())
            and not kind_of(tokens.peek())
        )
        if _starts_operand(tokens.next) and not is_keyword:
            args.append(_primary(tokens, depth))
        return Node(_CARDINALITIES[word], args)
    if word == "value":
        tokens.take()
        return Node(Op.VALUE, [subject, value(tokens)])
    if word == "self":
        tokens.take()
        return Node(Op.SELF, [subject])
    return _facets(tokens, subject) if tokens.skip("[") else subject


def _starts_operand(token: str) -> bool:
    if token in PUNCTUATION:
        return token in ("(", "{")
    return not (token in _CONNECTIVES or token.endswith(":"))


def _facets(tokens: Tokens, datatype: Tree) -> Node:
    args = [datatype]
    while len(args) == 1 or tokens.skip(","):
        if tokens.next not in FACETS:
            raise tokens.unexpected(f"a facet ({', '.join(FACETS)})")
        args += [f"<{FACETS[tokens.take()]}>", value(tokens)]
    tokens.expect("]")
    return Node(Op.FACETS, args)
