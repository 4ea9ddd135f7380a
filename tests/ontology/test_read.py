import bz2
import gzip
import random
from pathlib import Path

import pytest
import rdflib

from axiomscore import AxiomScoreError, read_ontology
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.namespaces import OBO, OWL, RDF
from axiomscore.axioms.terms import THING, Expression
from axiomscore.axioms.vocabulary import local_name
from axiomscore.ontology.triples import read_triples
from axiomscore.operations.info import describe_ontology

ZOO = Path(__file__).parent / "zoo"
SYNTAXES = ["ofn", "omn", "owx", "rdf", "ttl"]


def pairs(kb, kind):
    left, right = (kb.signature.of(sort).iris for sort in kind.sorts)
    return {f"{local_name(left[a])} {local_name(right[b])}" for a, b in kb.axioms(kind)}


def unordered(term):
    if not isinstance(term, Expression):
        return term
    args = [unordered(arg) for arg in term.args]
    return term.op if term.op == "Variable" else (term.op, frozenset(args))


def content(kb):
    """All that may not depend on the syntax."""
    signature, facts = kb.signature, kb.assertions
    return {
        "terms": (signature.classes, signature.properties, signature.data_properties),
        "axioms": (
            kb.origin.iri,
            kb.fingerprint,
            kb.inverses.tolist(),
            kb.defined,
        ),
        "complex": {
            (part.kind, frozenset(map(unordered, part.operands)))
            for axiom in kb.logical_axioms
            for part in axiom.parts()
            if not (part.is_atomic or part.kind == "ClassAssertion")
        },
        "types": [row for row in facts.types if row[1] != THING],
        "facts": (facts.relations, facts.values, {frozenset(pair) for pair in facts.same}),
    }


def test_what_the_zoo_says():
    kb = read_ontology(ZOO / "zoo.ofn")
    assert pairs(kb, Kind.SUBCLASS) == {
        *("Cat Animal", "Dog Animal", "Dog Pet", "Egg Hen", "Hen Egg", "Kitten Cat"),
        *("Cat Pet", "Hamster Pet", "Male Sex", "Female Sex"),
    }
    assert pairs(kb, Kind.DISJOINT) == {
        *("Animal Stone", "Thing Unicorn", "Cat Dog", "Cat Hamster", "Dog Hamster"),
        *("Egg Stone", "Female Male"),
    }
    assert pairs(kb, Kind.EQUIVALENT) == {"Dog Hound"}
    assert pairs(kb, Kind.SUBPROPERTY) == {"hunts eats"}
    assert pairs(kb, Kind.DISJOINT_PROPERTIES) == {"eats likes", "eats owns", "likes owns"}
    assert pairs(kb, Kind.DOMAIN) == {"eats Animal"}
    assert pairs(kb, Kind.RANGE) == {"owns Animal", "owns Pet"}
    classes, cat = kb.classes, "http://example.org/zoo#Cat"
    assert {local_name(classes.iris[i]) for i in kb.defined} == {"Kitten", "Pet", "Sex", "TomEater"}
    assert (classes.labels[cat], classes.synonyms[cat]) == ("cat", ["moggy"])
    assert classes.definitions[cat] == "Purrs.\nClass: Sleeps."
    assert classes.deprecated == {"http://example.org/zoo#Old"}
    assert {" ".join(map(local_name, row)) for row in kb.assertions.types} == {
        *("tom Cat", "rex Dog", "rex Male", "Cat Species", "stray Thing")
    }
    shown = {axiom.render(Names(kb.signature).shorten) for axiom in kb.logical_axioms}
    assert "SubClassOf(:Cat DataExactCardinality(1 :age :Small))" in shown
    told = describe_ontology(kb)
    assert (told["classes"], told["data_properties"], told["individuals"]) == (18, 1, 4)
    assert {"DLSafeRule", "HasKey"} <= {axiom.kind for axiom in kb.logical_axioms}
    assert told["not_used"][":note"] == 1


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(
    "save",
    [
        bytes,
        gzip.compress,
        bz2.compress,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    ],
    ids=["plain", "gzip", "bzip2", "windows"],
)
def test_a_dot_owl_file_can_hold_any_syntax(tmp_path, syntax, save):
    path = tmp_path / "zoo.owl"
    path.write_bytes(save((ZOO / f"zoo.{syntax}").read_bytes()))
    assert content(read_ontology(path)) == content(read_ontology(ZOO / "zoo.ofn"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("form", ["nt", "nquads", "trig", "json-ld", "xml", "longturtle"])
def test_graphs_and_what_rdflib_saves(tmp_path, form):
    dataset = rdflib.Dataset()
    graph = dataset.graph(rdflib.URIRef("http://example.org/graph")).parse(ZOO / "zoo.rdf")
    rex = rdflib.URIRef("http://example.org/zoo#rex")
    graph.remove((rex, rdflib.RDF.type, None))  # rdflib writes an anonymous type as invalid JSON-LD
    for name in ("Dog", "Male"):
        graph.add((rex, rdflib.RDF.type, rdflib.URIRef(f"http://example.org/zoo#{name}")))
    whole = dataset if form in ("nquads", "trig") else graph
    whole.serialize(tmp_path / "zoo.owl", form, encoding="utf-8")
    expected = content(read_ontology(ZOO / "zoo.ofn"))
    assert content(read_ontology(tmp_path / "zoo.owl")) == expected
    assert content(read_ontology(whole)) == expected


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_xml_with_entities_encodings_and_loose_iris(tmp_path, encoding):
    classes = "".join(
        f'<owl:Class rdf:ID="c{n}"><owl:disjointWith rdf:nodeID="shared"/></owl:Class>\n'
        for n in range(5000)  # several batches
    )
    text = f"""<?xml version="1.0" encoding="{encoding}"?>
        <!DOCTYPE rdf:RDF [<!ENTITY me 'http://example.org/josé'>]>
        <rdf:RDF xmlns:rdf="{RDF}" xmlns:owl="{OWL}" xmlns="&me;#" xml:base="&me;">{classes}
        <c0 rdf:about="#i"/><owl:Class rdf:nodeID="shared">
        <owl:unionOf rdf:parseType="Collection"><owl:Class rdf:about="&me;#É"/></owl:unionOf>
        </owl:Class></rdf:RDF>"""
    (tmp_path / "o.owl").write_bytes(text.encode(encoding))
    kb = read_ontology(tmp_path / "o.owl")
    assert pairs(kb, Kind.DISJOINT) == {f"c{n} É" for n in range(5000)}
    assert kb.assertions.types == [("http://example.org/josé#i", "http://example.org/josé#c0")]


def test_rdfs_and_undeclared_terms(tmp_path):
    (tmp_path / "o.ttl").write_text(f"""
        @prefix : <http://e/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix owl: <{OWL}> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
        :A a rdfs:Class ; :editor :ann . :B rdfs:subClassOf :A, rdfs:Resource .
        [] a owl:Axiom ; owl:annotatedSource :C ; owl:annotatedProperty rdfs:subClassOf ;
            owl:annotatedTarget :B .
        :D owl:intersectionOf (:A :E) .
        :size rdfs:range xsd:int . :near rdfs:domain :A .
        :x a :F ; :knows :y ; :age 3 ; rdfs:label "x" . [] a :F .""")
    kb = read_ontology(tmp_path / "o.ttl")
    assert [local_name(iri) for iri in kb.classes.iris] == ["Thing", *"ABCDEF"]
    assert pairs(kb, Kind.SUBCLASS) == {"B A", "C B", "D A", "D E"}
    assert kb.properties.iris[1:] == ["http://e/knows", "http://e/near"]
    assert kb.signature.data_properties.iris == ["http://e/age", "http://e/size"]
    assert kb.assertions.types == [("_:b0", "http://e/F"), ("http://e/x", "http://e/F")]
    assert kb.unused[":editor"] == 1


def test_obo(tmp_path):
    (tmp_path / "o.owl").write_text(r"""format-version: 1.4
ontology: t
idspace: EX http://example.org/
owl-axioms: Ontology(\nDisjointClasses(obo:T_2 obo:T_3)\n)

[Term]
id: T:1
name: 5' end {of it} ! a comment
alt_id: T:9
def: "It says \"hi!\" {a=b}" [PMID:1]
synonym: "one" EXACT []
synonym: "some" BROAD []
is_a: EX:Top {source="x"} ! top
is_a: T:3 {gci_relation="part_of", gci_filler="T:4"}
intersection_of: T:2
intersection_of: part_of T:4
relationship: seen_in T:5

[Term]
id: T:4
is_obsolete: true
disjoint_from: T:2

[Instance]
id: T:7
instance_of: T:1
relationship: part_of T:8

[Typedef]
id: part_of
xref: BFO:0000050
domain: T:2

[Typedef]
id: seen_in
is_metadata_tag: true
""")
    kb, one = read_ontology(tmp_path / "o.owl"), OBO + "T_1"
    assert kb.origin.iri == OBO + "t.owl"
    assert pairs(kb, Kind.SUBCLASS) == {"T_1 Top", "T_1 T_2"}
    assert pairs(kb, Kind.DISJOINT) == {"T_2 T_3", "T_2 T_4"}
    assert pairs(kb, Kind.DOMAIN) == {"BFO_0000050 T_2"}
    assert (kb.classes.labels[one], kb.classes.synonyms[one]) == ("5' end {of it}", ["one"])
    assert kb.classes.definitions[one] == 'It says "hi!" {a=b}'
    assert kb.classes.deprecated == {OBO + "T_4", OBO + "T_9"}
    assert OBO + "T_5" not in kb.classes.iris
    assert kb.assertions.relations == [(OBO + "T_7", OBO + "BFO_0000050", OBO + "T_8")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@prefix : <http://e/> .\n:a :b .", ":2: not valid Turtle"),
        ("Ontology(\nSubClassOf(<a:a> x:b)\n\n)", ":2: x:b is no IRI"),
        ("Ontology(\nSubClassOf(<a:a>)\n)", r":2: SubClassOf\(…\) with 1 arguments"),
        ("Ontology(\nSubClassOf(<a:a> <a:b>)", ":2: expected '\\)'"),
        ("Ontology: <a:o>\nClass: A\n\n  SubclassOff: B", ":4: expected a frame"),
        ("format-version: 1.2\n[Term]\nid: A:1\nis_a A:2", ":4: not valid OBO"),
        (f'<Ontology xmlns="{OWL}">\n<Nonsense/></Ontology>', ":2: Nonsense"),
        (f'<r:RDF xmlns:r="{RDF}">\n<r:Description/>\n<a/></r:RDF>', ":3: not valid RDF/XML"),
        (f'<r:RDF xmlns:r="{RDF}">\n<r:Description>\n</r:RDF>', ":3: not valid XML"),
        ('<?xml version="1.0"?><svg/>', "the root element is <svg>"),
        ("<!DOCTYPE html><html>Not found", "a web page"),
        ("# nothing\n", "holds no ontology"),
    ],
)
def test_errors_name_file_line_and_cause(tmp_path, text, message):
    (tmp_path / "o.owl").write_text(text)
    with pytest.raises(AxiomScoreError, match=f"o.owl.*{message}"):
        read_ontology(tmp_path / "o.owl")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_damaged_files_load_or_give_our_error(tmp_path, syntax):
    rng, words, refused = random.Random(0), (ZOO / f"zoo.{syntax}").read_bytes().split(b" "), 0
    places = [place for place, word in enumerate(words) if word]
    for _ in range(60):
        damaged = list(words)
        damaged[rng.choice(places)] = rng.choice([b"", words[rng.choice(places)]])
        (tmp_path / "o.owl").write_bytes(b" ".join(damaged))
        try:
            assert read_ontology(tmp_path / "o.owl").logical_axioms is not None
        except AxiomScoreError as error:
            refused += 1
            assert error.file
    assert 0 < refused < 60


def test_blank_nodes_of_two_files_differ():
    for syntax in SYNTAXES:
        first, second = (
            {str(q.subject) for q in read_triples(ZOO / f"zoo.{syntax}")} for _ in "12"
        )
        assert not any(node.startswith("_:") for node in first & second)


@pytest.mark.parametrize("name", ["pizza", "koala"])
def test_five_syntaxes_of_published_ontologies_agree(data, name):
    first, *others = (content(read_ontology(data / f"formats/{name}.{s}")) for s in SYNTAXES)
    assert others == [first] * 4


def test_the_published_ontologies_load(data):
    patterns = ["formats/*", "kb/*.owl*", "kb/*/*.owl*", "paper/*.gz", "hierarchies/*.*"]
    for path in (path for pattern in patterns for path in data.glob(pattern)):
        if path.name == "primer.ttl":
            with pytest.raises(AxiomScoreError, match=r"primer\.ttl:84: "):
                read_ontology(path)
        elif path.name != "cl.owl.gz":  # the benchmark loads it
            assert len(read_ontology(path).classes) > 2, path


def test_photography_keeps_its_disjointness(data):
    path = data / "formats/photography.owl"
    graph, owl = rdflib.Graph().parse(path, format="xml"), rdflib.OWL
    groups = [list(pair) for pair in graph.subject_objects(owl.disjointWith)]
    groups += [
        list(graph.items(graph.value(node, owl.members)))
        for node in graph.subjects(rdflib.RDF.type, owl.AllDisjointClasses)
    ]
    assert len(groups) == 17
    expected = {f"{local_name(a)} {local_name(b)}" for g in groups for a in g for b in g if a < b}
    assert pairs(read_ontology(path), Kind.DISJOINT) >= expected
