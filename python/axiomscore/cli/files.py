"""Refusing a command's outputs before it does any work."""

import argparse
from pathlib import Path

from axiomscore.files.inputs import files_read, identity
from axiomscore.files.outputs import (
    EXTENSIONS,
    Content,
    check_extension,
    check_output,
    not_replaced,
)

_INPUTS = (
    "ontology",
    "since",
    "data",
    "axioms",
    "scores",
    "context",
    "accept_from",
    "decisions",
    "terms",
    "merge",
    "positive",
    "negative",
    "problems",
)
_OUTPUTS = {
    **dict.fromkeys(
        ("output", "report", "plot", "save_context", "template", "repair"), Content.OTHER
    ),
    "save_evidence": Content.EVIDENCE,
    "save_types": Content.TYPES,
}


_EXTENSIONS = {
    "output": (".csv", ".tsv", ".json"),
    "report": (".html", ".htm"),
    "repair": (".ru",),
    "save_context": (".txt",),
    "template": (".tsv", ".csv"),
}


def check_files(args: argparse.Namespace) -> None:
    """No output is also an input or another output. `args.writes` says what `-o` holds."""
    files_read.clear()

    def named(option: str) -> list[Path]:
        value = vars(args).get(option) or []
        return [
            Path(name) for name in ([value] if isinstance(value, str) else value) if name != "-"
        ]

    taken = {_file(path): "one of the inputs" for option in _INPUTS for path in named(option)}
    for option, content in (_OUTPUTS | {"output": vars(args).get("writes", Content.OTHER)}).items():
        for path in named(option):
            if path.is_file() or not path.exists():
                if use := taken.get(_file(path)):
                    raise not_replaced(path, f"it is {use}")
                taken[_file(path)] = "another output too"
                check_output(path, content)
                if content in EXTENSIONS:
                    check_extension(path, EXTENSIONS[content])
                elif holds := _EXTENSIONS.get(option) if "format" in args else None:
                    check_extension(path, holds)


def _file(path: Path) -> object:
    return identity(path.stat()) if path.is_file() else path.resolve()
