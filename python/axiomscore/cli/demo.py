import argparse
import logging
from pathlib import Path

from axiomscore.cli import options

log = logging.getLogger(__name__)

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
    from axiomscore.cli.output import write_table
    from axiomscore.cli.score import COLUMNS, result_rows
    from axiomscore.operations.train import train

    log.info("Training on the example, a synthetic register of a wildlife park.")
    model = train(_example())
    rows = result_rows(model, enumerate(CANDIDATES, 1), "demo")
    write_table(args, COLUMNS, rows, model.signature)


def _example() -> Path:
    package = Path(__file__).parents[1]
    # A wheel has it inside the package; a checkout, in models/.
    packaged = package / "example.ttl"
    return packaged if packaged.exists() else package.parents[1] / "models" / "example.ttl"
