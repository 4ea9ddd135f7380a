"""Inductive classification: its rates, its F1 beside two baselines, and its speed."""

import logging
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from measure import DATA, process_cost, seconds, table
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier

from axiomscore.arrays import Floats, Ids, Mask, Sparse
from axiomscore.axioms.terms import Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.individuals.classification import Answers, classify_all, memberships
from axiomscore.individuals.context import membership
from axiomscore.individuals.estimators import METHODS
from axiomscore.individuals.features import default_features, gives_away
from axiomscore.ontology.facts import used_sets
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.individuals import classify

KB = DATA / "kb"
SEED = 0  # the defaults were chosen on seeds from 100 up


class Hidden:
    """The data after some individuals have lost the classes in a mask."""

    def __init__(self, evidence: Evidence, individuals: Ids, classes: Mask) -> None:
        facts = evidence.population.facts
        kept = evidence.types.closed.multiply(~classes).tocsr()
        kept.eliminate_zeros()
        set_of = facts.set_of.copy()
        set_of[individuals] += len(facts.unnamed)
        sets = vstack([facts.sets, kept], format="csr")
        sets, set_of, unnamed = used_sets(sets, set_of, np.tile(facts.unnamed, 2))
        facts = replace(facts, sets=sets, set_of=set_of, unnamed=unnamed)
        self.evidence = Evidence(evidence.kb, facts)
        self.features = default_features(self.evidence)
        self.members = membership(self.evidence, self.features)

    def answers(
        self, query: Term, method: str, force: bool = False, test: Ids | None = None
    ) -> Answers:
        kept = np.flatnonzero(~gives_away(self.evidence, self.features, query))
        features, members = [self.features[column] for column in kept], self.members[:, kept]
        estimator = METHODS[method]
        return classify_all(
            self.evidence, query, features, members, estimator, force=force, held_out=test
        )


def deciding(evidence: Evidence, query: str, both_ways: bool) -> Mask:
    """The classes that settle membership: those under the query, and those apart from it."""
    kb, term = evidence.kb, evidence.kb.classes.ids[query]
    terms, asked = np.arange(len(kb.classes)), np.full(len(kb.classes), term)
    apart = kb.logic.disjoint(terms, asked) | (evidence.overlaps[[term]].toarray()[0] == 0)
    mask: Mask = kb.hierarchy.below(terms, asked) | (apart & both_ways)
    return mask


def rates(truth: Ids, found: Ids) -> Floats:
    """Match, omission, commission and induction, then the match among members; in percent."""
    omitted, induced = (truth != 0) & (found == 0), (truth == 0) & (found != 0)
    cases = truth == found, omitted, truth * found < 0, induced, found[truth > 0] > 0
    return np.array([100 * case.mean() for case in cases])


def ten_folds(name: str, methods: list[str], both_ways: bool) -> Iterator[list[object]]:
    evidence = read_evidence(KB / f"{name}.owl", inference=False)
    distinct = evidence.kb.hierarchy.representative[1:]
    queries = [evidence.kb.classes.iris[term] for term in distinct if evidence.sizes[term] >= 10]
    truth = np.array([memberships(evidence, query)[0] for query in queries])
    found = {method: np.zeros_like(truth) for method in methods}
    for _, test in KFold(10, shuffle=True, random_state=SEED).split(truth.T):
        for index, query in enumerate(queries):
            hidden = Hidden(evidence, test, deciding(evidence, query, both_ways))
            for method in methods:
                answers = hidden.answers(query, method, test=None if both_ways else test)
                found[method][index, test] = answers.predictions[test]
    if not both_ways:
        found["always no"] = -np.ones_like(truth)
    for method, predictions in found.items():
        means = np.mean(list(map(rates, truth, predictions)), axis=0)
        yield [name, len(queries), method, *(f"{rate:.1f}" for rate in means)]


def untyped() -> Iterator[list[object]]:
    folder = KB / "dbpedia50k"
    data = [folder / "class_assertions.owl.gz", folder / "relations.nt.gz"]
    evidence = read_evidence(folder / "ontology.owl", data, inference=False)
    population = evidence.population
    typed = np.random.default_rng(SEED).permutation(np.flatnonzero(population.set_of))
    test, train = np.split(typed, [len(typed) // 5])
    shares = evidence.sizes / len(typed)
    queries = list(compress(evidence.kb.classes.iris, (shares >= 0.02) & (shares <= 0.6)))
    truth = np.column_stack([evidence.extension(query) for query in queries])

    def row(name: str, found: list[Mask]) -> list[object]:
        return [name, len(queries), f1_score(truth[test], np.transpose(found), average="macro")]

    properties = floats(vstack([population.subjects, population.objects]).T)
    for name, model in (
        ("plain k-NN", KNeighborsClassifier()),
        ("logistic regression", LogisticRegression()),
    ):
        yield row(
            name,
            [model.fit(properties[train], y[train]).predict(properties[test]) for y in truth.T],
        )
    hidden = Hidden(evidence, test, np.ones(len(evidence.types.sizes), dtype=bool))
    for method, force in [("svm", False), *((method, True) for method in METHODS)]:
        found = [hidden.answers(query, method, force).predictions[test] > 0 for query in queries]
        yield row(method + ", forced" * force, found)


def speed() -> Iterator[list[object]]:
    ontology, data = KB / "db100k" / "dbpedia-2025.owl.gz", KB / "db100k" / "types.nt.gz"
    query = "http://dbpedia.org/ontology/MusicalArtist"
    command = [sys.executable, "-m", "axiomscore", "classify", ontology, "--data", data]
    costs = {m: process_cost([*command, "--class", query, "--method", m]) for m in ("svm", "knn")}

    evidence = read_evidence(ontology, data, inference=False)
    features = default_features(evidence)
    members = floats(membership(evidence, features))
    members = members[:, ~gives_away(evidence, features, query)].toarray()
    model = KNeighborsClassifier(algorithm="brute").fit(members, memberships(evidence, query)[0])
    # Each query costs the same, and all of them take minutes.
    brute = 20 * seconds(lambda: model.predict(members[::20]), repeats=1)
    yield ["scikit-learn's brute-force k-NN: 20 × the time for a twentieth", brute, "", ""]
    for method, (wall, megabytes) in costs.items():
        warm = seconds(partial(classify, evidence.kb, query, data=evidence, method=method))
        yield [f"`classify`, {method}, from loaded data", warm, brute / warm, ""]
        yield [f"the command, {method}, from files to CSV", wall, brute / wall, megabytes]


def floats(matrix: Sparse) -> Sparse:
    return csr_matrix(matrix, dtype=np.float32)


def main() -> None:
    logging.disable(logging.WARNING)
    # First, while this process is small: a child's peak memory starts from its parent's.
    table(["db100k", "Seconds", "Times faster", "Peak MB"], speed())
    names = "ntn", "biopax", "financial", "wine"
    header = ["Data", "Classes", "Method", "Match", "Omission", "Commission", "Induction"]
    for methods, both_ways in (["svm", "knn"], False), (["svm"], True):
        rows = (row for name in names for row in ten_folds(name, methods, both_ways))
        table([*header, "Members found"], rows)
    table(["dbpedia50k", "Classes", "Macro F1"], untyped())


if __name__ == "__main__":
    main()
