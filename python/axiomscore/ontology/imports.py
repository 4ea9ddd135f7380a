"""Following `owl:imports`, for an ontology and for its data."""

import io
import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from axiomscore.axioms.namespaces import OWL, RDF, RDFS, SWRL, XSD
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input, plain_name, plain_suffix
from axiomscore.files.syntax import ONTOLOGY_SUFFIXES
from axiomscore.ontology.catalog import CATALOG, Entry, bare, file_name, read_catalog, targets
from axiomscore.ontology.statements import Statements
from axiomscore.ontology.triples import parse_triples

log = logging.getLogger(__name__)

_HEADER_BYTES = 1 << 18
_ACCEPT = "application/rdf+xml, text/turtle, application/owl+xml;q=0.9, */*;q=0.1"
# Imports of the languages themselves, and of Protégé 3's own annotations, add nothing.
_BUILT_IN = (
    *(OWL, RDF, RDFS, XSD, SWRL, "http://www.w3.org/2003/11/swrlb#"),
    "http://protege.stanford.edu/plugins/owl/protege",
)


class Imports:
    """The files that some files import, and theirs. Each is `note`d once it has been read."""

    def __init__(self, files: Sequence[Path], known: Iterable[str] = ()) -> None:
        self.files = list(files)
        self.missing: list[str] = []
        self.known = set(map(bare, (*_BUILT_IN, *known)))
        """The ontologies that have been read, or looked for."""
        self._loaded = {file.resolve() for file in files}
        self._waiting: list[tuple[str, Path | None]] = []
        self._catalog, self._names = cache(read_catalog), cache(declared_names)

    def note(self, names: Iterable[str], imports: Iterable[str], path: Path | None) -> None:
        self.known.update(map(bare, names))
        self._waiting += [(iri, path) for iri in imports]

    def follow(self, fetch: bool, ignore_missing: bool) -> Iterator[tuple[Path, str | None]]:
        """Each file to read next, with its web address if it was fetched."""
        unfound: list[tuple[str, Path | None]] = []
        while self._waiting or unfound:
            # Local files first: one of them may turn out to be what another import names.
            searched = not self._waiting
            iri, importer = (self._waiting or unfound).pop(0)
            if bare(iri) in self.known:
                continue
            folders = list(dict.fromkeys(x.parent for x in [*self.files[:1], importer] if x))
            entries = [entry for folder in folders for entry in self._catalog(folder / CATALOG)]
            if not searched:
                # A downloaded ontology may not name files on this machine.
                is_barred = importer is None and self.files and iri.startswith("file:")
                if not is_barred and (path := self._find(iri, folders, entries)):
                    self.known.add(bare(iri))
                    if path.resolve() not in self._loaded:
                        self._loaded.add(path.resolve())
                        self.files.append(path)
                        yield path, None
                else:
                    unfound.append((iri, importer))
                continue
            self.known.add(bare(iri))
            url = next((each for each in targets(iri, entries) if each.startswith("http")), iri)
            try:
                if not fetch:
                    raise _not_found(iri, importer)
                with _downloaded(url) as path:
                    yield path, url
            except AxiomScoreError as error:
                if not ignore_missing:
                    raise
                if fetch:
                    log.warning("%s", error)
                self.missing.append(iri)

    def _find(self, iri: str, folders: Sequence[Path], entries: list[Entry]) -> Path | None:
        mapped = targets(iri, entries)
        # Opening a share is network access, which only the user's own catalog may ask for.
        own = [] if (file_name(iri) or "").startswith("\\\\") else [iri]
        for name in filter(None, map(file_name, mapped + own)):
            if Path(name).is_file():
                return Path(name)
        # A catalog that sends a name to a web address makes the two the same ontology.
        aliases = set(map(bare, [iri, *mapped, *(x.name for x in entries if x.target == iri)]))
        last = unquote(bare(iri)).rpartition("/")[2]
        beside = [path for folder in folders for path in _ontology_files(folder)]
        beside.sort(key=lambda path: not _same_stem(path, last))
        for path in beside:
            if not aliases.isdisjoint(self._names(path)):
                others = (x for x in beside if x != path and aliases & self._names(x))
                if not _same_stem(path, last) and (other := next(others, None)):
                    log.warning("took %s for the import <%s>, as %s could be", path, iri, other)
                return path
        for path in beside:
            is_called = plain_name(path) == last or (
                _same_stem(path, last) and not self._names(path)
            )
            if is_called and path.resolve() not in self._loaded:
                log.warning("took %s for the import <%s>, going by its name alone", path, iri)
                return path
        return None


def declared_names(path: Path) -> frozenset[str]:
    """The IRI and version IRI that the start of a file declares."""
    graph = Statements()
    # The start alone ends in a syntax error, and a broken neighbour is no concern of ours.
    with suppress(AxiomScoreError), open_input(path, peek=True) as source:
        start = io.BytesIO(source.stream.read(_HEADER_BYTES))
        graph.add(parse_triples(source._replace(stream=start), {}))
    return frozenset(map(bare, graph.ontology_names()))


@contextmanager
def _downloaded(url: str) -> Iterator[Path]:
    from axiomscore.files.scratch import scratch_folder
    from axiomscore.files.web import download

    if not url.startswith(("http://", "https://")):
        raise AxiomScoreError(f"cannot fetch the import <{url}>: it is no web address")
    log.info("fetching %s", url)
    with scratch_folder(Path(tempfile.gettempdir()), 0o700) as folder:
        try:
            download(url, folder / "import", _ACCEPT)
        except AxiomScoreError as error:
            raise AxiomScoreError(f"cannot fetch the import <{url}>: {error}") from error
        yield folder / "import"


def _same_stem(path: Path, name: str) -> bool:
    return path.name.partition(".")[0] == name.partition(".")[0]


def _ontology_files(folder: Path) -> list[Path]:
    paths = sorted([*folder.glob("*"), *folder.glob("imports/*")])
    wanted = (*ONTOLOGY_SUFFIXES, ".xml")
    return [p for p in paths if plain_suffix(p) in wanted and p.name != CATALOG and p.is_file()]


def _not_found(iri: str, importer: Path | None) -> AxiomScoreError:
    return AxiomScoreError(
        f"cannot find the import <{iri}>. Put a copy beside the ontology, or map it in {CATALOG} "
        f'there with <uri name="{iri}" uri="FILE"/>, or download it with --fetch-imports, '
        "or go on without it with --ignore-missing-imports "
        "(in Python, read_ontology has these options)",
        importer,
    )
