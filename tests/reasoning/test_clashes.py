"""Each kind of inconsistency is a finding, with its violators and its causes."""

import pytest

from axiomscore import audit, read_ontology

XSD = "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . "
TERMS = XSD + ":p a owl:ObjectProperty . :d a owl:DatatypeProperty . :A owl:disjointWith :B . "
FAULTS = {
    "SubClassOf": (
        ":C rdfs:subClassOf [ owl:onProperty :p ; owl:allValuesFrom :A ] .",
        ":y a :C ; :p :x . :x a :B .",
    ),
    "IrreflexiveObjectProperty": (
        ":p a owl:IrreflexiveProperty .",
        ":x :p :y . :y owl:sameAs :x .",
    ),
    "AsymmetricObjectProperty": (":p a owl:AsymmetricProperty .", ":x :p :y . :y :p :x ."),
    "FunctionalObjectProperty": (
        ":p a owl:FunctionalProperty .",
        ":x :p :a, :b, :c . [] a owl:AllDifferent ; owl:members (:b :c) .",
    ),
    "InverseFunctionalObjectProperty": (
        ":p a owl:InverseFunctionalProperty .",
        "[ a :A ] :p :x . [ a :B ] :p :x .",
    ),
    "FunctionalDataProperty": (":d a owl:FunctionalProperty .", ":x :d 3, 4 ."),
    "DataPropertyRange": (":d rdfs:range xsd:nonNegativeInteger .", ":x :d -1 ."),
    "DataPropertyDomain": (":d rdfs:domain :A .", ":x a :B ; :d 1 ."),
    "HasKey": (":C owl:hasKey (:d) .", ":w a :C, :A ; :d 1 . :x a :C, :B ; :d 1.0 ."),
    "DifferentIndividuals": ("", ":x owl:sameAs :y ; owl:differentFrom :y ."),
    "DisjointClasses": ("", ":x a :A . :y a :B ; owl:sameAs :x ."),
    "NegativeDataPropertyAssertion": (
        "",
        ":x :d 1 . [ owl:sourceIndividual :x ; owl:assertionProperty :d ; owl:targetValue 1 ] .",
    ),
    "DisjointDataProperties": (
        ":d owl:propertyDisjointWith :e . :e a owl:DatatypeProperty .",
        ":x :d 1 ; :e 1 .",
    ),
    "ClassAssertion": ("", ":x a [ owl:onProperty :d ; owl:maxCardinality 2 ] ; :d 1, 2, 3 ."),
}


@pytest.mark.parametrize("apart", [False, True], ids=["one file", "as data"])
@pytest.mark.parametrize("kind", FAULTS)
def test_each_kind_is_found(turtle, kind, apart):
    axioms, facts = FAULTS[kind]
    assert not audit(turtle(TERMS + axioms))
    [found] = audit(turtle(TERMS + axioms + facts * (not apart)), data=[turtle(facts)] * apart)
    assert found.axiom.kind == kind
    assert "http://example.org/t#x" in found.violators[0].individuals
    assert kind in {cause.kind for cause in found.causes}
    assert any(cause.kind.endswith(("Assertion", "Individual")) for cause in found.causes)


@pytest.mark.parametrize(
    "text",
    [
        ":p a owl:FunctionalProperty . :x :p :a, :b .",
        ':d a owl:FunctionalProperty . :x :d 1, "01"^^xsd:byte, 1.0 .',
        ':d rdfs:range xsd:string . :x :d "a"^^xsd:token .',
        ':d rdfs:range xsd:token . :x :d "a b" .',
        ':d rdfs:range xsd:dateTime . :x :d "-0044-03-15T12:00:00Z"^^xsd:dateTime .',
        ":d rdfs:range :kilogram . :kilogram a rdfs:Datatype . :x :d 5 .",
    ],
)
def test_no_false_alarm(turtle, text):
    assert not audit(turtle(TERMS + text))


def test_a_member_of_nothing(turtle):
    assert audit(turtle(":x a owl:Nothing ."))[0].violators
    assert audit(turtle(TERMS), data=turtle(":x a owl:Nothing ."))[0].violators


def test_an_unknown_datatype_is_unchecked(turtle):
    found = audit(turtle(TERMS + ":d rdfs:range :kilogram . :kilogram a rdfs:Datatype . :x :d 5 ."))
    assert [each.label for each in found.unchecked] == ["d Range kilogram"]


def test_a_clash_in_the_data_hides_no_other(turtle, brief):
    cases = ":U rdfs:subClassOf [ owl:unionOf (:A1 :A2) ] . "
    cases += ":A1 rdfs:subClassOf :A . :A2 rdfs:subClassOf :A ."
    cases += ":Z rdfs:subClassOf :U, :B . :x a :A, :B . "
    cases += ":y a [ owl:unionOf (:A1 :A2) ], :B ."
    found = audit(turtle(TERMS + cases))
    assert brief(found)[0] == "SubClassOf(Z Nothing)"
    assert {name[-1] for x in found[1:] for group in x.violators for name in group.individuals} == {
        "x",
        "y",
    }


def test_an_unsatisfiable_property_is_found_before_the_class_that_needs_it(turtle, brief):
    axioms = ":p rdfs:domain :A . :q rdfs:subPropertyOf :p ; rdfs:domain :B . "
    axioms += ":C rdfs:subClassOf "
    found = audit(turtle(TERMS + axioms + "[ owl:onProperty :q ; owl:someValuesFrom owl:Thing ] ."))
    assert brief(found) == ["SubObjectPropertyOf(q bottomObjectProperty)", "SubClassOf(C Nothing)"]


RULE = {
    "ofn": """Prefix(:=<urn:t#>) Ontology(DisjointClasses(:A :B) ClassAssertion(:A :i)
        ObjectPropertyAssertion(:p :j :i) DLSafeRule(
        Body(ObjectPropertyAtom(:p Variable(:y) Variable(:x)))
        Head(ClassAtom(:B Variable(:x)))))""",
    "omn": """Prefix: : <urn:t#> Ontology: Class: A DisjointWith: B ObjectProperty: p
        Individual: i Types: A Individual: j Facts: p i Rule: p(?y, ?<urn:x>) -> B(?<urn:x>)""",
    "owx": """<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="urn:t">
        <DisjointClasses><Class IRI="#A"/><Class IRI="#B"/></DisjointClasses>
        <ClassAssertion><Class IRI="#A"/><NamedIndividual IRI="#i"/></ClassAssertion>
        <DLSafeRule><Body><ClassAtom><Class IRI="#A"/><Variable IRI="#x"/></ClassAtom></Body>
        <Head><ClassAtom><Class IRI="#B"/><Variable IRI="#x"/></ClassAtom></Head></DLSafeRule>
        </Ontology>""",
    "ttl": """@prefix : <urn:t#> . @prefix s: <http://www.w3.org/2003/11/swrl#> .
        :A <http://www.w3.org/2002/07/owl#disjointWith> :B . :i a :A . :x a s:Variable .
        [ a s:Imp ; s:body ([ a s:ClassAtom ; s:classPredicate :A ; s:argument1 :x ]) ;
        s:head ([ a s:ClassAtom ; s:classPredicate :B ; s:argument1 :x ]) ] .""",
}


@pytest.mark.parametrize("syntax", RULE)
def test_rules_are_read_from_every_syntax(cli, tmp_path, syntax):
    (path := tmp_path / f"o.{syntax}").write_text(RULE[syntax])
    [row], decisions = cli("audit", path).rows, ("--decisions", tmp_path / "d.tsv")
    assert row["axiom"].startswith("DLSafeRule")
    assert cli("decide", path, *decisions, "--reject", row["axiom"]).status == 0
    assert cli("audit", path, *decisions).rows == []


def test_a_rule_with_a_built_in_is_unchecked(tmp_path):
    (path := tmp_path / "o.omn").write_text(
        "Prefix: : <urn:t#> Prefix: swrlb: <http://www.w3.org/2003/11/swrlb#> Ontology: "
        "Class: A DataProperty: d Rule: d(?x, ?n), swrlb:greaterThan(?n, 17) -> A(?x)"
    )
    assert [each.axiom.kind for each in audit(path).unchecked] == ["DLSafeRule"]


def test_an_axiom_that_the_reasoner_refuses_does_not_stop_it(turtle, brief):
    odd = """:C rdfs:subClassOf [ owl:onProperty :d ; owl:someValuesFrom
        [ owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:length 3 ]) ] ] .
        :Z rdfs:subClassOf :B, [ owl:unionOf ([ owl:intersectionOf (:A) ] :A1) ] .
        :A1 rdfs:subClassOf :A ."""
    found = audit(turtle(TERMS + odd))
    assert brief(found) == ["SubClassOf(Z Nothing)"]
    assert ["[length" in each.label for each in found.unchecked] == [True]


def test_the_mad_cow(data):
    [found] = audit(read_ontology(data / "formats/people-pets.owl"))
    assert "mad" in found.label
    assert "vegetarian" in " ".join(map(str, found.causes))
