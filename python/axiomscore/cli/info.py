import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import axiomscore
from axiomscore.axioms.vocabulary import Signature
from axiomscore.cli import options
from axiomscore.cli.output import write_table
from axiomscore.files.outputs import Content, content_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ontology", metavar="MODEL|ONTOLOGY", help="the file to describe")
    options.add_ontology_options(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.info import describe_model, describe_ontology

    path = Path(args.ontology)
    if path.is_file() and (path.suffix == ".axs" or content_of(path) is Content.MODEL):
        facts = describe_model(axiomscore.load(args.ontology))
    else:
        facts = describe_ontology(options.ontology_from(args))
    write_table(args, ("fact", "value"), _rows(facts), Signature())


def _rows(facts: Mapping[str, Any], group: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in facts.items():
        name = group + key if group else key.replace("_", " ")
        if isinstance(value, Mapping):
            yield from _rows(value, f"{name}: ")
        elif isinstance(value, list):
            yield from ((name, item) for item in value)
        elif value is not None:
            yield name, str(value)
