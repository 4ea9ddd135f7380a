"""What tests of several packages share."""

import csv
import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import axiomscore
from axiomscore.reasoning.reasoner import jar_path

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "models" / "example.ttl"
EXAMPLE_SCORES = ROOT / "models" / "example-scores.csv"
EXAMPLE_MODEL = ROOT / "models" / "example.axs"
COMMAND = [sys.executable, "-m", "axiomscore"]
HEADER = """
@prefix : <http://example.org/t#> .
@prefix other: <http://example.org/other#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/t> a owl:Ontology .
"""
needs_jar = pytest.mark.skipif(not jar_path().is_file(), reason="needs the jar with ELK and HermiT")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


def nocturnal_birds(ontology):
    """A model that has been told that birds are nocturnal, and so predicts it of the kiwi."""
    birds = "Bird", "FlightlessBird", "FlyingBird", "Penguin", "Ostrich", "Emu"
    others = "NocturnalAnimal", "Fish", "Food", "Reptile", "Insect", "Mammal"
    scores = {f"{x} SubClassOf {y}": 1 if y == others[0] else -1 for x in birds for y in others}
    return axiomscore.train(ontology, scores)
