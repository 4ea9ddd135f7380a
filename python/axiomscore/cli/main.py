"""The entry point. Only the chosen command's module is imported, to start quickly."""

import argparse
import errno
import io
import os
import sys
from importlib import import_module

from axiomscore import __version__
from axiomscore.cli.files import check_files
from axiomscore.cli.globs import parse_with_globs
from axiomscore.cli.interrupt import forced_exit_on_interrupt
from axiomscore.cli.messages import messages_on_stderr, printable
from axiomscore.errors import AxiomScoreError

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141
"""Only with --fail-on, where 0 would pass the findings off as none."""

# Each is a module here, with `add_arguments(parser)` and `run(args) -> int | None`.
COMMANDS = {
    "find missing and wrong axioms": {
        "suggest": "rank the axioms worth adding to an ontology",
        "audit": "find errors, faults in upkeep and doubtful parents, and how to mend them",
        "place": "find parents for terms that are not in the ontology yet",
        "decide": "accept or reject findings, and write out the accepted ones",
        "review": "answer questions about the least certain candidates",
    },
    "score axioms": {
        "assess": "score axioms exactly, from individuals",
        "train": "train a model and write it to a file",
        "score": "score axioms with a model",
        "evaluate": "cross-validate a method on scored axioms",
    },
    "use a model in other programs": {
        "export": "write a model's ONNX graphs, classes and similarity matrix",
        "serve": "serve a model to Java over Py4J",
    },
    "reason about individuals": {
        "learn": "learn a class description from examples, or a class's definition",
        "classify": "predict which individuals belong to a class",
        "similar": "list the individuals most like a given one",
        "cluster": "group similar individuals",
        "approximate": "give a class's lower and upper approximation",
    },
    "look around": {
        "demo": "train and score on the built-in example",
        "info": "describe a model or an ontology",
    },
}


def parse(argv: list[str]) -> argparse.Namespace:
    summaries = {name: text for group in COMMANDS.values() for name, text in group.items()}
    if argv and (name := argv[0]) in summaries:
        command = argparse.ArgumentParser(
            f"axiomscore {name}", None, summaries[name], allow_abbrev=False
        )
        module = import_module(f"axiomscore.cli.{name}")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
        return parse_with_globs(command, argv[1:])
    listing = [
        f"{job}:\n" + "\n".join(f"  {name:13}{text}" for name, text in group.items())
        for job, group in COMMANDS.items()
    ]
    purpose = "Score candidate OWL axioms, and find the missing and the wrong ones."
    parser = argparse.ArgumentParser(
        prog="axiomscore",
        description="\n\n".join([purpose, *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"axiomscore {__version__}")
    parser.add_argument(
        "command", choices=summaries, metavar="COMMAND", help="each has its own --help"
    )
    parser.parse_args(argv or ["--help"])
    parser.error("the command must come first")


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows a pipe is in a local code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = parse(sys.argv[1:] if argv is None else argv)
    try:
        with forced_exit_on_interrupt(INTERRUPTED), messages_on_stderr():
            check_files(args)
            status: int | None = args.run(args)
        sys.stdout.flush()
        return status or 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except AxiomScoreError as error:
        cause = str(error)
    except OSError as error:
        # Windows says EINVAL for a pipe that its reader has closed.
        if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
            # Python flushes again on exit; give it somewhere to do so.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return CLOSED_PIPE if vars(args).get("fail_on") else 0
        cause = str(AxiomScoreError(error.strerror or str(error), error.filename))
    except MemoryError:
        cause = "out of memory"
    print(f"error: {printable(cause)}", file=sys.stderr)
    return BAD_INPUT
