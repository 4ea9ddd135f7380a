"""One axiom or class expression, in functional or Manchester syntax."""

import re
from collections.abc import Callable

from axiomscore.axioms.functional import functional_node
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.manchester import description, descriptions, is_data_range, kind_of
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import RDF
from axiomscore.axioms.terms import (
    BOTTOM_DATA_PROPERTY,
    BOTTOM_PROPERTY,
    NOTHING,
    XSD_STRING,
    Axiom,
    Expression,
    Literal,
    Op,
    Term,
)
from axiomscore.axioms.tokens import END, Node, Tokens, Tree
from axiomscore.axioms.unscored import FORMS, construct, statement
from axiomscore.axioms.vocabulary import quoted
from axiomscore.errors import AxiomScoreError

# What each constructor takes: Class, Property, Individual, Number, Data property, data Range,
# Literal, or a plain name (T), each of which may be followed by ? or +.
_CLASS_FORMS = {
    Op.AND: "C+",
    Op.OR: "C+",
    Op.NOT: "C",
    Op.ONE_OF: "I+",
    Op.SOME: "PC",
    Op.ONLY: "PC",
    Op.VALUE: "PI",
    Op.SELF: "P",
    **dict.fromkeys([Op.MIN, Op.MAX, Op.EXACTLY], "NPC?"),
    Op.DATA_SOME: "DR",
    Op.DATA_ONLY: "DR",
    Op.DATA_VALUE: "DL",
    **dict.fromkeys([Op.DATA_MIN, Op.DATA_MAX, Op.DATA_EXACTLY], "NDR?"),
}
_RANGE_FORMS = {Op.DATA_AND: "R+", Op.DATA_OR: "R+", Op.DATA_NOT: "R", Op.DATA_ONE_OF: "L+"}
_WANTED = {
    "C": "a class",
    "P": "an object property",
    "I": "an individual",
    "N": "a whole number",
    "D": "a data property",
    "R": "a data range",
    "L": "a literal",
    "T": "a datatype or a facet",
    "K": "properties in brackets",
    "A": "the atoms of a rule",
}
_BOTTOM = dict(zip(Sort, (NOTHING, BOTTOM_PROPERTY, BOTTOM_DATA_PROPERTY), strict=False))


def parse_axiom(text: str, names: Names) -> Axiom:
    tokens = Tokens(text)
    if tokens.next == END:
        raise AxiomScoreError("the axiom is empty, or a part of it is")
    if tokens.next.isalpha() and tokens.peek() == "(" and _is_axiom_head(tokens.next):
        kind = kind_of(tokens.next) or Kind(tokens.next)
        operands = functional_node(tokens, tokens.take()).args
        operands = [x for x in operands if not (isinstance(x, Node) and x.head == "Annotation")]
    else:
        kind, operands = _manchester_axiom(tokens, names)
    tokens.expect(END)
    operands = _unglossed(operands, names)
    is_open = kind.is_disjointness or kind.is_equivalence
    sorts = kind.sorts + kind.sorts[-1:] * is_open * (len(operands) - len(kind.sorts))
    if len(operands) != len(sorts):
        wanted = ("one operand", "two operands")[len(kind.sorts) - 1] + " or more" * is_open
        raise AxiomScoreError(f"{kind} takes {wanted}, not {len(operands)}")
    return Axiom(kind, tuple(map(_Resolver(names).operand, operands, sorts)))


def parse_stated(text: str, names: Names) -> Axiom:
    """As `parse_axiom`, also of a type that is not scored: in functional syntax, or `x Type C`."""
    tokens = Tokens(text)
    if tokens.next in FORMS and tokens.peek() == "(":
        head, trees = functional_node(tokens, tokens.take())
    elif tokens.peek() == "Type":
        individual, _ = tokens.take(), tokens.take()
        head, trees = "ClassAssertion", [description(tokens), individual]
    else:
        return parse_axiom(text, names)
    tokens.expect(END)
    return statement(head, *_Resolver(names).arguments(head, FORMS[head], _unglossed(trees, names)))


def parse_expression(text: str, names: Names) -> Term:
    tokens = Tokens(text)
    tree = description(tokens)
    tokens.expect(END)
    return _Resolver(names).operand(tree)


def _is_axiom_head(word: str) -> bool:
    return (
        word.lower() not in ("not", "inverse") and word not in _CLASS_FORMS and word != Op.INVERSE
    )


def _unglossed(trees: list[Tree], names: Names) -> list[Tree]:
    return [
        Node(tree.head, _unglossed(tree.args, names)) if isinstance(tree, Node) else tree
        for at, tree in enumerate(trees)
        if not _is_gloss(trees[at - 1 : at + 1], names)
    ]


def _is_gloss(neighbours: list[Tree], names: Names) -> bool:
    """Whether the second is the label that a terminal shows beside a prefixed name."""
    match neighbours:
        case [str(name), str(label)] if label[0] == "'" and (iri := names.expand(name)):
            return label == quoted(names.signature.label(iri))
    return False


def _manchester_axiom(tokens: Tokens, names: Names) -> tuple[Kind, list[Tree]]:
    # As in "DisjointClasses: A, B, C" and "Functional p", unless a class is called so.
    kind = kind_of(tokens.next)
    if kind and (tokens.next.endswith(":") or (not kind.sorts[1:] and not kind_of(tokens.peek()))):
        keyword, operands = tokens.take(), descriptions(tokens)
        return _by_subject(kind, keyword, operands[0], names), operands
    frames = zip(("Class:", "ObjectProperty:", "DataProperty:"), Sort, strict=False)
    frame = next((sort for word, sort in frames if tokens.skip(word)), None)
    left = description(tokens)
    tokens.skip("Characteristics:")
    if (kind := kind_of(tokens.next)) is None:
        keywords = ", ".join(dict.fromkeys(each.manchester for each in Kind))
        raise tokens.unexpected(f"one of {keywords} (a label with spaces needs 'quotes')")
    kind = _by_subject(kind, tokens.take(), left, names, frame)
    return kind, [left, *(description(tokens) for _ in kind.sorts[1:])]


def _by_subject(
    kind: Kind, keyword: str, left: Tree, names: Names, sort: Sort | None = None
) -> Kind:
    """Classes, object properties and data properties share keywords, so the subject decides."""
    if keyword.lower().removesuffix(":") != kind.manchester.lower():
        return kind
    alike = [each for each in Kind if each.manchester == kind.manchester]
    if isinstance(left, Node):
        sort = Sort.PROPERTY if left.head == Op.INVERSE else sort
    elif sort is None and alike[1:]:
        sort = next((x.sorts[0] for x in alike if names.knows(_name(left, "C"), x.sorts[0])), None)
    return next((each for each in alike if each.sorts[0] is sort), kind)


def _name(tree: Tree, role: str) -> str:
    if isinstance(tree, Node):
        raise AxiomScoreError(f"expected {_WANTED[role]}, found {tree.head}(…)")
    # People put labels in double quotes too.
    return f"'{tree.text}'" if isinstance(tree, Literal) else tree


class _Resolver:
    """Checks a tree against the grammar and turns its names into IRIs."""

    def __init__(self, names: Names) -> None:
        self._names = names

    def operand(self, tree: Tree, sort: Sort = Sort.CLASS) -> Term:
        if sort is Sort.DATATYPE:
            return self._range(tree)
        if isinstance(tree, str) and self._names.expand(tree) == _BOTTOM[sort]:
            return _BOTTOM[sort]
        if sort is Sort.DATA_PROPERTY:
            return self._names.resolve(_name(tree, "D"), sort)
        return self._class(tree) if sort is Sort.CLASS else self._property(tree)

    def _property(self, tree: Tree) -> Term:
        if isinstance(tree, Node) and tree.head == Op.INVERSE and len(tree.args) == 1:
            name = _name(tree.args[0], "P")
            return Expression(Op.INVERSE, (self._names.resolve(name, Sort.PROPERTY),))
        return self._names.resolve(_name(tree, "P"), Sort.PROPERTY)

    def _class(self, tree: Tree) -> Term:
        if not isinstance(tree, Node):
            name = _name(tree, "C")
            return NOTHING if self._names.expand(name) == NOTHING else self._names.resolve(name)
        if tree.head not in _CLASS_FORMS:
            raise AxiomScoreError(f"expected a class, found {tree.head}(…)")
        op = Op(tree.head)
        if op is not Op.SELF and self._restricts_data(_CLASS_FORMS[op], tree.args):
            op = Op(op.replace("Object", "Data"))
        return self._apply(op, _CLASS_FORMS[op], tree.args)

    def _restricts_data(self, form: str, args: list[Tree]) -> bool:
        place = form.find("P")
        if not 0 <= place < len(args) or isinstance(args[place], Node):
            return False
        name = _name(args[place], "P")
        as_object, as_data = (
            self._names.knows(name, s) for s in (Sort.PROPERTY, Sort.DATA_PROPERTY)
        )
        if as_object != as_data:
            return as_data
        return len(args) > place + 1 and is_data_range(args[-1], self._names.expand)

    def _range(self, tree: Tree) -> Term:
        if not isinstance(tree, Node):
            return self._names.datatype(_name(tree, "R"))
        if tree.head == Op.FACETS:
            return self._apply(Op.FACETS, "T" + "TL" * max(1, len(tree.args) // 2), tree.args)
        head = tree.head.replace("Object", "Data")
        if head not in _RANGE_FORMS:
            raise AxiomScoreError(f"expected a data range, found {tree.head}(…)")
        return self._apply(Op(head), _RANGE_FORMS[Op(head)], tree.args)

    def _literal(self, tree: Tree) -> Literal:
        if not isinstance(tree, Literal):
            raise AxiomScoreError(f'expected a literal such as "text", found {_name(tree, "L")}')
        datatype = self._names.datatype(tree.datatype)
        if datatype == RDF + "PlainLiteral":
            text, at, language = tree.text.rpartition("@")
            is_tagged = at and re.fullmatch(r"[\w-]*", language)
            return Literal(text, XSD_STRING, language.lower()) if is_tagged else Literal(tree.text)
        return tree._replace(datatype=datatype)

    def _spelled_out(self, tree: Tree) -> Term:
        """A part that only `audit` writes, with full IRIs."""
        if isinstance(tree, Node):
            return construct(tree.head, *map(self._spelled_out, tree.args))
        if isinstance(tree, Literal):
            return self._literal(tree)
        return int(tree) if tree.isdecimal() else self._names.individual(tree)

    def _apply(self, op: Op, form: str, args: list[Tree]) -> Expression:
        return Expression(op, self.arguments(op, form, args))

    def arguments(self, op: str, form: str, args: list[Tree]) -> tuple[Term, ...]:
        roles = form.rstrip("+?")
        if form.endswith("+"):
            roles *= max(1, len(args))
        elif form.endswith("?") and len(args) == len(roles) - 1:
            roles = roles[:-1]
        if len(args) != len(roles):
            wanted = ", ".join(_WANTED[role] for role in roles)
            raise AxiomScoreError(f"{op} takes {wanted}, but has {len(args)} arguments")
        readers: dict[str, Callable[[Tree], Term]] = {
            "C": self._class,
            "P": self._property,
            "I": lambda tree: self._names.individual(_name(tree, "I")),
            "N": _cardinality,
            "D": lambda tree: self.operand(tree, Sort.DATA_PROPERTY),
            "R": self._range,
            "L": self._literal,
            **dict.fromkeys("KA", self._spelled_out),
            "T": lambda tree: self._names.datatype(_name(tree, "T")),
        }
        return tuple([readers[r](arg) for r, arg in zip(roles, args, strict=True)])


def _cardinality(tree: Tree) -> int:
    word = _name(tree, "N")
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise AxiomScoreError(f"expected a whole number of up to nine digits, found {word}")
    return int(word)
