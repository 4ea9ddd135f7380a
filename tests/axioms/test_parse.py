import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axiomscore import AxiomScoreError
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.parse import parse_axiom, parse_expression
from axiomscore.axioms.terms import THING, TOP_PROPERTY, Axiom, Expression, Literal, Op, render
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.ontology.candidates import read_candidates

EX = "http://example.org/"
CLASSES = [EX + name for name in ("A", "B", "C", "Range", "Café_(bar)", "x#y")]
ROLES = [EX + "p", EX + "q"]
NAMES = Names(
    Signature(
        Vocabulary([THING, *CLASSES], {EX + "A": "Alzheimer's and co", EX + "B": "red wine"}),
        Vocabulary([TOP_PROPERTY, *ROLES]),
        Vocabulary([EX + "d"]),
        {"": EX},
    )
)


def built(op, *parts):
    return st.tuples(*parts).map(lambda args: Expression(op, args))


def several(op, part, least=2):
    return st.lists(part, min_size=least, max_size=3).map(lambda args: Expression(op, tuple(args)))


roles = st.sampled_from(ROLES) | built(Op.INVERSE, st.sampled_from(ROLES))
data_roles, numbers = st.just(EX + "d"), st.integers(0, 99)
individuals = st.sampled_from([EX + "i", EX + "j"])
literals = (
    st.text(max_size=5).map(Literal)
    | st.builds(Literal, st.text(max_size=5), st.just(XSD + "string"), st.just("en-gb"))
    | st.integers().map(lambda n: Literal(str(n), XSD + "integer"))
)
ranges = st.recursive(
    st.just(XSD + "integer")
    | several(Op.DATA_ONE_OF, literals, 1)
    | built(Op.FACETS, st.just(XSD + "integer"), st.just(XSD + "minInclusive"), literals),
    lambda r: several(Op.DATA_AND, r) | several(Op.DATA_OR, r) | built(Op.DATA_NOT, r),
    max_leaves=3,
)
classes = st.recursive(
    st.one_of(
        st.sampled_from(CLASSES),
        several(Op.ONE_OF, individuals, 1),
        built(Op.VALUE, roles, individuals),
        built(Op.SELF, roles),
        built(Op.MIN, numbers, roles),
        built(Op.DATA_VALUE, data_roles, literals),
        built(Op.DATA_MAX, numbers, data_roles),
        *(built(op, data_roles, ranges) for op in (Op.DATA_SOME, Op.DATA_ONLY)),
        *(built(op, numbers, data_roles, ranges) for op in (Op.DATA_MIN, Op.DATA_EXACTLY)),
    ),
    lambda c: st.one_of(
        *(several(op, c) for op in (Op.AND, Op.OR)),
        built(Op.NOT, c),
        *(built(op, roles, c) for op in (Op.SOME, Op.ONLY)),
        *(built(op, numbers, roles, c) for op in (Op.MIN, Op.MAX, Op.EXACTLY)),
    ),
    max_leaves=5,
)
OPERANDS = dict(zip(Sort, (classes, roles, data_roles, ranges), strict=True))
axioms = st.sampled_from(Kind).flatmap(
    lambda kind: st.tuples(*map(OPERANDS.get, kind.sorts)).map(lambda x: Axiom(kind, x))
)


def manchester(term):
    """An independent printer, with brackets everywhere."""
    if not isinstance(term, Expression):
        return render(term, NAMES.shorten)
    op, args = term.op.name.removeprefix("DATA_").lower(), [manchester(a) for a in term.args]
    if op in ("and", "or"):
        return "(" + f" {op} ".join(args) + ")"
    if op == "one_of":
        return "{" + ", ".join(args) + "}"
    if op == "facets":
        return f"{args[0]}[>= {args[2]}]"
    if op in ("not", "inverse"):
        return f"({op} {args[0]})"
    if op in ("min", "max", "exactly"):
        args[:2] = args[1], args[0]
    return f"({' '.join([args[0], op.replace('self', 'Self'), *args[1:]])})"


@given(axioms)
@settings(max_examples=200)
def test_both_syntaxes_round_trip(axiom):
    assert parse_axiom(str(axiom), NAMES) == axiom
    assert parse_axiom(axiom.render(NAMES.shorten), NAMES) == axiom
    left, *rest = map(manchester, axiom.operands)
    assert parse_axiom(" ".join([left, axiom.kind.manchester, *rest]), NAMES) == axiom


WORDS = [
    *Kind,
    *Op,
    *"(){}[],<>\"'#:\\",
    *("A", "p", "d", ":i", "1", "-2.5", '"x"^^', '"x"@en', "xsd:int", "<x>", ">=", "²", "Class:"),
    *("and", "or", "not", "some", "value", "min", "Self", "inverse", "DisjointWith", "Domain"),
]


@given(
    axioms,
    st.booleans(),
    st.lists(
        st.tuples(st.integers(0, 99), st.sampled_from(["", *WORDS]) | st.text(max_size=3)),
        max_size=3,
    ),
)
@settings(max_examples=300)
def test_damaged_axioms_parse_or_give_our_error(axiom, functional, edits):
    text = str(axiom) if functional else f" {axiom.kind} ".join(map(manchester, axiom.operands))
    words = text.replace("(", "( ").replace(")", " )").split(" ")
    for place, word in edits:
        words[place % len(words)] = word
    try:
        parsed = parse_axiom(" ".join(words), NAMES)
    except AxiomScoreError as error:
        assert error.cause
    else:
        assert parse_axiom(str(parsed), NAMES) == parsed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A SubClassOf B  # why", "SubClassOf(:A :B)"),
        ("Class: A subclassof: owl:Thing", "SubClassOf(:A owl:Thing)"),
        ("'Alzheimer's and co' DisjointWith \"red wine\"", "DisjointClasses(:A :B)"),
        ("DisjointClasses: A, B, C", "DisjointClasses(:A :B :C)"),
        ('SubClassOf(Annotation(rdfs:label "x") A, http://example.org/B)', "SubClassOf(:A :B)"),
        ("p EquivalentTo q", "EquivalentObjectProperties(:p :q)"),
        ("p Range Range", "ObjectPropertyRange(:p :Range)"),
        (
            "p min 1 Range SubClassOf p max 2",
            "SubClassOf(ObjectMinCardinality(1 :p :Range) ObjectMaxCardinality(2 :p))",
        ),
        (
            "A or not B and p some C SubClassOf d some integer[>1,<=5]",
            "SubClassOf(ObjectUnionOf(:A ObjectIntersectionOf(ObjectComplementOf(:B) "
            "ObjectSomeValuesFrom(:p :C))) DataSomeValuesFrom(:d DatatypeRestriction(xsd:integer "
            'xsd:minExclusive "1"^^xsd:integer xsd:maxInclusive "5"^^xsd:integer)))',
        ),
    ],
)
def test_what_people_type(text, expected):
    assert parse_axiom(text, NAMES).render(NAMES.shorten) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SubClassOf(A)", "takes two operands, not 1"),
        ("SubClassOf(A B", "to close SubClassOf"),
        ("SubClassOf(A B) C", "expected the end"),
        ("SubClassOf(A <http://example.org/B)", "< is never closed"),
        ("ClassAssertion(A i)", "unknown axiom type 'ClassAssertion'"),
        ("red wine SubClassOf A", "needs 'quotes'"),
        ("A SubClassOf p", "as a property"),
        ("A SubClassOf p min many B", "whole number"),
        ("A SubClassOf " + "not " * 100_000 + "B", "nest over 100 deep"),
        ("SubClassOf(A " + "ObjectComplementOf(" * 100_000, "nest over 100 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_name_the_cause(text, cause):
    with pytest.raises(AxiomScoreError, match=cause):
        parse_axiom(text, NAMES)


def test_the_deepest_allowed_expression_prints():
    assert render(parse_expression("p some " * 100 + "A", NAMES)).count("Some") == 100


def test_rdfminers_complex_axioms_round_trip(data):
    names = Names(Signature()).allowing_unknown()
    texts = [text for _, text in read_candidates(data / "scored/complex-disjoint-axioms.txt")]
    whole = [text for text in texts if text.endswith(")")]
    assert (len(texts), len(whole)) == (1981, 1947)  # the file has the others cut off
    assert [str(parse_axiom(text, names)) for text in whole] == whole
    for text in set(texts) - set(whole):
        with pytest.raises(AxiomScoreError, match="to close"):
            parse_axiom(text, names)
