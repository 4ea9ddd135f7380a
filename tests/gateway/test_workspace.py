import pytest
import rdflib

import axiomscore
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
from axiomscore.gateway.service import Service
from axiomscore.operations.workspace import Workspace
from support import EXAMPLE, EXAMPLE_MODEL, EXAMPLE_SCORES

PARK = "http://example.org/park#"


@pytest.fixture(scope="module")
def evidence():
    return axiomscore.read_evidence(EXAMPLE)


@pytest.fixture(scope="module")
def model():
    return axiomscore.load(EXAMPLE_MODEL)


def partners(workspace, name, kind=Kind.SUBCLASS, top=100):
    found = workspace.partners(PARK + name, top)
    return {c.axiom.operands[1].removeprefix(PARK): c for c in found if c.axiom.kind is kind}


@pytest.mark.parametrize("name", ["Otter", "Kiwi", "Raptor", "Lynx", "Reptile"])
def test_a_class_s_lists_are_those_of_suggest(evidence, model, name):
    workspace = Workspace(evidence, model)
    reviewer = axiomscore.Reviewer(evidence.kb, data=evidence, model=model)
    listed = workspace.partners(PARK + name, 25)
    assert {each.axiom.operands[0] for each in listed} == {PARK + name}
    assert [each._replace(axiom=each.axiom.ordered()) for each in listed] == [
        each for kind in CLASS_KINDS for each in reviewer.suggest(kind, name, 25)
    ]
    for each in listed:
        if each.source is not Source.SCHEMA:
            judged, _ = workspace.judge(str(each.axiom))
            assert (judged.score, judged.source) == (pytest.approx(each.score), each.source)


def test_an_unsafe_axiom_is_known_as_such_whatever_its_score(data):
    workspace = Workspace(
        axiomscore.read_evidence(
            axiomscore.read_ontology(data / "kb/wine.owl", ignore_missing_imports=True)
        )
    )
    merlot, red = (
        f"<{workspace.evidence.names().resolve(name)}>" for name in ("Merlot", "RedWine")
    )
    judged, _ = workspace.judge(f"{merlot} DisjointWith {red}")
    assert judged.standing == "contradicted"


def test_planted_gaps_come_first_even_without_a_model(evidence):
    workspace = Workspace(evidence)
    assert "all 28" in partners(workspace, "Otter", top=1)["Carnivore"].reason
    assert list(partners(workspace, "Raptor", Kind.EQUIVALENT, 1)) == ["BirdOfPrey"]
    assert "KingPenguin" not in partners(workspace, "Penguin")
    assert {each.source for each in partners(workspace, "Kiwi").values()} == {Source.SCHEMA}
    assert workspace.judge("Kiwi SubClassOf Carnivore")[0].source is Source.NO_EVIDENCE


def test_exact_scores_do_not_stand_in_for_given_ones(evidence):
    workspace = Workspace(evidence, axiomscore.train(evidence.kb, EXAMPLE_SCORES))
    judged, details = workspace.judge("Otter SubClassOf Carnivore")
    assert judged.source is Source.PREDICTED
    assert any("Similar training axiom" in line for line in details)


def test_a_model_of_an_earlier_version_is_matched_by_iri(evidence, model):
    graph = rdflib.Graph().parse(EXAMPLE)
    graph.add((rdflib.URIRef(PARK + "Aardvark"), rdflib.RDF.type, rdflib.OWL.Class))
    old, new = Workspace(evidence, model), Workspace(axiomscore.read_evidence(graph), model)
    assert not old.outdated
    assert "terms or axioms" in new.outdated
    before, after = (w.judge("SubClassOf(:Kiwi :Carnivore)")[0] for w in (old, new))
    assert (before.score, before.source) == (after.score, Source.PREDICTED)
    assert new.judge("Aardvark SubClassOf Mammal")[0].source is Source.SCHEMA
    assert not old.partners(PARK + "Aardvark", 5)
    service = Service(model, new)
    assert len(service.score_one("Aardvark SubClassOf Mammal")) == 4


def test_judging_names_counterexamples_and_the_logic(evidence):
    judged, details = Workspace(evidence).judge("Mammal DisjointWith Fish")
    assert judged.standing == "entailed"
    assert "dolphin3" in details[0]
    assert Workspace(evidence).judge("Otter SubClassOf eats some Food")[0].standing == "open"


@pytest.mark.parametrize(
    "axiom",
    [
        "Carnivore DisjointWith Mammal",
        "Otter SubClassOf eats only (Fish and Bird)",
        "eats Range Animal",
        "Kiwi DisjointWith Kiwi",
    ],
)
def test_a_typed_axiom_is_checked_with_the_data(evidence, axiom):
    judged, details = Workspace(evidence).judge(axiom)
    assert (judged.standing, details[0][:7]) == ("contradicted", "Unsafe:")


def test_rejections_are_shared_with_the_command_line(evidence, tmp_path, cli):
    decisions = tmp_path / "decisions.tsv"
    workspace = Workspace(evidence, None, decisions)
    axiom = partners(workspace, "Penguin")["FlightlessBird"].axiom
    assert axiom in [each.axiom for each in workspace.findings()]
    workspace.reject([str(axiom)])
    assert "FlightlessBird" not in partners(workspace, "Penguin")
    assert axiom not in [each.axiom for each in workspace.findings()]
    rows = cli("suggest", EXAMPLE, "--type", "SubClassOf", "--decisions", decisions).rows
    assert rows
    assert str(axiom) not in [row["axiom"] for row in rows]
