from dataclasses import replace

import pytest

from axiomscore.axioms.kinds import Kind
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.read import load_evidence
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.findings import audit, suggest
from support import EXAMPLE

T = "http://example.org/t#"


def test_the_mistakes_planted_in_the_example_are_found(brief):
    found = audit(EXAMPLE)
    assert dict(zip(brief(found), (each.counterexamples for each in found), strict=True)) == {
        "DisjointClasses(FlightlessBird FlyingBird)": 9,
        "SubClassOf(Ostrich FlyingBird)": 9,
        "DisjointClasses(Fish Mammal)": 2,
        "DisjointClasses(Bird Mammal)": 1,
    }


def test_violators_are_grouped_by_asserted_types_with_their_chain(turtle):
    axioms = ":A owl:disjointWith :B . :A2 rdfs:subClassOf :A1 . :A1 rdfs:subClassOf :A ."
    (finding,) = audit(turtle(axioms, {"A2 B": 2, "A B": 1, "A2": 30}))
    assert tuple(group[:4] for group in finding.violators) == (
        ((T + "A2", T + "B"), 2, (T + "i0", T + "i1"), "A2 -> A1 -> A, but B"),
        ((T + "A", T + "B"), 1, (T + "i2",), "A, but B"),
    )


def test_examples_sets_how_many_are_named(cli, turtle):
    ontology = turtle(":A owl:disjointWith :B .", {"A B": 30})
    for options, named in [((), 20), (("--examples", 99), 30)]:
        assert cli("audit", ontology, *options).rows[0]["violators"].count(T + "i") == named


def test_types_alone_suffice_as_from_an_endpoint(turtle, brief):
    kb = read_ontology(turtle(":A owl:disjointWith :B .", {"A B": 1, "C D": 20, "D": 9, "B": 50}))
    counts_only = Evidence(kb, replace(load_evidence(kb).facts, links=None))
    assert not counts_only.local
    assert brief(audit(kb, data=counts_only)) == ["DisjointClasses(A B)"]
    assert "SubClassOf(C D)" in brief(suggest(kb, data=counts_only, kinds=Kind))


def test_a_parent_that_nothing_confirms_is_no_finding(turtle):
    assert not audit(turtle(":A rdfs:subClassOf :B . :B owl:disjointWith :C .", {"A": 30, "C": 30}))


def test_unsatisfiable_classes_come_causes_first(turtle, brief):
    found = audit(
        turtle("""
        :A owl:disjointWith :B . :Z rdfs:subClassOf :A, :B . :Y rdfs:subClassOf :Z .
        :Meant rdfs:subClassOf owl:Nothing .
        :p a owl:ObjectProperty ; rdfs:domain :A .
        :X rdfs:subClassOf :B, [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :A ] .
        """)
    )
    reasons = dict(zip(brief(found), (each.reason for each in found), strict=True))
    assert set(reasons) == {f"SubClassOf({name} Nothing)" for name in "XYZ"}
    assert brief(found)[-1] == "SubClassOf(Y Nothing)"
    assert reasons["SubClassOf(Y Nothing)"] == "Y -> Z, which is unsatisfiable"
    assert "X -> p some A -> subject of p -> A, but X -> B" in reasons["SubClassOf(X Nothing)"]


def test_a_range_is_blamed_through_a_subproperty(turtle, brief):
    axioms = """:A owl:disjointWith :B . :p a owl:ObjectProperty ; rdfs:range :A .
        :q a owl:ObjectProperty ; rdfs:subPropertyOf :p . :x :q :i0 ; :p :i1, :untyped ."""
    found = audit(turtle(axioms, {"B": 1, "A": 1}))
    assert brief(found) == ["ObjectPropertyRange(p A)"]
    assert (found[0].counterexamples, found[0].support) == (1, 3)
    assert found[0].violators[0].individuals == (T + "i0",)


def test_a_domain_is_not_blamed_for_asserted_types(turtle, brief):
    axioms = ":A owl:disjointWith :B . :p a owl:ObjectProperty ; rdfs:domain :A . :i0 :p :x ."
    assert brief(audit(turtle(axioms, {"A B": 1}))) == ["DisjointClasses(A B)"]


def test_disjoint_properties(turtle, brief):
    axioms = """:p a owl:ObjectProperty ; owl:propertyDisjointWith :q . :q a owl:ObjectProperty .
        :i0 :p :x ; :q :x . :i1 :p :x ; :q :y ."""
    found = audit(turtle(axioms, {"A": 2}))
    assert brief(found) == ["DisjointObjectProperties(p q)"]
    assert found[0].violators[0].individuals == (T + "i0",)


def test_since_reports_what_is_new_or_worse(cli, turtle):
    axioms = ":A owl:disjointWith :B . :C owl:disjointWith :D ."
    old, new = turtle(axioms, {"A B": 1, "C D": 1}), turtle(axioms, {"A B": 1, "C D": 2})
    assert [row["axiom"] for row in cli("audit", new, "--since", old).rows] == [
        f"DisjointClasses(<{T}C> <{T}D>)"
    ]
    assert cli("audit", old, "--since", old, "--fail-on", "any").status == 0
    assert cli("audit", old, "--fail-on", "violated").status == 1
    assert cli("audit", old, "--fail-on", "unsatisfiable").status == 0


@pytest.mark.parametrize("name", ["ntn", "biopax", "financial", "family"])
def test_a_sound_ontology_gives_no_findings(cli, data, name):
    assert (
        cli("audit", data / f"kb/{name}.owl", "--ignore-missing-imports", "--level", "error").rows
        == []
    )
