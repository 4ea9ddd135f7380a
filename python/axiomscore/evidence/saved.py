"""Evidence in a file: a zip of arrays, with the types by IRI and not yet closed.

So it outlives changes to the ontology's classes and axioms.
"""

import hashlib
import json
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from axiomscore.arrays import Ids, incidence
from axiomscore.axioms.kinds import Sort
from axiomscore.axioms.terms import Literal
from axiomscore.axioms.unscored import from_json
from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import MAX_EXPANSION, PathLike
from axiomscore.files.outputs import Content, atomic_write
from axiomscore.ontology.facts import Facts, Links, align
from axiomscore.ontology.ontology import Assertions, DataNotes, Ontology

_FORMAT = "axiomscore-evidence"
_VERSION = 3


def write_facts(path: PathLike, kb: Ontology, facts: Facts) -> None:
    header = {"version": _VERSION, **_digests(kb), "types": facts.types, "names": facts.names}
    header["data"] = kb.data
    arrays = {"sets": np.column_stack(facts.sets.nonzero()), "set_of": facts.set_of}
    if facts.links is not None:
        header |= {"literals": facts.links.literals, "axioms": facts.links.axioms}
        arrays |= {"relations": facts.links.relations, "values": facts.links.values}
        arrays["same"] = facts.links.same
    with (
        atomic_write(path, Content.EVIDENCE) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        with archive.open(_FORMAT, "w", force_zip64=True) as member:
            member.write(json.dumps(header).encode())
        for name, array in {**arrays, "unnamed": facts.unnamed}.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(array.astype("<i8").tobytes())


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
        rows = np.frombuffer(archive.read(name), dtype="<i8").reshape(-1, len(limits))
        if ((rows < 0) | (rows >= limits)).any():
            raise ValueError(f"{name} is out of range")
        return rows

    names, types, links = header["names"], header["types"], None
    unnamed = table("unnamed", 1 << 50)[:, 0]
    set_of = table("set_of", len(unnamed)).reshape(len(names))
    shape = len(unnamed), len(types)
    rows, columns = table("sets", *shape).T
    sets = incidence(rows, columns, shape)
    if "literals" in header:
        literals = [Literal(*literal) for literal in header["literals"]]
        links = Links(
            table("relations", len(names), len(kb.properties), len(names)),
            table("values", len(names), len(kb.signature.data_properties), len(literals)),
            literals,
            table("same", len(names), len(names)),
            from_json(header["axioms"]),
        )
    return Facts(names, types, sets, set_of, unnamed, links)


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
