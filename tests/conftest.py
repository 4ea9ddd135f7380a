import os
from pathlib import Path

import pytest
from hypothesis import settings

from axiomscore.cli.main import main
from support import Run

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # some tests import ONNX Runtime themselves
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data; see docs/data.md."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("AXIOMSCORE_DATA", default))
    if not folder.is_dir():
        pytest.skip("the public data is absent; set AXIOMSCORE_DATA")
    return folder


@pytest.fixture
def cli(capfd):
    """Run a command in this process."""

    def run(*args):
        capfd.readouterr()
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capfd.readouterr())

    return run
