"""Our reasoning against HermiT's, ELK's and the W3C's tests. Name sections to run only those."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from edits import with_pairs
from hermit import Hermit
from measure import DATA, table
from random_ontologies import PROFILES, Case

import axiomscore
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.triples import read_triples
from axiomscore.reasoning.reasoner import Reasoner

W3C = Path(os.environ.get("AXIOMSCORE_W3C_TESTS", DATA / "w3c/all.rdf"))
COUNTED = (
    "consistent",
    "inconsistent",
    "findings",
    "entailed subsumptions",
    "suggestions",
    "accepted",
    "refused",
)


def random(folder: Path) -> None:
    counts, objections = defaultdict[str, Counter[str]](Counter), defaultdict[str, list[str]](list)
    for seed in range(10_000, 11_000):
        case = Case(seed, folder)
        objections[case.profile] += [f"{seed}: {each}" for each in set(case.objections())]
        counts[case.profile] += case.checked
    rows = (
        [x, *map(counts[x].__getitem__, COUNTED), ", ".join(objections[x]) or 0] for x in PROFILES
    )
    table(["Profile", *map(str.capitalize, COUNTED), "Disagreements"], rows)


def w3c_tests() -> Iterator[tuple[str, str, bool, str]]:
    """The profile, name, consistency and text of each that is in OWL 2 DL and imports nothing."""
    tests: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for quad in read_triples(W3C):
        value = getattr(quad.object, "value", "")
        key = quad.predicate.value.rpartition("#")[2]
        tests[quad.subject][key].append(value if "Premise" in key else value.rpartition("#")[2])
    for test in tests.values():
        kinds = {"ConsistencyTest", "InconsistencyTest"}.intersection(test["type"])
        if kinds and "DL" in test["species"] and not test["importedOntology"]:
            text = (test["fsPremiseOntology"] or test["rdfXmlPremiseOntology"])[0]
            profile = "OWL 2 RL" if "RL" in test["profile"] else "The rest of OWL 2 DL"
            yield profile, test["identifier"][0], "ConsistencyTest" in kinds, text


def w3c(folder: Path) -> None:
    results: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for profile, name, consistent, text in w3c_tests():
        (path := folder / "test.owl").write_text(text, "utf-8")
        try:
            found = axiomscore.audit(path)
            clash = any(x.violators or x.axiom.operands[0] == THING for x in found)
            outcome = (
                "Unchecked"
                if found.unchecked and not clash
                else "Wrong"
                if clash == consistent
                else "Right"
            )
        except AxiomScoreError:
            outcome = "Refused"
        results[profile][outcome].append(name)
    others = "Wrong", "Unchecked", "Refused"
    rows = (
        [
            profile,
            sum(map(len, x.values())),
            len(x["Right"]),
            *(", ".join(x[k]) or 0 for k in others),
        ]
        for profile, x in sorted(results.items())
    )
    table(["Profile", "Tests", "Right", *others], rows)


def elk(_: Path) -> None:
    kb = axiomscore.read_ontology(DATA / "hierarchies/cl.owl.gz", ignore_missing_imports=True)
    faults, ids, edges = axiomscore.audit(kb), kb.classes.ids, kb.axioms(Kind.SUBCLASS)
    # The release has its inferred parents written in, so those of defined classes are taken out.
    bare = with_pairs(kb, Kind.SUBCLASS, edges[~np.isin(edges[:, 0], list(kb.defined))])
    knowledge = axiomscore.Reviewer(bare).pipeline.context.knowledge
    stated = [each for each in knowledge.axioms if each.kind != "DLSafeRule"]
    answer = Reasoner("elk").task().ask(stated, kb.classes.iris, classify=True)
    parents = [(ids[child], ids[parent]) for child, parent in answer.parents if child != parent]
    missed = sum(parent not in knowledge.saturation.of(child) for child, parent in parents)
    tests = ([*x.causes, f"ClassAssertion(<{x.axiom.operands[0]}> <urn:x>)"] for x in faults)
    confirmed = sum(not Hermit(more=each).consistent for each in tests)
    table(
        [
            "ELK's direct parents",
            "Missed by us",
            "Unsatisfiable, ELK",
            "Ours",
            "Confirmed by HermiT",
        ],
        [[len(parents), missed, len(answer.empty), len(faults), confirmed]],
    )


if __name__ == "__main__":
    for section in (random, w3c, elk):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as name:
                section(Path(name))
