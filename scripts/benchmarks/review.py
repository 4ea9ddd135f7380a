"""How right, safe and quick `suggest` and `audit` are on the public data."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from edits import with_pairs
from hermit import Hermit, document
from measure import DATA, seconds, table

from axiomscore.arrays import no_pairs
from axiomscore.axioms.kinds import Kind
from axiomscore.curation.finding import Standing
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.ontology import Assertions, Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.findings import audit, suggest
from axiomscore.operations.reviewer import Reviewer

KB = DATA / "kb"
DB100K = KB / "db100k/dbpedia-2025.owl.gz", [KB / "db100k/types.nt.gz"]
DBPEDIA50K = (
    KB / "dbpedia50k/ontology.owl",
    [KB / "dbpedia50k/class_assertions.owl.gz", KB / "dbpedia50k/relations.nt.gz"],
)
SMALL = [KB / f"{name}.owl" for name in ("ntn", "wine", "biopax", "financial")]
PIZZA = DATA / "hierarchies/pizza.owl"
REMOVED, POPULATED, SEEDS = 20, 20, 5
Row = Sequence[object]


def read(path: Path) -> Ontology:
    return read_ontology(path, ignore_missing_imports=True)


def audits() -> Iterator[Row]:
    for path, data in [DB100K, *((path, []) for path in (*SMALL, PIZZA))]:
        found = audit(read(path), data=data)
        standings = Counter(each.standing for each in found)
        against = [each.counterexamples or 0 for each in found]
        counts = standings[Standing.VIOLATED], sum(against), max(against, default=0)
        yield path.name, *counts, standings[Standing.UNSATISFIABLE]


def spelled_out(evidence: Evidence) -> Assertions:
    iris, population, closed = (
        evidence.signature.classes.iris,
        evidence.population,
        evidence.types.closed,
    )
    rows, columns = closed[population.set_of].nonzero()
    return Assertions([(population.names[r], iris[c]) for r, c in zip(rows, columns, strict=True)])


def recovery() -> Iterator[Row]:
    """Remove parents that no other axiom implies, from classes with enough individuals."""
    for path, data in (DB100K, DBPEDIA50K):
        evidence = read_evidence(read(path), data, inference=False)
        kb = replace(evidence.kb, assertions=spelled_out(evidence))
        edges, own = kb.axioms(Kind.SUBCLASS), Reviewer(kb).pipeline.context.scope
        eligible = [
            index
            for index, (child, parent) in enumerate(edges.tolist())
            if parent
            and evidence.sizes[child] >= POPULATED
            and own.covers(Kind.SUBCLASS, child, parent).all()
        ]
        tally: Counter[str] = Counter()
        for seed in range(SEEDS):
            removed = np.random.default_rng(seed).choice(eligible, REMOVED, replace=False)
            kept = np.delete(edges, removed, axis=0)
            cut = with_pairs(kb, Kind.SUBCLASS, kept)
            lost = edges[removed][~cut.hierarchy.below(*edges[removed].T)]
            found = suggest(cut, kinds=[Kind.SUBCLASS], top=0)
            pairs = [[kb.classes.ids[str(iri)] for iri in each.axiom.operands] for each in found]
            mended = with_pairs(kb, Kind.SUBCLASS, np.vstack([kept, pairs]))
            tally["lost"] += len(lost)
            tally["same"] += sum(pair in pairs for pair in lost.tolist())
            tally["entailed"] += int(mended.hierarchy.below(*lost.T).sum())
        yield (
            path.parent.name,
            tally["lost"],
            *(tally[k] / tally["lost"] for k in ("same", "entailed")),
        )


def safety() -> Iterator[Row]:
    for path in (*SMALL, PIZZA):
        kb = read(path)
        found = suggest(kb, top=0)
        before, after = Hermit(text := document(path)), Hermit(text, [x.axiom for x in found])
        yield (
            path.name,
            len(found),
            "yes" if after.consistent else "no",
            len(after.empty() - before.empty()),
        )


def domains_and_ranges() -> Iterator[Row]:
    kb, kinds = read(DBPEDIA50K[0]), (Kind.DOMAIN, Kind.RANGE)
    hidden = with_pairs(with_pairs(kb, Kind.DOMAIN, no_pairs()), Kind.RANGE, no_pairs())
    evidence = read_evidence(hidden, DBPEDIA50K[1])
    declared: dict[tuple[Kind, int], list[int]] = {}
    for kind in kinds:
        for property_id, stated in kb.axioms(kind).tolist():
            if stated and property_id in evidence.population.used:
                declared.setdefault((kind, property_id), []).append(stated)
    typed = {kind: evidence.population.usage(kind)[:, 1:].sum(axis=1) for kind in kinds}
    found = suggest(hidden, data=evidence, kinds=kinds, top=0)
    for name, uses, standings in [
        ("suggested", 30, {Standing.SUGGESTED}),
        ("with questions", 10, set(Standing)),
    ]:
        tally: Counter[str] = Counter()
        for (kind, (left, right)), *_ in (each for each in found if each.standing in standings):
            stated = np.array(declared.get((kind, kb.properties.ids[str(left)]), []), dtype=int)
            ours = np.full(len(stated), kb.classes.ids[str(right)])
            wider, narrower = kb.hierarchy.below(stated, ours), kb.hierarchy.below(ours, stated)
            tally["judged"] += len(stated) > 0
            tally["same"] += bool((wider & narrower).any())
            tally["entailed"] += bool(wider.any())
            tally["all"] += 1
        reachable = sum(typed[kind][property_id] >= uses for kind, property_id in declared)
        same, judged = tally["same"], tally["judged"]
        shares = same / judged, tally["entailed"] / judged, same / len(declared), same / reachable
        yield name, tally["all"], judged, *shares


def speed() -> Iterator[Row]:
    path, data = DB100K
    loading = seconds(lambda: read_evidence(path, data))
    yield "load db100k", loading, 1.0
    for name, operation in (("audit", audit), ("suggest", suggest)):
        taken = seconds(partial(operation, path, data=data))
        yield f"load and {name}", taken, taken / loading


def one_class() -> Iterator[Row]:
    for name in ("cl.owl.gz", "mondo.nt.gz"):
        reviewer = Reviewer(read(DATA / "hierarchies" / name))
        iris = np.random.default_rng(0).choice(reviewer.kb.classes.iris[1:], 101).tolist()
        first, *later = (seconds(partial(reviewer.suggest, classes=[c]), 1) for c in iris)
        yield name, first, 1000 * statistics.median(later), 1000 * float(np.quantile(later, 0.95))


def main() -> None:
    table(["Audit", "Violated axioms", "Violations", "Most of one", "Unsatisfiable"], audits())
    table(["Parents removed from", "Lost", "Suggested", "Entailed by suggestions"], recovery())
    table(
        ["All suggestions added to", "Suggestions", "Consistent", "Newly unsatisfiable"], safety()
    )
    columns = ["Precision, same", "Precision, same or wider", "Recall", "Recall, enough uses"]
    table(["Domains and ranges", "Found", "Declared", *columns], domains_and_ranges())
    table(["Step", "Seconds", "× loading"], speed())
    table(["One class of", "First call, s", "Median, ms", "95th percentile, ms"], one_class())


if __name__ == "__main__":
    main()
