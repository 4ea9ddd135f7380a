"""The entry point. Only the chosen command's module is imported, to start quickly."""

import argparse
import os
import sys
from importlib import import_module

from axiomscore import __version__
from axiomscore.errors import AxiomScoreError

BAD_INPUT = 2
INTERRUPTED = 130

# Each is a module here, with `add_arguments(parser)` and `run(args) -> int | None`.
COMMANDS = {
    "demo": "train and score on the built-in example",
    "suggest": "rank the axioms worth adding to an ontology",
    "audit": "report asserted axioms that the evidence speaks against",
    "decide": "accept or reject findings, and write out the accepted ones",
    "review": "answer questions about the least certain candidates",
    "assess": "score axioms exactly, from individuals",
    "train": "train a model and write it to a file",
    "score": "score axioms with a model",
    "evaluate": "cross-validate a method on scored axioms",
    "export": "write a model's ONNX graphs, classes and similarity matrix",
    "info": "describe a model or an ontology",
    "serve": "serve a model to Java over Py4J",
    "classify": "predict which individuals belong to a class",
    "similar": "list the individuals most like a given one",
    "cluster": "group similar individuals",
    "approximate": "give a class's lower and upper approximation",
}


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="axiomscore",
        description="Score candidate OWL axioms, and find the missing and the wrong ones.",
    )
    parser.add_argument("--version", action="version", version=f"axiomscore {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv[:1] == [name]:
            module = import_module(f"axiomscore.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv or ["--help"])


def main(argv: list[str] | None = None) -> int:
    args = parse(sys.argv[1:] if argv is None else argv)
    from axiomscore.cli.files import check_files
    from axiomscore.cli.interrupt import forced_exit_on_interrupt
    from axiomscore.cli.messages import messages_on_stderr, printable

    try:
        with forced_exit_on_interrupt(INTERRUPTED), messages_on_stderr():
            check_files(args)
            status: int | None = args.run(args)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:
        # Python flushes again on exit; give it somewhere to do so.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except AxiomScoreError as error:
        cause = str(error)
    except OSError as error:
        cause = str(AxiomScoreError(error.strerror or str(error), error.filename))
    except MemoryError:
        cause = "out of memory"
    print(f"error: {printable(cause)}", file=sys.stderr)
    return BAD_INPUT
