"""Real Protégé under Xvfb, worked through Remote.java."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

from jvm import BRIDGE, ENVIRONMENT, JAVA, eventually, process_state

TARGET = BRIDGE / "protege" / "target"
CANDIDATES, FINDINGS, AXIOM = "CandidatesView", "FindingsView", "AxiomView"
PAGES = {CANDIDATES: "Candidate axioms", FINDINGS: "Suggestions and audit", AXIOM: "Score an axiom"}


class Protege:
    def __init__(self, process):
        self.process, self.view = process, CANDIDATES

    def __call__(self, *words):
        print(json.dumps(list(map(str, words))), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert "error" not in answer, (words, words[0] == "state" or self.state())
        return answer["ok"]

    def open_tab(self, window):
        self("window", window, 1280, 800)
        if not self("has page", "axiomscore"):  # Protégé may have remembered it
            self("menu", "Window", "Tabs", "axiomscore")
        self("page", "axiomscore")
        self.turn_to(CANDIDATES)

    def turn_to(self, view):
        self("page", PAGES[view])
        self.view = view

    def state(self):
        return self("state", self.view)

    def until(self, text):
        self("await", self.view, text)
        return self.state()

    def click(self, button):
        self("click", self.view, button)

    def pick(self, axiom):
        self("row", self.view, axiom)

    def rows(self):
        """By axiom: its status, confidence and evidence."""
        return {axiom: rest for axiom, *rest in self.state()["rows"]}

    def ranked(self, name):
        self("time", name)
        return self.rows()

    def freeze(self):
        [python] = self("pythons")
        os.kill(python, signal.SIGSTOP)
        eventually(lambda: process_state(python) == "T")
        return python


@contextmanager
def protege_on(ontology, home, environment=ENVIRONMENT, java=JAVA):
    command = [
        *("xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -nolisten tcp", *java),
        f"@{TARGET / 'test-classes' / 'jvm.options'}",
        *("-cp", f"{TARGET / 'test-classes'}:{TARGET / 'bundles' / 'gson.jar'}"),
        *("org.axiomscore.protege.Remote", TARGET, home, ontology),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment | {"LC_ALL": "C.UTF-8"}, **pipes) as process:
        protege = Protege(process)
        protege.open_tab(0)
        yield protege
        pythons = protege("pythons")
    eventually(lambda: not any(map(process_state, pythons)))
