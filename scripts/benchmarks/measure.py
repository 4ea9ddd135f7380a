"""What the benchmarks share: the public data, timing, memory and tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for baselines that import ONNX Runtime themselves
ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("AXIOMSCORE_DATA", ROOT.parent / "shared" / "data"))
# A child's peak memory starts from its parent's, so a small process does the starting.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_cost(command: Sequence[object]) -> tuple[float, float]:
    """Wall seconds and peak megabytes of a command, whose output is dropped."""
    words = [sys.executable, "-S", "-c", _METER, *map(str, command)]
    wall, kilobytes = map(float, subprocess.check_output(words).split())
    return wall, kilobytes / 1024


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as it comes."""
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(_cell, row)) + " |", flush=True)
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 3}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
