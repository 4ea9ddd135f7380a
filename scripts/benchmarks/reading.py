"""How fast ontologies, data and axioms are read."""

import gzip
import sys
from collections import deque
from functools import partial

import pyoxigraph
from measure import DATA, process_cost, seconds, table

from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.vocabulary import Signature
from axiomscore.ontology.candidates import read_candidates
from axiomscore.ontology.read import read_ontology
from axiomscore.ontology.triples import read_triples

CELL_ONTOLOGY = DATA / "hierarchies/cl.owl.gz"
READERS = {
    "rdflib": "import gzip, rdflib; rdflib.Graph().parse(gzip.open(path), format='xml')",
    "axiomscore": "import axiomscore; axiomscore.read_ontology(path)",
}
ONTOLOGIES = [
    *(f"formats/pizza.{syntax}" for syntax in ("rdf", "ttl", "owx", "ofn", "omn")),
    *("paper/dbpedia-2015-04.owl.gz", "formats/schemaorg-30.jsonld.gz", "hierarchies/mondo.nt.gz"),
]


def against_rdflib() -> None:
    costs = {
        name: process_cost([sys.executable, "-c", f"path = {str(CELL_ONTOLOGY)!r}; {code}"])
        for name, code in READERS.items()
    }
    table(
        ["Cell Ontology", "Seconds", "Peak MB", "Times faster"],
        ([name, *row, costs["rdflib"][0] / row[0]] for name, row in costs.items()),
    )


def ontologies() -> None:
    def row(name: str) -> list[object]:
        kb = read_ontology(DATA / name)
        took = seconds(partial(read_ontology, DATA / name))
        return [f"`{name}`", len(kb.classes) - 1, kb.fingerprint[:8], 1000 * took]

    table(["Ontology", "Classes", "Fingerprint", "Milliseconds"], map(row, ONTOLOGIES))


def streams() -> None:
    dump = DATA / "kb/db100k/types.nt.gz"
    triples = sum(1 for _ in read_triples(dump))

    def bare() -> None:
        with gzip.open(dump) as stream:
            deque(pyoxigraph.parse(stream.read(), pyoxigraph.RdfFormat.N_TRIPLES), 0)

    names = Names(Signature()).allowing_unknown()
    lines = read_candidates(DATA / "scored/complex-disjoint-axioms.txt")
    axioms = [text for _, text in lines if text.endswith(")")]
    rates = {
        "Triples of `db100k/types.nt.gz`": triples / seconds(lambda: deque(read_triples(dump), 0)),
        "The same, pyoxigraph alone": triples / seconds(bare),
        "Complex axioms parsed": len(axioms)
        / seconds(lambda: [parse_axiom(a, names) for a in axioms]),
    }
    table(["Stream", "A second"], rates.items())


def main() -> None:
    against_rdflib()
    ontologies()
    streams()


if __name__ == "__main__":
    main()
