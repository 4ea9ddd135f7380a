"""The model file: a ZIP archive of JSON, arrays and ONNX graphs. See docs/reference/formats.md."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomscore import __version__
from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import Kind, Sort
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import from_json
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import ZIP
from axiomscore.ontology.entailment import Entailment, Relation
from axiomscore.ontology.ontology import DataNotes, Ontology
from axiomscore.prediction import format1
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.runtime import BATCH, Session

FORMAT = "axiomscore-model"
VERSION = 2
MAX_BYTES = 2**31
_MAX_MANIFEST_BYTES = 2**24
_VOCABULARIES = ("classes", "properties", "data_properties")
_NAMES = ("synonyms", "other_labels", "foreign_synonyms")
# What zipfile, json and NumPy raise on bytes that we did not write.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError),
)


def pack(
    kb: Ontology,
    parts: Mapping[str, Part],
    fingerprint: str,
    axioms: Sequence[Axiom] = (),
    **facts: Any,
) -> bytes:
    """A model file. The same input gives the same bytes."""
    members: dict[str, bytes] = {}
    arrays: dict[str, NDArray[Any]] = {}
    described = {}
    for name, part in parts.items():
        session = Session(part.graph)
        members[f"{name}.onnx"] = part.graph
        arrays |= {f"{name}/{key}": array for key, array in part.arrays.items()}
        described[name] = {
            "file": f"{name}.onnx",
            "inputs": session.inputs,
            "outputs": session.outputs,
            "arrays": list(part.arrays),
            "batch": BATCH,
            **part.facts,
        }
    for sort in (Sort.CLASS, Sort.PROPERTY):
        hierarchy = kb.logic_of(sort).hierarchy
        arrays |= {f"{sort}/node": hierarchy.node, f"{sort}/above": hierarchy.above.keys}
    arrays |= {f"asserted/{kind}": kb.axioms(kind) for kind in Kind}
    arrays["asserted/inverses"] = kb.inverses
    arrays["asserted/defined"] = np.array(sorted(kb.defined), dtype=np.int64)
    for name, array in arrays.items():
        np.save(stream := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = stream.getvalue()
    terms: dict[str, Any] = {"prefixes": dict(sorted(kb.signature.prefixes.items()))}
    for name in _VOCABULARIES:
        words: Vocabulary = getattr(kb.signature, name)
        terms[name] = {
            "iris": list(words.iris),
            "labels": [words.labels.get(iri) for iri in words.iris],
            "deprecated": sorted(words.deprecated),
            **{field: getattr(words, field) for field in _NAMES},
        }
    ontology = {
        "iri": kb.origin.iri,
        "fingerprint": fingerprint,
        "classes": len(kb.classes),
        "height": kb.hierarchy.height,
        "individuals": len({name for name, _ in kb.assertions.types}),
        "axioms": list(Kind),
        "undeclared": [len(kb.data.properties), len(kb.data.data_properties)],
    }
    manifest = {
        "format": FORMAT,
        "format_version": VERSION,
        "written_by": f"axiomscore {__version__}",
        "ontology": ontology,
        **facts,
        "graphs": described,
    }
    texts = {"manifest.json": json.dumps(manifest, indent=2), "terms.json": json.dumps(terms)}
    texts["texts.json"] = json.dumps([kb.classes.loose_synonyms, kb.classes.definitions])
    texts["axioms.json"] = json.dumps(axioms)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in [*((n, text.encode()) for n, text in texts.items()), *members.items()]:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()


class Archive:
    """A model file in memory. Members are read when needed, and never unpacked to disk."""

    def __init__(self, content: bytes, name: object = None) -> None:
        self.content = content
        self.name = name
        if not content.startswith(ZIP):
            raise AxiomScoreError("not an axiomscore model; `axiomscore train` writes one", name)
        with self.reading():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
            if sum(member.file_size for member in self._zip.infolist()) > MAX_BYTES:
                raise AxiomScoreError(f"it unpacks to over {MAX_BYTES:,} bytes, the limit")
            manifest = {}
            if "manifest.json" in self._zip.namelist():
                with self._zip.open("manifest.json") as stream:
                    manifest = json.loads(stream.read(_MAX_MANIFEST_BYTES))
            if manifest.get("format") != FORMAT:
                raise AxiomScoreError("a ZIP archive, but not an axiomscore model")
            if manifest["format_version"] > VERSION:
                raise AxiomScoreError(
                    f"its format {manifest['format_version']} is newer than the {VERSION} that "
                    f"axiomscore {__version__} reads; upgrade axiomscore"
                )
            if manifest["format_version"] == 1:
                format1.upgrade_manifest(manifest)
            self.manifest: dict[str, Any] = manifest
            self.fingerprint = str(manifest["ontology"]["fingerprint"])
            self.graphs: dict[str, dict[str, Any]] = dict(manifest["graphs"])
            for graph, facts in self.graphs.items():
                # `export` makes file names of these.
                if not re.fullmatch(r"[A-Za-z]+", graph) or not isinstance(facts["source"], str):
                    raise ValueError(f"a graph is called {graph!r}")
                self._zip.getinfo(f"{graph}.onnx")
            terms = json.loads(self._read("terms.json"))
            vocabularies = {name: _vocabulary(**terms[name]) for name in _VOCABULARIES}
            self.signature = Signature(**vocabularies, prefixes=dict(terms["prefixes"]))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blame this file for what goes wrong in the block."""
        try:
            yield
        except AxiomScoreError as error:
            raise error.at(self.name) from error
        except _DAMAGE as error:
            cause = f"the model file is truncated or damaged ({error})"
            raise AxiomScoreError(cause, self.name) from error

    def graph(self, name: str) -> bytes:
        with self.reading():
            graph = self._read(f"{name}.onnx")
            is_old = self.manifest["format_version"] == 1
            return format1.upgrade_graph(name, graph, self.graphs[name]) if is_old else graph

    @property
    def has_texts(self) -> bool:
        return "texts.json" in self._zip.namelist()

    def axioms(self, kind: Kind, name: str = "") -> Ids:
        """The asserted axioms of a type, or other rows of ids with the same sorts."""
        return self.ids(name or f"asserted/{kind}", [len(self.signature.of(s)) for s in kind.sorts])

    def ontology(self) -> Ontology:
        """The terms and the axioms between them, of the types that the writer knew."""
        signature, defined = self.signature, frozenset[int]()
        with self.reading():
            kinds = [kind for kind in Kind if kind in self.manifest["ontology"]["axioms"]]
            texts = json.loads(self._read("texts.json")) if self.has_texts else None
            counts = self.manifest["ontology"].get("undeclared", (0, 0))
            lists = signature.properties.iris, signature.data_properties.iris
            objects, values = (x[len(x) - n :] for x, n in zip(lists, counts, strict=True))
        if texts:
            classes = replace(signature.classes, loose_synonyms=texts[0], definitions=texts[1])
            signature = replace(signature, classes=classes)
            defined = frozenset(self.ids("asserted/defined", len(classes)).tolist())
        inverses = self.axioms(Kind.SUBPROPERTY, "asserted/inverses")
        kb = Ontology(signature, {kind: self.axioms(kind) for kind in kinds}, inverses, defined)
        return replace(
            kb,
            read_axioms=lambda: [*kb.named_axioms(), *self._other_axioms()],
            data=DataNotes(tuple(objects), tuple(values)),
        )

    def _other_axioms(self) -> list[Axiom]:
        with self.reading():
            is_there = "axioms.json" in self._zip.namelist()
            return from_json(json.loads(self._read("axioms.json"))) if is_there else []

    def entailment(self, sort: Sort) -> Entailment:
        size = len(self.signature.of(sort))
        with self.reading():
            node = self.ids(f"{sort}/node", size).reshape(size)
            nodes = int(node.max()) + 1
            above = Relation(self.ids(f"{sort}/above", nodes**2).ravel(), nodes)
        kind = Kind.DISJOINT if sort is Sort.CLASS else Kind.DISJOINT_PROPERTIES
        return Entailment(node, above, self.axioms(kind))

    def array(self, name: str) -> NDArray[Any]:
        with self.reading():
            return np.lib.format.read_array(io.BytesIO(self._read(f"{name}.npy")))

    def ids(self, name: str, below: int | list[int]) -> NDArray[np.int64]:
        """Integers from 0 to `below` - 1; a list gives a bound for each column."""
        array = self.array(name)
        with self.reading():
            shaped = array.dtype.kind == "i" and array.ndim == np.ndim(below) + 1
            if not shaped or ((array < 0) | (array >= below)).any():
                raise ValueError(f"{name} holds ids out of range")
        return array.astype(np.int64, copy=False)

    def part(self, name: str) -> Part:
        facts = self.graphs[name]
        with self.reading():
            arrays = {key: self.array(f"{name}/{key}") for key in facts["arrays"]}
        return Part(self.graph(name), facts, arrays)

    def _read(self, member: str) -> bytes:
        info = self._zip.getinfo(member)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{member} is not deflated")
        with self._zip.open(info) as stream:
            return stream.read(info.file_size)  # a bounded read never inflates past that size


def _vocabulary(
    iris: list[str], labels: list[str | None], deprecated: list[str], **names: Any
) -> Vocabulary:
    named = {iri: label for iri, label in zip(iris, labels, strict=True) if label is not None}
    others = (text for found in names.values() for texts in found.values() for text in texts)
    if not {*map(type, iris), *map(type, named.values()), *map(type, others)} <= {str}:
        raise TypeError("a term is not text")
    return Vocabulary(iris, named, deprecated=frozenset(deprecated), **names)
