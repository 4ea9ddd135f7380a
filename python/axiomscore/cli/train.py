import argparse
from typing import Any

import axiomscore
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.files.outputs import Content
from axiomscore.prediction.methods import METHODS


def add_learning_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument(
        "--scores", metavar="FILE", help="scored axioms; default: score a sample from individuals"
    )
    options.add_data(parser)
    options.add_inference(parser)
    parser.add_argument("--method", choices=METHODS, default="auto", help="default: %(default)s")
    options.add_seed(parser)
    options.add_prefix(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_learning_arguments(parser)
    parser.add_argument("--decisions", metavar="FILE", help="a decisions file to learn from")
    options.add_public(parser)
    options.add_text_model(parser)
    parser.add_argument("-o", "--output", metavar="MODEL", required=True, help="the file to write")
    parser.set_defaults(writes=Content.MODEL)


def learning_options(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "data": args.data,
        "inference": args.inference,
        "method": args.method,
        "seed": args.seed,
        "prefixes": dict(args.prefix),
    }


def run(args: argparse.Namespace) -> None:
    from axiomscore.operations.info import describe_graphs

    more = {"decisions": args.decisions, "public": args.public, **learning_options(args)}
    model = axiomscore.train(
        options.ontology_from(args), args.scores, text_model=args.text_model, **more
    )
    model.save(args.output)
    tell(*(f"{name}: {summary}" for name, summary in describe_graphs(model).items()))
    tell(f"wrote {args.output}")
