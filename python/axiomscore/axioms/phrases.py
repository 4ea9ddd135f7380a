"""Writing class expressions in Manchester syntax, which is how people read them."""

import re
from collections.abc import Callable

from axiomscore.axioms.manchester import BARE_LITERAL, FACETS
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import Expression, Literal, Op, Term, bracketed, render

_CONNECTIVES = {Op.AND: " and ", Op.DATA_AND: " and ", Op.OR: " or ", Op.DATA_OR: " or "}
_RESTRICTIONS = {
    "SomeValuesFrom": "some",
    "AllValuesFrom": "only",
    "HasValue": "value",
    "HasSelf": "Self",
    "MinCardinality": "min",
    "MaxCardinality": "max",
    "ExactCardinality": "exactly",
}
_SIGNS = {iri: sign for sign, iri in FACETS.items()}


def phrase(term: Term, name: Callable[[str], str] = bracketed, nested: bool = False) -> str:
    """With `name` spelling each IRI. One that is `nested` in another gets its brackets."""
    if isinstance(term, Literal):
        match = BARE_LITERAL.fullmatch(term.text)
        return (
            term.text
            if match and XSD + str(match.lastgroup) == term.datatype
            else render(term, name)
        )
    if not isinstance(term, Expression):
        return render(term, name)
    op, parts = term.op, [phrase(each, name, True) for each in term.args]
    if op in (Op.ONE_OF, Op.DATA_ONE_OF):
        return f"{{{', '.join(parts)}}}"
    if op is Op.FACETS:
        signs = (_SIGNS.get(str(each), each) for each in term.args[1::2])
        return f"{parts[0]}[{', '.join(map('{} {}'.format, signs, parts[2::2]))}]"
    if op is Op.INVERSE:
        return f"inverse {parts[0]}"
    if op in _CONNECTIVES:
        text = _CONNECTIVES[op].join(parts)
    elif op in (Op.NOT, Op.DATA_NOT):
        text = f"not {parts[0]}"
    elif word := _RESTRICTIONS.get(re.sub("^(Object|Data)", "", op)):
        count = [parts.pop(0)] if isinstance(term.args[0], int) else []
        text = " ".join([parts[0], word, *count, *parts[1:]])
    else:
        return render(term, name)
    return f"({text})" if nested else text
