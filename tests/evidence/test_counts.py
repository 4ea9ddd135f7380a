import csv
import math

import numpy as np
import pytest
from sparql_baseline import SparqlScorer

from axiomscore import assess, read_evidence
from axiomscore.axioms.kinds import Kind, Source
from axiomscore.axioms.terms import Axiom, Expression, Op
from axiomscore.evidence import extents
from axiomscore.evidence.counts import necessity, possibility
from evidence.oracle import EX, World

IN_SPARQL = (Op.AND, Op.OR, Op.NOT, Op.SOME, Op.ONLY, Op.MIN, Op.MAX, Op.EXACTLY)
PROPERTY_KINDS = (Kind.SUBPROPERTY, Kind.EQUIVALENT_PROPERTIES, Kind.DISJOINT_PROPERTIES)


def check(world, folder, axioms):
    ontology, data = world.write(folder)
    for row in assess(ontology, axioms, data=data, examples=1000, inference=world.inference):
        support, confirmations, wrong, evident = world.judge(row.axiom)
        assert row[1:4] == (support, confirmations, len(wrong)), row.axiom
        assert (row.source is Source.EXACT) == evident != math.isnan(row.score)
        named = [(x.individual, x.successor) if x.successor else x.individual for x in row.examples]
        assert sorted(named) == sorted(wrong if evident else ()), row.axiom


def test_the_published_vector():
    u, confirming, refuting = np.array([[85], [83], [1]])
    index = possibility(u, refuting) + necessity(u, confirming, refuting) - 1
    assert index == pytest.approx(-0.152941, abs=1e-6)


def test_the_papers_722_rows_follow_from_their_counts(data):
    path = data / "paper/subclassof-counts.tsv"
    u, confirming, refuting, possible, necessary = np.loadtxt(
        path, delimiter="\t", skiprows=1, usecols=range(1, 6), unpack=True
    )
    assert len(u) == 722
    assert possibility(u, refuting) == pytest.approx(possible, abs=1e-9)
    assert necessity(u, confirming, refuting) == pytest.approx(necessary, abs=1e-9)


def test_db100k(data, cli):
    folder = data / "kb/db100k"
    with (folder / "expected-counts.csv").open() as stream:
        expected = list(csv.DictReader(stream))
    ontology, types = folder / "dbpedia-2025.owl.gz", folder / "types.nt.gz"
    rows = cli(
        "assess", ontology, folder / "expected-counts.csv", "--data", types, "--no-inference"
    ).rows
    for row, wanted in zip(rows, expected, strict=True):
        assert float(row.pop("score")) == pytest.approx(float(wanted.pop("score")), abs=1e-6)
        assert wanted.items() <= row.items()


@pytest.mark.parametrize("seed", range(8))
def test_named_classes_match_the_oracle(seed, tmp_path, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(extents, "_BLOCK_CELLS", 50)
    world = World(seed)
    check(world, tmp_path, world.atomic_axioms())


@pytest.mark.parametrize("seed", range(20))
def test_expressions_match_the_oracle(seed, tmp_path):
    world = World(seed, inference=bool(seed % 3))
    check(world, tmp_path, world.class_axioms(200, depth=3))


@pytest.mark.parametrize("seed", range(12))
def test_property_axioms_match_the_oracle(seed, tmp_path):
    world = World(seed, size=6 + 2 * seed)
    properties = world.properties
    axioms = [Axiom(k, (p, q)) for k in PROPERTY_KINDS for p in properties for q in properties]
    for kind in (Kind.SUBPROPERTY, Kind.DISJOINT_PROPERTIES):
        axioms += [Axiom(kind, (p, world.role())) for p in properties * 4]
    for kind in (Kind.DOMAIN, Kind.RANGE):
        axioms += [Axiom(kind, (p, c)) for p in properties for c in world.classes]
        axioms += [Axiom(kind, (world.role(), world.expression(2))) for _ in range(20)]
    check(world, tmp_path, axioms)


@pytest.mark.parametrize("seed", range(4))
def test_sparql_counts_the_same(seed, tmp_path):
    world = World(seed)
    ontology, data = world.write(tmp_path)
    evidence = read_evidence(ontology, data, inference=False)
    sparql = SparqlScorer(evidence.kb, [data])
    axioms = world.atomic_axioms() + world.class_axioms(100, depth=3, ops=IN_SPARQL)
    for row in assess(evidence.kb, axioms, data=evidence):
        assert row[1:4] == sparql.counts(row.axiom), row.axiom


@pytest.mark.parametrize("kind", PROPERTY_KINDS)
def test_inverting_both_properties_changes_nothing(kind, tmp_path):
    ontology, data = World(3, size=6).write(tmp_path)
    p, q = EX + "p0", EX + "p1"
    ip, iq = (Expression(Op.INVERSE, (name,)) for name in (p, q))
    pairs = (p, q), (ip, iq), (p, iq), (ip, q)
    rows = [row[1:4] for row in assess(ontology, [Axiom(kind, x) for x in pairs], data=data)]
    assert rows[0] == rows[1] != rows[2] == rows[3]


def test_spellings_of_one_expression_score_alike(tmp_path):
    world = World(0)
    ontology, data = world.write(tmp_path)
    evidence, changed = read_evidence(ontology, data), 0
    for name in world.classes:
        c = f"<{name}>"
        spellings = [c, f"not (not {c})", f"not ((not {c}) and Thing)", f"{c} or ({c} and {c})"]
        axioms = [f"p0 some Thing SubClassOf {spelling}" for spelling in spellings]
        assert len({row[1:4] for row in assess(evidence.kb, axioms, data=evidence)}) == 1
        twice = Expression(Op.NOT, (Expression(Op.NOT, (name,)),))
        changed += world.members(twice) != world.members(name)
    assert changed
