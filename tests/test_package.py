import csv
import io
import os
import subprocess
import sys

import axiomscore
from support import ROOT


def test_every_public_name_resolves():
    assert all(callable(getattr(axiomscore, name)) for name in axiomscore.__all__)


def test_the_wheel_runs_the_demo_outside_the_checkout_without_java(tmp_path):
    site = tmp_path / "site"
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert (site / "axiomscore" / "example.ttl").exists()
    output = subprocess.check_output(
        [sys.executable, "-m", "axiomscore", "demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site), "PATH": ""},
        text=True,
    )
    true_parent, false_parent, *_ = csv.DictReader(io.StringIO(output))
    assert float(true_parent["score"]) > 0.5 > -0.5 > float(false_parent["score"])
