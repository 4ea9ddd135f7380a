import argparse
import logging

from axiomscore.cli import options
from axiomscore.files.outputs import Content
from axiomscore.prediction.methods import METHODS

log = logging.getLogger(__name__)


def add_learning_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument(
        "--scores", metavar="FILE", help="scored axioms; default: score a sample from individuals"
    )
    options.add_data(parser)
    parser.add_argument("--method", choices=METHODS, default="auto", help="default: %(default)s")
    options.add_seed(parser)
    options.add_prefix(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_learning_arguments(parser)
    parser.add_argument("--decisions", metavar="FILE", help="a decisions file to learn from")
    parser.add_argument("-o", "--output", metavar="MODEL", required=True, help="the file to write")
    parser.set_defaults(writes=Content.MODEL)


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.info import describe_graphs
    from axiomscore.operations.train import train

    model = train(
        options.ontology_from(args),
        args.scores,
        data=args.data,
        decisions=args.decisions,
        method=args.method,
        seed=args.seed,
        prefixes=options.prefixes_from(args),
    )
    model.save(args.output)
    for name, summary in describe_graphs(model).items():
        log.info("%s: %s", name, summary)
    log.info("wrote %s", args.output)
