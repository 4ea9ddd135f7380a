"""The options that several commands share."""

import argparse
import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from axiomscore.ontology.ontology import Ontology

FORMATS = ("csv", "tsv", "json")


def add_ontology(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ontology", metavar="ONTOLOGY", help="an ontology file, in any OWL or RDF syntax"
    )
    add_imports(parser)


def add_imports(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fetch-imports", action="store_true", help="download imports that have no local copy"
    )
    parser.add_argument(
        "--ignore-missing-imports",
        action="store_true",
        help="go on without imports that cannot be found",
    )


def ontology_from(args: argparse.Namespace) -> "Ontology":
    from axiomscore.ontology.read import read_ontology

    return read_ontology(
        args.ontology,
        fetch_imports=args.fetch_imports,
        ignore_missing_imports=args.ignore_missing_imports,
    )


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        action="append",
        default=[],
        metavar="FILE|URL",
        help="a file of individuals, or a SPARQL endpoint; may be repeated",
    )


def add_prefix(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--prefix",
        action="append",
        default=[],
        type=_prefix,
        metavar="NAME=IRI",
        help="a prefix for names in axioms; may be repeated",
    )


def prefixes_from(args: argparse.Namespace) -> dict[str, str]:
    return dict(args.prefix)


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: by the output file's extension; a table on a terminal; otherwise csv",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to a file, not to stdout")


def for_people(args: argparse.Namespace) -> bool:
    """Whether the results go to a terminal as a table."""
    return args.format is None and args.output in (None, "-") and sys.stdout.isatty()


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=_seed, default=0, metavar="N", help="the random seed (default: %(default)s)"
    )


def _prefix(text: str) -> tuple[str, str]:
    # Also "ex: http://…", as ROBOT takes it, and "ex:=<http://…>" from functional syntax.
    match = re.fullmatch(r"\s*([\w.-]*)\s*(?::?\s*=|:)\s*<?([a-zA-Z][\w+.-]*:[^\s<>]*)>?\s*", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not like ex=http://example.org/")
    return match[1], match[2]


def _seed(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**32):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)
