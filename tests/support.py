"""What tests of several packages share."""

import csv
import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from axiomscore.reasoning.reasoner import jar_path

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "models" / "example.ttl"
EXAMPLE_SCORES = ROOT / "models" / "example-scores.csv"
EXAMPLE_MODEL = ROOT / "models" / "example.axs"
COMMAND = [sys.executable, "-m", "axiomscore"]
needs_jar = pytest.mark.skipif(not jar_path().is_file(), reason="needs the jar with ELK and HermiT")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))
