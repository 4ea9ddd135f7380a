"""The ontologies that `confidence` is fitted and judged on, and the verdicts on their rows."""

import hashlib
import os
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from edits import with_pairs
from measure import DATA, ROOT

from axiomscore import Reviewer, read_evidence, read_ontology
from axiomscore.arrays import no_pairs
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.ontology import Ontology
from axiomscore.reasoning.reasoner import Reasoner

MORE = Path(os.environ.get("AXIOMSCORE_MORE_DATA", DATA / "more"))
VERDICTS = ROOT / "scripts/verdicts.tsv"


class Case(NamedTuple):
    group: str
    """Cases of one group share terms, so none of them may fit the weights that judge another."""
    path: Path
    data: tuple[Path, ...] = ()
    hidden: tuple[Kind, ...] = ()
    """All axioms of these types are taken out; of `SubClassOf`, one in six."""
    later: Path | None = None
    """A later release."""


def _bare(group: str, name: str) -> Case:
    return Case(group, DATA / name, hidden=(Kind.DISJOINT,))


FITTED = {
    **{x: Case(x, DATA / f"kb/{x}.owl") for x in ("family", "ntn", "wine", "biopax", "financial")},
    **{f"{x}, bare": _bare(x, f"kb/{x}.owl") for x in ("biopax", "financial", "ntn")},
    "pizza, bare": _bare("pizza", "hierarchies/pizza.owl"),
    "BFO, bare": _bare("OEO", "hierarchies/bfo-2.0.owl"),
    "photography, bare": _bare("photography", "formats/photography.owl"),
    "people-pets": Case("people-pets", DATA / "formats/people-pets.owl"),
    "CARO": Case("CL", DATA / "formats/caro.obo"),
    **{x: Case(x, DATA / f"learning/{x}.owl.gz") for x in ("carcinogenesis", "lymphography")},
    "db100k": Case(
        "DBpedia", DATA / "kb/db100k/dbpedia-2025.owl.gz", (DATA / "kb/db100k/types.nt.gz",)
    ),
    "dbpedia50k": Case("DBpedia", DATA / "kb/dbpedia50k/ontology.owl", (DATA / "kb/dbpedia50k",)),
    "dbpedia15k": Case("DBpedia", DATA / "paper/dbpedia-2015-04.owl.gz", (DATA / "kb/dbpedia15k",)),
    "schema.org": Case("schema.org", DATA / "hierarchies/schemaorg-30.ttl.gz"),
    "OEO": Case("OEO", DATA / "hierarchies/oeo/oeo.omn"),
    "PATO": Case("PATO", DATA / "history/pato-old.obo.gz", later=DATA / "history/pato-new.obo.gz"),
    "CL": Case("CL", DATA / "history/cl-old.obo.gz", later=DATA / "history/cl-new.obo.gz"),
    "MONDO": Case("MONDO", DATA / "hierarchies/mondo.nt.gz"),
    **{x: Case(x, DATA / f"taxonomies/{x}/seed.nt.gz") for x in ("food", "mesh")},
}
FITTED |= {
    f"{name}, with gaps": FITTED[name]._replace(hidden=(Kind.SUBCLASS, Kind.DOMAIN, Kind.RANGE))
    for name in ("family", "ntn", "biopax", "financial", "carcinogenesis", "dbpedia50k", "db100k")
}
FITTED |= {
    "SO": Case("SO", MORE / "so-old.obo", later=MORE / "so-new.obo"),
    "PO": Case("PO", MORE / "po-old.obo", later=MORE / "po-new.obo"),
    "LUBM": Case("LUBM", MORE / "univ-bench.owl", (MORE / "university0-0.owl",)),
    "GALEN": Case("GALEN", MORE / "simple-galen.owl"),
    **{x: Case(x, MORE / f"{x.lower()}.owl") for x in ("MDM", "SWORE", "SUMO")},
    **{
        f"{x}, bare": Case(x, MORE / f"{x}.owl", hidden=(Kind.DISJOINT,))
        for x in ("cmt", "conference", "ekaw", "goodrelations", "cinema")
    },
}
CHARACTERISTICS = tuple(x for x in Kind if len(x.sorts) == 1 or x is Kind.INVERSE)
FITTED |= {x: Case(x, DATA / f"learning/{x}.owl.gz") for x in ("mutagenesis", "nctrer")}
FITTED |= {
    f"{name}, plain": FITTED[name]._replace(hidden=(*CHARACTERISTICS, Kind.DATA_RANGE))
    for name in ("ntn", "wine", "financial", "biopax", "LUBM", "dbpedia15k")
}
RELATED = [
    *("family", "ntn", "wine", "biopax", "financial", "carcinogenesis", "mutagenesis", "nctrer"),
    *("dbpedia50k", "dbpedia15k", "LUBM", "MDM", "SWORE"),
    *(name for name in FITTED if name.endswith(", plain")),
]
"""Those with relations between individuals."""
UNSEEN = {
    name: Case(name, MORE / file)
    for name, file in {
        "VIVO": "vivo.owl",
        "gist": "gist.ttl",
        "FaBiO": "fabio.ttl",
        "Music": "music.rdfs",
        "SWEET": "sweet.owl",
        "SIO": "sio.owl",
        "Mechanical engineering": "mechanical.owl",
        "ESG": "esg.owl",
    }.items()
}
"""No weight is fitted on these."""


@cache
def ontology(path: Path) -> Ontology:
    if path.name != "oeo.omn":
        return read_ontology(path, ignore_missing_imports=True)
    with TemporaryDirectory() as folder:  # it needs BFO beside it
        shutil.copytree(path.parent, Path(folder, "oeo"), copy_function=shutil.copyfile)
        Path(folder, "oeo").chmod(0o700)
        shutil.copyfile(DATA / "hierarchies/bfo-2.0.owl", Path(folder, "oeo/bfo.owl"))
        return read_ontology(Path(folder, "oeo/oeo.omn"))


def reviewer(case: Case) -> Reviewer:
    kb = ontology(case.path)
    whole, size = kb, len(kb.axioms(Kind.SUBCLASS))
    kb = kb.without([x for x in kb.logical_axioms if x.kind.is_tallied and x.kind in case.hidden])
    for kind in (each for each in case.hidden if not each.is_tallied):
        kept = np.random.default_rng(0).permutation(size) >= size / 6
        kb = with_pairs(kb, kind, kb.axioms(kind)[kept] if kind is Kind.SUBCLASS else no_pairs())
    if Kind.SUBCLASS not in case.hidden:
        return Reviewer(kb, data=case.data)
    # The data keeps the types that the hidden axioms gave it.
    evidence = read_evidence(whole, case.data).stated
    facts = replace(evidence.facts, sets=evidence.types.closed)
    return Reviewer(kb, data=Evidence(kb.with_data(evidence.kb.data), facts).inferred(Reasoner()))


def digest(axiom: Axiom) -> str:
    """Verdicts go by this, so that the repository holds nothing of the ontologies."""
    return hashlib.sha256(str(axiom.ordered()).encode()).hexdigest()[:12]


def verdicts(for_fitting: bool = False) -> dict[str, bool]:
    """Some were given only to judge the final lists, and no weight is fitted on them."""
    rows = (line.split("\t") for line in VERDICTS.read_text("utf-8").splitlines()[2:])
    return {key: x == "right" for key, x, use in rows if use == "fit" or not for_fitting}
