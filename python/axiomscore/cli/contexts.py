"""What the commands about individuals share: their inputs, and the choice of a context."""

import argparse
from typing import TYPE_CHECKING, Any

import axiomscore
from axiomscore.axioms.terms import render
from axiomscore.cli import options
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import atomic_write

if TYPE_CHECKING:
    from axiomscore.evidence.evidence import Evidence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    options.add_prefix(parser)
    options.add_seed(parser)
    options.add_output(parser)
    group = parser.add_argument_group("context")
    group.add_argument(
        "--context",
        metavar="FILE",
        help="class expressions, one a line (default: named classes and existential restrictions)",
    )
    group.add_argument(
        "--learn-context",
        choices=("annealing", "genetic"),
        help="search for a small context that tells individuals apart, and use that",
    )
    group.add_argument("--save-context", metavar="FILE", help="save the learned context")
    group.add_argument(
        "--weights",
        choices=("uniform", "entropy", "variance"),
        default="uniform",
        help="how features are weighted (default: %(default)s)",
    )
    group.add_argument(
        "-p", type=float, default=2, help="the Minkowski order (default: %(default)s)"
    )


def add_class(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--class", dest="cls", metavar="CLASS", required=True, help="a class or a class expression"
    )


def prepare(args: argparse.Namespace) -> tuple["Evidence", dict[str, Any]]:
    """The individuals, and the keywords that every operation on them takes."""
    from axiomscore.operations.individuals import learn_context

    if args.save_context and not args.learn_context:
        raise AxiomScoreError("--save-context needs --learn-context")
    evidence = axiomscore.read_evidence(options.ontology_from(args), args.data, inference=False)
    keywords = {"data": evidence, "context": args.context, "prefixes": dict(args.prefix)}
    if args.learn_context:
        keywords["context"] = learned = learn_context(
            evidence.kb,
            method=args.learn_context,
            without=vars(args).get("cls"),
            seed=args.seed,
            **keywords,
        )
        if args.save_context:
            with atomic_write(args.save_context) as stream:
                stream.writelines(f"{render(term)}\n".encode() for term in learned)
    return evidence, {**keywords, "weights": args.weights, "p": args.p}
