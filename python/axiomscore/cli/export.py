import argparse
import re

import axiomscore
from axiomscore.cli.messages import tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file that `train` wrote")
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to fill")
    for axis in ("rows", "columns"):
        parser.add_argument(
            f"--{axis}",
            type=_span,
            metavar="START:END",
            help=f"only these {axis} of the similarity matrix, by class id, END excluded",
        )


def run(args: argparse.Namespace) -> None:
    written = axiomscore.export(args.model, args.output, rows=args.rows, columns=args.columns)
    tell(*(f"wrote {path}" for path in written))


def _span(text: str) -> range:
    if not (match := re.fullmatch(r"(\d+):(\d+)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 0:1000")
    return range(int(match[1]), int(match[2]))
