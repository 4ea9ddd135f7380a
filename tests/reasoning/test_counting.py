"""Members that the ontology entails, and violations that it proves."""

import pytest

import axiomscore
from axiomscore.reasoning import tables

T = "http://example.org/t#"
TERMS = ":p a owl:ObjectProperty . :q a owl:ObjectProperty . :d a owl:DatatypeProperty . "
TERMS += ":B a owl:Class . "


def some(role, filler):
    return f"[ owl:onProperty {role} ; owl:someValuesFrom {filler} ]"


def counts(ontology, axiom, **options):
    return axiomscore.assess(ontology, axiom, **options)[0][1:4]


@pytest.mark.parametrize("apart", [False, True], ids=["one file", "as data"])
@pytest.mark.parametrize(
    ("axioms", "facts"),
    [
        (":p rdfs:domain :B .", ":x :p :y ."),
        (":q owl:inverseOf :p . :p rdfs:range :B .", ":x :q :y ."),
        (":d rdfs:domain :B . :e a owl:DatatypeProperty ; rdfs:subPropertyOf :d .", ":x :e 1 ."),
        ("", ":y a :B ; owl:sameAs :z . :x owl:sameAs :z ."),
        (":p a owl:FunctionalProperty .", ":z :p :x, :y . :y a :B ."),
        ("owl:Thing owl:hasKey (:d :p) .", ":x :d 1 ; :p :z . :y a :B ; :d 01 ; :p :z ."),
        (
            f":p a owl:TransitiveProperty . :B owl:equivalentClass {some(':p', ':C')} .",
            ":x :p [ :p [ :p [ a :C ] ] ] .",
        ),
        (":r owl:propertyChainAxiom (:p :q :p) ; rdfs:domain :B .", ":x :p [ :q [ :p :y ] ] ."),
        (
            f":p a owl:SymmetricProperty . {some(':p', ':C')} rdfs:subClassOf :B .",
            ":y a :C ; :p :x .",
        ),
        (f":A rdfs:subClassOf {some(':p', ':C')} . :p rdfs:domain :B .", ""),
        ("", ":y :p :x ; a [ owl:onProperty :p ; owl:allValuesFrom :B ] ."),
        (":B owl:equivalentClass [ owl:oneOf (:x :y) ] .", ""),
        (
            ":A rdfs:subClassOf [ owl:unionOf (:U :V) ] . "
            ":U rdfs:subClassOf :B . :V rdfs:subClassOf :B .",
            "",
        ),
    ],
)
def test_an_entailed_member_counts(turtle, tmp_path, axioms, facts, apart):
    schema, facts = TERMS + ":A a owl:Class . " + axioms, ":x a :A . " + facts
    ontology, data = (turtle(schema), turtle(facts)) if apart else (turtle(schema + facts), ())
    assert counts(ontology, "A SubClassOf B", data=data) == (1, 1, 0)
    assert counts(ontology, "A SubClassOf B", data=data, inference=False)[1] == 0
    axiomscore.read_evidence(ontology, data, inference=False).save(tmp_path / "saved")
    assert counts(ontology, "A SubClassOf B", data=tmp_path / "saved") == (1, 1, 0)


def test_an_implied_type_that_clashes_is_a_finding_and_no_member(turtle):
    axioms = ":A owl:disjointWith :B . :p rdfs:range :B . :q rdfs:domain :A . :B rdfs:subClassOf "
    axioms += "[ owl:onProperty :q ; owl:allValuesFrom :C ] . :x :p :i0, :y . :i0 :q :z ."
    ontology = turtle(TERMS + axioms, {"A": 3})
    assert [counts(ontology, f"{name} SubClassOf Thing")[0] for name in "ABC"] == [3, 1, 0]
    [found] = axiomscore.audit(ontology, level="error")
    assert (found.label, found.violators[0].individuals) == ("p Range B", (T + "i0",))


def test_a_noisy_key_merges_only_what_does_not_clash(turtle):
    axioms = ":A owl:disjointWith :B . owl:Thing owl:hasKey (:d) . "
    axioms += ":i0 :d 1 . :i1 :d 1 . :i2 :d 2 . :i3 :d 2 ."
    ontology = turtle(TERMS + axioms, {"A": 3, "B": 1})
    assert counts(ontology, "A SubClassOf B") == (2, 0, 2)
    assert counts(ontology, "{i1} EquivalentTo {i0}") == (1, 1, 0)


@pytest.mark.parametrize(
    "right",
    [
        "p max 1 Thing",
        "p only Kid",
        "d only xsd:integer[< 120]",
        "Parent and p exactly 1 Thing",
    ],
)
def test_a_proved_violation_is_a_counterexample(turtle, right):
    facts = "".join(f":i{n} :p [ a :Kid ] ; :d 30 . " for n in range(40))
    facts += "".join(f":i{n} :p [ a :Dog ] ; :d 300 . " for n in range(10))
    ontology = turtle(TERMS + facts, {"Parent": 40})
    assert counts(ontology, f"Parent SubClassOf {right}")[::2] == (40, 10)


def test_a_type_declared_disjoint_refutes_though_the_data_mixes_them(turtle):
    ontology = turtle(":A owl:disjointWith :B .", {"A": 9, "A B": 1})
    for axiom in ("A SubClassOf B", "A and Thing SubClassOf B or (B and A)"):
        assert counts(ontology, axiom) == (10, 1, 9)
        assert counts(ontology, axiom, inference=False) == (10, 1, 0)


def test_the_logic_column(turtle):
    axioms = f":A rdfs:subClassOf {some(':p', ':C')} . :p rdfs:domain :B . :B owl:disjointWith :C ."
    expected = {
        "A SubClassOf B": "entailed",
        "A DisjointWith C": "entailed",
        "A SubClassOf p some Thing": "entailed",
        "p Domain B": "entailed",
        "A DisjointWith B": "contradicted",
        "p Domain C": "contradicted",
        "B SubClassOf A": "open",
        "B SubClassOf q some C": "",
    }
    rows = axiomscore.assess(turtle(TERMS + axioms, {"A": 2, "B": 1}), list(expected))
    assert [row.logic for row in rows] == list(expected.values())
    assert rows[0].score == rows[2].score == 1


def test_a_model_counts_new_data_by_the_ontologys_definitions(turtle):
    ontology = turtle(
        TERMS + f":B owl:equivalentClass {some(':p', ':C')} .", dict.fromkeys("ABCDEF", 9)
    )
    model, data = axiomscore.train(ontology), turtle(":x a :A ; :p [ a :C ] .")
    assert axiomscore.score(model, "A SubClassOf B", data=data)[0][1::4] == (1, "exact")


def test_a_closure_that_is_too_large_is_reported(turtle, monkeypatch, caplog):
    monkeypatch.setattr(tables, "MAX_ROWS", 50)
    facts = ":p a owl:TransitiveProperty, owl:SymmetricProperty . " + "".join(
        f":x :p :y{n} . " for n in range(30)
    )
    axiomscore.read_evidence(turtle(facts))
    assert "implies too much to list" in caplog.text


def test_wine(data):
    wine = axiomscore.read_ontology(data / "kb/wine.owl", ignore_missing_imports=True)
    rows = axiomscore.assess(wine, ["Merlot SubClassOf RedWine", "Merlot DisjointWith RedWine"])
    assert [(row.score, row.logic) for row in rows] == [(1, "entailed"), (0, "contradicted")]
