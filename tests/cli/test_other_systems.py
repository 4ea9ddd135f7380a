"""What Windows does differently, by simulation, and what a killed run leaves."""

import errno
import os
import subprocess
import sys

import pytest

from axiomscore.cli import info
from axiomscore.files.outputs import atomic_write
from support import COMMAND, EXAMPLE


def test_a_pipe_in_a_local_code_page_gets_utf8(turtle, tmp_path):
    cells = "".join(f':C{n} rdfs:subClassOf :Cell ; rdfs:label "α cell {n}" .' for n in range(4))
    disjoint = "[] a owl:AllDisjointClasses ; owl:members (:C0 :C1 :C2) ."
    command = [*COMMAND, "review", turtle(cells + disjoint), "--decisions", tmp_path / "d.tsv"]
    # The warning is for any file that is opened without an encoding.
    settings = {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
    run = subprocess.run(
        command, input=b"y\r\nq\r\n", capture_output=True, env=os.environ | settings
    )
    assert run.returncode == 0 and "α cell" in run.stdout.decode()
    assert b"1 accepted" in run.stderr and b"EncodingWarning" not in run.stderr


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_is_no_error(cli, monkeypatch, number):
    def closed(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(info, "write_table", closed)
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    assert cli("info", EXAMPLE)[::2] == (0, "")


def test_the_next_run_clears_a_killed_runs_draft_but_not_a_live_one(tmp_path):
    script = f"""from axiomscore.files.outputs import atomic_write
with atomic_write({str(tmp_path / "out")!r}):
    input("writing\\n")"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}

    def left_after_a_write():
        with atomic_write(tmp_path / "other"):
            pass
        return len(list(tmp_path.iterdir())) - 1

    with subprocess.Popen([sys.executable, "-c", script], **pipes) as writer:
        writer.stdout.readline()
        assert left_after_a_write() == 1
        writer.kill()
    assert left_after_a_write() == 0
