"""The errors and warnings that need no individuals."""

import json

import pytest

from axiomscore import audit
from axiomscore.axioms.vocabulary import local_name

OBO = "format-version: 1.4\nontology: x\n"
FLEET = """:Vehicle a owl:Class . :Driver a owl:Class . :Depot a owl:Class . :Bus a owl:Class .
:Van a owl:Class ; rdfs:subClassOf :Vehicle . :drives a owl:ObjectProperty . """


@pytest.fixture
def obo(tmp_path):
    def write(*terms, name="x.obo"):
        stanzas = (
            f"[Term]\nid: X:{n}\n{x.replace('; ', chr(10))}\n" for n, x in enumerate(terms, 1)
        )
        (tmp_path / name).write_text("\n".join([OBO, *stanzas]))
        return tmp_path / name

    return write


def change(finding):
    return [[each.render(local_name) for each in side] for side in (finding.remove, finding.add)]


def test_five_faults_and_their_levels(obo, cli):
    path = obo(
        "name: cell",
        "name: neuron; is_a: X:1; is_a: X:3",
        "name: motor neuron; is_a: X:2",
        "name: old cell; is_obsolete: true",
        "name: hepatocyte; is_a: X:4",
        "name: hepatocyte; is_a: X:999",
        "name: liver",
        "name: liver cell; intersection_of: X:1; intersection_of: part_of X:7",
        "name: hepatic cell; intersection_of: part_of X:7; intersection_of: X:1",
    )
    rows = json.loads(cli("audit", path, "--format", "json").out)
    assert [(row["level"], row["standing"]) for row in rows] == [
        ("error", "cycle"),
        *(("warning", x) for x in ("obsolete", "undescribed", "same-definition", "same-label")),
    ]
    assert change(audit(path)[0]) == [["SubClassOf(X_2 X_3)"], []]


@pytest.mark.parametrize(
    ("fail_on", "statuses"),
    [
        ("any", [1, 0]),
        ("error", [1, 0]),
        ("warning", [1, 1]),
        ("question", [1, 1]),
        ("redundant", [0, 1]),
    ],
)
def test_a_warning_fails_a_build_only_when_asked(cli, turtle, fail_on, statuses):
    faults = ":Vehicle rdfs:subClassOf :Van .", ":Cab rdfs:subClassOf :Van, :Vehicle ."
    assert [
        cli("audit", turtle(FLEET + x), "--fail-on", fail_on).status for x in faults
    ] == statuses


def test_a_level_that_is_not_listed_cannot_pass_a_build(cli, turtle):
    run = cli("audit", turtle(FLEET), "--level", "error", "--fail-on", "warning")
    assert (run.status, run.out) == (2, "")
    assert "lists no warning" in run.err


def test_classes_mapped_to_one_outside_class_are_an_error(turtle):
    same = "".join(f":{x} owl:equivalentClass other:Artefact . " for x in ("Van", "Bus", "Depot"))
    [found] = audit(turtle(FLEET + same))
    assert (found.level, found.standing) == ("error", "equivalent")
    assert found.reason.startswith("Bus, Depot and Van are equivalent")


def test_an_equivalence_that_follows_from_definitions_is_an_error(turtle):
    driven = (
        "[ owl:intersectionOf (:Vehicle [ owl:onProperty :drives ; owl:someValuesFrom :Driver ]) ]"
    )
    axioms = f":Bus owl:equivalentClass {driven} ; rdfs:subClassOf :Van . :Van rdfs:subClassOf "
    [found] = audit(
        turtle(FLEET + axioms + "[ owl:onProperty :drives ; owl:someValuesFrom :Driver ] .")
    )
    assert (found.label, len(found.causes)) == ("Bus EquivalentTo Van", 4)


@pytest.mark.parametrize(
    "axioms",
    [
        ":Van owl:equivalentClass :Bus . :Bus owl:equivalentClass :Depot .",
        ":Van owl:equivalentClass :Bus ; rdfs:subClassOf :Bus . :Bus rdfs:subClassOf :Van .",
        ":Van rdfs:subClassOf :Van, owl:Thing, other:Artefact .",
        ":Bus owl:equivalentClass [ owl:intersectionOf (:Vehicle :Depot) ] ; "
        "rdfs:subClassOf :Vehicle .",
        ':Van rdfs:label "van" . :Bus rdfs:label "van" ; owl:deprecated true .',
        ':Van rdfs:label "van" . other:Van a owl:Class ; rdfs:label "van" .',
        ":Bus owl:deprecated true ; rdfs:subClassOf :Van, :Vehicle ; owl:equivalentClass :Depot .",
    ],
)
def test_what_is_meant_is_no_finding(turtle, axioms):
    assert not audit(turtle(FLEET + axioms))


def test_a_cycle_of_properties(turtle):
    [found] = audit(turtle(":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p ."))
    assert (found.standing, found.label) == ("cycle", "p EquivalentTo q")


def test_an_obsolete_term_is_replaced_by_its_last_successor(obo):
    path = obo(
        "name: cutter; is_obsolete: true; replaced_by: X:20",
        "name: cutting tool; alt_id: X:20",
        "name: saw; is_a: X:1",
        "name: edge; is_obsolete: true; consider: X:2; consider: X:3",
        "name: axe; is_a: X:2; relationship: has_part X:4",
    )
    saw, axe = audit(path)
    assert change(saw) == [["SubClassOf(X_3 X_1)"], ["SubClassOf(X_3 X_2)"]]
    assert axe.reason == "edge is obsolete; consider cutting tool or saw"
    assert change(axe) == [[], []]


@pytest.mark.parametrize("used", [":Vehicel", "<https://example.org/t#Vehicle>"])
def test_a_misspelt_term_is_named_once_with_the_nearest(turtle, used):
    axioms = f":Bus rdfs:subClassOf {used} . :drives rdfs:range {used} ."
    [found] = audit(turtle(FLEET + axioms))
    assert found.reason.endswith("though 2 axioms use it; the nearest term is Vehicle")
    assert {str(each.operands[1]) for each in found.add} == {"http://example.org/t#Vehicle"}
    assert len(found.remove) == len(found.add) == 2


def test_a_file_that_declares_nothing_gets_no_flood(turtle):
    assert not audit(
        turtle("".join(f":C{n} rdfs:subClassOf :Top{n % 9} . " for n in range(40))), level="warning"
    )


def test_a_reasoners_output_is_one_warning(turtle):
    closed = "".join(f":C{a} rdfs:subClassOf :C{b} . " for a in range(12) for b in range(a))
    [found] = audit(turtle(closed), level="warning")
    assert (found.standing, len(found.remove)) == ("redundant", 55)


def test_a_class_that_lost_its_parents(obo, brief):
    terms = ["name: root", *(f"name: kind {n}; is_a: X:1" for n in range(30))]
    assert brief(audit(obo(*terms, "name: stray"), level="warning")) == ["SubClassOf(X_32 Thing)"]
    # Among a few classes, only an earlier version shows that it was no root.
    old, new = obo(*terms[:3], name="old.obo"), obo(*terms[:2], "name: kind 1")
    assert not audit(new)
    [found] = audit(new, since=old)
    assert found.reason == "kind 1 has lost all its parents, such as root"


def test_a_decision_does_not_hide_a_new_fault_of_the_same_axiom(cli, turtle, tmp_path):
    cab, held = FLEET + ":Cab rdfs:subClassOf :Van, :Vehicle .", ("--decisions", tmp_path / "d.tsv")
    assert not cli("decide", turtle(cab), *held, "--reject", "Cab SubClassOf Vehicle").status
    assert not cli("audit", turtle(cab), *held).rows
    rows = cli("audit", turtle(cab + ":Vehicle owl:deprecated true ."), *held).rows
    assert {row["label"] for row in rows} == {"Cab SubClassOf Vehicle", "Van SubClassOf Vehicle"}


def test_every_warning_can_be_decided_by_its_axiom_or_its_label(cli, turtle, tmp_path):
    axioms = """:Cab rdfs:subClassOf :Van, :Vehicle . :Bus rdfs:subClassOf :Vehicel, :Cart .
        :Cart owl:deprecated true.
        :Van rdfs:label "it's \\"a\\"" . :Depot rdfs:label "it's \\"a\\"" .
        :Cab a owl:Class . :A a owl:Class . :B a owl:Class .
        :A owl:equivalentClass [ owl:unionOf (:Cab :Driver) ] .
        :B owl:equivalentClass [ owl:unionOf (:Driver :Cab) ] ."""
    ontology, held = turtle(FLEET + axioms), ("--decisions", tmp_path / "d.tsv")
    rows = cli("audit", ontology).rows
    assert len({row["standing"] for row in rows}) == 5
    for row in rows:
        text = row["label" if row["standing"] == "same-label" else "axiom"]
        assert not cli("decide", ontology, *held, "--accept", text).status
    assert not cli("audit", ontology, *held).rows


def test_dbpedia_makes_enzymes_hormones(data):
    found = audit(data / "kb/db100k/dbpedia-2025.owl.gz", level="error")
    assert "enzyme EquivalentTo Hormone" in [each.label for each in found]


@pytest.mark.parametrize(
    "name", ["kb/wine.owl", "history/pato-new.obo.gz", "hierarchies/schemaorg-30.ttl.gz"]
)
def test_well_kept_ontologies_have_no_errors(cli, data, name):
    assert not cli("audit", data / name, "--ignore-missing-imports", "--level", "error").rows


def test_an_id_with_a_letter_is_not_taken_for_a_misspelling(obo):
    known = "".join(f"\n[Term]\nid: NCIT:C5415{n}\nname: known {n}\n" for n in range(4))
    path = obo("name: one; relationship: has NCIT:C54159")
    path.write_text(path.read_text() + known + "\n[Typedef]\nid: has\nname: has\n")
    [found] = [x for x in audit(path, level="warning") if x.standing == "undescribed"]
    assert not found.add
