import argparse

import axiomscore
from axiomscore.cli import options
from axiomscore.cli.output import write_table
from axiomscore.cli.train import add_learning_arguments, learning_options
from axiomscore.prediction.methods import BASELINES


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
    more = {
        "split": args.split,
        "baselines": args.baselines,
        "plot": args.plot,
        **learning_options(args),
    }
    results = axiomscore.evaluate(kb := options.ontology_from(args), args.scores, **more)
    rows = ([getattr(each, name) for name in results.fields] for each in results)
    write_table(args, ("type", *results.fields[1:]), rows, kb.signature)
