"""Suggestions and placements against curators and verdicts. Name sections to run only those."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import corpus
import history
import numpy as np
from edits import with_pairs
from fitting import Judged, fitted_weights, judged_rows, placements
from measure import process_cost, table
from sklearn.feature_extraction.text import TfidfVectorizer

import axiomscore
from axiomscore.arrays import Floats, row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import THING
from axiomscore.curation.finding import Finding, Standing
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.confidence import WEIGHTS, confidence
from axiomscore.prediction.schema.words import words

Row = list[object]
TEXT_MODEL = "Xenova/all-MiniLM-L6-v2"
FIRST = 30
COMMAND = sys.executable, "-m", "axiomscore"


@cache
def verdicts() -> list[Judged]:
    return [*judged_rows(), *placements()]


@contextmanager
def fitted_without(name: str) -> Iterator[None]:
    shipped, group = dict(WEIGHTS), history.GROUPS.get(name, name)
    WEIGHTS.update(fitted_weights([each for each in verdicts() if each.group != group]))
    try:
        yield
    finally:
        WEIGHTS.update(shipped)


def votes(kb: Ontology, texts: list[str], themselves: list[int] | None = None) -> Floats:
    """Text × class: the ten classes with the most similar text vote for their parents."""
    terms = kb.classes
    own = [f"{terms.label(x)} {terms.definitions.get(x, '')}" for x in terms.iris]
    tfidf = TfidfVectorizer(analyzer=words, sublinear_tf=True).fit(own)
    likeness = (
        tfidf.transform(texts or [own[x] for x in themselves or ()]) @ tfidf.transform(own).T
    ).toarray()
    likeness *= terms.usable
    if themselves:
        likeness[np.arange(len(themselves)), themselves] = 0
    likeness *= likeness >= np.sort(likeness)[:, -10:-9]
    hierarchy = kb.hierarchy
    found: Floats = (likeness @ hierarchy.node_parents[hierarchy.node])[:, hierarchy.node]
    return found * terms.usable


def new_terms() -> Iterator[Row]:
    yield ["New terms of", "Terms", "Neighbours' vote", "`place`", "With `--text-model`"]
    for name in (*history.SPLITS, "so", "po"):
        yield [history.GROUPS.get(name, name), *_placed(name, None, TEXT_MODEL)]


def unseen() -> Iterator[Row]:
    yield ["New terms of", "Terms", "Neighbours' vote", "`place`"]
    for name, title in history.UNSEEN.items():
        yield [title, *_placed(name, None)]


def _placed(name: str, *text_models: str | None) -> Row:
    kb, terms = history.release(name), history.new_terms(name)
    best = votes(kb, [f"{x.entry.label} {x.entry.definition}" for x in terms]).argmax(axis=1)
    firsts = [[kb.classes.iris[each] for each in best]]
    for model in text_models:
        found = axiomscore.place(kb, [x.entry for x in terms], top=1, text_model=model)
        firsts.append([each.parent for each in found])
    right = (np.mean([p in x.parents for p, x in zip(y, terms, strict=True)]) for y in firsts)
    return [len(terms), *right]


def later_edges() -> Iterator[Row]:
    yield ["Edges added later to", "Edges", "Neighbours' vote", "`suggest --class`"]
    for name in ("pato", "cl", "so", "po"):
        kb, edges = history.release(name), history.later_edges(name)
        ids = [[kb.classes.ids[iri] for iri in edge] for edge in edges]
        voted = 0
        for (child, parent), tally in zip(ids, votes(kb, [], [x for x, _ in ids]), strict=True):
            tally[row(kb.hierarchy.ancestors, child)] = 0
            voted += bool(tally[parent]) and (tally > tally[parent]).sum() < 10
        with fitted_without(name):
            reviewer = axiomscore.Reviewer(kb)
            found = (reviewer.suggest([Kind.SUBCLASS], [f"<{child}>"]) for child, _ in edges)
            hits = sum(
                edge in [x.axiom.operands for x in y] for edge, y in zip(edges, found, strict=True)
            )
        yield [history.GROUPS.get(name, name), len(edges), int(voted), hits]


def listed(case: corpus.Case, kinds: tuple[Kind, ...] = (), top: int = 0) -> list[Finding]:
    with fitted_without(case.group):
        return corpus.reviewer(case).suggest(kinds, top=top)


def recommended(found: list[Finding]) -> list[Finding]:
    return [each for each in found if each.standing is Standing.SUGGESTED]


def right(found: list[Finding]) -> str:
    known = corpus.verdicts()
    judged = [known[key] for each in found if (key := corpus.digest(each.axiom)) in known]
    unjudged = len(found) - len(judged)
    return f"{sum(judged)} of {len(judged)}" + f" ({unjudged} without a verdict)" * bool(unjudged)


def first_rows() -> Iterator[Row]:
    yield ["The first 30 rows of", "Recommended, right", "Questions, right"]
    for name, case in (corpus.FITTED | corpus.UNSEEN).items():
        if not case.hidden and (found := listed(case, top=FIRST)):
            questions = [each for each in found if each.is_question]
            yield [
                name + " (unseen)" * (name in corpus.UNSEEN),
                right(recommended(found)),
                right(questions),
            ]


def reliability() -> Iterator[Row]:
    yield [
        "Confidence",
        "Rows",
        "Mean confidence",
        "Right",
        "New terms' rows",
        "Their mean",
        "Theirs right",
    ]
    rows, chances = verdicts(), np.zeros(len(verdicts()))
    for group in {each.group for each in rows}:
        with fitted_without(group):
            for at in (at for at, each in enumerate(rows) if each.group == group):
                chances[at] = confidence(rows[at].family, rows[at].clues)
    truth, is_new = np.array([(each.is_right, not each.label) for each in rows]).T
    for low, high in (
        (0, 0.1),
        (0.1, 0.3),
        (0.3, 0.5),
        (0.5, 0.7),
        (0.7, 0.9),
        (0.9, 0.95),
        (0.95, 1),
    ):
        parts = ((low <= chances) & (chances < high) & side for side in (~is_new, is_new))
        yield [
            f"{low} to {high}",
            *(x for y in parts for x in (int(y.sum()), chances[y].mean(), truth[y].mean())),
        ]


def disjointness() -> Iterator[Row]:
    yield [
        "Disjointness of",
        "Authors' pairs",
        "Entailed by recommended rows",
        "Recommended",
        "Right",
    ]
    for name in ("financial", "biopax", "ntn", "pizza"):
        case = corpus.FITTED[f"{name}, bare"]
        kb, found = corpus.ontology(case.path), recommended(listed(case, (Kind.DISJOINT,)))
        pairs = np.array([kb.signature.ids(x.axiom) for x in found], dtype=np.int64).reshape(-1, 2)
        declared = kb.axioms(Kind.DISJOINT)
        again = with_pairs(kb, Kind.DISJOINT, pairs).logic.disjoint(*declared.T)
        yield [name, len(declared), int(again.sum()), len(found), right(found)]
    found = recommended(listed(corpus.FITTED["db100k"], (Kind.DISJOINT,)))
    for place, wanted in (("at the top", True), ("in branches", False)):
        part = [each for each in found if (each.group == THING) == wanted]
        yield [f"db100k, {place}", "", "", len(part), right(part)]


def speed() -> Iterator[Row]:
    yield ["On MONDO", "Seconds", "ms a term"]
    path = corpus.FITTED["MONDO"].path
    kb = corpus.ontology(path)
    labels = [f"familial {label}, type 9" for label in list(kb.classes.labels.values())[::28]]
    with TemporaryDirectory() as folder:
        (model := axiomscore.train(kb)).save(saved := Path(folder, "m.axs"))
        (terms := Path(folder, "terms.txt")).write_text("\n".join(labels), "utf-8")
        seconds = process_cost([*COMMAND, "place", path, terms, "--model", saved])[0]
        yield [
            f"`place --model`, {len(labels):,} terms, the whole command",
            seconds,
            1000 * seconds / len(labels),
        ]
    axiomscore.place(kb, labels[:1], model=model)
    for name, size in (("all at once", len(labels)), ("one at a time", 1)):
        start, some = time.perf_counter(), labels[: max(size, 100)]
        for at in range(0, len(some), size):
            axiomscore.place(kb, some[at : at + size], model=model)
        seconds = time.perf_counter() - start
        yield [f"`axiomscore.place`, prepared, {name}", seconds, 1000 * seconds / len(some)]
    yield ["`suggest`, the whole command", process_cost([*COMMAND, "suggest", path])[0], ""]


if __name__ == "__main__":
    for section in (new_terms, unseen, later_edges, first_rows, reliability, disjointness, speed):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            header, *rest = section()
            table(list(map(str, header)), rest)
