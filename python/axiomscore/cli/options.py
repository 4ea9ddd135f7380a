"""The options that several commands share."""

import argparse
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import axiomscore

if TYPE_CHECKING:
    from axiomscore.ontology.ontology import Ontology

FORMATS = ("csv", "tsv", "json")


def add_ontology(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ontology", metavar="ONTOLOGY", help="an ontology file, in any OWL or RDF syntax"
    )
    add_ontology_options(parser)


def add_ontology_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fetch-imports", action="store_true", help="download imports that have no local copy"
    )
    what = "go on without the malformed lines of N-Triples and N-Quads, and count them"
    parser.add_argument("--skip-bad-lines", action="store_true", help=what)
    parser.add_argument(
        "--ignore-missing-imports",
        action="store_true",
        help="go on without imports that cannot be found",
    )
    parser.add_argument("--language", metavar="TAG", help="of the labels shown (default: en)")


def ontology_from(args: argparse.Namespace, path: str | None = None) -> "Ontology":
    names = "fetch_imports", "ignore_missing_imports", "skip_bad_lines", "language"
    return axiomscore.read_ontology(path or args.ontology, **{x: vars(args)[x] for x in names})


def add_data(parser: argparse.ArgumentParser) -> None:
    what = "files or a folder of individuals, or a SPARQL endpoint"
    add_repeated(parser, "--data", "PATH|URL", what)


def add_reasoner(parser: argparse.ArgumentParser) -> None:
    what = "use this one whatever the size (default: HermiT, where it is needed and can finish)"
    parser.add_argument("--reasoner", choices=("elk", "hermit"), help=what)
    limit = "the limit for each of the reasoner's tasks (default: 30, or 300 with --reasoner)"
    parser.add_argument("--reasoner-timeout", type=float, metavar="SECONDS", help=limit)


def add_inference(parser: argparse.ArgumentParser) -> None:
    what = "count only asserted types and those above them, as the published method does"
    parser.add_argument("--no-inference", dest="inference", action="store_false", help=what)


def add_repeated(
    parser: argparse.ArgumentParser, flag: str, metavar: str, help: str, **more: Any
) -> None:
    help += "; may be repeated"
    parser.add_argument(flag, action="append", default=[], metavar=metavar, help=help, **more)


def add_prefix(parser: argparse.ArgumentParser) -> None:
    add_repeated(parser, "--prefix", "NAME=IRI", "a prefix for names in axioms", type=_prefix)


def add_public(parser: argparse.ArgumentParser) -> None:
    what = "an individual, a class of them or a data property that the model may show"
    add_repeated(parser, "--public", "NAME", what)


def add_text_model(parser: argparse.ArgumentParser) -> None:
    what = "an ONNX model for sentence vectors; a name is downloaded from Hugging Face"
    parser.add_argument("--text-model", metavar="NAME|FOLDER", help=what)


def add_types(parser: argparse.ArgumentParser, kinds: Iterable[str], default: str) -> None:
    names = list(map(str, kinds))
    add_repeated(
        parser, "--type", "TYPE", f"one of {', '.join(names)} (default: {default})", choices=names
    )


def add_base_iri(parser: argparse.ArgumentParser) -> None:
    what = (
        "keep to terms that begin so; '' covers all (default: the main file's and its namespace's)"
    )
    add_repeated(parser, "--base-iri", "IRI", what)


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
        "--seed", type=int, default=0, metavar="N", help="the random seed (default: %(default)s)"
    )


def _prefix(text: str) -> tuple[str, str]:
    # Also "ex: http://…", as ROBOT takes it, and "ex:=<http://…>" from functional syntax.
    match = re.fullmatch(r"\s*([\w.-]*)\s*(?::?\s*=|:)\s*<?([a-zA-Z][\w+.-]*:[^\s<>]*)>?\s*", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not like ex=http://example.org/")
    return match[1], match[2]
