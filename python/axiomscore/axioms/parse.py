"""One axiom or class expression, in functional or Manchester syntax."""

import re
from collections.abc import Callable

from axiomscore.axioms.functional import functional_node
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.manchester import description, descriptions, is_data_range, kind_of
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import RDF
from axiomscore.axioms.terms import NOTHING, XSD_STRING, Axiom, Expression, Literal, Op, Term
from axiomscore.axioms.tokens import END, Node, Tokens, Tree
from axiomscore.errors import AxiomScoreError

_FOR_PROPERTIES = {
    Kind.DISJOINT: Kind.DISJOINT_PROPERTIES,
    Kind.EQUIVALENT: Kind.EQUIVALENT_PROPERTIES,
}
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
}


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
    if len(operands) < 2 or (len(operands) > 2 and not kind.symmetric):
        wanted = "two or more" if kind.symmetric else "two"
        raise AxiomScoreError(f"{kind} takes {wanted} operands, not {len(operands)}")
    resolver = _Resolver(names)
    left, right = (resolver.operand if s is Sort.CLASS else resolver.property for s in kind.sorts)
    return Axiom(kind, (left(operands[0]), *map(right, operands[1:])))


def parse_expression(text: str, names: Names) -> Term:
    tokens = Tokens(text)
    tree = description(tokens)
    tokens.expect(END)
    return _Resolver(names).operand(tree)


def _is_axiom_head(word: str) -> bool:
    return (
        word.lower() not in ("not", "inverse") and word not in _CLASS_FORMS and word != Op.INVERSE
    )


def _manchester_axiom(tokens: Tokens, names: Names) -> tuple[Kind, list[Tree]]:
    if tokens.next.endswith(":") and (kind := kind_of(tokens.next)) and kind.symmetric:
        tokens.take()
        return kind, descriptions(tokens)
    about_property = not tokens.skip("Class:") and tokens.skip("ObjectProperty:")
    left = description(tokens)
    if (kind := kind_of(tokens.next)) is None:
        raise tokens.unexpected(
            "SubClassOf, DisjointWith, EquivalentTo, SubPropertyOf, Domain or Range "
            "(a label with spaces needs 'quotes')"
        )
    if tokens.take().lower().startswith(("disjointwith", "equivalentto")):
        if isinstance(left, Node):
            about_property = left.head == Op.INVERSE
        elif not about_property and not names.knows(_name(left, "C"), Sort.CLASS):
            about_property = names.knows(_name(left, "P"), Sort.PROPERTY)
        kind = _FOR_PROPERTIES[kind] if about_property else kind
    return kind, [left, description(tokens)]


def _name(tree: Tree, role: str) -> str:
    if isinstance(tree, Node):
        raise AxiomScoreError(f"expected {_WANTED[role]}, found {tree.head}(…)")
    # People put labels in double quotes too.
    return f"'{tree.text}'" if isinstance(tree, Literal) else tree


class _Resolver:
    """Checks a tree against the grammar and turns its names into IRIs."""

    def __init__(self, names: Names) -> None:
        self._names = names

    def operand(self, tree: Tree) -> Term:
        if isinstance(tree, Node):
            return self._class(tree)
        return self._names.resolve(_name(tree, "C"), Sort.CLASS)

    def property(self, tree: Tree) -> Term:
        if isinstance(tree, Node) and tree.head == Op.INVERSE and len(tree.args) == 1:
            name = _name(tree.args[0], "P")
            return Expression(Op.INVERSE, (self._names.resolve(name, Sort.PROPERTY),))
        return self._names.resolve(_name(tree, "P"), Sort.PROPERTY)

    def _class(self, tree: Tree) -> Term:
        if not isinstance(tree, Node):
            is_nothing = self._names.expand(_name(tree, "C")) == NOTHING
            return NOTHING if is_nothing else self.operand(tree)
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
        as_object, as_data = self._names.knows(name, Sort.PROPERTY), self._names.knows_data(name)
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

    def _apply(self, op: Op, form: str, args: list[Tree]) -> Expression:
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
            "P": self.property,
            "I": lambda tree: self._names.individual(_name(tree, "I")),
            "N": _cardinality,
            "D": lambda tree: self._names.data_property(_name(tree, "D")),
            "R": self._range,
            "L": self._literal,
            "T": lambda tree: self._names.datatype(_name(tree, "T")),
        }
        return Expression(op, tuple([readers[r](arg) for r, arg in zip(roles, args, strict=True)]))


def _cardinality(tree: Tree) -> int:
    word = _name(tree, "N")
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise AxiomScoreError(f"expected a whole number of up to nine digits, found {word}")
    return int(word)
