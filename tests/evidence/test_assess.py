import gzip
import json
import os
import threading
from itertools import compress

import pytest
import rdflib

from axiomscore import AxiomScoreError, assess, read_evidence, read_ontology
from axiomscore.axioms.parse import parse_expression
from axiomscore.evidence import collector
from evidence.oracle import World
from support import EXAMPLE

PARK = "http://example.org/park#"
PREFIXES = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
SCHEMA = """:A a owl:Class . :B a owl:Class . :C a owl:Class .
:r a owl:ObjectProperty . :v a owl:DatatypeProperty .
"""


@pytest.fixture
def ttl(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(PREFIXES + text)
        return tmp_path / name

    return write


@pytest.fixture
def park(cli, tmp_path):
    def run(axioms, *options):
        (tmp_path / "axioms.txt").write_text(axioms)
        return cli("assess", EXAMPLE, tmp_path / "axioms.txt", *options)

    return run


def counts(ontology, axiom, data=()):
    return assess(ontology, [axiom], data=data)[0][1:4]


def test_columns_and_an_empty_side(park):
    run = park("Otter SubClassOf Carnivore\nBird SubClassOf Kiwi\nKiwi DisjointWith Fish")
    assert run.out.splitlines() == [
        "axiom,support,confirmations,counterexamples,possibility,necessity,score,source,logic",
        f"SubClassOf(<{PARK}Otter> <{PARK}Carnivore>),28,28,0,1,1,1,exact,open",
        f"SubClassOf(<{PARK}Bird> <{PARK}Kiwi>),120,0,120,1,0,,no-evidence,open",
        f"DisjointClasses(<{PARK}Kiwi> <{PARK}Fish>),0,0,0,1,0,,no-evidence,entailed",
    ]


def test_examples_name_the_convicting_type(park):
    axioms = "Mammal DisjointWith Fish\nOtter SubClassOf Bird\nOtter SubClassOf Mammal"
    rows = park(axioms, "--examples", 2).rows
    assert rows[0]["examples"] == "; ".join(f"<{PARK}dolphin{n}> a <{PARK}Fish>" for n in (3, 7))
    assert rows[1]["examples"].count("Otter>") == 2
    assert rows[2]["examples"] == ""


def test_disjoint_support_as_rdfminer_takes_it(park):
    sizes = [int(r["support"]) for r in park("Mammal SubClassOf Fish\nFish SubClassOf Mammal").rows]
    (smaller,) = park("Mammal DisjointWith Fish").rows
    (union,) = park("Mammal DisjointWith Fish", "--disjoint-support", "union").rows
    assert (int(smaller["support"]), int(union["support"])) == (min(sizes), sum(sizes) - 2)
    assert float(smaller["score"]) < float(union["score"])


def test_many_operands_score_as_their_worst_pair(park):
    worst, three, with_empty, unproven = park(
        "DisjointClasses(:Mammal :Fish)\nDisjointClasses(:Bird :Mammal :Reptile :Fish)\n"
        "DisjointClasses(:Kiwi :Mammal :Fish)\nDisjointClasses(:Reptile :Fish :Kiwi)"
    ).rows
    assert worst["score"] == three["score"] == with_empty["score"] != ""
    assert (unproven["score"], unproven["source"]) == ("", "no-evidence")


@pytest.mark.parametrize(
    ("axiom", "cause"),
    [
        ("Oter SubClassOf Fish", "unknown class Oter; the nearest is"),
        ("Fish SubClassOf eats value shrmp", "unknown individual shrmp; the nearest is"),
        ('Fish SubClassOf born some xsd:integer[> "x"]', "cannot apply the facet"),
        ('Fish SubClassOf born some xsd:string[pattern "("]', "cannot use the pattern"),
    ],
)
def test_an_error_names_its_line(park, axiom, cause):
    run = park(f"Otter SubClassOf Fish\n\n{axiom}\nBird SubClassOf Fish")
    assert (run.status, run.out) == (2, "")
    assert f"axioms.txt:3: {cause}" in run.err


def test_no_axioms_give_a_header(park):
    assert json.loads(park("# nothing", "--format", "json").out) == []
    assert assess(EXAMPLE, []) == []


def test_a_term_is_an_individual_only_if_it_is_used_as_one(ttl):
    data = ttl(
        "data.ttl",
        """:x a :A, owl:NamedIndividual . :B a :A . :r a :A . :Other a owl:Class, :A .
        :p a owl:AnnotationProperty, :A . :var a <http://www.w3.org/2003/11/swrl#Variable>, :A .
        :C a owl:Class ; :r :x .
        :header a owl:Ontology . :x :r :B, :Other . :bare a owl:NamedIndividual .""",
    )
    evidence = read_evidence(ttl("o.ttl", SCHEMA), data)
    names = [name.rpartition("/")[2] for name in evidence.population.names]
    assert names == ["B", "Other", "bare", "p", "r", "x"]
    assert len(evidence.population.ends) == 2


def test_sources_are_merged_by_iri_and_blank_nodes_kept_apart(ttl):
    ontology = ttl("o.ttl", SCHEMA + ":x a :A . _:b a :A .")
    first = ttl("1.ttl", ":x a :B . _:b a :B . [ :r :x ; a :A ] .")
    second = ttl("2.ttl", "_:b a :A . :x a :A . :y a :OnlyInData, :A .")
    data = [first, second, first]
    assert counts(ontology, "A SubClassOf B", data) == (5, 1, 1)
    assert counts(ontology, "r some B SubClassOf A", data) == (1, 1, 0)
    assert counts(ontology, "OnlyInData SubClassOf A", data) == (1, 1, 0)


def test_graphs_pipes_and_compressed_files_give_the_same(tmp_path):
    world = World(1)
    ontology, data = world.write(tmp_path)
    packed, pipe = tmp_path / "data.ttl.gz", tmp_path / "pipe"
    packed.write_bytes(gzip.compress(data.read_bytes()))
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_bytes, args=[data.read_bytes()], daemon=True).start()
    axioms = world.class_axioms(40, depth=2)
    for source in (pipe, packed, rdflib.Graph().parse(data)):
        rows = assess(ontology, axioms, data=source)
        assert [row[1:4] for row in rows] == list(map(world.counts, axioms))


def test_the_order_and_chunking_of_triples_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(collector, "_CHUNK", 3)
    world = World(2, size=60)
    ontology, data = world.write(tmp_path)
    lines = data.read_text().splitlines(keepends=True) * 2
    world.random.shuffle(lines)
    data.write_text("".join(lines))
    axioms = world.atomic_axioms() + world.class_axioms(40, depth=2)
    rows = assess(ontology, axioms, data=data)
    assert [row[1:4] for row in rows] == list(map(world.counts, axioms))


def test_relations_are_read_only_when_needed(ttl):
    data = ttl("data.ttl", ":x a :A ; :r :y . :y a :B .")
    evidence = read_evidence(ttl("o.ttl", SCHEMA), data, inference=False)
    at_once = read_evidence(evidence.kb, data)
    ttl("data.ttl", ":x a :B ; :r :y .")
    assert counts(evidence.kb, "A SubClassOf r some B", at_once) == (1, 1, 0)
    assert counts(evidence.kb, "A SubClassOf not (B or C)", evidence) == (1, 1, 0)
    with pytest.raises(AxiomScoreError, match="has changed since"):
        counts(evidence.kb, "A SubClassOf r some B", evidence)


def test_data_about_another_ontology_is_pointed_out(ttl, caplog):
    read_evidence(ttl("o.ttl", SCHEMA), ttl("data.ttl", ":x a :Elsewhere ."))
    assert "no individual in the data has a class or a property of the ontology" in caplog.text
    with pytest.raises(AxiomScoreError, match="another ontology"):
        assess(ttl("o.ttl", SCHEMA), [], data=read_evidence(EXAMPLE))


@pytest.mark.parametrize(
    ("restriction", "members"),
    [
        ("some xsd:integer", "int padded whole"),
        ("some xsd:decimal[> 5, <= 7.5]", "int padded whole decimal"),
        ("some xsd:unsignedByte[< 7]", "whole"),
        ("some xsd:double[> 5]", "double"),
        ("value 7", "int padded"),
        ("value true", "flag"),
        ('value "Ann"', "text"),
        ('value "Anna"@en', "tagged"),
        ("min 2 xsd:integer", ""),
        ('some xsd:string[minLength 3, pattern "A.*"]', "text"),
        ('some rdf:PlainLiteral[langRange "en"]', "tagged"),
        ('some xsd:date[>= "2020-01-01"^^xsd:date]', "date"),
        ('some xsd:dateTime[< "2020-01-01T00:00:00Z"^^xsd:dateTime]', "moment"),
        ("some ({6, 7} and not {7})", "whole"),
    ],
)
def test_literals_are_compared_by_value(ttl, restriction, members):
    ontology = ttl(
        "o.ttl",
        SCHEMA
        + """:int :v "7"^^xsd:int . :padded :v 007, 7 . :whole :v 6.0 . :decimal :v 7.5 .
        :double :v 7e0 . :flag :v "1"^^xsd:boolean . :text :v "Ann" . :tagged :v "Anna"@EN .
        :date :v "2020-02-29"^^xsd:date . :broken :v "soon"^^xsd:date, "x"^^xsd:integer .
        :moment :v "2020-01-01T00:30:00+01:00"^^xsd:dateTime .""",
    )
    evidence = read_evidence(ontology)
    mask = evidence.extension(parse_expression(f"v {restriction}", evidence.names()))
    found = {name.rpartition("/")[2] for name in compress(evidence.population.names, mask)}
    assert found == set(members.split())


class TestSavedEvidence:
    @pytest.fixture
    def saved(self, tmp_path, cli):
        world = World(4)
        ontology, data = world.write(tmp_path)
        path = tmp_path / "saved"
        assert cli("assess", ontology, "--data", data, "--save-evidence", path).status == 0
        return world, ontology, data, path

    def test_gives_what_its_sources_give(self, saved):
        world, ontology, data, path = saved
        axioms = world.atomic_axioms() + world.class_axioms(100, depth=2)
        rows = [assess(ontology, axioms, data=source, examples=3) for source in (data, path)]
        assert repr(rows[0]) == repr(rows[1])

    def test_is_closed_again_under_changed_classes(self, saved):
        world, ontology, data, path = saved
        axioms = world.atomic_axioms()
        before = assess(ontology, axioms, data=path)
        more = ":C0 rdfs:subClassOf :A, :C8 . :Undeclared0 rdfs:subClassOf :C7 ."
        ontology.write_text(PREFIXES + ontology.read_text() + more)
        after = [assess(ontology, axioms, data=source) for source in (data, path)]
        assert repr(after[0]) == repr(after[1]) != repr(before)

    @pytest.mark.parametrize(
        ("more", "what"),
        [(":new a :C0 .", "individuals"), (":a a owl:ObjectProperty .", "properties")],
    )
    def test_is_refused_when_stale(self, saved, more, what):
        _, ontology, _, path = saved
        ontology.write_text(PREFIXES + ontology.read_text() + more)
        with pytest.raises(AxiomScoreError, match=f"{what} are not those"):
            read_evidence(ontology, path)

    def test_is_refused_when_damaged_or_mixed(self, saved):
        _, ontology, data, path = saved
        kb, content = read_ontology(ontology), path.read_bytes()
        with pytest.raises(AxiomScoreError, match="cannot be combined"):
            read_evidence(kb, [path, data])
        for damaged in (content[:-40], content[:200] + b"\0" * 9 + content[209:]):
            path.write_bytes(damaged)
            with pytest.raises(AxiomScoreError, match="damaged"):
                read_evidence(kb, path)

    def test_never_replaces_another_file(self, saved, cli):
        _, ontology, data, _ = saved
        content = data.read_bytes()
        assert "will not be overwritten" in cli("assess", ontology, "--save-evidence", data).err
        assert data.read_bytes() == content
