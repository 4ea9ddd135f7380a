import argparse
import logging

import axiomscore
from axiomscore.cli import contexts
from axiomscore.cli.output import Iri, write_table

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    contexts.add_class(parser)
    parser.add_argument(
        "--tolerance",
        type=float,
        default=0,
        metavar="D",
        help="individuals within this distance are indiscernible (default: %(default)s)",
    )
    contexts.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    evidence, keywords = contexts.prepare(args)
    found = axiomscore.approximate(evidence.kb, args.cls, tolerance=args.tolerance, **keywords)
    members = set(found.members)
    cells = (
        (Iri(name), region, "yes" if name in members else "no")
        for region, names in (("lower", found.lower), ("boundary", found.boundary))
        for name in names
    )
    write_table(args, ("individual", "region", "known_member"), cells, evidence.signature)
    log.info("Lower approximation %d, class %d, upper %d, boundary %d", *map(len, found))
