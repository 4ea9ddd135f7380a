"""Characteristics, inverses and data properties: counted, suggested, decided and audited."""

import pytest

import axiomscore
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from evidence.oracle import World

DECLARED = ":p a owl:ObjectProperty . :q a owl:ObjectProperty . "
DECLARED += ":d a owl:DatatypeProperty . :e a owl:DatatypeProperty . "


def each(pattern):
    return DECLARED + "".join(pattern.format(n=n, next=n + 1) for n in range(200))


# Data that bears an axiom out, and a statement that contradicts it.
CASES = {
    "InverseFunctional: p": (each(":i{n} :p :v{n} . "), ":x :p :v1 ; owl:differentFrom :i1 ."),
    "Asymmetric: p": (each(":i{n} :p :i{next} . "), ":i2 :p :i1 ."),
    "Irreflexive: p": (each(":i{n} :p :i{next} . "), ":i1 :p :i1 ."),
    "Symmetric: p": (
        each(":i{n} :p :v{n} . :v{n} :p :i{n} . "),
        ":p owl:propertyDisjointWith :q . :x :p :y . :y :q :x .",
    ),
    "Transitive: p": (
        each(":i{n} :p :v{n}, :w{n} . :v{n} :p :w{n} . "),
        ":x :p :y ; a [ a owl:Restriction ; owl:onProperty :p ; owl:allValuesFrom :B ] ."
        " :y :p :z . :z a :C . :B owl:disjointWith :C .",
    ),
    "p InverseOf q": (
        each(":i{n} :p :v{n} . :v{n} :q :i{n} . "),
        ":q a owl:IrreflexiveProperty . :x :p :x .",
    ),
    "Functional: d": (each(":i{n} :d {n} . "), ":i1 :d 1000 ."),
    "d Range xsd:integer": (each(":i{n} :d {n} . "), ':x :d "many" .'),
    "d Domain A": (each(":i{n} :d {n} . "), ":x :d 1 ; a :B . :B owl:disjointWith :A ."),
    "d EquivalentTo e": (
        each(":i{n} :d {n} ; :e {n} . "),
        ":e a owl:FunctionalProperty . :x :d 1, 2 .",
    ),
    "d SubPropertyOf e": (
        each(":i{n} :d {n} ; :e {n} . :v{n} :e {n} . "),
        ":e a owl:FunctionalProperty . :x :d 1, 2 .",
    ),
    "d DisjointWith e": (each(":i{n} :d {n} ; :e {next} . "), ":x :d 1 ; :e 01 ."),
}
PEOPLE = {"A": 201, "Other": 100}


def considered(ontology, axiom):
    """At any confidence, so that no fitted weight decides the test."""
    pipeline = axiomscore.Reviewer(ontology).pipeline
    found = pipeline.proposals([], [axiom.kind], [], 0, 0)[0]
    found = [x for x in found if x.axiom.ordered() == axiom.ordered()]
    return bool(found) and not pipeline.selection([]).refusals([axiom])


@pytest.mark.parametrize("seed", range(8))
def test_counts_are_those_of_plain_sets(tmp_path, seed):
    world = World(seed, size=12)
    ontology, data = world.write(tmp_path)

    def included(pairs, others):
        both = len(pairs & others)
        return len(pairs), both, 0 if both else len(pairs)

    def forbidden(support, against):
        return len(support), len(support) - len(against), len(against)

    expected = {}
    for p in (x for x in world.properties if world.pairs(x)):
        pairs = set(world.pairs(p))
        back, steps = {(y, x) for x, y in pairs}, {(x, y) for x, y in pairs if x != y}
        objects = [y for _, y in pairs]
        counts = {
            Kind.INVERSE_FUNCTIONAL: forbidden(
                set(objects), {y for y in objects if objects.count(y) > 1}
            ),
            Kind.ASYMMETRIC: forbidden(pairs, pairs & back),
            Kind.IRREFLEXIVE: forbidden({x for x, _ in pairs}, pairs - steps),
            Kind.SYMMETRIC: included(steps, back),
            Kind.TRANSITIVE: included(
                {(x, z) for x, y in steps for w, z in steps if w == y}, pairs
            ),
            Kind.REFLEXIVE: included({(x, x) for x in world.people}, pairs),
        }
        expected |= {Axiom(kind, (p,)): row for kind, row in counts.items()}
        for q in (x for x in world.properties if x > p and world.pairs(x)):
            others = set(world.pairs(q))
            expected[Axiom(Kind.INVERSE, (p, q))] = included(back | others, back & others)
    rows = axiomscore.assess(ontology, list(expected), data=data)
    found = [(x.support, x.confirmations, x.counterexamples) for x in rows]
    assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize("text", CASES)
def test_each_type_is_proposed_decided_written_out_and_audited(cli, turtle, tmp_path, text):
    data, contradiction = CASES[text]
    ontology, broken = turtle(data, PEOPLE), turtle(data + contradiction, PEOPLE)
    [row] = axiomscore.assess(ontology, text)
    assert (row.source, row.score, row.counterexamples) == ("exact", 1, 0)
    assert considered(ontology, row.axiom)
    assert not considered(broken, row.axiom)

    accept = "--decisions", tmp_path / "d.tsv", "--accept", text
    assert "cannot accept" in cli("decide", broken, *accept).err
    assert cli("decide", ontology, *accept, "-o", tmp_path / "m.ttl").status == 0

    imports = "<http://example.org/t> owl:imports <http://example.org/t/m.ttl> . "
    after = turtle(data + imports, PEOPLE)
    assert axiomscore.assess(after, text)[0].logic == "entailed"
    assert not considered(after, row.axiom)
    assert not axiomscore.audit(broken, level="error")
    assert axiomscore.audit(turtle(data + imports + contradiction, PEOPLE), level="error")


def test_a_property_with_a_limit_is_not_made_transitive(turtle):
    data, _ = CASES["Transitive: p"]
    ontology = turtle(data + ":p a owl:IrreflexiveProperty .", PEOPLE)
    assert not considered(ontology, axiomscore.assess(ontology, "Transitive: p")[0].axiom)


def test_what_could_never_have_been_otherwise_is_not_asked(turtle):
    """Between two kinds of thing, no pair could be a loop."""
    found = axiomscore.suggest(turtle(each(":i{n} :p :v{n} . "), PEOPLE))
    assert not {x.axiom.kind for x in found} & {Kind.IRREFLEXIVE, Kind.ASYMMETRIC}
