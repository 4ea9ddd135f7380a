"""The exact scorer: its speed beside SPARQL, the cost of loading, and how both grow."""

import gzip
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyoxigraph
from measure import DATA, process_cost, seconds, table
from sparql_baseline import SparqlScorer

from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from axiomscore.ontology.candidates import read_candidates
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.assess import assess, read_evidence

FOLDER = DATA / "kb" / "db100k"
SPARQL_SAMPLE = 100
CLASSES = 1000
EX = "http://example.org/"


def against_sparql(scratch: Path) -> None:
    kb, types, saved = (
        read_ontology(FOLDER / "dbpedia-2025.owl.gz"),
        scratch / "types.nt",
        scratch / "saved",
    )
    types.write_bytes(gzip.decompress((FOLDER / "types.nt.gz").read_bytes()))
    evidence = read_evidence(kb, types)
    evidence.save(saved)
    loading = {
        "pyoxigraph's bare parse": seconds(lambda: deque(pyoxigraph.parse(path=types), 0), 5),
        "`read_evidence`": seconds(lambda: read_evidence(kb, types), 5),
        "`read_evidence`, saved": seconds(lambda: read_evidence(kb, saved), 5),
    }
    bare = next(iter(loading.values()))
    table(["Loading", "Seconds", "× bare parse"], ((k, t, t / bare) for k, t in loading.items()))

    texts = [text for _, text in read_candidates(FOLDER / "expected-counts.csv")]
    rows = assess(kb, texts, data=evidence)
    axioms = [row.axiom for row in rows]
    sample = assess(kb, axioms[:: len(rows) // SPARQL_SAMPLE], data=evidence, inference=False)
    sparql = SparqlScorer(kb, [types])

    def query() -> None:
        for row in sample:
            assert sparql.counts(row.axiom) == row[1:4], row.axiom

    each = {
        f"SPARQL on Oxigraph ({len(sample)} of them)": seconds(query, 1) / len(sample),
        "`assess`, parsed axioms": seconds(lambda: assess(kb, axioms, data=evidence)) / len(rows),
        "`assess`, from text": seconds(lambda: assess(kb, texts, data=evidence)) / len(rows),
    }
    slowest = next(iter(each.values()))
    table(
        [f"{len(rows):,} axioms", "µs each", "× faster"],
        ((name, time * 1e6, slowest / time) for name, time in each.items()),
    )


def write_dump(path: Path, triples: int, types_each: int) -> None:
    """Each individual's types lie far apart in the file, and small classes are the most."""
    rng = np.random.default_rng(0)
    ends = [f"> <{RDF}type> <{EX}C{n}> .\n" for n in range(CLASSES)]
    with path.open("w") as stream:
        for _ in range(types_each):
            classes = (CLASSES * rng.random(triples // types_each) ** 4).astype(np.int16).data
            stream.writelines(f"<{EX}resource/Item_{n}{ends[c]}" for n, c in enumerate(classes))


def growth(scratch: Path) -> Iterator[tuple[object, ...]]:
    ontology, axioms, dump = (scratch / name for name in ("o.nt", "axioms.txt", "dump.nt"))
    links = (f"<{EX}C{n}> <{RDFS}subClassOf> <{EX}C{n // 8}> .\n" for n in range(1, CLASSES))
    ontology.write_text(f"<{EX}C0> <{RDF}type> <{OWL}Class> .\n" + "".join(links))
    axioms.write_text("".join(f"C{n} SubClassOf C{n % 100}\n" for n in range(CLASSES)))
    command = [sys.executable, "-m", "axiomscore", "assess", ontology, axioms, "--data", dump]
    for millions, types_each in ((5, 4), (10, 4), (20, 4), (20, 1)):
        write_dump(dump, millions * 10**6, types_each)
        time, megabytes = process_cost(command)
        yield millions * 10**6, millions * 10**6 // types_each, time, time / millions, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # First, because a child's peak memory starts at its parent's.
        header = ["Type triples", "Individuals", "Seconds", "Seconds a million", "Peak MB"]
        table(header, growth(Path(scratch)))
        against_sparql(Path(scratch))


if __name__ == "__main__":
    main()
