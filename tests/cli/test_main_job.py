"""Training, scoring and evaluating from the command line."""

import os
import subprocess

import pytest

import axiomscore
from support import COMMAND, EXAMPLE, EXAMPLE_MODEL, EXAMPLE_SCORES

PARK = "http://example.org/park#"


@pytest.fixture
def write(tmp_path):
    def written(*lines, name="input.txt"):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return written


@pytest.fixture
def scores(write):
    """Sixty SubClassOf axioms."""
    header, *rows = EXAMPLE_SCORES.read_text().splitlines()
    return lambda *more: write(header, *rows[:360:6], *more, name="scores.csv")


def test_the_same_input_and_seed_give_the_same_file(scores, tmp_path):
    for name in "12":
        command = [*COMMAND, "train", EXAMPLE, "--scores", scores(), "-o", tmp_path / name]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": name})
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_score_keeps_the_order_and_spells_out_iris(cli, write):
    axioms = write("# note", "Mammal DisjointWith Bird", "", "SubClassOf(:Otter :Bird)")
    first, second = cli("score", EXAMPLE_MODEL, axioms, "--explain").rows
    assert list(first)[:2] == ["axiom", "score"]
    assert first["axiom"] == f"DisjointClasses(<{PARK}Mammal> <{PARK}Bird>)"
    assert [(row["logic"], row["source"]) for row in (first, second)] == [
        ("entailed", "predicted"),
        ("contradicted", "predicted"),
    ]
    assert float(second["low"]) <= float(second["score"]) < -0.5
    assert second["explanation"].count("scored") == 3


def test_unknown_classes_and_untrained_types(cli, scores, write, tmp_path):
    model = tmp_path / "m.axs"
    trained = cli("train", EXAMPLE, "--scores", scores("SubClassOf(:Yeti :Mammal),1"), "-o", model)
    assert "lacks 1 of" in trained.err and "Yeti" in trained.err and not trained.out
    axioms = write("Yeti SubClassOf Bird", "Oter SubClassOf Bird", "Otter DisjointWith Bird")
    failed = cli("score", model, axioms)
    assert (failed.status, failed.out) == (2, "")
    assert f"input.txt:2: unknown class Oter; the nearest is <{PARK}Otter>" in failed.err
    went_on = cli("score", model, axioms, "--keep-going")
    assert [bool(row["score"]) for row in went_on.rows] == [True, False, False]
    assert "input.txt:3: the model was not trained for DisjointClasses" in went_on.err
    refused = cli("score", model, write("Otter SubClassOf Bird"), "--data", EXAMPLE)
    assert refused.status == 2 and "given scores" in refused.err


def test_the_wrong_ontology_leaves_the_old_model(cli, write):
    rows = (f"SubClassOf(<http://x.org/A{n}> <http://x.org/B>),1" for n in range(9))
    model = write("old", name="m.axs")
    result = cli("train", EXAMPLE, "--scores", write("axiom,label", *rows), "-o", model)
    assert result.status == 2 and "wrong ontology" in result.err
    assert model.read_text() == "old\n"


def test_with_data_scores_are_exact_where_both_classes_have_individuals(cli, write):
    axioms = write(
        "SubClassOf(:Otter :Carnivore)", "Kiwi SubClassOf Mammal", "Bat DisjointWith Bird"
    )
    rows = cli("score", EXAMPLE_MODEL, axioms, "--data", EXAMPLE).rows
    assert [row["source"] for row in rows] == ["exact", "predicted", "exact"]
    assert [bool(row["low"]) for row in rows] == [False, True, False]
    exact = cli("assess", EXAMPLE, axioms).rows
    for row in (0, 2):
        assert float(rows[row]["score"]) == pytest.approx(float(exact[row]["score"]), abs=1e-6)


def test_the_schema_speaks_for_a_branch_without_individuals(write):
    kinds = ["Keeper", "Vet", "Guide", "Gardener"]
    staff = [f":{kind} rdfs:subClassOf :Employee ." for kind in kinds]
    model = axiomscore.train(write(EXAMPLE.read_text(), *staff, name="staffed.ttl"))
    result = model.predict(
        ["Vet SubClassOf Employee", "Employee SubClassOf Vet", "Kiwi SubClassOf Bird"]
    )
    assert result.source.tolist() == ["schema", "schema", "predicted"]
    assert result.score[0] == pytest.approx(1) and result.score[1] < 0
    assert ((result.low <= result.score) & (result.score <= result.high)).all()


def test_train_learns_from_decisions(scores, tmp_path):
    axiom = f"SubClassOf(<{PARK}Penguin> <{PARK}NocturnalAnimal>)"
    decisions = tmp_path / "decisions.tsv"
    axiomscore.decide(EXAMPLE, decisions, [axiom], "accept")
    before, after = (axiomscore.train(EXAMPLE, scores(), decisions=d) for d in (None, decisions))
    assert after.score(axiom) > before.score(axiom) + 0.2


def test_too_little_to_learn_from_says_what_to_supply(cli, write, tmp_path):
    tiny = write(
        "<http://x.org/A> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <http://x.org/B> ."
    )
    result = cli("train", tiny, "-o", tmp_path / "m.axs")
    assert result.status == 2 and "--data" in result.err and "--scores" in result.err


def test_evaluate_compares_and_draws(cli, scores, tmp_path):
    plot = tmp_path / "plot.svg"
    rows = cli(
        "evaluate", EXAMPLE, "--scores", scores(), "--plot", plot, "--baselines", "mean", "rule"
    ).rows
    assert [row["method"] for row in rows] == ["auto", "mean", "rule"]
    assert float(rows[0]["rmse"]) < float(rows[1]["rmse"])
    assert [bool(row["coverage"]) for row in rows] == [True, False, False]
    assert "Learning curve" in plot.read_text()


def test_info_tells_a_model_from_an_ontology(cli):
    model, ontology = (
        {row["fact"]: row["value"] for row in cli("info", path).rows}
        for path in (EXAMPLE_MODEL, EXAMPLE)
    )
    assert model["fingerprint"] == ontology["fingerprint"], "run scripts/retrain.py"
    assert "computed scores" in model["SubClassOf"] and int(ontology["individuals"]) > 100
