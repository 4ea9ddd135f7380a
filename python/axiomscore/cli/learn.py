import argparse
from pathlib import Path

import axiomscore
from axiomscore.cli import options
from axiomscore.cli.messages import tell
from axiomscore.cli.output import format_of, write_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    options.add_data(parser)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--positive", metavar="FILE", help="members, one individual a line")
    task.add_argument(
        "--class", dest="cls", metavar="CLASS", help="find a definition for this class"
    )
    task.add_argument("--problems", metavar="FILE", help="Ontolearn's JSON, or a DL-Learner .conf")
    parser.add_argument(
        "--negative", metavar="FILE", help="those that are not (default: all others)"
    )
    for name, kind, default, unit, summary in (
        ("top", int, 3, "N", "how many descriptions"),
        ("max-length", int, 25, "N", "the most names and keywords in a description"),
        ("time-limit", float, 60, "SECONDS", "for each search"),
        ("memory-limit", float, 2000, "MB", "for each search, beside the data"),
    ):
        parser.add_argument(
            f"--{name}",
            type=kind,
            default=default,
            metavar=unit,
            help=f"{summary} (default: {default})",
        )
    parser.add_argument("--folds", type=int, metavar="N", help="also cross-validate")
    options.add_repeated(parser, "--ignore", "TERM", "a class, property or individual not to use")
    options.add_inference(parser)
    options.add_prefix(parser)
    options.add_output(parser)


def run(args: argparse.Namespace) -> None:
    same = ("cls", "problems", "data", "top", "folds", "max_length", "ignore", "inference")
    found = axiomscore.learn(
        kb := options.ontology_from(args),
        positive=args.positive and Path(args.positive),
        negative=args.negative and Path(args.negative),
        prefixes=dict(args.prefix),
        **{name: vars(args)[name] for name in (*same, "time_limit", "memory_limit")},
    )
    columns = [*found.fields, *["members"] * (format_of(args) == "json")]
    if options.for_people(args):
        held = ["test_f1", "test_accuracy"] * bool(args.folds)
        columns = [
            *["problem"] * bool(found[0].problem),
            "f1",
            "accuracy",
            *held,
            "length",
            "label",
        ]
    write_table(
        args, columns, ([getattr(x, name) for name in columns] for x in found), kb.signature
    )
    tell(*found.notes)
