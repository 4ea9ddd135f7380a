import argparse

import axiomscore
from axiomscore.cli import contexts
from axiomscore.cli.output import Iri, write_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    contexts.add_arguments(parser)
    parser.add_argument("individual", metavar="INDIVIDUAL", help="an IRI, a name or a label")
    parser.add_argument(
        "--top", type=int, default=10, metavar="N", help="how many, or 0 for all (default: 10)"
    )


def run(args: argparse.Namespace) -> None:
    evidence, keywords = contexts.prepare(args)
    rows = axiomscore.similar(evidence.kb, args.individual, top=args.top, **keywords)
    cells = ((Iri(name), distance) for name, distance in rows)
    write_table(args, rows.fields, cells, evidence.signature)
