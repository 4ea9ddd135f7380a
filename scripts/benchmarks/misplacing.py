"""Wrong parents: those that curators later removed, and classes that are moved on purpose."""

import gzip
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import corpus
import history
import numpy as np
from corpus import FITTED, ontology
from edits import with_pairs
from fitting import Judged
from measure import DATA
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from axiomscore.arrays import row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.namespaces import OBO
from axiomscore.curation.questions.parents import judged
from axiomscore.ontology.ontology import Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.reviewer import Reviewer
from axiomscore.prediction.schema.choice import Examples, fitted
from axiomscore.prediction.schema.misplaced import doubts, removal_clues
from axiomscore.prediction.schema.parents import ranker_for
from axiomscore.reasoning.normalise import Normaliser
from axiomscore.reasoning.saturation import Saturation

Edges = set[tuple[int, int]]
MOVED = 0.005
REMODELLED = ("so", "po", "envo", "hp", "doid", "fbbt", "eco")
"""The ontologies whose removals are fitted on."""
QUESTIONED = (*REMODELLED, "schema.org", "OEO", "db100k", "food", "mesh", "GALEN", "SUMO", "MONDO")


def _go(name: str) -> list[list[str]]:
    with gzip.open(DATA / f"history/go-2018/{name}.tsv.gz", "rt", encoding="utf-8") as stream:
        return [line.rstrip("\n").split("\t") for line in stream]


@cache
def release(name: str) -> Ontology:
    if name != "go":
        return ontology(FITTED[name].path) if name in FITTED else history.release(name)
    stanzas = [f"id: {term}\nname: {label}" for term, label in _go("labels")]
    stanzas += [f"id: {child}\nis_a: {parent}" for child, parent in _go("hierarchy")]
    with TemporaryDirectory() as folder:
        text = "\n\n[Term]\n".join(["format-version: 1.2\nontology: go", *stanzas])
        Path(folder, "go.obo").write_text(text.replace("GO_", "GO:"), "utf-8")
        return read_ontology(Path(folder, "go.obo"))


def removed(name: str) -> Edges:
    """The edges that no longer follow in the later release, where both classes are still live."""
    old = release(name)
    iris, ids = old.classes.iris, old.classes.ids
    edges = set(map(tuple, old.axioms(Kind.SUBCLASS).tolist()))
    if name == "go":
        rows = _go("retracted-by-2021")[1:]
        return edges & {tuple(ids.get(OBO + x.replace(":", "_")) for x in each) for each in rows}
    new = history.release(name, "new")
    live, later = history.live(old) & history.live(new), new.classes.ids
    above = Saturation(Normaliser(new.signature, new.logical_axioms).theory).of
    return {
        (child, parent)
        for child, parent in edges
        if {iris[child], iris[parent]} <= live
        and later[iris[parent]] not in above(later[iris[child]])
    }


def with_moves(kb: Ontology, seed: int, share: float = MOVED) -> tuple[Ontology, Edges]:
    """Some classes are moved from a parent to a sibling of it, which is not above them already."""
    random, edges, hierarchy = np.random.default_rng(seed), kb.axioms(Kind.SUBCLASS), kb.hierarchy
    edges, children = edges.copy(), hierarchy.node_parents.T.tocsr()
    usable, moved = kb.classes.usable, dict[int, int]()
    for at in random.permutation(np.flatnonzero(usable[edges].all(axis=1))):
        child, parent = edges[at].tolist()
        uncles = hierarchy.representative[
            children[row(hierarchy.node_parents, hierarchy.node[parent])].indices
        ]
        itself = np.full(len(uncles), child)
        related = hierarchy.below(itself, uncles) | hierarchy.below(uncles, itself)
        related |= hierarchy.below(uncles, np.full(len(uncles), parent))
        if len(uncles := uncles[usable[uncles] & ~related]) and child not in moved:
            moved[child] = edges[at, 1] = int(random.choice(uncles))
        if len(moved) >= share * len(edges):
            break
    return with_pairs(kb, Kind.SUBCLASS, np.unique(edges, axis=0)), set(moved.items())


def slip_prior(kbs: Iterable[Ontology], count: int = 36) -> dict[str, float]:
    """The few features that tell most in all these ontologies, taken one at a time."""
    parts = []
    for kb in kbs:
        found, names = doubts(ranker_for(kb, None, None, None))
        lessons = found.lessons()
        parts.append(lessons.take(np.random.default_rng(0).permutation(len(lessons.open))[:3000]))
    lessons, chosen = Examples.join(parts), [0]
    table, is_slip = lessons.features[:, 0].astype(float), lessons.right[:, 0]
    while True:
        own = lessons._replace(features=lessons.features[:, :, chosen])
        weights = fitted(own, np.zeros(len(chosen)), 1)
        if len(chosen) > count:
            weights[0] -= np.log(is_slip.sum() / (~is_slip).sum())
            return {names[x]: round(float(y), 2) for x, y in zip(chosen, weights, strict=True)}
        # A score test: how far each other feature would lower the loss.
        chance = expit(table[:, chosen] @ weights)
        spread = (table[:, chosen].T * chance * (1 - chance)) @ table
        known = (spread * np.linalg.solve(spread[:, chosen] + np.eye(len(chosen)), spread)).sum(0)
        gains = ((chance - is_slip) @ table) ** 2 / (chance * (1 - chance) @ table**2 + 1 - known)
        gains[chosen] = 0
        chosen.append(int(gains.argmax()))


def removal_weights() -> dict[str, float]:
    """Each ontology counts for at most 100 removals, and those under one parent for few."""
    tables, truths, shares = [], [], []
    for name in REMODELLED:
        ranker = ranker_for(release(name), None, None, None)
        found, names = doubts(ranker)
        found, gone = (
            found.take(found.is_real),
            {(*ranker.schema.node[[*x]],) for x in removed(name)},
        )
        truth = np.array([x in gone for x in zip(found.child, found.parent, strict=True)])
        share = truth / np.sqrt(np.maximum(np.bincount(found.parent, truth)[found.parent], 1))
        total = min(100, share.sum())
        clues = removal_clues(found, names)
        tables.append(np.array([*clues.values()]).T)
        truths.append(truth)
        shares.append(total * np.where(truth, share / share.sum(), 50 / (~truth).sum()))
    model = LogisticRegression(C=0.01).fit(*map(np.concatenate, (tables, truths, shares)))
    weights = zip(["any", *clues], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(x), 2) for name, x in weights}


def judged_parents() -> Iterator[Judged]:
    """The asserted parents that have a verdict. A question is right if the parent is wrong."""
    verdicts = corpus.verdicts(for_fitting=True)
    for name in QUESTIONED:
        context = Reviewer(release(name)).pipeline.context
        found = judged(context)
        assert found
        for at, edge in enumerate(found.edges.tolist()):
            if (key := corpus.digest(context.axiom(Kind.SUBCLASS, *edge))) in verdicts:
                clues = {name: x[at] for name, x in found.clues.items()}
                yield Judged(name, "misplaced", clues, not verdicts[key])
