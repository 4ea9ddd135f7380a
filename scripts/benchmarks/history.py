"""What curators really did between two releases, and the standard splits of two taxonomies."""

import csv
from functools import cache
from typing import NamedTuple

from corpus import MORE
from measure import DATA

from axiomscore.axioms.kinds import Kind
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.prediction.schema.texts import Entry
from axiomscore.reasoning.normalise import Normaliser
from axiomscore.reasoning.saturation import Saturation

SPLITS = ("pato", "cl", "food", "mesh")
GROUPS = {"pato": "PATO", "cl": "CL", "so": "SO", "po": "PO"}
UNSEEN = {"ms": "PSI-MS", "edam": "EDAM", "iao": "IAO"}


class NewTerm(NamedTuple):
    entry: Entry
    parents: set[str]


@cache
def release(name: str, age: str = "old") -> Ontology:
    if name in ("food", "mesh"):
        return read_ontology(DATA / f"taxonomies/{name}/seed.nt.gz")
    [path] = (DATA / "history" if name in SPLITS else MORE).glob(f"{name}-{age}.*")
    return read_ontology(path, ignore_missing_imports=True)


def _parents(kb: Ontology) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for child, parent in kb.axioms(Kind.SUBCLASS).tolist():
        if kb.classes.usable[child] and kb.classes.usable[parent]:
            found.setdefault(kb.classes.iris[child], set()).add(kb.classes.iris[parent])
    return found


def live(kb: Ontology) -> set[str]:
    return {iri for iri in kb.classes.labels if kb.classes.usable[kb.classes.ids[iri]]}


def new_terms(name: str) -> list[NewTerm]:
    """Those with a parent that the old release has. Any such parent counts as right."""
    if name in ("food", "mesh"):
        with (DATA / f"taxonomies/{name}/new-terms.tsv").open(encoding="utf-8") as stream:
            rows = list(csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
        return [
            NewTerm(Entry(label, text), set(parents.split("|"))) for label, text, parents in rows
        ]
    old, terms, found = release(name), release(name, "new").classes, []
    alive = live(old)
    for iri, parents in _parents(release(name, "new")).items():
        if iri in terms.labels and iri not in old.classes.ids and parents & alive:
            texts = terms.definitions.get(iri, ""), terms.synonyms.get(iri, ())
            found.append(NewTerm(Entry(terms.labels[iri], *texts), parents & alive))
    return found


def later_edges(name: str) -> list[tuple[str, str]]:
    """Those between classes of the old release that it did not entail."""
    old = release(name)
    alive, ids = live(old), old.classes.ids
    above = Saturation(Normaliser(old.signature, old.logical_axioms).theory).of
    return [
        (child, parent)
        for child, parents in _parents(release(name, "new")).items()
        for parent in sorted(parents & alive)
        if child in alive and ids[parent] not in above(ids[child])
    ]
