"""`--data *.ttl`, which the shell turns into one option and many loose file names."""

import argparse
from itertools import takewhile
from pathlib import Path

from axiomscore.files.inputs import plain_suffix
from axiomscore.files.outputs import Content, content_of


def parse_with_globs(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """Names that follow `--data FILE` are data too, unless the command needs them otherwise."""
    loose = [
        at + 2 + step
        for at, word in enumerate(argv)
        if word == "--data"
        for step, _ in enumerate(takewhile(lambda x: not x.startswith("-"), argv[at + 2 :]))
    ]
    args, surplus = parser.parse_known_intermixed_args(argv)
    moved = loose[: len(surplus)]
    for at in loose[len(surplus) :]:
        if _is_like(argv[at], argv[at - 1]):
            args = parser.parse_intermixed_args(_as_data(argv, moved))
            if argv[at] == vars(args).get("axioms"):
                if not vars(args).get("save_evidence"):
                    parser.error(f"{argv[at]} could be data or AXIOMS; put AXIOMS before --data")
                moved.append(at)
    return parser.parse_intermixed_args(_as_data(argv, moved))


def _as_data(argv: list[str], places: list[int]) -> list[str]:
    return [f"--data={word}" if at in places else word for at, word in enumerate(argv)]


def _is_like(name: str, previous: str) -> bool:
    """Whether one pattern may have given both."""
    path = Path(name)
    is_rdf = path.is_file() and (content_of(path) is not Content.OTHER or not path.stat().st_size)
    is_near = path.parent == Path(previous).parent != Path()
    return path.is_dir() or (is_rdf and (is_near or plain_suffix(name) == plain_suffix(previous)))
