"""`audit` against curators, planted faults and verdicts. Name sections to run only those."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import corpus
import misplacing
import numpy as np
from measure import DATA, process_cost, table
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer

import axiomscore
from axiomscore.arrays import incidence, row
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.unscored import statement
from axiomscore.curation.finding import Level
from axiomscore.curation.questions.parents import judged
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.facts import Facts, used_sets
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.schema.words import words
from axiomscore.reasoning.reasoner import Reasoner

Row = list[object]
NAMES = {"pato": "PATO", "cl": "CL", "go": "GO"}
LOAD = """
import sys, axiomscore
kb = axiomscore.read_ontology(sys.argv[1], ignore_missing_imports=True)
axiomscore.read_evidence(kb, sys.argv[2:], inference=False)
"""
WELL_KEPT: tuple[str | Path, ...] = (
    *(f"kb/{x}.owl" for x in ("biopax", "family", "financial", "ntn", "wine")),
    *("hierarchies/bfo-2.0.owl", "hierarchies/schemaorg-30.ttl.gz", "hierarchies/mondo.nt.gz"),
    *(f"history/{x}-new.obo.gz" for x in ("pato", "cl")),
    *(corpus.MORE / f"{x}-new.obo" for x in ("so", "po", "hp", "doid", "fbbt", "eco")),
)


def _caught(kb: Ontology, wrong: misplacing.Edges, share: float) -> tuple[int, int]:
    """How many are among that share of all live edges: by unlike texts, and by `audit`."""
    terms, edges = kb.classes, kb.axioms(Kind.SUBCLASS)
    edges = edges[terms.usable[edges].all(axis=1)]
    texts = [f"{terms.label(x)} {terms.definitions.get(x, '')}" for x in terms.iris]
    vectors = TfidfVectorizer(analyzer=words, sublinear_tf=True).fit_transform(texts)
    likeness = np.ravel(vectors[edges[:, 0]].multiply(vectors[edges[:, 1]]).sum(axis=1))
    plain = edges[np.lexsort((np.random.default_rng(0).random(len(edges)), likeness))]
    ours = judged(axiomscore.Reviewer(kb, base_iris=[""]).pipeline.context)
    assert ours
    first, second = (
        len(wrong & {*map(tuple, x[: int(share * len(edges))].tolist())})
        for x in (plain, ours.edges)
    )
    return first, second


def moved() -> Iterator[Row]:
    yield ["Classes moved in", "Moves", "Unlike texts", "`audit`"]
    for name, seeds in (("pato", 10), ("cl", 10), ("MONDO", 2)):
        trials = [misplacing.with_moves(misplacing.release(name), 100 + x) for x in range(seeds)]
        total = sum(len(wrong) for _, wrong in trials)
        yield [
            NAMES.get(name, name),
            total,
            *np.sum([_caught(*x, 0.02) for x in trials], axis=0) / total,
        ]


def removed() -> Iterator[Row]:
    yield ["Edges removed later from", "Edges", "Unlike texts", "`audit`"]
    for name in NAMES:
        wrong = misplacing.removed(name)
        yield [
            NAMES[name],
            len(wrong),
            *np.array(_caught(misplacing.release(name), wrong, 0.1)) / len(wrong),
        ]


def _planted(evidence: Evidence, by_size: bool) -> tuple[Facts, dict[str, int]]:
    """500 sound individuals with two other statements each get a type that clashes with them."""
    knowledge, random = evidence.knowledge(Reasoner()), np.random.default_rng(0)
    facts, kb, inferred = knowledge.data.seeds.facts, evidence.kb, evidence.inferred(Reasoner())
    assert facts.links
    others = np.diff(facts.sets.indptr)[facts.set_of]
    others = others + np.bincount(facts.links.relations[:, ::2].ravel(), minlength=len(others))
    doubted = np.isin(
        knowledge.data.seeds.node, np.concatenate([x.nodes for x in knowledge.clashes()])
    )
    sizes, place = facts.weights @ facts.sets, {x: at for at, x in enumerate(inferred.facts.names)}
    used, planted = np.flatnonzero(sizes[: len(kb.classes)] * kb.classes.usable), dict[int, int]()
    for each in random.permutation(
        np.flatnonzero((others >= 2) & ~doubted[: len(others)])
    ).tolist():
        own = row(inferred.facts.sets, inferred.facts.set_of[place[facts.names[each]]])
        own = own[own < len(kb.classes)]
        pairs = np.repeat(used, len(own)), np.tile(own, len(used))
        if len(wrong := np.unique(pairs[0][kb.logic.disjoint(*pairs)])):
            planted[each] = random.choice(
                wrong, p=sizes[wrong] / sizes[wrong].sum() if by_size else None
            )
        if len(planted) == 500:
            break
    who, set_of = np.array([*planted]), facts.set_of.copy()
    new = incidence(
        np.arange(len(who)), np.array([*planted.values()]), (len(who), len(facts.types))
    )
    sets = vstack([facts.sets, facts.sets[set_of[who]] + new], format="csr")
    set_of[who] = len(facts.unnamed) + np.arange(len(who))
    sets, set_of, unnamed = used_sets(sets, set_of, np.pad(facts.unnamed, (0, len(who))))
    return replace(facts, sets=sets, set_of=set_of, unnamed=unnamed), {
        facts.names[x]: y for x, y in planted.items()
    }


def repaired() -> Iterator[Row]:
    yield ["Types planted in", "Drawn", "Planted", "The rarest type", "`--repair`"]
    for name in ("db100k", "dbpedia50k"):
        case = corpus.FITTED[name]
        evidence = axiomscore.read_evidence(corpus.ontology(case.path), case.data).stated
        for by_size in (False, True):
            facts, planted = _planted(evidence, by_size)
            reviewer = axiomscore.Reviewer(evidence.kb, data=Evidence(evidence.kb, facts))
            with TemporaryDirectory() as folder:
                gone = {x.statement for x in reviewer.repair(Path(folder, "repair.ru")).facts}
            sizes, ids = facts.weights @ facts.sets, {x: at for at, x in enumerate(facts.names)}
            rarest = [
                min(row(facts.sets, facts.set_of[ids[x]]), key=sizes.__getitem__) == y
                for x, y in planted.items()
            ]
            picked = [
                statement("ClassAssertion", facts.types[y], x) in gone for x, y in planted.items()
            ]
            yield [
                name,
                "by size" if by_size else "evenly",
                len(planted),
                np.mean(rarest),
                np.mean(picked),
            ]


def well_kept() -> Iterator[Row]:
    yield ["Ontology", "Classes", "Errors", "Warnings", "Questions"]
    for name in WELL_KEPT:
        kb = corpus.ontology(DATA / name)
        counts = Counter(each.level for each in axiomscore.audit(kb))
        yield [Path(name).name.split(".")[0], len(kb.classes) - 1, *(counts[x] for x in Level)]


def speed() -> Iterator[Row]:
    yield ["Seconds", "Loading", "`--level warning`", "`audit`", "`suggest`"]
    cases = {x: corpus.FITTED[x] for x in ("PATO", "db100k", "dbpedia50k", "MONDO")}
    for name, case in (
        cases | {"CL, whole": corpus.Case("CL", DATA / "hierarchies/cl.owl.gz")}
    ).items():
        given = [
            case.path,
            "--ignore-missing-imports",
            *(x for y in case.data for x in ("--data", y)),
        ]
        commands: Iterable[Sequence[object]] = (
            ["-c", LOAD, case.path, *case.data],
            *(
                ["-m", "axiomscore", *x, *given]
                for x in (["audit", "--level", "warning"], ["audit"], ["suggest"])
            ),
        )
        yield [name, *(process_cost([sys.executable, *each])[0] for each in commands)]


if __name__ == "__main__":
    for section in (moved, removed, repaired, well_kept, speed):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            table(list(map(str, next(rows := section()))), rows)
