"""Evidence in a file: a zip of arrays, with the types by IRI and not yet closed.

So it outlives changes to the ontology's classes and axioms.
"""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from axiomscore.arrays import Ids, narrow
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import Literal
from axiomscore.axioms.unscored import from_json
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import MAX_EXPANSION, PathLike
from axiomscore.files.outputs import Content, atomic_write
from axiomscore.ontology.facts import Facts, Links, align
from axiomscore.ontology.ontology import Assertions, DataNotes, Ontology
from axiomscore.ontology.packed import Packed, blocks_of, literal_of, name_of, texts_of

T = TypeVar("T", bound=str | Literal)

_FORMAT = "axiomscore-evidence"
_VERSION = 4
_LISTED = 200_000
"""Up to so many names are held as plain strings."""
_ROWS = 1 << 20


def write_facts(path: PathLike, kb: Ontology, facts: Facts) -> None:
    header = {"version": _VERSION, **_digests(kb), "types": facts.types, "data": kb.data}
    arrays = {"set_ends": facts.sets.indptr, "set_types": facts.sets.indices}
    arrays |= {"set_of": facts.set_of, "unnamed": facts.unnamed}
    terms: dict[str, Sequence[str | Literal]] = {"names": facts.names}
    if facts.links is not None:
        header["axioms"], terms["literals"] = facts.links.axioms, facts.links.literals
        arrays |= {name: getattr(facts.links, name) for name in ("relations", "values", "same")}
    with (
        atomic_write(path, Content.EVIDENCE) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_FORMAT, json.dumps(header))
        for name, items in terms.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(texts_of(items))
        # Numbers that hashes have scattered hardly compress.
        archive.compression = (
            zipfile.ZIP_STORED if len(facts.names) > _LISTED else archive.compression
        )
        for name, array in arrays.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for at in range(0, len(array), _ROWS):
                    member.write(array[at : at + _ROWS].astype(_dtype(name)).tobytes())


def _dtype(name: str) -> str:
    return "<i8" if name in ("unnamed", "set_ends") else "<i4"


def read_facts(path: PathLike, kb: Ontology) -> tuple[Ontology, Facts]:
    try:
        with zipfile.ZipFile(path) as archive:
            packed, unpacked = Path(path).stat().st_size, sum(m.file_size for m in archive.filelist)
            if unpacked > MAX_EXPANSION * packed:
                raise ValueError("it expands too much")
            header = json.loads(archive.read(_FORMAT))
            if header["version"] != _VERSION:
                raise AxiomScoreError("saved by another version of axiomscore; save it again", path)
            digests = _digests(kb)
            if not kb.origin.files and kb.assertions == Assertions():
                # A model's copy of the ontology has no individuals to compare.
                del digests["individuals"]
            for what, digest in digests.items():
                if header[what] != digest:
                    raise AxiomScoreError(
                        f"the ontology's {what} are not those that this evidence was saved with; "
                        "save it again",
                        path,
                    )
            objects, values, left_out, is_unrelated = header["data"]
            saved = kb.with_data(DataNotes(tuple(objects), tuple(values)))
            facts = _facts(archive, header, saved)
            # A model's ontology has undeclared properties of its own, which keep their ids.
            merged = (tuple(dict.fromkeys([*x, *y])) for x, y in zip(kb.data[:2], saved.data[:2]))  # noqa: B905
            kb = kb.with_data(DataNotes(next(merged), next(merged), tuple(left_out), is_unrelated))
            return kb, align(_renumbered(facts, saved, kb), kb.signature)
    except AxiomScoreError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise AxiomScoreError(f"the saved evidence is damaged: {error}", path) from error


def _facts(archive: zipfile.ZipFile, header: dict[str, Any], kb: Ontology) -> Facts:
    def table(name: str, *limits: int) -> Ids:
        rows = np.frombuffer(archive.read(name), dtype=_dtype(name)).reshape(-1, len(limits))
        if len(rows) and (rows.min() < 0 or (rows.max(axis=0) >= limits).any()):
            raise ValueError(f"{name} is out of range")
        return rows

    def terms(name: str, read: Callable[[str], T]) -> Sequence[T]:
        with io.TextIOWrapper(archive.open(name), "utf-8", "surrogatepass", "\n") as lines:
            found = Packed([*blocks_of(line[:-1] for line in lines)], read)
        return found if len(found) > _LISTED else [*found]

    names, types, links = terms("names", name_of), header["types"], None
    unnamed = table("unnamed", 1 << 50)[:, 0]
    set_of = table("set_of", len(unnamed)).reshape(len(names))
    columns, ends = table("set_types", len(types))[:, 0], table("set_ends", 1 << 50)[:, 0]
    sets = csr_array((np.ones(len(columns), bool), columns, ends), (len(unnamed), len(types)))
    sets.check_format()
    if "axioms" in header:
        literals = terms("literals", literal_of)
        links = Links(
            table("relations", len(names), len(kb.properties), len(names)),
            table("values", len(names), len(kb.signature.data_properties), len(literals)),
            literals,
            table("same", len(names), len(names)),
            from_json(header["axioms"]),
        )
    return Facts(names, types, narrow(sets), set_of, unnamed, links)


def _renumbered(facts: Facts, old: Ontology, new: Ontology) -> Facts:
    if facts.links is None or old.data[:2] == new.data[:2]:
        return facts
    relations, values = facts.links.relations.copy(), facts.links.values.copy()
    for rows, sort in ((relations, Sort.PROPERTY), (values, Sort.DATA_PROPERTY)):
        place = [new.signature.of(sort).ids[iri] for iri in old.signature.of(sort).iris]
        rows[:, 1] = np.array(place, dtype=np.int64)[rows[:, 1]]
    return replace(facts, links=replace(facts.links, relations=relations, values=values))


def _digests(kb: Ontology) -> dict[str, str]:
    """Of the parts of the ontology that went into the facts."""
    kb, said = kb.with_data(DataNotes()), kb.assertions
    parts = {
        "properties": [list(kb.properties.iris), list(kb.signature.data_properties.iris)],
        "individuals": [said.types, said.relations, said.values, said.same],
    }
    return {
        what: hashlib.sha256(json.dumps(part).encode()).hexdigest() for what, part in parts.items()
    }
