import argparse
from pathlib import Path

import axiomscore
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.cli.output import write_table

CANDIDATES = (
    "Otter SubClassOf Carnivore",
    "Otter SubClassOf Bird",
    "Penguin SubClassOf FlightlessBird",
    "Kiwi SubClassOf Mammal",
    "Reptile DisjointWith Mammal",
    "Bird DisjointWith Carnivore",
    "Raptor EquivalentTo BirdOfPrey",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    tell("Training on the example, a synthetic register of a wildlife park.")
    model = axiomscore.train(_example())
    scores = model.predict([model.reader.axiom(text) for text in CANDIDATES])
    write_table(args, scores.fields, scores, model.signature)


def _example() -> Path:
    package = Path(__file__).parents[1]
    # A wheel has it inside the package; a checkout, in models/.
    packaged = package / "example.ttl"
    return packaged if packaged.exists() else package.parents[1] / "models" / "example.ttl"
