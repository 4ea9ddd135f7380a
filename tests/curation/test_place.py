import csv

import history
import numpy as np
import pandas as pd
import polars as pl
import pytest
from onnx import TensorProto, helper, numpy_helper, save
from tokenizers import Tokenizer, models, pre_tokenizers

import axiomscore
from axiomscore import AxiomScoreError, place
from axiomscore.prediction.schema import vectors
from schemas import EX, PREFIXES, clinic, ontology


@pytest.fixture(scope="module")
def kb():
    return ontology(clinic())


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "clinic.ttl").write_text(PREFIXES + clinic())
    return path


def test_a_term_is_placed_by_its_label_or_its_definition(kb):
    terms = [
        "spleen cyst",
        ("bleb", "A cyst that holds air."),
        {"label": "sore", "synonyms": ["gum ulcer"]},
    ]
    found = place(kb, terms, top=1)
    assert [(x.term, x.parent_label) for x in found] == [
        ("spleen cyst", "Cyst"),
        ("bleb", "Cyst"),
        ("sore", "Ulcer"),
    ]
    table = {"label": ["spleen cyst", "bleb"], "definition": [None, terms[1][1]]}
    for frame in (pd.DataFrame(table), pl.DataFrame(table)):
        assert [x.parent for x in place(kb, frame, top=1)] == [EX + "Cyst"] * 2


def test_rows_are_ranked_and_show_one_link_of_a_chain(kb):
    found = place(kb, "lung blister", top=0)
    chances, ids = [x.confidence for x in found], [kb.classes.ids[x.parent] for x in found]
    assert len(found) > 1 and chances == sorted(chances, reverse=True)
    assert kb.hierarchy.ancestors[ids][:, ids].nnz == len(ids)


def test_a_term_that_exists_is_named_and_is_not_its_own_parent(kb, caplog):
    found = place(kb, ["Lung cysts", "cyst, lung", "spleen cyst"], top=1)
    assert [x.exists_as for x in found] == [EX + "LungCyst"] * 2 + [""]
    assert EX + "LungCyst" not in [x.parent for x in found]
    assert "'Lung cysts' seems to exist already" in caplog.text


def test_the_command_reads_a_table_and_writes_a_template(cli, path, tmp_path):
    terms, template = tmp_path / "terms.csv", tmp_path / "new.tsv"
    terms.write_text(
        'New terms\n\nID;Label;Definition\r\nX:1;=bleb;"A cyst; small."\r\n', "utf-8-sig"
    )
    run = cli("place", path, terms, "--top", "1", "--template", template)
    assert run.out.startswith("term,parent,parent_label,confidence,reason")
    assert [row["parent"] for row in run.rows] == [EX + "Cyst"]
    _, strings, row, parent = csv.reader(template.read_text().splitlines(), delimiter="\t")
    assert (
        dict(zip(strings, row, strict=True)).items()
        >= {"ID": "X:1", "LABEL": "'=bleb", "SC %": f"'{EX}Cyst'"}.items()
    )
    assert parent[0] == EX + "Cyst"
    assert cli("place", path, "--label", "spleen ulcer").rows[0]["parent_label"] == "Ulcer"
    assert "one of the inputs" in cli("place", path, terms, "--template", terms).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("label\nx\n```\n", ":3: .* letter or digit"),
        ("label\tdefinition\nx\ty\n\tz\n", ":3: a term needs a label"),
        ("a\tb\n", ":1: .* header"),
    ],
)
def test_a_faulty_table_is_named(kb, tmp_path, text, cause):
    (terms := tmp_path / "terms.tsv").write_text(text)
    with pytest.raises(AxiomScoreError, match="terms.tsv" + cause):
        place(kb, terms)


def test_the_smallest_ontologies_give_an_answer():
    [row] = place(ontology(":Cyst a owl:Class ."), "lung cyst")
    assert row.parent_label == "Cyst"


def test_a_model_places_and_scores_newer_classes_without_training(kb, monkeypatch, cli, tmp_path):
    model, expected = axiomscore.train(kb), place(kb, "spleen cyst")
    monkeypatch.delattr("axiomscore.prediction.schema.parents.exercises")
    assert place(kb, "spleen cyst", model=model) == expected
    (newer := tmp_path / "new.ttl").write_text(PREFIXES + clinic() + ":SpleenCyst a owl:Class .")
    axioms = [f"SpleenCyst SubClassOf {x}" for x in ("Cyst", "Ulcer")]
    scores = axiomscore.score(model, axioms, ontology=newer)
    assert list(scores.source) == ["schema"] * 2 and scores.score[0] > 0 > scores.score[1]
    model.save(saved := tmp_path / "m.axs")
    (listed := tmp_path / "axioms.txt").write_text("\n".join(axioms))
    rows = cli("score", saved, listed, "--ontology", newer).rows
    assert [float(row["score"]) for row in rows] == pytest.approx(scores.score)
    assert "unknown class SpleenCyst" in cli("score", saved, listed).err


def text_model(folder, words, table):
    """One whose only layer looks up a vector for each word."""
    folder.mkdir()
    tokenizer = Tokenizer(models.WordLevel({x: n for n, x in enumerate(words)}, words[0]))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["hidden"])],
        "words",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["b", "t"])],
        [helper.make_tensor_value_info("hidden", TensorProto.FLOAT, ["b", "t", "d"])],
        [numpy_helper.from_array(np.float32(table), "table")],
    )
    opsets = [helper.make_opsetid("", 17)]
    save(helper.make_model(graph, opset_imports=opsets, ir_version=8), folder / "model.onnx")
    return str(folder)


def test_a_text_model_gives_the_meaning_and_stays_with_the_model(kb, tmp_path):
    table = np.eye(4)[[0, 1, 2, 1, 2]] * [0.01, 1, 1, 1]
    folder = text_model(tmp_path / "m", ["?", "Cyst", "Ulcer", "qqq", "zzz"], table)
    model = axiomscore.train(kb, text_model=folder)
    for how in ({"text_model": folder}, {"model": model}):
        assert [x.parent_label for x in place(kb, ["qqq", "zzz"], top=1, **how)] == [
            "Cyst",
            "Ulcer",
        ]
    with pytest.raises(AxiomScoreError, match="it has no tokenizer"):
        place(kb, "qqq", text_model=str(tmp_path))


def test_a_model_file_downloads_nothing(kb, tmp_path, monkeypatch):
    asked = []

    def download(*_, local_files_only):
        asked.append(local_files_only)
        raise OSError

    monkeypatch.chdir(tmp_path)
    text_model(tmp_path / "mine", ["?"], [[1.0, 0.0]])
    model = axiomscore.train(kb, text_model="mine")
    (tmp_path / "mine").rename("gone")
    vectors._transformer.cache_clear()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with pytest.raises(AxiomScoreError, match="name it with --text-model"):
        place(kb, "bleb", model=model)
    assert set(asked) == {True}


def test_new_terms_of_a_real_release(data):
    terms = history.new_terms("pato")
    found = place(history.release("pato"), [each.entry for each in terms], top=1)
    assert np.mean([x.parent in term.parents for x, term in zip(found, terms, strict=True)]) > 0.65
