import argparse

from axiomscore.cli import options
from axiomscore.cli.train import add_learning_arguments
from axiomscore.prediction.methods import BASELINES

FIGURES = ("rmse", "explained_variance", "accuracy", "coverage")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_learning_arguments(parser)
    parser.add_argument(
        "--split",
        choices=("pair", "class"),
        default="pair",
        help="hold out axioms, or all axioms of a left-hand class (default: %(default)s)",
    )
    parser.add_argument(
        "--baselines",
        nargs="*",
        choices=BASELINES,
        default=BASELINES,
        help="what to compare with (default: all)",
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw predicted against true scores, and a learning curve"
    )
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    from axiomscore.cli.output import Rows, write_table
    from axiomscore.operations.evaluate import evaluate

    kb = options.ontology_from(args)
    results = evaluate(
        kb,
        args.scores,
        data=args.data,
        method=args.method,
        split=args.split,
        baselines=args.baselines,
        plot=args.plot,
        seed=args.seed,
        prefixes=options.prefixes_from(args),
    )
    rows: Rows = (
        (each.kind, each.method, len(each.truth), *(getattr(each, name) for name in FIGURES))
        for each in results
    )
    write_table(args, ("type", "method", "axioms", *FIGURES), rows, kb.signature)
