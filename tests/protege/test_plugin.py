"""The plugin in real Protégé. Buttons, rows and links are clicked with the mouse."""

import os
import signal
import sys
import sysconfig
import time
from pathlib import Path

import pytest

from axiomscore.axioms.decisions import read_decisions
from axiomscore.axioms.namespaces import RDFS
from desktop import AXIOM, CANDIDATES, FINDINGS, TARGET, protege_on
from jvm import ENVIRONMENT, eventually, needs
from support import EXAMPLE, EXAMPLE_MODEL, ROOT

pytestmark = needs(TARGET / "axiomscore-protege.jar", "xvfb-run")

PARK = "http://example.org/park#"
PENGUIN = "penguin SubClassOf 'flightless bird'"
TINY = """
@prefix : <http://example.org/tiny#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/tiny> a owl:Ontology .
:Toy a owl:Class . :Tree a owl:Class . :Stone a owl:Class .
[] a owl:AllDisjointClasses ; owl:members (:Toy :Tree :Stone) .
:otter a owl:Class ; rdfs:subClassOf :Toy , :Tree .
"""


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "my home é").mkdir()
    return home


@pytest.mark.skipif(not [*ROOT.glob("dist/*.whl")], reason="needs the jar of scripts/release")
def test_a_first_run_from_the_jar_alone(home):
    """The wheel goes into a real environment, which borrows these libraries to save time."""
    (tools := home / "bin").mkdir()
    (home / "tiny.ttl").write_text(TINY)
    others = [x for x in os.get_exec_path() if not Path(x, "axiomscore").exists()]
    libraries = os.pathsep.join([str(tools), sysconfig.get_path("purelib")])
    borrowing = {"PYTHONPATH": libraries, "PIP_IGNORE_INSTALLED": "1"}
    path = {"PATH": os.pathsep.join([str(tools), *others]), "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1"}
    (tools / "python3.13").symlink_to(Path(sys.executable).resolve())
    (spoiler := tools / "sitecustomize.py").write_text("import os; os._exit(1)")
    with protege_on(home / "tiny.ttl", home, ENVIRONMENT | borrowing | path) as protege:
        assert "downloads" in protege.until("Set up Python")["status"]
        protege.click("Set up Python")
        protege.until("No suitable Python")
        spoiler.unlink()
        protege.click("Set up Python")
        protege.until("Up to date")
        assert [*home.glob(".Protege/axiomscore/python/lib/*/site-packages/axiomscore")]

        # One pair leaves a list of disjoint classes, and the other pairs stay.
        protege.turn_to(FINDINGS)
        protege.pick("otter")
        before = set(protege("axioms"))
        protege("link", FINDINGS, "DisjointWith Tree   [Remove]")
        protege.until("nothing to list")
        added = set(protege("axioms")) - before
        assert len(added) == 2
        assert all("Stone" in each for each in added)
        protege("menu", "Edit", "Undo")
        protege.until("unsatisfiable")
        assert set(protege("axioms")) == before


def test_a_curators_session(home):
    """One Protégé serves all the steps, since starting it is most of the cost."""
    source = home / "example.ttl"
    source.write_text(EXAMPLE.read_text("utf-8").replace('"bat"', '"<html><b>bat"'), "utf-8")
    with protege_on(source, home) as protege:
        protege.until("Up to date")
        accepting_is_one_change_that_can_be_undone(protege)
        accept_checks_the_ontology_as_it_is_now(protege)
        a_new_class_gets_parents(protege)
        a_definition_is_learned(protege)
        typed_axioms_are_scored(protege)
        a_fault_is_followed_and_mended(protege)
        findings = a_rejection_is_saved_and_taken_back(protege, home)
        a_late_answer_is_not_shown(protege)
        it_goes_on_after_python_is_killed(protege)
        each_window_has_its_own_python(protege, home)
        a_missing_python_is_explained(protege, home)
    files = {x: x.stat().st_mtime_ns for x in home.glob(".Protege/axiomscore/cache/*/*")}
    assert {x.name for x in files} == {"model.axs", "findings.json"}
    with protege_on(source, home) as protege:
        protege.turn_to(FINDINGS)
        protege.until("Up to date")
        assert eventually(lambda: protege.rows() == findings)
        assert files == {x: x.stat().st_mtime_ns for x in files}
        source.write_text(source.read_text("utf-8") + ":Otter rdfs:subClassOf :Bird .", "utf-8")
        protege("menu", "File", "Reload")
        protege.until("unsatisfiable")
        protege.click("Options")
        protege("click", "any", "Load model…")
        protege("choose", EXAMPLE_MODEL)
        protege.until("another version")


def accepting_is_one_change_that_can_be_undone(protege):
    rows, axioms = protege.ranked("otter"), set(protege("axioms"))
    assert any("<html><b>bat" in axiom for axiom in rows)
    assert min(float(confidence) for _, confidence, _ in rows.values()) >= 0.33
    protege.pick("SubClassOf carnivore")
    protege.click("Accept")
    protege.until("Done")
    assert set(protege("axioms")) - axioms == {f"SubClassOf(<{PARK}Otter> <{PARK}Carnivore>)"}
    assert "SubClassOf carnivore" not in protege.rows()
    protege("menu", "Edit", "Undo")
    protege.until("SubClassOf carnivore")
    assert set(protege("axioms")) == axioms


def accept_checks_the_ontology_as_it_is_now(protege):
    """Python is held up, so that the row is still there after the edit."""
    protege.until("Up to date")
    protege.pick("DisjointWith cat")
    python, axioms = protege.freeze(), set(protege("axioms"))
    try:
        protege("edit", "Add", edit := f"SubClassOf(<{PARK}Lion> <{PARK}Otter>)")
        protege.click("Accept")
    finally:
        os.kill(python, signal.SIGCONT)
    assert "lion unsatisfiable" in protege.until("Nothing was changed")["details"]
    assert set(protege("axioms")) - axioms == {edit}
    eventually(lambda: "DisjointWith cat" not in protege.rows())
    protege("menu", "Edit", "Undo")


def a_new_class_gets_parents(protege):
    protege("edit", "Add", f"Declaration(Class(<{PARK}X1>))")
    protege("select", PARK + "X1")
    protege("edit", "Add", f'AnnotationAssertion(<{RDFS}label> <{PARK}X1> "sea otter")')
    protege.pick("SubClassOf mammal")
    protege.click("Accept")
    protege.until("Done")
    assert f"SubClassOf(<{PARK}X1> <{PARK}Mammal>)" in protege("axioms")
    for _ in range(3):
        protege("menu", "Edit", "Undo")


def a_definition_is_learned(protege):
    protege.ranked("herbivore")
    protege.click("Learn a definition")
    assert "closed world" in protege.until("EquivalentTo")["details"]


def typed_axioms_are_scored(protege):
    protege.turn_to(AXIOM)
    for text, shown, can_accept in [
        ("mammal DisjointWith fish", "Counterexample: dolphin3", False),
        ("otter SubClassOf eats some food", "(exact)", True),
        ("otter SubClassOf mammal", "asserted", False),
        ("otter SubClassOf animal", "entailed", True),
        ("otter DisjointWith carnivore", "unsafe – it", False),
        ("kiwi SubClassOf carnivore", "(predicted", True),
        ("otter SubClassOf yeti", "Encountered yeti", False),
    ]:
        protege("type", "axiom", text)
        assert ("Accept" in protege.until(shown)["buttons"]) == can_accept, text


def a_fault_is_followed_and_mended(protege):
    protege.turn_to(FINDINGS)
    axioms = set(protege("axioms"))
    protege.pick("fish DisjointWith mammal")
    assert "Mend removes dolphin3 Type" in protege.until("Cause")["details"]
    protege("link", FINDINGS, "mammal")
    assert protege("selected") == f"<{PARK}Mammal>"
    protege.click("Mend")
    eventually(lambda: "fish DisjointWith mammal" not in protege.rows())
    gone = {f"ClassAssertion(<{PARK}Fish> <{PARK}dolphin{n}>)" for n in (3, 7)}
    assert axioms - set(protege("axioms")) == gone
    protege("menu", "Edit", "Undo")
    protege.until("fish DisjointWith mammal")
    assert set(protege("axioms")) == axioms


def a_rejection_is_saved_and_taken_back(protege, home):
    protege.until("Up to date")
    protege.until(PENGUIN)
    findings = protege.rows()
    protege("type", "words", "FLIGHTLESS penguin")
    assert [*protege.rows()] == [PENGUIN]
    protege.pick(PENGUIN)
    protege.click("Reject")
    eventually(lambda: not protege.rows())
    [decision] = read_decisions(home / "example.decisions.tsv")
    assert decision.axiom.operands == (PARK + "Penguin", PARK + "FlightlessBird")
    protege("filter", FINDINGS, "Rejected")
    protege.pick(PENGUIN)
    protege.click("Take back")
    protege.until("Taken back")
    protege("filter", FINDINGS, "Suggestions")
    protege.until(PENGUIN)
    protege("type", "words", "")
    protege("header", FINDINGS, 2)
    confidences = [confidence for _, confidence, _ in protege.rows().values()]
    assert confidences == sorted(confidences)
    assert len(confidences) < len(findings)
    protege.turn_to(CANDIDATES)
    return findings


def a_late_answer_is_not_shown(protege):
    expected = protege.ranked("raptor")
    python = protege.freeze()
    try:
        protege("select", "otter")
        protege("select", "raptor")
        assert not protege.rows()
    finally:
        os.kill(python, signal.SIGCONT)
    assert eventually(protege.rows) == expected


def it_goes_on_after_python_is_killed(protege):
    expected = protege.ranked("otter")
    protege.ranked("raptor")
    python = protege.freeze()
    try:
        protege("select", "otter")
        time.sleep(0.5)  # for the call to be on its way
    finally:
        os.kill(python, signal.SIGKILL)
    assert eventually(protege.rows) == expected


def each_window_has_its_own_python(protege, home):
    first = protege.rows()
    (home / "tiny.ttl").write_text(TINY)
    protege("open", home / "tiny.ttl")
    protege.open_tab(1)
    protege.until("Up to date")
    assert not protege.ranked("otter")
    assert "Nothing likely to suggest" in protege.state()["details"]
    assert len(protege("pythons")) == 2
    protege("close")
    eventually(lambda: len(protege("pythons")) == 1)
    protege("window", 0, 1280, 800)
    assert protege.rows() == first


def a_missing_python_is_explained(protege, home):
    def use(command, outcome):
        protege("menu", "File", "Preferences")
        protege("page", "axiomscore")
        protege("type", "command", command)
        protege("click", "any", "Test")
        protege("await", "SettingsPanel", outcome)
        protege("click", "any", "OK")

    use(home / "absent", "Set up Python")
    protege.click("Options")
    protege("click", "any", "Start again")
    assert "pipx" not in protege.until("Preferences > axiomscore")["status"]
    use("", "works")
