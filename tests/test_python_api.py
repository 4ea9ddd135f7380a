"""Python as people use it."""

import copy
import multiprocessing
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest

import axiomscore
from axiomscore import AxiomScoreError
from support import EXAMPLE, EXAMPLE_MODEL, EXAMPLE_SCORES

AXIOMS = ["Otter SubClassOf Carnivore", "Kiwi SubClassOf Bird", "Mammal DisjointWith Fish"]


@pytest.fixture(scope="module")
def kb():
    return axiomscore.read_ontology(EXAMPLE)


@pytest.fixture(scope="module")
def model():
    return axiomscore.load(EXAMPLE_MODEL, prefixes={"zoo": "http://example.org/park#"})


@pytest.fixture(scope="module")
def results(kb, model):
    few = pd.read_csv(EXAMPLE_SCORES)[:60]
    return {
        "suggest": axiomscore.suggest(kb, top=0),
        "audit": axiomscore.audit(kb),
        "assess": axiomscore.assess(kb, AXIOMS * 40, examples=2),
        "predict": model.predict(AXIOMS * 40),
        "score": axiomscore.score(model, AXIOMS, data=EXAMPLE),
        "explain": model.explain(AXIOMS[0]),
        "review": axiomscore.review_candidates(kb, lambda _: True, candidates=AXIOMS),
        "classify": axiomscore.classify(kb, "Otter", explain=True),
        "similar": axiomscore.similar(kb, "otter1", top=0),
        "cluster": axiomscore.cluster(kb, clusters=3),
        "evaluate": axiomscore.evaluate(kb, few, baselines=["mean"]),
        "nothing": axiomscore.assess(kb, []),
    }


def test_dir_and_mypy_see_the_public_names(tmp_path):
    assert set(axiomscore.__all__) <= set(dir(axiomscore))
    lines = [
        "import axiomscore",
        *(f"reveal_type(axiomscore.{name})" for name in axiomscore.__all__),
    ]
    lines += ["axiomscore.load('m.axs').score(['A'])", "axiomscore.load(3)", "axiomscore.lode"]
    (tmp_path / "use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "use.py"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert said.count('Revealed type is "def ') == len(axiomscore.__all__), said
    assert said.count(": error: ") == 2, said


def test_reprs_are_short(kb, model, results):
    things = [*results.values(), kb, model, kb.classes, kb.signature, kb.assertions]
    things += [axiomscore.read_evidence(kb), axiomscore.Reviewer(kb), axiomscore.AxiomEncoder(kb)]
    things += [axiomscore.approximate(kb, "Animal"), axiomscore.read_labels(kb, EXAMPLE_SCORES)]
    things += [next(iter(rows), None) for rows in results.values()]
    assert max(len(repr(thing)) for thing in things) < 1000


def test_results_become_frames(results):
    for rows in results.values():
        frames = rows.to_pandas(), rows.to_polars()
        assert [(len(frame), list(frame.columns)) for frame in frames] == [
            (len(rows), list(rows.fields))
        ] * 2
        assert pl.Object not in frames[1].dtypes
    assert results["audit"].to_polars()["violators"][0][0]["total"] == 7
    assert results["score"].to_pandas()["source"].tolist() == ["exact", "predicted", "exact"]
    assert pd.DataFrame(results["predict"])["logic"].tolist()[:3] == [
        "open",
        "entailed",
        "entailed",
    ]


@pytest.mark.parametrize("name", ["audit", "assess", "predict", "explain", "review"])
def test_our_results_are_accepted_as_axioms(kb, model, results, tmp_path, name):
    rows = results[name]
    expected = model.score([str(row.axiom) for row in rows])
    for given in (rows, list(rows), rows.to_pandas(), rows.to_polars()):
        np.testing.assert_array_equal(model.score(given), expected)
        assert len(axiomscore.assess(kb, given)) == len(axiomscore.score(model, given)) == len(rows)
    assert model.score(first := next(iter(rows)))[0] == expected[0]
    assert model.explain(first)
    axiomscore.decide(kb, tmp_path / "d.tsv", rows, "reject")
    assert axiomscore.review_candidates(kb, lambda _: None, candidates=rows)


def test_scores_can_be_given_in_memory(kb):
    frame = pd.read_csv(EXAMPLE_SCORES)
    pairs = list(zip(frame["axiom"], frame["score"], strict=True))
    expected = axiomscore.read_labels(kb, EXAMPLE_SCORES)[1]["SubClassOf"]
    counted = axiomscore.assess(kb, [*frame["axiom"], "Kiwi SubClassOf Bird"])
    for scores in (frame, pl.read_csv(EXAMPLE_SCORES), pairs, iter(pairs), dict(pairs), counted):
        found = axiomscore.read_labels(kb, scores)[1]["SubClassOf"]
        np.testing.assert_array_equal(found.pairs, expected.pairs)
        np.testing.assert_allclose(found.scores, expected.scores, atol=1e-5)
    assert axiomscore.train(kb, pairs[:60]).kinds == ("SubClassOf",)
    with pytest.raises(AxiomScoreError, match=r"scores:2: the score 7 is outside"):
        axiomscore.train(kb, [pairs[0], (pairs[1][0], 7)])


def test_a_model_goes_to_other_processes(model, results):
    axioms = ["SubClassOf(zoo:Otter zoo:Bird)", "Otter SubClassOf eats some Food"]
    expected = model.score(axioms).tolist()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(model.predict, [axioms]).score.tolist() == expected
    assert joblib.Parallel(2)(joblib.delayed(model.score)(x) for x in axioms) == expected
    assert copy.deepcopy(model).content == EXAMPLE_MODEL.read_bytes()
    assert copy.deepcopy(results["audit"]).notes == results["audit"].notes


@pytest.mark.parametrize(
    "call",
    [
        "load(None)",
        "load(3)",
        "load(EXAMPLE_MODEL, prefixes=['a'])",
        "Model('m.axs')",
        "read_ontology(None)",
        "read_ontology(model)",
        "read_evidence(kb, 3)",
        "read_evidence(kb, [model])",
        "assess(kb, None)",
        "assess(kb, [3])",
        "assess(kb, AXIOMS, examples=-1)",
        "assess(AXIOMS, kb)",
        "assess(kb, AXIOMS, disjoint_support='both')",
        "assess(kb, EXAMPLE)",
        "train(kb, 3)",
        "train(kb, [3])",
        "train(kb, AXIOMS)",
        "train(kb, seed=-1)",
        "train(kb, seed=1.5)",
        "train(kb, method=None)",
        "train(kb, decisions=[3])",
        "train(kb, sead=1)",
        "score(kb, AXIOMS)",
        "score(model, 3)",
        "export(kb, 'x')",
        "export(model, 'x', rows=(0, 3))",
        "suggest(kb, top='3')",
        "suggest(kb, top=-1)",
        "suggest(kb, kinds=[3])",
        "suggest(kb, classes=[3])",
        "suggest(kb, model=3)",
        "suggest(kb, topp=3)",
        "audit(kb, since=3)",
        "audit(kb, reasoner=3)",
        "decide(kb, None, AXIOMS, 'accept')",
        "decide(kb, 'x', AXIOMS, 'maybe')",
        "decide(kb, 'x', [3], 'accept')",
        "evaluate(kb, split=3)",
        "evaluate(kb, baselines=['best'])",
        "review_candidates(kb, None)",
        "classify(kb, None)",
        "classify(kb, 'Otter', method=3)",
        "similar(kb, 'otter1', p='2')",
        "cluster(kb, clusters=2.5)",
        "approximate(kb, 'Otter', context=3)",
        "AxiomEncoder(EXAMPLE).fit([[1, 2]])",
        "AxiomEncoder(kb, 'FunctionalObjectProperty').fit([[1, 2]])",
        "model.score(None)",
        "model.score([None])",
        "model.score_ids([], [1], [1])",
        "model.score_ids('SubClassOf', [[1], [1, 2]], [1])",
        "model.predict_ids(3, [1], [1])",
        "model.top('SubClassOf', 'Otter', 'all')",
        "model.top('SubClassOf', 10**6)",
        "model.class_ids(3)",
        "model.explain(3)",
        "model.save(None)",
        "read_evidence(kb).save(None)",
    ],
)
def test_a_wrong_argument_raises_our_error(kb, model, call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AxiomScoreError):
        eval(call if call.startswith("model.") else f"axiomscore.{call}")


def test_help_groups_the_commands_by_job(cli):
    text = cli("--help").out
    assert (
        text.index("score axioms:")
        < text.index("  assess ")
        < text.index("reason about individuals:")
    )
    assert cli("scor").status == 2
