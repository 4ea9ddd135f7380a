"""Which terms findings are about."""

import pytest

import axiomscore
from axiomscore import audit, suggest
from axiomscore.operations.workspace import Workspace

IMPORTS = "<http://example.org/t> owl:imports <http://example.org/other> . :Misc a owl:Class . "
LIBRARY = """
@prefix : <http://example.org/other#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . <http://example.org/other> a owl:Ontology .
:A owl:disjointWith :B . :B a owl:Class . :C a owl:Class . :D a owl:Class . :E a owl:Class .
:Broken rdfs:subClassOf :A, :B . :CD rdfs:subClassOf :C, :D . :odd a :Broken .
"""


def test_what_the_main_file_asserts_is_in_scope_whatever_its_namespace(turtle, brief):
    axioms = """:Misc a owl:Class . other:A owl:disjointWith other:B .
        other:Z rdfs:subClassOf other:A, other:B ."""
    ontology = turtle(axioms, {"other:C other:D": 30, "other:D": 30, "other:A": 90})
    assert brief(audit(ontology)) == ["SubClassOf(Z Nothing)"]
    assert "SubClassOf(C D)" in brief(suggest(ontology))
    assert not audit(ontology, base_iris="http://example.org/t#")


@pytest.mark.parametrize(
    ("asserted", "found"),
    [
        ("other:A a owl:Class . :Mine rdfs:subClassOf other:A .", []),
        (":rex a other:A, other:B .", ["DisjointClasses(A B)"]),
        (
            "[] a owl:AllDisjointClasses ; owl:members (other:C other:D other:E) .",
            ["SubClassOf(CD Nothing)"],
        ),
    ],
    ids=["nothing about them", "an individual", "a group"],
)
def test_only_the_faults_of_imports_themselves_are_left_out(
    turtle, tmp_path, brief, asserted, found
):
    (tmp_path / "other.ttl").write_text(LIBRARY)
    findings = audit(turtle(IMPORTS + asserted))
    assert brief(findings) == found
    assert any("about other terms" in note for note in findings.notes)


@pytest.mark.parametrize(
    "mark", ['rdfs:label "obsolete thing"', 'rdfs:label "OBSOLETE_x"', "owl:deprecated true"]
)
def test_an_obsolete_class_is_offered_by_no_source(turtle, mark):
    people = {"A B": 30, "B": 20, "Few B": 3, "C": 90} | {f"K{n} C": 6 for n in range(6)}
    for axioms, offered in (("", True), (f":B {mark} .", False)):
        evidence = axiomscore.read_evidence(turtle(axioms, people))
        model = axiomscore.train(evidence.kb)
        lists = [
            Workspace(evidence, model).partners(f"http://example.org/t#{x}", 25)
            for x in ("A", "Few")
        ]
        lists += [suggest(evidence.kb, model=model, top=0), model.top("SubClassOf", "A", 99)]
        assert ["t#B" in str([row[0] for row in rows]) for rows in lists] == [offered] * 4


def test_shapes_beside_the_ontology_get_no_suggestions(turtle):
    shapes = "@prefix sh: <http://www.w3.org/ns/shacl#> . :A a owl:Class . " + "".join(
        f":s{n} a sh:NodeShape ; sh:property :p{n} . :p{n} a sh:PropertyShape ." for n in range(40)
    )
    path = turtle(shapes)
    assert not axiomscore.suggest(path)
    (bare := path.with_name("bare.ttl")).write_text(path.read_text().replace("owl:Ontology", ":A"))
    assert "all but those of SHACL" in axiomscore.suggest(bare).notes[0]
    assert axiomscore.suggest(path, base_iris=[""])
