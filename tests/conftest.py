import os
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from axiomscore.axioms.vocabulary import local_name
from axiomscore.cli.main import main
from support import HEADER, Run

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # some tests import ONNX Runtime themselves
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest files first, so that no core is left alone with one at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_docs.py", "test_plugin.py"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data; see docs/benchmarks/data.md."""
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


@pytest.fixture
def turtle(tmp_path):
    """Write an ontology. `people` maps types, such as "A B", to how many individuals have them."""
    files = count()

    def write(axioms, people=None):
        numbers, lines = count(), [HEADER, axioms]
        for types, total in (people or {}).items():
            names = [name if ":" in name else f":{name}" for name in types.split()]
            lines += [f"{name} a owl:Class ." for name in names]
            lines += [f":i{next(numbers)} a {', '.join(names)} ." for _ in range(total)]
        path = tmp_path / f"ontology{next(files)}.ttl"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def brief():
    """Findings as text with local names, such as SubClassOf(A B)."""
    return lambda findings: [each.axiom.render(local_name) for each in findings]
