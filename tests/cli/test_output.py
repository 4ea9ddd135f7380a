import argparse
import csv
import json
import subprocess
import sys

import numpy as np
import pandas
import pytest

import axiomscore
from axiomscore import AxiomScoreError
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OBO
from axiomscore.axioms.terms import THING, Axiom
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.cli import options
from axiomscore.cli.main import main
from axiomscore.cli.output import Iri, write_table
from support import COMMAND, EXAMPLE, ROOT

CELL = OBO + "CL_0000000"
SIGNATURE = Signature(Vocabulary([THING, CELL], {CELL: "cell\x1b[2J"}))
AXIOM = Axiom(Kind.SUBCLASS, (CELL, THING))
ROWS = [
    (AXIOM, -0.25, np.int64(3), '=1+1,"x"\n'),
    (Iri(CELL), float("nan"), None, "é\tb"),
    ("plain", np.float32(0.3), 0, ""),
]


def write(rows, *argv):
    parser = argparse.ArgumentParser()
    options.add_output(parser)
    write_table(parser.parse_args(map(str, argv)), ["what", "score", "n", "note"], rows, SIGNATURE)


@pytest.mark.parametrize(("name", "delimiter"), [("out.csv", ","), ("out.tsv", "\t"), ("out", ",")])
def test_delimited_files_read_back_and_formulas_stay_text(tmp_path, name, delimiter):
    write(ROWS, "-o", tmp_path / name)
    with (tmp_path / name).open(newline="", encoding="utf-8") as file:
        assert list(csv.reader(file, delimiter=delimiter)) == [
            ["what", "score", "n", "note"],
            [str(AXIOM), "-0.25", "3", '\'=1+1,"x"\n'],
            [CELL, "", "", "é\tb"],
            ["plain", "0.3", "0", ""],
        ]


@pytest.mark.parametrize("times", [0, 1, 2000])
def test_json(capfd, times):
    write(ROWS * times, "--format", "json")
    assert json.loads(capfd.readouterr().out) == times * [
        {"what": str(AXIOM), "score": -0.25, "n": 3, "note": '=1+1,"x"\n'},
        {"what": CELL, "score": None, "n": None, "note": "é\tb"},
        {"what": "plain", "score": 0.3, "n": 0, "note": ""},
    ]


def test_a_terminal_gets_labels_and_no_control_characters(capfd, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    write(ROWS)
    lines = capfd.readouterr().out.splitlines()
    assert len(lines) == 5
    assert lines[2].startswith("SubClassOf(obo:CL_0000000 'cell [2J' owl:Thing)  -0.250  3")


def test_an_error_leaves_the_old_file(tmp_path):
    def rows():
        yield from ROWS * 2000
        raise AxiomScoreError("bad row")

    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(AxiomScoreError):
        write(rows(), "-o", path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "axioms.txt").write_text("Otter SubClassOf Carnivore\n" * 5000)
    command = [*COMMAND, "assess", EXAMPLE, tmp_path / "axioms.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"axiom,")
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.parametrize("text", ["ex=http://e/", "ex: http://e/", "ex:=<http://e/>"])
def test_prefix_option(text):
    parser = argparse.ArgumentParser()
    options.add_prefix(parser)
    assert dict(parser.parse_args(["--prefix", text]).prefix) == {"ex": "http://e/"}


def test_a_long_list_is_written_as_a_short_one_is(tmp_path):
    model = axiomscore.load(path := ROOT / "models" / "example.axs")
    iris = model.signature.classes.iris[1:15]
    few = [f"SubClassOf(<{left}> <{right}>)" for left in iris for right in iris]
    tables = []
    for lines in (few, few * 400, [*few * 400, "SubClassOf(Nowhere, Else)", few[0][:-1] + " )"]):
        (tmp_path / "in.txt").write_text("\n".join(lines))
        arguments = ["score", path, tmp_path / "in.txt", "--keep-going", "-o", tmp_path / "o.csv"]
        assert main([*map(str, arguments)]) == 0
        tables.append(pandas.read_csv(tmp_path / "o.csv"))
    short, long, mixed = tables
    for table in (long.tail(len(few)), mixed.tail(len(few) + 2).head(-2)):
        pandas.testing.assert_frame_equal(table.reset_index(drop=True), short, atol=1e-6)
    assert [*mixed.axiom[-2:]] == ["SubClassOf(Nowhere, Else)", few[0]]
    assert [*mixed.score[-2:].isna()] == [True, False]
