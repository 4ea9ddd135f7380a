import io
import json
import zipfile

import numpy as np
import onnx
import onnxruntime
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import axiomscore
from axiomscore import AxiomScoreError
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.parse import parse_axiom
from axiomscore.ontology.similarity import similarities
from support import EXAMPLE, EXAMPLE_MODEL, EXAMPLE_SCORES, ROOT


@pytest.fixture(scope="module")
def model():
    return axiomscore.load(EXAMPLE_MODEL)


def rewritten(tmp_path, **changes):
    """The example model with members changed by functions; `_` in a name stands for a dot."""
    path = tmp_path / "changed.axs"
    with zipfile.ZipFile(EXAMPLE_MODEL) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name.replace(".", "_"), bytes)(old.read(name)))
    return path


def test_every_spelling_and_interface_gives_one_score(model):
    otter, carnivore = (model.reader.names.resolve(name) for name in ("Otter", "Carnivore"))
    spellings = [
        f"SubClassOf(<{otter}> <{carnivore}>)",
        f"  SubClassOf( <{otter}>  <{carnivore}> )",
        "SubClassOf(:Otter :Carnivore)",
        "Otter SubClassOf Carnivore",
    ]
    expected = model.score_ids("SubClassOf", *model.class_ids([otter, carnivore])[:, None])[0]
    assert expected > 0.5
    assert model.score(spellings).tolist() == [expected] * 4
    assert [model.score(text)[0] for text in spellings] == [expected] * 4
    assert model.predict(iter(spellings)).score.tolist() == [expected] * 4
    assert model.score([]).shape == model.score_ids("SubClassOf", [], []).shape == (0,)


PIECES = ["SubClassOf(", "DisjointClasses(", ":Otter", ":Bird", "owl:Thing", ":no", " ", ")", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=3), st.integers(0, 5))
def test_the_quick_reader_agrees_with_the_parser(model, noise, place):
    pieces = ["SubClassOf(", ":Otter", " ", ":Bird", ")"]
    text = "".join(pieces[:place] + noise + pieces[place + len(noise) % 2 :])
    try:
        expected = parse_axiom(text, model.reader.names)
    except AxiomScoreError:
        expected = None
    assert model.reader.read([text]).axioms() == [expected]


def test_several_operands_score_as_their_worst_pair(model):
    pairs = ["Mammal DisjointWith Bird", "Mammal DisjointWith Otter", "Bird DisjointWith Otter"]
    parts, whole = model.predict(pairs), model.predict("DisjointClasses(Mammal Bird Otter)")
    assert parts.logic.tolist() == [1, 2, 1]
    assert (whole.score[0], whole.high[0], whole.logic[0]) == (parts.score[1], parts.high[1], 2)


def test_errors_name_the_row_and_keep_going_skips_it(model):
    axioms = ["Otter SubClassOf Bird", "Oter SubClassOf Bird", 3]
    with pytest.raises(AxiomScoreError, match=r"line 2: unknown class Oter.*Otter"):
        model.score(axioms)
    result = model.predict(axioms, keep_going=True)
    assert np.isnan(result.score).tolist() == [False, True, True]
    assert (result.source.tolist(), set(result.errors)) == (["predicted", "", ""], {1, 2})


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        ([-1], [1], "id -1 is out of range"),
        ([1], [10**6], "id 1000000 is out of range"),
        ([1.5], [1], "integers"),
        ([1, 2], [1, 2, 3], "cannot pair"),
    ],
)
def test_bad_ids_are_refused(model, left, right, cause):
    for call in (model.score_ids, model.predict_ids, model.encode_ids):
        with pytest.raises(AxiomScoreError, match=cause):
            call("SubClassOf", left, right)


def test_top_is_the_best_of_all_partners(model):
    iris, otter = model.signature.classes.iris, model.class_ids("Otter")[0]
    scores = dict(zip(iris, model.score_ids("SubClassOf", otter, range(len(iris))), strict=True))
    for iri in (iris[0], iris[otter], *model.signature.classes.deprecated):
        del scores[iri]
    assert model.top("SubClassOf", "Otter", 6) == sorted(scores.items(), key=lambda p: -p[1])[:6]
    assert len(model.top("SubClassOf", "Otter", 1000)) == len(scores)


def test_a_training_axiom_is_its_own_first_precedent(model):
    pairs, scores = model.training(Kind.SUBCLASS)
    left, right = (model.signature.classes.iris[term] for term in pairs[7])
    first = model.explain(f"SubClassOf(<{left}> <{right}>)")[0]
    assert (first.axiom.operands, first.score, first.similarity) == ((left, right), scores[7], 1)
    vector = model.encode_ids("SubClassOf", *pairs[7])
    assert vector.shape == (1, len(pairs)) and vector[0, 7] == 1


def test_exported_graphs_run_in_plain_onnx_runtime(model, tmp_path):
    axiomscore.export(model, tmp_path)
    iris = (tmp_path / "classes.txt").read_text().splitlines()
    left, right = np.arange(len(iris)), np.arange(len(iris))[::-1].copy()
    for kind in ("SubClassOf", "DisjointClasses", "EquivalentClasses"):
        session = onnxruntime.InferenceSession(tmp_path / f"{kind}.onnx")
        outputs = session.run(["score", "low", "high"], {"left": left, "right": right})
        ours = model.predict(
            [f"{kind}(<{a}> <{b}>)" for a, b in zip(iris, iris[::-1], strict=True)]
        )
        np.testing.assert_allclose(outputs, [ours.score, ours.low, ours.high], atol=1e-6)
        for bad in (-1, -len(iris), len(iris)):
            for ids in ([[bad], [1]], [[1], [bad]]):
                with pytest.raises(Exception, match=r"(?i)out of (range|data bounds)"):
                    session.run(None, dict(zip(("left", "right"), np.array(ids), strict=True)))
    whole = np.load(tmp_path / "similarity.npy")
    expected = similarities(axiomscore.read_ontology(EXAMPLE).hierarchy, left, left)
    np.testing.assert_allclose(whole, expected, atol=1e-6)
    block = axiomscore.export(model, tmp_path, rows=range(3, 9), columns=range(20, 30))[-1]
    np.testing.assert_array_equal(np.load(block), whole[3:9, 20:30])


def test_a_graph_and_its_file_train_the_same_model(tmp_path):
    scores = tmp_path / "scores.csv"
    scores.write_text("\n".join(EXAMPLE_SCORES.read_text().splitlines()[:80]))
    graph = rdflib.Graph().parse(EXAMPLE)
    parts = [axiomscore.train(source, scores).part("SubClassOf") for source in (EXAMPLE, graph)]
    assert parts[0].graph == parts[1].graph
    assert axiomscore.train(EXAMPLE, scores, seed=1).part("SubClassOf").graph != parts[0].graph


def test_truncated_foreign_and_newer_files(tmp_path):
    path, content = tmp_path / "model.axs", EXAMPLE_MODEL.read_bytes()
    zipfile.ZipFile(foreign := io.BytesIO(), "w").writestr("x", "y")
    cases = {
        b"": "not an axiomscore model",
        b"axiom,score": "not an axiomscore model",
        content[: len(content) // 2]: "truncated or damaged",
        content[:-5]: "truncated or damaged",
        foreign.getvalue(): "not an axiomscore model",
    }
    for data, cause in cases.items():
        path.write_bytes(data)
        with pytest.raises(AxiomScoreError, match=f"model.axs: .*{cause}"):
            axiomscore.load(path)
    newer = rewritten(tmp_path, manifest_json=lambda m: m.replace(b'version": 2', b'version": 3'))
    with pytest.raises(AxiomScoreError, match=r"format 3 is newer.*upgrade"):
        axiomscore.load(newer)


def test_a_flipped_byte_never_gives_another_score(model, tmp_path):
    content, axioms = EXAMPLE_MODEL.read_bytes(), ["Otter SubClassOf Bird"]
    refused = 0
    for place in [*range(0, 6000, 97), *range(len(content) - 3000, len(content), 53)]:
        damaged = bytearray(content)
        damaged[place] ^= 0x55
        (tmp_path / "m").write_bytes(damaged)
        try:
            assert axiomscore.load(tmp_path / "m").predict(axioms).score == model.score(axioms)
        except AxiomScoreError:
            refused += 1
    assert refused > 20


def test_a_strangers_file_cannot_reach_other_files(tmp_path, monkeypatch):
    def external(graph):
        proto = onnx.load_model_from_string(graph)
        onnx.save_model(proto, tmp_path / "m.onnx", save_as_external_data=True, location="secret")
        return (tmp_path / "m.onnx").read_bytes()

    def escaping(manifest):
        manifest = json.loads(manifest)
        manifest["graphs"]["../escape"] = manifest["graphs"]["SubClassOf"]
        return json.dumps(manifest)

    def pickled(_):
        np.save(stream := io.BytesIO(), np.array([object]), allow_pickle=True)
        return stream.getvalue()

    monkeypatch.chdir(tmp_path)
    for change, cause in [
        ({"SubClassOf_onnx": external}, "external data"),
        ({"manifest_json": escaping}, "a graph is called '../escape'"),
        ({"class/node_npy": pickled}, "damaged"),
    ]:
        with pytest.raises(AxiomScoreError, match=cause):
            axiomscore.load(rewritten(tmp_path, **change)).predict("Otter SubClassOf Bird")


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_format_opens_whole(version):
    fixtures = ROOT / "tests" / "fixtures"
    model = axiomscore.load(fixtures / f"model-format-{version}.axs")
    expected = json.loads((fixtures / f"model-format-{version}.json").read_text())
    result = model.predict([row["axiom"] for row in expected])
    assert result.score == pytest.approx([row["score"] for row in expected], abs=1e-5)
    assert result.source.tolist() == [row["source"] for row in expected]
    assert len(model.explain(expected[0]["axiom"])) == 3


def test_a_file_of_format_1_is_brought_to_one_scale_and_keeps_its_fingerprint(tmp_path):
    model = axiomscore.load(ROOT / "tests/fixtures/model-format-1.axs")
    axiomscore.export(model, tmp_path)
    left, right = model.class_ids(["C30", "C4", "C7"]), model.class_ids(["C4", "C30", "C1"])
    session = onnxruntime.InferenceSession(tmp_path / "SubClassOf.onnx")
    outputs = session.run(["score", "from_schema"], {"left": left, "right": right})
    np.testing.assert_allclose(outputs, [[1, -1, 1], [1, 1, 0]])
    assert model.ontology.fingerprint == model.fingerprint
    assert not model.outdated_by(model.ontology)
    assert model.manifest["public"] == ["owl:Thing"]


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ("@prefix", "# a comment\n@prefix", None),
        ('"kiwi"', '"apteryx"', "labels"),
        ("A bird that hunts", "A bird which hunts", "synonyms or definitions"),
        (":Otter a owl:Class", ":Otter owl:deprecated true ; a owl:Class", "obsolete classes"),
        (
            ":Otter a owl:Class",
            ":Otter rdfs:subClassOf :Carnivore ; a owl:Class",
            "terms or axioms",
        ),
        (":eats a owl:", ":eats a owl:FunctionalProperty, owl:", "terms or axioms"),
    ],
)
def test_a_changed_ontology_is_named_wherever_a_model_meets_one(cli, tmp_path, old, new, what):
    (edited := tmp_path / "edited.ttl").write_text(EXAMPLE.read_text().replace(old, new))
    (axioms := tmp_path / "axioms.txt").write_text("Otter SubClassOf Bird")
    for command in (
        ("suggest", edited, "--model", EXAMPLE_MODEL, "--class", "Otter"),
        ("score", EXAMPLE_MODEL, axioms, "--data", edited),
    ):
        said = [line for line in cli(*command).err.splitlines() if "has changed" in line]
        assert [line.split("(")[1].split(")")[0] for line in said] == [what] * bool(what)


def test_the_manifest_names_the_features_of_each_predictor():
    model = axiomscore.load(ROOT / "tests/fixtures/model-format-2.axs")
    graphs = model.manifest["graphs"]
    ranked = graphs["SubClassOf"]["schema"]["features"]
    assert len(set(ranked)) == len(model.part("SubClassOf").arrays["network0"])
    assert all(
        len(set(facts["features"])) == len(facts["features"]) > 1 for facts in graphs.values()
    )
