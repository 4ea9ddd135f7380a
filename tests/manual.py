"""Running the examples of a page, and comparing what they print with what the page shows.

A `console` block is run on a terminal, and a `python` block is followed by an `output` block.
"""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

BLOCK = re.compile(r"^```(console|python)\n(.*?)^```\n(?:\n```output\n(.*?)^```)?", re.M | re.S)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
_NUMBER = r"-?\d+\.\d+"
_TOLERANCE = 0.06  # other libraries and processors fit slightly other weights


def examples(text):
    """Each as a command, with the lines that the page shows for it."""
    for language, code, output in BLOCK.findall(text):
        if language == "python":
            yield [sys.executable, "-c", code], output
        else:
            yield from ((["sh", "-ec", x], shown) for x, shown in _COMMAND.findall(code))


def printed(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    ours, theirs = pty.openpty()
    options = {"stdout": theirs, "stderr": theirs, "stdin": subprocess.DEVNULL, "cwd": folder}
    with subprocess.Popen(
        command, env=os.environ | {"PATH": path, "TERM": "dumb"}, **options
    ) as run:
        os.close(theirs)
        text = b""
        with suppress(OSError):  # how Linux ends a terminal
            while chunk := os.read(ours, 1 << 16):
                text += chunk
    os.close(ours)
    assert run.returncode == 0, text.decode()
    return text.decode().splitlines()


def missing(shown, lines):
    """The shown lines that were not printed, in this order. `…` stands for any text."""
    rest = iter(lines)
    return [x for x in shown.splitlines() if x != "…" and not any(_is_like(x, y) for y in rest)]


def _is_like(shown, line):
    shown, line = (" ".join(re.sub("─+", "─", each).split()) for each in (shown, line))
    parts = (".*".join(map(re.escape, x.split("…"))) for x in re.split(_NUMBER, shown))
    match = re.fullmatch(f"({_NUMBER})".join(parts), line)
    pairs = zip(re.findall(_NUMBER, shown), match.groups(), strict=True) if match else ()
    return bool(match) and all(abs(float(x) - float(y)) <= _TOLERANCE for x, y in pairs)
