"""What `data` may name: files, folders, patterns, graphs and an endpoint."""

import glob
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import plain_suffix
from axiomscore.files.outputs import Content, content_of
from axiomscore.files.syntax import ONTOLOGY_SUFFIXES
from axiomscore.ontology.catalog import CATALOG

log = logging.getLogger(__name__)

_NAMED = 5


def sources_of(data: Any) -> list[Any]:
    return list(data) if isinstance(data, Sequence) and not isinstance(data, str) else [data]


def expanded(data: Any) -> list[Any]:
    """With the files of each folder and pattern. One named twice would count its blanks twice."""
    found = (each for source in sources_of(data) for each in _files(source))
    return list({Path(s).resolve() if is_file(s) else id(s): s for s in found}.values())


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and not is_url(source) and Path(source).is_file()


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def _files(source: Any) -> Iterator[Any]:
    if not isinstance(source, str | os.PathLike) or is_url(source):
        yield source
    elif Path(source).is_dir():
        yield from _in_folder(Path(source))
    elif Path(source).exists() or not (matches := glob.glob(os.fspath(source))):  # noqa: PTH207
        yield source
    else:  # Windows shells leave a pattern to the program
        yield from (each for match in sorted(matches) for each in _files(match))


def _in_folder(folder: Path) -> list[Path]:
    """The RDF files at any depth, by their content. Hidden ones are passed over in silence."""
    kept, others = list[Path](), list[str]()
    for root, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(root, x) for x in sorted(names) if x[0] != "." and x != CATALOG):
            is_data = path.is_file() and content_of(path) in (Content.ONTOLOGY, Content.TYPES)
            # A damaged dump must fail, not be taken for something else.
            if is_data or plain_suffix(path) in ONTOLOGY_SUFFIXES:
                kept.append(path)
            else:
                others.append(str(path.relative_to(folder)))
    if not kept:
        raise AxiomScoreError("the folder holds no RDF file", folder)
    if others:
        shown = ", ".join(others[:_NAMED]) + ", …" * (len(others) > _NAMED)
        log.warning(
            "files in %s that are not RDF, and not read: %d (%s)", folder, len(others), shown
        )
    return kept


def _refuse(error: OSError) -> None:
    raise AxiomScoreError(f"cannot read: {error.strerror}", error.filename)
