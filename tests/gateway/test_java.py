"""Whole Java programs. The client's own tests run under Maven."""

import re
import subprocess

import pytest

import axiomscore
from jvm import BRIDGE, ENVIRONMENT, JAVA, eventually, needs, process_state
from support import EXAMPLE, EXAMPLE_MODEL

JAR = BRIDGE / "examples" / "target" / "axiomscore-examples.jar"
pytestmark = needs(JAR)

FORGETFUL = """
public class Forgetful {
  public static void main(String[] args) throws Exception {
    System.out.println(org.axiomscore.AxiomScorer.start(java.nio.file.Path.of(args[0])).pid());
    System.in.read();
  }
}
"""


def test_the_search_example_finds_planted_disjointness():
    command = [*JAVA, "-jar", JAR, EXAMPLE, EXAMPLE_MODEL]
    run = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    assert "level 2" in run.stderr
    scores, _, axioms = zip(*(line.split(" ", 2) for line in run.stdout.splitlines()), strict=True)
    expected = axiomscore.load(EXAMPLE_MODEL).score(axioms)
    assert list(map(float, scores)) == pytest.approx(expected, abs=1e-3)
    pairs = [set(re.findall(r"#(\w+)", axiom)) for axiom in axioms]
    assert {"Mammal", "Reptile"} in pairs
    assert {"Otter", "Reptile"} not in pairs, "it follows from a more general one"
    assert {"Bird", "Mammal"} not in pairs, "it is asserted"


@pytest.mark.parametrize("killed", [True, False], ids=["kill -9", "main returns"])
def test_python_ends_with_the_jvm(tmp_path, killed):
    (source := tmp_path / "Forgetful.java").write_text(FORGETFUL)
    command = [*JAVA, "-cp", JAR, source, EXAMPLE_MODEL]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=ENVIRONMENT, **pipes) as jvm:
        python = int(jvm.stdout.readline())
        assert process_state(python)
        if killed:
            jvm.kill()
        jvm.stdin.close()
        assert jvm.wait(60) == (-9 if killed else 0)
    eventually(lambda: not process_state(python))
