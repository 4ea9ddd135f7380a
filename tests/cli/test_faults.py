"""Real processes that are killed, interrupted, or run out of room."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from support import COMMAND, EXAMPLE_MODEL

AXIOMS = b"SubClassOf(:Otter :Bird)\n" * 30_000


def test_a_full_disk_leaves_the_old_model_and_no_draft(tmp_path):
    (old := tmp_path / "m.axs").write_text("old")
    save = f"import axiomscore; axiomscore.load({str(EXAMPLE_MODEL)!r}).save({str(old)!r})"
    result = subprocess.run(
        [sys.executable, "-B", "-c", save],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert "AxiomScoreError" in result.stderr and "m.axs: cannot write" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stop_in_the_middle_of_a_write_leaves_the_old_file(tmp_path, stop):
    (old := tmp_path / "out.csv").write_text("old")
    with subprocess.Popen(
        [*COMMAND, "score", EXAMPLE_MODEL, "-", "-o", old],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdin.write(AXIOMS)  # more than a pipe holds, so the command is now writing
        child.stdin.flush()
        child.send_signal(stop)
        assert child.wait(30) == (-stop if stop == signal.SIGKILL else 128 + stop)
        assert not child.stderr.read()
    assert old.read_text() == "old"
    assert stop == signal.SIGKILL or list(tmp_path.iterdir()) == [old]


def test_ctrl_c_does_not_wait_for_native_code():
    program = """
import hashlib, signal, sys
from axiomscore.cli import demo, main
signal.signal(signal.SIGINT, signal.default_int_handler)
def run(args):
    print(flush=True)
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)  # many minutes in C
demo.run = run
sys.exit(main.main(["demo"]))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert (child.wait(60), child.stderr.read()) == (130, b"")
        finally:
            child.kill()


def test_output_to_a_device_does_not_replace_it(cli, tmp_path):
    (axioms := tmp_path / "axioms").write_bytes(AXIOMS[:25])
    os.mkfifo(pipe := tmp_path / "pipe")
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
        assert cli("score", EXAMPLE_MODEL, axioms, "-o", pipe).status == 0
        assert reader.stdout.read().startswith(b"axiom,score")
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("args", "heavy"),
    [
        (["--help"], {"numpy"}),
        (["score", EXAMPLE_MODEL, "-"], {"scipy", "sklearn", "onnx", "rich"}),
    ],
)
def test_quick_commands_import_nothing_heavy(args, heavy):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *args]
    log = subprocess.run(command, input=AXIOMS[:25], capture_output=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.decode().splitlines()}
    assert "axiomscore.cli.main" in imported and not imported & heavy


def test_scoring_starts_no_telemetry(tmp_path):
    # ONNX Runtime's uploader begins by storing a device id under the home folder.
    subprocess.run(
        [*COMMAND, "score", EXAMPLE_MODEL, "-"],
        input=AXIOMS[:25],
        env={"HOME": str(tmp_path)},
        check=True,
    )
    assert not list(tmp_path.iterdir())
