"""What the tests on a real JVM share."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import ROOT

BRIDGE = ROOT / "java-bridge"
# These JVMs live for seconds, so the optimising compiler would only cost time.
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


def needs(jar, *programs):
    """A mark that skips unless Maven has built the jar and the programs are there."""
    absent = [name for name in ("java", "ps", *programs) if not shutil.which(name)]
    absent += [] if jar.exists() else [f"{jar.name} (run `mvn verify` in java-bridge)"]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}")


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
    return outcome


def process_state(pid):
    """The letter that `ps` shows: T for stopped; nothing once it has ended."""
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listed.stdout.strip()[:1].replace("Z", "")
