"""Protégé's catalog-v001.xml, which says where the imports are."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import open_input
from axiomscore.ontology.syntaxes.xml import xml_batches

CATALOG = "catalog-v001.xml"
_WINDOWS = os.name == "nt"


class Entry(NamedTuple):
    name: str
    target: str
    """An absolute address."""
    is_prefix: bool


def bare(iri: str) -> str:
    """What two spellings of one ontology's IRI have in common."""
    return iri.rstrip("#/").replace("https://", "http://", 1)


def targets(iri: str, entries: Iterable[Entry]) -> list[str]:
    """Where the entries send an IRI: by its whole name, or else by the longest prefix."""
    ordered = sorted(entries, key=lambda each: (each.is_prefix, -len(each.name) * each.is_prefix))
    return [
        target + iri.removeprefix(name) * is_prefix
        for name, target, is_prefix in ordered
        if (iri.startswith(name) if is_prefix else bare(name) == bare(iri))
    ]


def file_name(url: str, windows: bool = _WINDOWS) -> str | None:
    """The path that a `file:` address stands for. Only Windows has one for another host."""
    if not url.startswith("file:"):
        return None
    # Java writes a share as file:////host/share, and Python as file://host/share.
    parts = urlsplit(re.sub("^file:////+", "file://", url))
    host, path = parts.netloc, unquote(parts.path)
    if re.fullmatch(r"[A-Za-z]:", host):
        host, path = "", f"/{host}{path}"
    if host not in ("", "localhost"):
        return f"//{host}{path}".replace("/", "\\") if windows else None
    return re.sub(r"^/(?=[A-Za-z]:)", "", path).replace("/", "\\") if windows else path


def read_catalog(path: Path) -> list[Entry]:
    """With the entries of the catalogs that it chains."""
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
                target = urljoin(urljoin(catalog.as_uri(), _address(base or "")), _address(target))
            except ValueError as error:
                raise AxiomScoreError(
                    f"bad address: {error}", catalog, element.sourceline
                ) from error
            # A name that Protégé has marked "duplicate:" or "shadowed:" matches no import.
            if name := element.get("name") or element.get("uriStartString"):
                entries.append(Entry(name, target, "name" not in element.attrib))
            elif (chained := file_name(target)) and Path(chained) not in catalogs:
                catalogs.append(Path(chained))
    return entries


def _address(text: str) -> str:
    """People write Windows paths where a catalog wants an address."""
    return re.sub(r"^(?=[A-Za-z]:/)", "file:///", text.replace("\\", "/"))
