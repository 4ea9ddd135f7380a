"""Learning from the schema alone, and active learning. Name sections to run only those."""

import sys
import time
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from edits import with_pairs
from hermit import Hermit, document
from measure import DATA, process_cost, table
from sklearn.feature_extraction.text import TfidfVectorizer

from axiomscore.arrays import Floats, Ids, Mask, row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.evidence.exact import count_axioms
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.active_review import review_candidates
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.findings import suggest
from axiomscore.operations.reviewer import Reviewer
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.schema.exercises import needed_edges
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.words import words
from axiomscore.reasoning.normalise import Normaliser
from axiomscore.reasoning.saturation import Saturation

MONDO = DATA / "hierarchies/mondo.nt.gz"
HIERARCHIES = {
    "MONDO": MONDO,
    "Cell Ontology": DATA / "hierarchies/cl.owl.gz",
    "schema.org": DATA / "hierarchies/schemaorg-30.ttl.gz",
}
DISJOINT = {
    "pizza": DATA / "hierarchies/pizza.owl",
    "biopax": DATA / "kb/biopax.owl",
    "financial": DATA / "kb/financial.owl",
}
SEEDS = (0, 1, 2)


def axiom_of(kb: Ontology, kind: Kind, pair: Ids) -> Axiom:
    return Axiom(kind, tuple(kb.classes.iris[term] for term in pair))


def pairs_of(kb: Ontology, axioms: list[Axiom]) -> Ids:
    ids = [[kb.classes.ids[str(iri)] for iri in axiom.operands] for axiom in axioms]
    return np.array(ids, dtype=np.int64).reshape(-1, 2)


def without(kb: Ontology, edges: Ids) -> Ontology:
    node, pairs = kb.hierarchy.node, kb.axioms(Kind.SUBCLASS)
    gone = np.isin(node[pairs] @ [len(node), 1], node[edges] @ [len(node), 1])
    return with_pairs(kb, Kind.SUBCLASS, pairs[~gone])


def hide_parents(kb: Ontology, several: bool, seed: int) -> tuple[Ontology, Ids]:
    """Take one non-redundant parent from 500 classes, or from a tenth if that is fewer."""
    schema, random = Schema(kb), np.random.default_rng(seed)
    edges = random.permutation(schema.edges[needed_edges(schema)])
    _, first, parents = np.unique(edges[:, 0], return_index=True, return_counts=True)
    drawn = schema.representative[random.permutation(edges[first[parents > several]])]
    count = min(500, len(drawn) // 10)
    # What a class's own definition entails is not missing.
    rest = without(kb, drawn[: 2 * count])
    above = Saturation(Normaliser(rest.signature, rest.logical_axioms).theory).of
    hidden = np.array([(x, y) for x, y in drawn[: 2 * count].tolist() if y not in above(x)])[:count]
    return without(kb, hidden), hidden


def suggested_ranks(reviewer: Reviewer, hidden: Ids) -> Iterator[tuple[float, float]]:
    """Each hidden parent's rank among its class's ten suggestions, and the seconds taken."""
    kb = reviewer.kb
    for child, parent in hidden:
        start = time.perf_counter()
        found = reviewer.suggest([Kind.SUBCLASS], [kb.classes.iris[child]])
        took = time.perf_counter() - start
        parents = kb.hierarchy.node[pairs_of(kb, [each.axiom for each in found])[:, 1]]
        hits = np.flatnonzero(parents == kb.hierarchy.node[parent])
        yield hits[0] + 1 if len(hits) else np.inf, took


def tfidf_ranks(kb: Ontology, hidden: Ids) -> Floats:
    """By the cosine of labels, without ancestors and descendants. Ties share their mean rank."""
    vectors = TfidfVectorizer(analyzer=words).fit_transform(map(kb.classes.label, kb.classes.iris))
    cosines = (vectors[hidden[:, 0]] @ vectors.T).toarray()
    cosines[(kb.hierarchy.ancestors + kb.hierarchy.ancestors.T)[hidden[:, 0]].nonzero()] = -1
    own = np.take_along_axis(cosines, hidden[:, 1:], axis=1)
    ranks: Floats = (cosines > own).sum(axis=1) + ((cosines == own).sum(axis=1) + 1) / 2
    return ranks


def parent_rows() -> Iterator[list[object]]:
    for name, path in HIERARCHIES.items():
        whole = read_ontology(path, ignore_missing_imports=True)
        for several in (False, True):
            ours, theirs = [], []
            for seed in range(1 if len(whole.classes) > 5000 else 10 if several else 5):
                kb, hidden = hide_parents(whole, several, seed)
                ours += list(suggested_ranks(Reviewer(kb), hidden))
                theirs += list(tfidf_ranks(kb, hidden))
            ranks, times = np.array(ours).T
            figures = [
                np.mean(f) for r in (ranks, np.array(theirs)) for f in (r <= 10, (r <= 10) / r)
            ]
            which = "several parents" if several else "any"
            yield [name, which, len(ranks), *figures, np.median(times) * 1000]


def parents() -> None:
    header = ["Ontology", "Classes with", "Hidden", "Hits@10", "MRR"]
    table([*header, "TF-IDF hits@10", "TF-IDF MRR", "ms a class"], parent_rows())


def hidden_pairs(kb: Ontology, whole_groups: bool, seed: int) -> Mask:
    """Half of the declared pairs, or all those among the children of half of the parents."""
    pairs, random = kb.axioms(Kind.DISJOINT), np.random.default_rng(seed)
    if not whole_groups:
        return random.permutation(len(pairs)) < len(pairs) // 2
    left, right = (kb.hierarchy.node_parents[side] for side in kb.hierarchy.node[pairs.T])
    shared = left.multiply(right).tocsr()
    groups = random.permutation(np.unique(shared.indices))
    hidden: Mask = np.diff(shared[:, groups[: len(groups) // 2]].indptr) > 0
    return hidden


def sibling_rule(kb: Ontology) -> Ids:
    """Siblings with no common descendant, defined classes aside."""
    children = kb.hierarchy.node_parents[kb.hierarchy.node].T.tocsr()
    groups = (set(row(children, node).tolist()) - kb.defined for node in range(kb.hierarchy.nodes))
    pairs = np.array(sorted({pair for group in groups for pair in combinations(sorted(group), 2)}))
    open_pairs: Ids = pairs[~kb.logic.share_descendant(*pairs.T) & ~kb.logic.disjoint(*pairs.T)]
    return open_pairs


class Judge:
    """What HermiT makes of a disjointness, given the whole ontology."""

    def __init__(self, kb: Ontology) -> None:
        self._kb, self._text = kb, document(kb.origin.files[0])
        self._hermit = Hermit(self._text)
        self._empty = self._hermit.empty()

    def count(self, pairs: Ids) -> list[int]:
        """How many are entailed, refuted and undecided."""
        rest = pairs[~self._kb.logic.disjoint(*pairs.T)]
        iris = self._kb.classes.iris
        rest = rest[[not self._hermit.disjoint(iris[left], iris[right]) for left, right in rest]]
        refuted = sum(self._breaks(pair[None]) for pair in rest) if self._breaks(rest) else 0
        return [len(pairs) - len(rest), refuted, len(rest) - refuted]

    def _breaks(self, pairs: Ids) -> bool:
        after = Hermit(self._text, [axiom_of(self._kb, Kind.DISJOINT, pair) for pair in pairs])
        return not (after.consistent and after.empty() <= self._empty)


def disjoint_rows() -> Iterator[list[object]]:
    for name, path in DISJOINT.items():
        whole = read_ontology(path, ignore_missing_imports=True)
        judge, declared = Judge(whole), whole.axioms(Kind.DISJOINT)
        for whole_groups in (False, True):
            totals = np.zeros(6, dtype=int)
            for seed in SEEDS:
                hidden = hidden_pairs(whole, whole_groups, seed)
                kb = with_pairs(whole, Kind.DISJOINT, declared[~hidden])
                found = pairs_of(kb, [f.axiom for f in suggest(kb, kinds=[Kind.DISJOINT], top=0)])
                mended = (
                    with_pairs(kb, Kind.DISJOINT, np.vstack([declared[~hidden], added]))
                    for added in (found, sibling_rule(kb))
                )
                back = [each.logic.disjoint(*declared[hidden].T).sum() for each in mended]
                totals += [hidden.sum(), *judge.count(found), *back]
            which = "whole groups" if whole_groups else "half the pairs"
            yield [name, which, *totals[:4].tolist(), *(totals[4:] / totals[0])]


def disjointness() -> None:
    header = ["Ontology", "Hidden", "Pairs", "Entailed", "Refuted", "Undecided"]
    table([*header, "Recall", "Rule's recall"], disjoint_rows())


def active_rows() -> Iterator[list[object]]:
    kb = read_ontology(DATA / "kb/db100k/dbpedia-2025.owl.gz", ignore_missing_imports=True)
    evidence = read_evidence(kb, DATA / "kb/db100k/types.nt.gz")
    populated = np.flatnonzero((evidence.sizes > 0) & (kb.hierarchy.node > 0))
    every = np.array(list(combinations(populated, 2)))

    def oracle(axiom: Axiom) -> float:
        return float(count_axioms(evidence, [axiom]).score[0])

    def error(kind: Kind, taught: Ids, test: Ids) -> float:
        model = regressor("auto", kb, kind).fit(taught, evidence.counts(kind, *taught.T).score)
        misses = model.predict(test) - evidence.counts(kind, *test.T).score
        return float(np.sqrt(np.mean(misses**2)))

    for kind in (Kind.SUBCLASS, Kind.DISJOINT):
        errors = []
        for seed in SEEDS:
            pairs = every if kind.symmetric else np.vstack([every, every[:, ::-1]])
            pool, test = np.array_split(np.random.default_rng(seed).permutation(pairs), 2)
            candidates = [axiom_of(kb, kind, pair) for pair in pool]
            answers = review_candidates(kb, oracle, candidates=candidates, budget=500, seed=seed)
            asked = pairs_of(kb, [answer.axiom for answer in answers])
            runs = pool[:500], pool[:1000], asked[:250], asked
            errors.append([error(kind, taught, test) for taught in runs])
        yield [kind, len(pool), *(f"{mean:.4f}" for mean in np.mean(errors, axis=0))]


def active() -> None:
    header = ["Type", "Candidates", "500 random", "1,000 random", "250 active", "500 active"]
    table(header, active_rows())


def scale() -> None:
    classes = len(read_ontology(MONDO).classes)
    seconds, megabytes = process_cost([sys.executable, "-m", "axiomscore", "suggest", MONDO])
    figures = [classes, seconds, seconds / classes * 1000, megabytes]
    table(["Command", "Classes", "Seconds", "ms a class", "Peak MB"], [["suggest", *figures]])


def main() -> None:
    for section in (parents, disjointness, active, scale):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            section()


if __name__ == "__main__":
    main()
