"""Reading in columns gives what reading triple by triple gives, which is the oracle."""

import gzip
import os
import random
import threading
from collections import Counter

import numpy as np
import pytest
from distributed import Client, LocalCluster

import axiomscore
from axiomscore import AxiomScoreError
from axiomscore.cli.main import main
from axiomscore.curation import tracing
from axiomscore.evidence import extents, read
from axiomscore.evidence.dumps import lines, pieces
from axiomscore.ontology.packed import Packed
from axiomscore.reasoning import materialisation, seeds

EX = "http://example.org/"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
OWL, XSD = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/2001/XMLSchema#"
ONTOLOGY = f"""Prefix(:=<{EX}>) Ontology(
SubClassOf(:C0 :A) SubClassOf(:C1 :A) SubClassOf(:C2 :B) SubClassOf(:C3 :B) DisjointClasses(:A :B)
DisjointClasses(:C4 :C5) ObjectPropertyDomain(:p0 :A) ObjectPropertyRange(:p1 :C4)
SubObjectPropertyOf(:p2 :p0) FunctionalDataProperty(:age) ClassAssertion(:C5 :i1)
DataPropertyAssertion(:age :i1 "7") ObjectPropertyAssertion(:p1 :i1 :own))"""
ODD = [
    "# a comment, <a> <b> <c> .",
    "",
    f"<{EX}tab>\t{TYPE}\t<{EX}C0>\t.",
    f"<{EX}caf\\u00E9> {TYPE} <{EX}C1> .",
    f"<{EX}café> {TYPE} <{EX}C2>.",
    f"<{EX}i2>  <{EX}p0> <{EX}i3> . # two spaces",
    f"<{EX}i2> <{EX}p1> <{EX}i4> <{EX}graph> .",
    f'<{EX}i2> <{EX}says> "a . b \\"c\\" <{EX}d> ."@en-GB .',
    f'<{EX}i2> <{EX}says> "a . b" <{EX}graph> .',
    f'<{EX}i2> <{EX}says> "line\\nbreak \\u00e9" .',
    f'<{EX}i3> <{EX}age> "7"^^<{XSD}string> .',
    f'<{EX}i3> <{EX}age> "7" .',
    f'<{EX}i4> <{EX}age> "07"^^<{XSD}integer> .',
    f'<{EX}i4> <{EX}p0> "a literal for an individual" .',
    f'<{EX}i4> <http://www.w3.org/2000/01/rdf-schema#label> "no fact" .',
    f"<{EX}i5> <{OWL}sameAs> <{EX}i6> .",
    f"<{EX}i7> <{OWL}differentFrom> <{EX}i8> .",
    f"<{EX}i7> <{EX}p0> <<( <{EX}a> <{EX}b> <{EX}c> )>> .",
    f"<{EX}C0> {TYPE} <{OWL}Class> .",
    f"<{EX}i9> {TYPE} <{EX}Unknown> .",
    f"_:b-1 {TYPE} <{EX}C0> .\n_:b-1 <{EX}p0> _:b2 .\n_:b2 {TYPE} <{EX}C3> .",
    f"<{EX}i9> {TYPE} _:r .\n_:r <{OWL}onProperty> <{EX}p0> .\n_:r <{OWL}hasValue> <{EX}i1> .",
]


def triples(seed, count=300):
    r = random.Random(seed)
    found = [
        f"<{EX}i{r.randrange(count)}> {TYPE} <{EX}C{r.randrange(7)}> ." for _ in range(2 * count)
    ]
    found += [
        f"<{EX}i{r.randrange(count)}> <{EX}p{r.randrange(4)}> <{EX}i{r.randrange(count)}> ."
        for _ in range(count)
    ]
    return r.sample(found + ODD, len(found) + len(ODD))


def shards(folder, rows, count=3):
    folder.mkdir()
    for at in range(count):
        text = "\n".join(rows[at::count]) + f"\n_:same {TYPE} <{EX}C6> ."
        if at == 1:
            (folder / f"{at}.nt.gz").write_bytes(gzip.compress(text.encode()))
        else:
            (folder / f"{at}.nt").write_text(text, "utf-8-sig", newline="\r\n" if at else "\n")
    return folder


def said(evidence):
    """All the facts, with blank nodes alike."""
    facts, signature = evidence.facts, evidence.signature
    names, links = [x[:2] if x[0] == "_" else x for x in facts.names], facts.links
    types = (frozenset(facts.types[x] for x in facts.sets[[y]].indices) for y in facts.set_of)
    relations, values = ({*map(tuple, x.tolist())} for x in (links.relations, links.values))
    return (
        Counter(zip(names, types, strict=True)),
        Counter((names[x], signature.properties.iris[p], names[y]) for x, p, y in relations),
        Counter(
            (names[x], signature.data_properties.iris[p], links.literals[y]) for x, p, y in values
        ),
        {(names[x], names[y]) for x, y in links.same},
        set(links.axioms),
        evidence.kb.data,
    )


@pytest.fixture
def kb(tmp_path):
    (tmp_path / "o.ofn").write_text(ONTOLOGY)
    return axiomscore.read_ontology(tmp_path / "o.ofn")


@pytest.fixture
def in_columns(monkeypatch):
    def switch():
        monkeypatch.setattr(read, "DUMP_BYTES", 0)
        monkeypatch.setattr(pieces, "PIECE", 3000)
        monkeypatch.setattr(seeds, "_BLOCK", 50)
        monkeypatch.setattr(extents, "_SETS", 10)
        monkeypatch.setattr(materialisation, "_MOST_LOOSE", 0)

    return switch


@pytest.mark.parametrize("bits", [64, 4])
def test_columns_give_the_same_facts_even_if_hashes_collide(
    kb, tmp_path, in_columns, monkeypatch, bits
):
    data = shards(tmp_path / "data", triples(bits))
    expected = axiomscore.read_evidence(kb, data)
    in_columns()
    for module in (lines, pieces):
        monkeypatch.setattr(
            module, "hashed", lambda x: x.hash().to_numpy() >> 64 - bits << 64 - bits
        )
    found = axiomscore.read_evidence(kb, data)
    assert isinstance(found.stated.facts.names, Packed)
    assert said(found.stated) == said(expected.stated)
    assert said(found) == said(expected)
    found.save(tmp_path / "e.evidence")
    assert said(axiomscore.read_evidence(kb, tmp_path / "e.evidence")) == said(expected)


def test_every_command_takes_a_dump(kb, tmp_path, in_columns):
    data = shards(tmp_path / "data", triples(1))
    axioms = ["SubClassOf(C0 C6)", "ObjectPropertyRange(p3 A)", "FunctionalObjectProperty(p0)"]
    axioms += ["SubClassOf(C1 ObjectSomeValuesFrom(p0 B))", "SubObjectPropertyOf(p3 p0)"]

    def results():
        options = {"data": axiomscore.read_evidence(kb, data)}
        return (
            [x[:7] for x in axiomscore.assess(kb, axioms, **options)],
            {(x.axiom, x.counterexamples) for x in axiomscore.audit(kb, level="error", **options)},
            {x.axiom for x in axiomscore.suggest(kb, **options)},
            len(axiomscore.Reviewer(kb, **options).repair(tmp_path / "r.ru").left),
        )

    expected = results()
    in_columns()
    assert results() == expected


@pytest.mark.parametrize("bad", [b"<a> <b> .", f'<{EX}a> <{EX}b> "\xe9" .'.encode("latin-1")])
def test_a_malformed_line_is_named_or_skipped(tmp_path, kb, in_columns, bad):
    rows = [x.encode() for x in triples(2) if "\n" not in x]
    (data := tmp_path / "d.nt").write_bytes(b"\n".join([*rows[:700], bad, *rows[700:], bad]))
    lenient = axiomscore.read_ontology(tmp_path / "o.ofn", skip_bad_lines=True)
    expected = said(axiomscore.read_evidence(lenient, data).stated)
    in_columns()
    with pytest.raises(AxiomScoreError, match=r"d\.nt:701: not valid.*--skip-bad-lines"):
        axiomscore.read_evidence(kb, data)
    assert said(axiomscore.read_evidence(lenient, data).stated) == expected


def test_turtle_that_only_begins_as_lines_is_read_whole(tmp_path, kb, in_columns):
    plain = [x for x in triples(3, 600) if x not in ODD]
    (data := tmp_path / "d.ttl").write_text("\n".join([*plain, f"@prefix : <{EX}> . :z a :C0 ."]))
    expected = said(axiomscore.read_evidence(kb, data).stated)
    in_columns()
    assert said(axiomscore.read_evidence(kb, data).stated) == expected


def test_past_the_limit_all_violators_are_counted_and_remembered(
    kb, tmp_path, in_columns, monkeypatch
):
    (data := tmp_path / "d.nt").write_text("\n".join(triples(4)))
    expected = axiomscore.audit(kb, data=data, level="error")
    for name, value in {"MOST_TRACED": 10, "_GROUPS": 1, "_SAMPLED": 20}.items():
        monkeypatch.setattr(tracing, name, value)
    in_columns()
    found = axiomscore.audit(kb, data=data, level="error")
    assert {x.axiom: (x.counterexamples, x.support, x.digests) for x in found} == {
        x.axiom: (x.counterexamples, x.support, x.digests) for x in expected
    }
    assert found[0].violators[-1].chain == "not traced one by one"
    assert found[0].violators[0].suspects

    axiomscore.decide(kb, decisions := tmp_path / "d.tsv", found, "reject", data=data)
    data.write_text(data.read_text() + "".join(f"\n<{EX}new> {TYPE} <{EX}{x}> ." for x in "AB"))
    (left,) = axiomscore.audit(kb, data=data, level="error", decisions=decisions)
    assert [x for group in left.violators for x in group.individuals] == [EX + "new"]


def test_a_sample_blames_the_axiom_that_most_break(tmp_path, monkeypatch):
    (ontology := tmp_path / "o.ofn").write_text(ONTOLOGY)
    rows = [f"<{EX}j{x}> {TYPE} <{EX}C2> .\n<{EX}j{x}> <{EX}p0> <{EX}k> ." for x in range(400)]
    rows += [f"<{EX}k{x}> {TYPE} <{EX}C2> ." for x in range(2000)]
    (data := tmp_path / "d.nt").write_text("\n".join(rows))
    monkeypatch.setattr(tracing, "MOST_TRACED", 100)
    monkeypatch.setattr(tracing, "_SAMPLED", 50)
    (found,) = axiomscore.audit(ontology, data=data, level="error")
    assert (found.label, found.counterexamples) == ("p0 Domain A", 400)
    assert found.remove == (found.axiom,)


def test_a_cluster_counts_as_one_process_does_though_a_worker_dies(kb, tmp_path, capsys):
    data = shards(tmp_path / "data", triples(5), 40)
    expected, saved = axiomscore.read_evidence(kb, data), tmp_path / "e.evidence"
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=3, **options) as cluster, Client(cluster) as client:
        doomed, killed = next(iter(client.run(os.getpid).items())), threading.Event()

        def kill():
            while len(list(data.glob(".*/*.terms"))) < 10:
                killed.wait(0.005)
            os.kill(doomed[1], 9)
            killed.set()

        threading.Thread(target=kill, daemon=True).start()
        arguments = [
            "--data",
            data,
            "--scheduler",
            cluster.scheduler_address,
            "--save-evidence",
            saved,
        ]
        assert main(["assess", *map(str, [tmp_path / "o.ofn", *arguments])]) == 0
        assert killed.is_set()
    found = axiomscore.read_evidence(kb, saved)
    assert said(found) == said(expected)
    assert np.array_equal(found.overlaps.toarray(), expected.overlaps.toarray())
    assert not list(data.glob(".*"))


def test_a_scheduler_needs_lines(kb, tmp_path):
    (data := tmp_path / "d.ttl").write_text(f"@prefix : <{EX}> . :z a :C0 .")
    with pytest.raises(AxiomScoreError, match="a scheduler reads files of N-Triples"):
        axiomscore.read_evidence(kb, data, scheduler="tcp://127.0.0.1:1")


@pytest.mark.parametrize("seed", range(12))
def test_clashes_found_in_bulk_are_those_that_the_rules_find(seed, tmp_path, monkeypatch):
    r = random.Random(seed)
    forms = ["DisjointClasses({C} {D})", "SubClassOf({C} {D})", "ObjectPropertyDomain({p} {C})"] * 3
    forms += ["ObjectPropertyRange({p} {C})", "SubClassOf(ObjectIntersectionOf({C} {D}) :C0)"]
    forms += ["SameIndividual({x} {y})", "FunctionalObjectProperty({p})"]
    forms += ["ClassAssertion({C} {x})"] * 45 + ["ObjectPropertyAssertion({p} {x} {y})"] * 25

    def names():
        kinds = {"C": ("C", 10), "D": ("C", 10), "p": ("p", 5), "x": ("i", 40), "y": ("i", 40)}
        return {key: f":{name}{r.randrange(count)}" for key, (name, count) in kinds.items()}

    text = " ".join(each.format(**names()) for each in forms)
    (path := tmp_path / "o.ofn").write_text(f"Prefix(:=<{EX}>) Ontology({text})")

    def results():
        evidence = axiomscore.read_evidence(path)
        found = axiomscore.audit(evidence.kb, data=evidence, level="error")
        counts = {x.axiom: x.counterexamples for x in found if x.violators}
        return evidence.overlaps.toarray().tolist(), counts, {x.axiom for x in found if x.remove}

    overlaps, counts, blamed = results()
    monkeypatch.setattr(materialisation, "_MOST_LOOSE", 0)
    monkeypatch.setattr(tracing, "MOST_TRACED", 0)
    in_bulk = results()
    assert in_bulk[0] == overlaps
    for axiom in {*counts, *in_bulk[1]} - blamed - in_bulk[2]:  # a sample may blame others
        assert in_bulk[1].get(axiom) == counts.get(axiom)
