import math

import pytest
import rdflib

import axiomscore
from axiomscore.axioms.kinds import CLASS_KINDS, Kind, Source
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
    found = workspace.partners(PARK + name, top).candidates
    return {c.axiom.operands[1].removeprefix(PARK): c for c in found if c.axiom.kind is kind}


@pytest.mark.parametrize("kind", CLASS_KINDS)
@pytest.mark.parametrize("name", ["Otter", "Kiwi", "Raptor"])
def test_partners_are_open_ranked_and_scored_as_the_other_operations_score(
    evidence, model, kind, name
):
    workspace = Workspace(evidence, model)
    found = list(partners(workspace, name, kind).values())
    axioms = [each.axiom for each in found]
    assert found
    assert [c.score for c in found] == sorted((c.score for c in found), reverse=True)
    assert not model.predict(axioms).logic.any()
    exact = axiomscore.assess(evidence.kb, axioms, data=evidence)
    for candidate, counted, predicted in zip(found, exact, model.score(axioms), strict=True):
        is_exact = counted.source is Source.EXACT
        assert (candidate.source is Source.EXACT) == is_exact
        assert candidate.score == pytest.approx(counted.score if is_exact else predicted, abs=1e-6)
        assert math.isnan(candidate.low) == (candidate.source is not Source.PREDICTED)
    judged = workspace.judge(str(axioms[0]))
    assert (judged.score, judged.source) == (pytest.approx(found[0].score), found[0].source)
    assert list(partners(workspace, name, kind, 2)) == list(partners(workspace, name, kind))[:2]


def test_planted_gaps_come_first_even_without_a_model(evidence):
    workspace = Workspace(evidence)
    assert partners(workspace, "Otter", top=1)["Carnivore"].reason.startswith("28 of 28")
    assert list(partners(workspace, "Raptor", Kind.EQUIVALENT, 1)) == ["BirdOfPrey"]
    assert "KingPenguin" not in partners(workspace, "Penguin")
    assert not partners(workspace, "Kiwi")
    assert workspace.judge("Kiwi SubClassOf Carnivore").source is Source.NO_EVIDENCE


def test_exact_scores_are_not_ranked_among_given_ones(evidence):
    workspace = Workspace(evidence, axiomscore.train(evidence.kb, EXAMPLE_SCORES))
    assert {each.source for each in partners(workspace, "Otter").values()} == {Source.PREDICTED}
    judged = workspace.judge("Otter SubClassOf Carnivore")
    assert judged.source is Source.PREDICTED
    assert any("Similar training axiom" in line for line in judged.details)


def test_a_model_of_an_earlier_version_is_matched_by_iri(evidence, model):
    graph = rdflib.Graph().parse(EXAMPLE)
    graph.add((rdflib.URIRef(PARK + "Aardvark"), rdflib.RDF.type, rdflib.OWL.Class))
    old, new = Workspace(evidence, model), Workspace(axiomscore.read_evidence(graph), model)
    assert old.model_is_current
    assert not new.model_is_current
    before, after = ({k: c.score for k, c in partners(w, "Kiwi").items()} for w in (old, new))
    assert before == after
    assert not partners(new, "Aardvark")
    assert "retrain" in old.partners(PARK + "Aardvark", 5).notes[0]


def test_judging_names_counterexamples_and_the_logic(evidence):
    judged = Workspace(evidence).judge("Mammal DisjointWith Fish")
    assert judged.standing == "entailed"
    assert "dolphin3" in judged.details[0]
    assert Workspace(evidence).judge("Otter SubClassOf eats some Food").standing == ""


def test_rejections_are_shared_with_the_command_line(evidence, tmp_path, cli):
    decisions = tmp_path / "decisions.tsv"
    workspace = Workspace(evidence, None, decisions)
    axiom = partners(workspace, "Penguin")["FlightlessBird"].axiom
    assert axiom in [each.axiom for each in workspace.findings().candidates]
    workspace.reject([str(axiom)])
    assert "FlightlessBird" not in partners(workspace, "Penguin")
    assert axiom not in [each.axiom for each in workspace.findings().candidates]
    rows = cli("suggest", EXAMPLE, "--type", "SubClassOf", "--decisions", decisions).rows
    assert rows
    assert str(axiom) not in [row["axiom"] for row in rows]
