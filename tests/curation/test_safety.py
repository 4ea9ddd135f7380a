"""Nothing unsafe is offered or accepted, and what is unchecked is not called safe."""

import json

import pytest
import rdflib
from hermit import Hermit, document

from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.findings import Reviewer, audit, decide, suggest
from axiomscore.reasoning import knowledge
from support import needs_jar

PEOPLE = {"A": 60, "B": 60, "X Y": 60, "X": 30, "Y": 30}
ROLES = ":p a owl:ObjectProperty . :q a owl:ObjectProperty . :d a owl:DatatypeProperty . "
# Each U is a V, but only reasoning by cases shows it.
CASES = ":U rdfs:subClassOf [ owl:unionOf (:U1 :U2) ] . "
CASES += ":U1 rdfs:subClassOf :V . :U2 rdfs:subClassOf :V . "
HIDDEN_OVERLAPS = {
    "chain": ":r owl:propertyChainAxiom (:p :q) ; rdfs:range :B . :x :p :y . :y :q :i0 .",
    "chain of classes": """:r owl:propertyChainAxiom (:p :q) ; rdfs:domain :B .
        :M rdfs:subClassOf :A, [ owl:onProperty :p ; owl:someValuesFrom :N ] .
        :N rdfs:subClassOf [ owl:onProperty :q ; owl:someValuesFrom owl:Thing ] .""",
    "key": "owl:Thing owl:hasKey (:d) . :i0 :d 1 . :i60 :d 01 .",
    "sameAs": ":i0 owl:sameAs :x . :i60 owl:sameAs :x .",
    "data subproperty": ":e rdfs:subPropertyOf :d . :d rdfs:domain :B . :i0 :e 1 .",
    "transitive": """:p a owl:TransitiveProperty . :x :p :y . :y :p :i0 .
        :x a [ owl:onProperty :p ; owl:allValuesFrom :B ] .""",
    "punning": ":Meta a owl:Class, :A, :B .",
    "passed back": """:p owl:inverseOf :q .
        :A rdfs:subClassOf [ owl:onProperty :q ; owl:allValuesFrom :A ] .
        :Edge rdfs:subClassOf :B, [ owl:onProperty :p ; owl:someValuesFrom :A ] .""",
    "passed down": """:M rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :A ],
        [ owl:onProperty :p ; owl:allValuesFrom :B ] .""",
    "by cases": """:i0 a [ owl:unionOf (:B1 :B2) ] .
        :B1 rdfs:subClassOf :B . :B2 rdfs:subClassOf :B .""",
    "a property": ":p rdfs:domain :A, :B .",
}


@pytest.mark.parametrize("overlap", HIDDEN_OVERLAPS)
def test_a_hidden_overlap_vetoes_a_disjointness(turtle, brief, tmp_path, overlap):
    assert "DisjointClasses(A B)" in brief(suggest(turtle(ROLES, PEOPLE)))
    ontology = turtle(ROLES + HIDDEN_OVERLAPS[overlap], PEOPLE)
    assert "DisjointClasses(A B)" not in brief(suggest(ontology))
    with pytest.raises(AxiomScoreError, match="cannot accept A DisjointWith B"):
        decide(ontology, tmp_path / "d.tsv", "A DisjointWith B", "accept")


def test_accepting_is_checked_with_the_data_and_the_earlier_decisions(cli, turtle, tmp_path):
    ontology, file = turtle(":A owl:disjointWith :B . :C a owl:Class ."), tmp_path / "d.tsv"
    accept = "decide", ontology, "--decisions", file, "--accept"
    run = cli(
        *accept, "C SubClassOf A", "--data", turtle(":x a :C, :B ."), "--reject", "A SubClassOf C"
    )
    assert (run.status, "gives x a clash" in run.err, file.exists()) == (2, True, False)
    assert cli(*accept, "C SubClassOf A").status == 0
    assert "makes C unsatisfiable" in cli(*accept, "C SubClassOf B").err
    assert cli(*accept, "C SubClassOf B", "--forget", "C SubClassOf A").status == 0
    assert cli(*accept, "C SubClassOf A", "--force").status == 0
    assert cli("suggest", ontology, "--decisions", file).status == 0


def test_what_only_the_reasoner_finds_entailed_is_not_offered(turtle, brief):
    people = {"U V": 20, "V": 20, "C": 60}
    assert "SubClassOf(U V)" in brief(suggest(turtle("", people)))
    assert "SubClassOf(U V)" not in brief(suggest(turtle(CASES, people)))


def test_past_the_budget_nothing_is_recommended_or_called_clean(cli, turtle, tmp_path):
    ontology, short = turtle(CASES, PEOPLE), ("--reasoner-timeout", 1e-6)
    assert "suggested" in {row["standing"] for row in cli("suggest", ontology).rows}
    assert {row["standing"] for row in cli("suggest", ontology, *short).rows} == {"unchecked"}
    assert cli("audit", ontology).err.endswith("No findings.\n")
    run = cli("audit", ontology, *short, "--format", "json", "--fail-on", "any")
    assert (run.status, [row["standing"] for row in json.loads(run.out)]) == (0, ["unchecked"])
    assert "U SubClassOf U1 or U2" in run.err.splitlines()[-1]
    assert cli("audit", ontology, *short, "--fail-on", "unchecked").status == 1
    run = cli(
        "decide", ontology, "--decisions", tmp_path / "d", "--accept", "A DisjointWith B", *short
    )
    assert (run.status, "not checked" in run.err) == (2, True)


def test_a_question_that_takes_too_long_is_ended(turtle):
    holes = "".join(f":P{n} rdfs:subClassOf :P . " for n in range(14))
    holes += (
        f"[] a owl:AllDisjointClasses ; owl:members ({' '.join(f':P{n}' for n in range(14))}) ."
    )
    holes += "".join(
        f":H rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :P{n} ] ." for n in range(14)
    )
    hard = turtle(
        ROLES + holes + ":H rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 13 ] ."
    )
    with pytest.raises(AxiomScoreError, match="did not finish"):
        audit(hard, reasoner="hermit", reasoner_timeout=2)
    assert not audit(turtle(CASES)).unchecked


def test_a_large_ontology_keeps_its_recommendations_and_says_what_was_skipped(turtle, monkeypatch):
    monkeypatch.setattr(knowledge, "MOST_RESTRICTIONS", -1)
    ontology = turtle(CASES, PEOPLE)
    found = suggest(ontology)
    assert "suggested" in {each.standing for each in found}
    assert "only in part: 1" in found.notes[-1]
    assert len(audit(ontology).unchecked) == 1
    assert not audit(ontology, reasoner="hermit").unchecked


@pytest.mark.parametrize("reasoner", [pytest.param("elk", marks=needs_jar), "hermit"])
def test_a_named_reasoner_sees_the_data(turtle, brief, reasoner):
    graph = rdflib.Graph().parse(turtle(":A owl:disjointWith :B . :C rdfs:subClassOf :A ."))
    found = audit(graph, data=turtle(":x a :C, :B ."), reasoner=reasoner)
    assert brief(found) == ["DisjointClasses(A B)"]
    assert reasoner in found.notes[-1].lower()
    assert suggest(turtle("", PEOPLE), reasoner=reasoner)


def test_nothing_is_suggested_for_axioms_that_contradict_each_other(cli, turtle):
    ontology = turtle("owl:Thing rdfs:subClassOf :A, :B . :A owl:disjointWith :B .")
    [found] = audit(ontology)
    assert (found.label, len(found.causes)) == ("owl:Thing SubClassOf owl:Nothing", 3)
    assert "the audit shows why" in cli("suggest", ontology).err


@needs_jar
@pytest.mark.parametrize(
    "name", ["kb/ntn.owl", "kb/biopax.owl", "kb/financial.owl", "formats/people-pets.owl"]
)
def test_hermit_agrees_that_all_suggestions_are_safe_together(data, name):
    found, text = (
        suggest(read_ontology(data / name, ignore_missing_imports=True), top=0),
        document(data / name),
    )
    after = Hermit(text, [each.axiom for each in found])
    assert found
    assert after.consistent
    assert after.empty() == Hermit(text).empty()


def test_an_individual_asserted_to_be_in_a_complement_vetoes_a_parent(turtle, brief):
    people = {"A B": 60, "B": 30, "C": 90}
    union = ":B owl:equivalentClass [ owl:unionOf (:B1 :B2) ] . :odd a :A "
    denial = ", [ owl:complementOf :B1 ], [ owl:complementOf :B2 ]"
    assert "SubClassOf(A B)" in brief(suggest(turtle(union + ".", people), classes=["A"]))
    denied = turtle(union + denial + ".", people)
    assert "SubClassOf(A B)" not in brief(suggest(denied, classes=["A"]))


@pytest.mark.parametrize(
    "axiom",
    [
        "owl:Nothing owl:equivalentClass [ owl:intersectionOf (:A :B) ] .",
        "[ owl:intersectionOf (:A :B) ] rdfs:subClassOf owl:Nothing .",
        ":A owl:disjointWith :B . owl:Nothing rdfs:subClassOf [ owl:intersectionOf (:A :B) ] .",
    ],
)
def test_owl_nothing_is_not_taken_for_owl_thing(turtle, brief, axiom):
    assert not audit(turtle(axiom, {"A": 3, "B": 3}))
    assert brief(audit(turtle(axiom, {"A B": 1, "A": 3}))) == ["DisjointClasses(A B)"]


def test_of_many_axioms_that_clash_in_pairs_the_earlier_ones_win(turtle):
    facts = "".join(
        f":p{n} a owl:ObjectProperty . :i{n} a :A{n} ; :p{n} :z . :B{n} a owl:Class ."
        for n in range(60)
    )
    reviewer = Reviewer(turtle(facts))
    read = reviewer.pipeline.context.evidence.reader().axiom
    domains = [read(f"p{n} Domain B{n}") for n in range(60)]
    disjoint = [read(f"A{n} DisjointWith B{n if n % 2 else (n + 1)}").ordered() for n in range(60)]
    selection = reviewer.pipeline.selection([])
    assert set(selection.objections(domains + disjoint)) == set(disjoint[1::2])
    assert set(selection.objections(disjoint + domains)) == set(domains[1::2])
