"""No output replaces an input, a read-only file, or a file of another kind."""

import gzip
import os
import shutil
import subprocess

import pytest

import axiomscore
from support import COMMAND, EXAMPLE, EXAMPLE_MODEL, EXAMPLE_SCORES, ROOT

CORE = "<http://example.org/core> a <http://www.w3.org/2002/07/owl#Ontology> .\n"
READS = {
    "train main.ttl --scores scores.csv --data data.nt --decisions d.tsv": ["-o"],
    "assess main.ttl axioms.txt --data data.nt": ["-o", "--save-evidence"],
    "score m.axs axioms.txt --data data.nt": ["-o"],
    "info main.ttl": ["-o"],
    "info m.axs": ["-o"],
    "evaluate main.ttl --scores scores.csv": ["-o", "--plot"],
    "suggest main.ttl --since old.ttl --model m.axs --decisions d.tsv": ["-o", "--report"],
    "audit main.ttl --since old.ttl --data data.nt --decisions d.tsv": ["-o", "--report"],
    "decide main.ttl --decisions d.tsv --accept-from scores.csv --data data.nt": ["-o"],
    "classify main.ttl --class Otter --context context.txt": ["-o", "--save-types"],
    "cluster main.ttl --context context.txt --learn-context genetic": ["--save-context"],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    imports = "\n<http://example.org/park> owl:imports <http://example.org/core> ."
    for name, text in {
        "main.ttl": EXAMPLE.read_text() + imports,
        "core.ttl": CORE,
        "old.ttl": EXAMPLE.read_text(),
        "data.nt": "<urn:x> <urn:p> <urn:y> .\n",
        "axioms.txt": "Otter SubClassOf Bird\n",
        "context.txt": "Bird\n",
    }.items():
        (tmp_path / name).write_text(text)
    shutil.copy(EXAMPLE_MODEL, "m.axs")
    shutil.copy(EXAMPLE_SCORES, "scores.csv")
    shutil.copy(ROOT / "tests/fixtures/decisions-format-1.tsv", "d.tsv")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


@pytest.mark.parametrize("command", READS)
def test_no_input_is_overwritten_even_through_a_link(cli, folder, command):
    inputs = [word for word in command.split() if "." in word] + ["core.ttl"] * ("main" in command)
    for name in inputs:
        (folder / f"soft-{name}").symlink_to(name)
        os.link(name, f"hard-{name}")
    before = contents(folder)
    for option in READS[command]:
        for target in (way + name for name in inputs for way in ("", "./soft-", "hard-")):
            run = cli(*command.split(), option, target)
            assert (run.status, "will not be overwritten" in run.err) == (2, True), (option, target)
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["old.ttl", "m.axs", "d.tsv", "packed", "plain", "evidence"])
def test_a_file_of_another_kind_is_kept_though_it_is_no_input(cli, folder, name):
    (folder / "packed").write_bytes(gzip.compress(EXAMPLE.read_bytes()))
    (folder / "plain").write_text(CORE)
    axiomscore.read_evidence(EXAMPLE).save("evidence")
    before = contents(folder)
    assert cli("info", "main.ttl", "-o", name).status == 2
    with pytest.raises(axiomscore.AxiomScoreError, match="will not be overwritten"):
        (axiomscore.read_evidence(EXAMPLE) if name == "m.axs" else axiomscore.load("m.axs")).save(
            name
        )
    assert contents(folder) == before


def test_a_read_only_file_is_kept(cli, folder):
    for name in ("axioms.txt", "d.tsv"):
        (folder / name).chmod(0o444)
    before = contents(folder)
    assert "read-only" in cli("info", "main.ttl", "-o", "axioms.txt").err
    assert (
        "read-only"
        in cli("decide", EXAMPLE, "--decisions", "d.tsv", "--accept", "eats Domain Animal").err
    )
    assert contents(folder) == before


def test_standard_input_a_catalog_and_other_outputs_count_too(cli, folder):
    with (folder / "axioms.txt").open() as axioms:
        run = subprocess.run([*COMMAND, "score", "m.axs", "-", "-o", "axioms.txt"], stdin=axioms)
    assert (run.returncode, (folder / "axioms.txt").read_text()) == (2, "Otter SubClassOf Bird\n")
    (folder / "catalog-v001.xml").write_text("<catalog/>")
    assert cli("info", "main.ttl", "-o", "catalog-v001.xml").status == 2
    assert cli("audit", "main.ttl", "-o", "new", "--report", "new").status == 2
    assert (
        cli(
            "decide",
            "main.ttl",
            "--decisions",
            "n.tsv",
            "--accept",
            "eats Domain Animal",
            "-o",
            "n.tsv",
        ).status
        == 2
    )


def test_python_keeps_what_it_has_read(folder):
    model = axiomscore.load("m.axs")
    axiomscore.read_labels("main.ttl", "scores.csv")
    with pytest.raises(axiomscore.AxiomScoreError, match="one of the inputs"):
        model.save("scores.csv")
    model.save("m.axs")


@pytest.mark.parametrize(
    "command",
    [
        "audit main.ttl -o out.json --report out.html",
        "export m.axs -o exported",
        "assess main.ttl axioms.txt --save-evidence saved -o out.csv",
        "classify main.ttl --class Otter --save-types otters.nt",
        "similar main.ttl otter1 --learn-context genetic --save-context learned.txt",
        "decide main.ttl --decisions d.tsv -o accepted.owl",
        "decide main.ttl --decisions d.tsv -o accepted.ttl",
        "decide main.ttl --decisions d.tsv -o accepted.tsv",
    ],
)
def test_a_command_can_be_run_again(cli, folder, command):
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["accepted.ttl", "accepted.owl", "accepted.csv"])
def test_decide_replaces_only_what_it_wrote(cli, folder, name):
    decide = ("decide", "main.ttl", "--decisions", "d.tsv", "-o", name)
    assert cli(*decide).status == 0
    written = (folder / name).read_text()
    (folder / name).write_bytes(written.replace("\n", "\r\n").encode())
    assert cli(*decide).status == 0
    edited = written + "<!-- mine -->" if "owl" in name else f"# mine\n{written}"
    (folder / name).write_text(edited)
    before = contents(folder)
    assert "not as decide wrote it" in cli(*decide, "--accept", "eats Domain Animal").err
    assert contents(folder) == before
