"""Finding the file that an `owl:imports` means."""

import atexit
import io
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input, plain_suffix
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.triples import parse_triples

log = logging.getLogger(__name__)

CATALOG = "catalog-v001.xml"
MAX_DOWNLOAD = 2 << 30
_TIMEOUT = 60
_HEADER_BYTES = 1 << 18
_SUFFIXES = {
    *(".owl", ".rdf", ".rdfs", ".xml", ".owx", ".ofn", ".omn", ".obo"),
    *(".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"),
}
_ACCEPT = "application/rdf+xml, text/turtle, application/owl+xml;q=0.9, */*;q=0.1"


def bare(iri: str) -> str:
    """What two spellings of one ontology's IRI have in common."""
    return iri.rstrip("#/").replace("https://", "http://", 1)


class LocalFiles:
    """Looks in the catalogs of some folders, then at the files in them."""

    def __init__(self) -> None:
        self._catalog = cache(_catalog_entries)
        self._names = cache(declared_names)

    def targets(self, iri: str, folders: Sequence[Path]) -> list[str]:
        """Where the catalogs send an IRI; last, the IRI itself."""
        found = []
        for name, target, is_prefix in self._entries(folders):
            if is_prefix and iri.startswith(name):
                found.append(target + iri.removeprefix(name))
            elif bare(name) == bare(iri):
                found.append(target)
        return [*found, iri]

    def find(self, iri: str, folders: Sequence[Path], loaded: Sequence[Path]) -> Path | None:
        targets = self.targets(iri, folders)
        for target in targets:
            if (path := _local_path(target)) and path.is_file():
                return path
        # A catalog that sends a name to a web address makes the two the same ontology.
        aliases = {bare(target) for target in targets}
        aliases.update(bare(name) for name, target, _ in self._entries(folders) if target == iri)
        file_name = unquote(bare(iri)).rpartition("/")[2]
        beside = [path for folder in folders for path in _ontology_files(folder)]
        beside.sort(key=lambda path: path.name.partition(".")[0] != file_name.partition(".")[0])
        for path in beside:
            if not aliases.isdisjoint(self._names(path)):
                return path
        for path in beside:
            if path.resolve() not in loaded and _is_called(path, file_name, self._names(path)):
                log.warning("took %s for the import <%s>, going by its name alone", path, iri)
                return path
        return None

    def _entries(self, folders: Sequence[Path]) -> Iterator[tuple[str, str, bool]]:
        return (entry for folder in folders for entry in self._catalog(folder / CATALOG))


def download(url: str) -> Path:
    """Copy a web address to a file that lasts as long as the process."""
    import http.client
    import urllib.request

    if not url.startswith(("http://", "https://")):
        raise AxiomScoreError(f"cannot fetch the import <{url}>: it is no web address")
    log.info("fetching %s", url)
    folder = Path(tempfile.mkdtemp(prefix="axiomscore-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = folder / "import"
    try:
        request = urllib.request.Request(url, headers={"Accept": _ACCEPT})
        with urllib.request.urlopen(request, timeout=_TIMEOUT) as reply, path.open("wb") as file:
            while chunk := reply.read(1 << 20):
                file.write(chunk)
                if file.tell() > MAX_DOWNLOAD:
                    raise ValueError(f"it is over {MAX_DOWNLOAD >> 30} GB, which is the limit")
            if getattr(reply, "length", None):
                raise ValueError("the download broke off")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise AxiomScoreError(f"cannot fetch the import <{url}>: {error}") from error
    return path


def _local_path(url: str) -> Path | None:
    from urllib.request import url2pathname

    return (
        Path(url2pathname(re.sub(r"^file:(?://[^/]*)?|#.*", "", url)))
        if url.startswith("file:")
        else None
    )


def _is_called(path: Path, file_name: str, declared: frozenset[str]) -> bool:
    if path.name.removesuffix(".gz").removesuffix(".bz2") == file_name:
        return True
    return not declared and path.name.partition(".")[0] == file_name.partition(".")[0]


def _ontology_files(folder: Path) -> list[Path]:
    paths = sorted([*folder.glob("*"), *folder.glob("imports/*")])
    return [
        p for p in paths if plain_suffix(p.name) in _SUFFIXES and p.name != CATALOG and p.is_file()
    ]


def declared_names(path: Path) -> frozenset[str]:
    """The IRI and version IRI that the start of a file declares."""
    graph = Statements()
    # The start alone ends in a syntax error, and a broken neighbour is no concern of ours.
    with suppress(AxiomScoreError), open_input(path, peek=True) as source:
        start = io.BytesIO(source.stream.read(_HEADER_BYTES))
        graph.add(parse_triples(source._replace(stream=start), {}))
    return frozenset(map(bare, graph.ontology_names()))


def _catalog_entries(path: Path) -> list[tuple[str, str, bool]]:
    """(name, absolute target, whether the name is a prefix) in a catalog and those it chains."""
    from axiomscore.ontology.syntaxes.xml import xml_batches

    entries, catalogs = [], [path.absolute()]
    for catalog in catalogs:
        if not catalog.is_file():
            continue
        with open_input(catalog) as source:
            *_, root = xml_batches(source.stream)
        for element in root.iter("{*}uri", "{*}rewriteURI", "{*}nextCatalog"):
            target = (
                element.get("uri") or element.get("rewritePrefix") or element.get("catalog", "")
            )
            base = element.base if element.base != "<string>" else ""  # lxml's word for none
            try:
                target = urljoin(urljoin(catalog.as_uri(), base), target.replace("\\", "/"))
            except ValueError as error:
                raise AxiomScoreError(
                    f"bad address: {error}", catalog, element.sourceline
                ) from error
            if name := element.get("name") or element.get("uriStartString"):
                entries.append(
                    (name.removeprefix("duplicate:"), target, "name" not in element.attrib)
                )
            elif (chained := _local_path(target)) and chained not in catalogs:
                catalogs.append(chained)
    return entries
