"""The plugin in real Protégé under Xvfb, worked through Remote.java."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

from axiomscore.axioms.decisions import read_decisions
from jvm import BRIDGE, ENVIRONMENT, JAVA, eventually, needs, process_state
from support import EXAMPLE, EXAMPLE_MODEL, nocturnal_birds

TARGET = BRIDGE / "protege" / "target"
pytestmark = needs(TARGET / "axiomscore-protege.jar", "xvfb-run")

PARK = "http://example.org/park#"
CANDIDATES, FINDINGS, AXIOM = "CandidatesView", "FindingsView", "AxiomView"
TRAIN = "Train from this ontology"
TINY = """
@prefix : <http://example.org/tiny#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
<http://example.org/tiny> a owl:Ontology .
:otter a owl:Class .
:Toy a owl:Class .
:one a :otter , :Toy . :two a :Toy . :three a :Tree . :four a :Tree .
"""


class Protege:
    def __init__(self, process):
        self.process = process

    def __call__(self, *words):
        print(json.dumps(list(map(str, words))), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert "error" not in answer, words
        return answer["ok"]

    def turn_to(self, window):
        self("window", window)
        self("menu", "Window", "Tabs", "axiomscore")
        self("page", "axiomscore")

    def until(self, view, text):
        self("await", view, text)
        return self("state", view)

    def ranked(self, name):
        self("time", name)
        return self("state", CANDIDATES)["rows"]

    def partners(self):
        return [row[0] for row in self("state", CANDIDATES)["rows"]]

    def train(self, button=TRAIN):
        self("click", CANDIDATES, button)
        self.until(CANDIDATES, "Load model")

    def load(self, model):
        self("click", CANDIDATES, "Load model…")
        self("choose", model)
        self("state", CANDIDATES)
        return self.until(CANDIDATES, "Load model")["status"]

    def freeze(self):
        [python] = self("pythons")
        os.kill(python, signal.SIGSTOP)
        eventually(lambda: process_state(python) == "T")
        return python


@contextmanager
def protege_on(source, tmp_path):
    home = tmp_path / "my home é"
    home.mkdir()
    command = [
        *("xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -nolisten tcp", *JAVA),
        *(f"@{TARGET / 'test-classes' / 'jvm.options'}", f"-Djava.io.tmpdir={home}"),
        *("-cp", f"{TARGET / 'test-classes'}:{TARGET / 'bundles' / 'gson.jar'}"),
        *("org.axiomscore.protege.Remote", TARGET, home, shutil.copy(source, home)),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=ENVIRONMENT | {"LC_ALL": "C.UTF-8"}, **pipes) as process:
        protege = Protege(process)
        protege.turn_to(0)
        yield protege, home
        pythons = protege("pythons")
    eventually(lambda: not any(map(process_state, pythons)))
    assert not list(home.glob("axiomscore*")), "copies of the ontology were left behind"


def test_a_suggestion_is_accepted_and_undone_on_the_family_ontology(data, tmp_path):
    with protege_on(data / "kb" / "family.owl", tmp_path) as (protege, _):
        protege.train()
        assert protege.ranked("Grandfather")[0][:4] == ["Father", "1.000", "", "exact"]
        before = set(protege("axioms"))
        protege("rows", CANDIDATES, 0, 0)
        protege("click", CANDIDATES, "Accept")
        [added] = set(protege("axioms")) - before
        assert "Grandfather" in added
        assert "Father" in added
        protege("menu", "Edit", "Undo")
        assert set(protege("axioms")) == before


def test_a_curators_session(tmp_path):
    """One Protégé serves all the steps, since starting it is most of the cost."""
    source = tmp_path / "example.ttl"
    source.write_text(EXAMPLE.read_text("utf-8").replace('"kiwi"', '"<html><b>kiwi"'), "utf-8")
    with protege_on(source, tmp_path) as (protege, home):
        a_missing_python_is_explained(protege, home)
        training_can_be_cancelled(protege)
        a_model_file_gives_predictions(protege, home)
        accepting_is_one_change_and_outdates_the_model(protege)
        retraining_sees_unsaved_edits(protege)
        typed_axioms_are_scored(protege)
        findings_are_listed_and_rejections_saved(protege, home)
        a_late_answer_is_not_shown(protege)
        the_next_action_works_after_python_is_killed(protege)
        each_window_has_its_own_results(protege, home)


def a_missing_python_is_explained(protege, home):
    def use(command, outcome):
        protege("menu", "File", "Preferences")
        protege("page", "axiomscore")
        protege("type", "command", command)
        protege("click", "any", "Test")
        protege.until("SettingsPanel", outcome)
        protege("click", "any", "OK")
        protege("state", "any")

    use(home / "absent", "pipx install")
    protege.train()
    assert "pipx install" in protege("state", CANDIDATES)["status"]
    use("", "works")


def training_can_be_cancelled(protege):
    protege("click", CANDIDATES, TRAIN)
    eventually(lambda: protege("pythons"))
    protege("click", CANDIDATES, "Cancel")
    eventually(lambda: not protege("pythons"))
    assert "no model" in protege("state", CANDIDATES)["status"]


def a_model_file_gives_predictions(protege, home):
    assert f"{home / 'example.ttl'}: " in protege.load(home / "example.ttl")
    assert "has changed" in protege.load(EXAMPLE_MODEL), "the kiwi's label is another"
    relabelled = nocturnal_birds(home / "example.ttl")
    relabelled.save(home / "relabelled.axs")
    assert "up to date" in protege.load(home / "relabelled.axs")
    rows = protege.ranked(PARK + "Kiwi")
    assert any("like <html><b>kiwi" in row[6] for row in rows)
    predicted = [row[3] for row in rows].index("predicted")
    assert " to " in rows[predicted][2]
    protege("rows", CANDIDATES, predicted, predicted)
    protege.until(CANDIDATES, "Similar training axiom")


def accepting_is_one_change_and_outdates_the_model(protege):
    protege.ranked(PARK + "Kiwi")
    axioms, partners = set(protege("axioms")), protege.partners()
    protege("rows", CANDIDATES, 0, 1)
    protege("click", CANDIDATES, "Accept")
    assert "has changed" in protege.until(CANDIDATES, "Retrain")["status"]
    assert len(set(protege("axioms")) - axioms) == 2
    assert protege.partners() == partners[2:]
    protege("menu", "Edit", "Undo")
    protege.until(CANDIDATES, TRAIN)
    assert (set(protege("axioms")), protege.partners()) == (axioms, partners)


def retraining_sees_unsaved_edits(protege):
    protege("type", "axiom", "otter SubClassOf carnivore")
    protege.until(AXIOM, "open")
    protege("click", AXIOM, "Accept")
    protege.until(CANDIDATES, "Retrain")
    protege.train("Retrain")
    assert "Accept" not in protege.until(AXIOM, "entailed")["buttons"]
    assert protege("state", CANDIDATES)["status"] == "The model is up to date."
    eventually(lambda: len(protege("pythons")) == 1)


def typed_axioms_are_scored(protege):
    for text, shown in [
        ("mammal DisjointWith fish", "Counterexample: dolphin3"),
        ("otter SubClassOf eats some food", "exact"),
        ("fish and reptile SubClassOf carnivore", "one side has no members"),
        ("eats Domain animal", "exact"),
        ("Functional eats", "speak against it"),
        ("otter SubClassOf yeti", "Encountered yeti"),
        ("Transitive eats", "TransitiveObjectProperty"),
    ]:
        protege("type", "axiom", text)
        protege.until(AXIOM, shown)


def findings_are_listed_and_rejections_saved(protege, home):
    penguin = "penguin SubClassOf 'flightless bird'"
    protege("page", "Suggestions and audit")
    protege("click", FINDINGS, "Find missing and wrong axioms")
    standing = {row[0]: row[4] for row in protege.until(FINDINGS, "violated")["rows"]}
    assert standing["fish DisjointWith mammal"] == "violated"
    assert standing["mammal DisjointWith reptile"] == "suggested"
    functional = [now for row, now in standing.items() if re.search("Functional.*located in", row)]
    assert functional == ["question"]
    protege("rows", FINDINGS, 0, 0)
    assert "Accept" not in protege("state", FINDINGS)["buttons"]
    protege("rows", FINDINGS, *[list(standing).index(penguin)] * 2)
    protege("click", FINDINGS, "Reject")
    assert penguin not in [row[0] for row in protege.until(FINDINGS, "Rejected in")["rows"]]
    [decision] = read_decisions(home / "example.decisions.tsv")
    assert decision.axiom.operands == (PARK + "Penguin", PARK + "FlightlessBird")
    assert decision.verdict == "reject"
    protege("page", "Candidate axioms")
    assert "'flightless bird'" not in [row[0] for row in protege.ranked("penguin")]


def a_late_answer_is_not_shown(protege):
    expected = protege.ranked("raptor")
    python = protege.freeze()
    try:
        protege("select", "otter")
        protege("select", "raptor")
        assert protege.partners() == []
    finally:
        os.kill(python, signal.SIGCONT)
    assert eventually(lambda: protege("state", CANDIDATES)["rows"]) == expected


def the_next_action_works_after_python_is_killed(protege):
    expected = protege.ranked("raptor")
    python = protege.freeze()
    try:
        protege("select", "otter")
        time.sleep(0.5)  # for the call to be on its way
    finally:
        os.kill(python, signal.SIGKILL)
    protege.until(CANDIDATES, "Python exited")
    assert protege.ranked("raptor") == expected


def each_window_has_its_own_results(protege, home):
    first = protege.ranked("otter")
    (home / "tiny.ttl").write_text(TINY)
    protege("open", home / "tiny.ttl")
    protege.turn_to(1)
    assert "no model" in protege("state", CANDIDATES)["status"]
    protege.train()
    assert "Exact scores only" in protege("state", CANDIDATES)["status"]
    assert protege.ranked("otter")[0][:4:3] == ["Toy", "exact"]
    protege("window", 0)
    assert protege("state", CANDIDATES)["rows"] == first
    assert len(protege("pythons")) == 2
    protege("window", 1)
    protege("close")
    eventually(lambda: len(protege("pythons")) == 1)
