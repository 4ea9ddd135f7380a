"""The incremental safety check, against closures recomputed from nothing, and against reasoners."""

import random
import shutil
from importlib.util import find_spec

import numpy as np
import pytest
import rdflib

from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import THING
from axiomscore.axioms.vocabulary import Signature, Vocabulary
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.read import load_evidence
from axiomscore.ontology.ontology import Assertions, Ontology
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.findings import audit, suggest
from axiomscore.reasoning.instances import Individuals
from axiomscore.reasoning.reasoner import Reasoner, jar_path
from axiomscore.reasoning.safety import Safety
from axiomscore.reasoning.theory import Theory

reasoning = pytest.mark.skipif(
    not (find_spec("jpype") and shutil.which("java") and jar_path().is_file()),
    reason="needs JPype, Java and the reasoner jar",
)
SIZE = 10
# Each A has a Red successor and so is Hot; nothing short of a reasoner shows that.
HOT = """
:p a owl:ObjectProperty . :Scarlet rdfs:subClassOf :Red .
:A rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :Scarlet ] .
:Hot owl:equivalentClass [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :Red ] .
"""


def closure(terms, edges):
    found = {0, *terms}
    while more := {parent for child, parent in edges if child in found} - found:
        found |= more
    return found


def is_sound(edges, apart, type_sets):
    witnesses = [closure(terms, edges) for terms in [*type_sets, *([t] for t in range(SIZE))]]
    return not any({a, b} <= witness for a, b in apart for witness in witnesses)


@pytest.mark.parametrize("seed", range(25))
def test_exactly_the_safe_axioms_are_added(seed):
    rng, iris = random.Random(seed), [THING, *(f"urn:c{n}" for n in range(1, SIZE))]
    edges = sorted({(child, rng.randrange(child)) for child in rng.choices(range(1, SIZE), k=6)})
    type_sets, apart = [rng.sample(range(1, SIZE), 2) for _ in range(3)], []
    types = [(f"urn:i{n}", iris[term]) for n, terms in enumerate(type_sets) for term in terms]
    kb = Ontology(
        Signature(Vocabulary(iris)), {Kind.SUBCLASS: np.array(edges)}, assertions=Assertions(types)
    )
    theory, evidence = Theory(kb, np.empty((0, 2), int)), load_evidence(kb)
    base = Safety(theory, evidence, Individuals(theory, evidence), reasoned=False)
    safety = base.fork()
    for _ in range(40):
        kind, (a, b) = rng.choice(CLASS_KINDS), rng.sample(range(1, SIZE), 2)
        added = {Kind.SUBCLASS: [(a, b)], Kind.EQUIVALENT: [(a, b), (b, a)]}.get(kind, [])
        parted = [] if added else [(a, b)]
        cycle = kind is Kind.SUBCLASS and a in closure([b], edges)
        safe = is_sound(edges + added, apart + parted, type_sets) and not cycle
        assert safety.add(kind, a, b) == safe
        if safe:
            edges, apart = edges + added, apart + parted
            assert safety.entails(kind, a, b)
    assert not any(base.entails(Kind.DISJOINT, *pair) for pair in apart)


@reasoning
@pytest.mark.parametrize("reasoner", ["elk", "hermit"])
def test_a_reasoner_finds_what_is_entailed_and_what_is_empty(turtle, brief, reasoner):
    ontology = turtle(HOT, {"A Hot": 20, "Hot": 20, "C": 60})
    assert "SubClassOf(A Hot)" in brief(suggest(ontology, kinds=["SubClassOf"]))
    found = suggest(ontology, kinds=["SubClassOf"], reasoner=reasoner)
    assert "SubClassOf(A Hot)" not in brief(found)
    assert reasoner in found.notes[-1].lower()

    graph = rdflib.Graph().parse(turtle(HOT + ":A owl:disjointWith :Hot ."))
    assert not audit(graph)
    assert brief(audit(graph, reasoner=reasoner)) == ["SubClassOf(A Nothing)"]


@reasoning
def test_hermit_drops_only_the_suggestion_that_it_refutes(turtle, brief):
    chain = """:r owl:propertyChainAxiom (:p :q) ; rdfs:range :B . :x :p :y . :y :q :i0 .
        :p a owl:ObjectProperty . :q a owl:ObjectProperty . :r a owl:ObjectProperty ."""
    ontology = turtle(chain, {"A": 60, "B": 60, "X Y": 60, "X": 30, "Y": 30})
    plain, checked = (
        set(brief(suggest(ontology, kinds=["DisjointClasses"], reasoner=reasoner)))
        for reasoner in (None, "hermit")
    )
    assert checked
    assert plain - checked == {"DisjointClasses(A B)"}


@reasoning
def test_an_inconsistent_ontology_is_reported(cli, turtle):
    ontology = turtle(":A owl:disjointWith :B .", {"A B": 1})
    assert "inconsistent" in cli("audit", ontology, "--reasoner", "hermit").rows[0]["reason"]
    run = cli("suggest", ontology, "--reasoner", "hermit")
    assert (run.status, "run audit first" in run.err) == (2, True)


@reasoning
def test_the_time_limit_ends_the_wait(turtle):
    with pytest.raises(AxiomScoreError, match="did not finish"):
        audit(turtle(HOT, {"A": 2000}), reasoner="hermit", reasoner_timeout=1e-6)


@reasoning
@pytest.mark.parametrize(
    "name", ["kb/ntn.owl", "kb/biopax.owl", "kb/financial.owl", "formats/people-pets.owl"]
)
def test_hermit_agrees_that_all_suggestions_are_safe_together(data, name):
    kb = read_ontology(data / name, ignore_missing_imports=True)
    found, hermit = suggest(kb, top=0), Reasoner("hermit", kb.origin.files, kb.classes, 120)
    after = hermit.classify(each.axiom for each in found)
    assert found
    assert after.consistent
    assert after.unsatisfiable == hermit.classify().unsatisfiable


def test_an_individual_asserted_to_be_in_a_complement_vetoes_a_parent(turtle, brief):
    people = {"A B": 60, "B": 30, "C": 90}
    union = ":B owl:equivalentClass [ owl:unionOf (:B1 :B2) ] . :odd a :A "
    denial = ", [ owl:complementOf :B1 ], [ owl:complementOf :B2 ]"
    assert "SubClassOf(A B)" in brief(suggest(turtle(union + ".", people)))
    denied = turtle(union + denial + ".", people)
    assert "SubClassOf(A B)" not in brief(suggest(denied))
    assert any("ClassAssertion" in what for what in read_ontology(denied).unused)


@pytest.mark.parametrize(
    "axiom",
    [
        "owl:Nothing owl:equivalentClass [ owl:intersectionOf (:A :B) ] .",
        "[ owl:intersectionOf (:A :B) ] rdfs:subClassOf owl:Nothing .",
        ":A owl:disjointWith :B . owl:Nothing rdfs:subClassOf [ owl:intersectionOf (:A :B) ] .",
    ],
)
def test_owl_nothing_is_not_taken_for_owl_thing(turtle, brief, axiom):
    assert not audit(turtle(axiom, {"A": 3, "B": 3}))
    assert brief(audit(turtle(axiom, {"A B": 1, "A": 3}))) == ["DisjointClasses(A B)"]


@pytest.mark.parametrize(
    "overlap",
    [
        ":Meta a owl:Class, :A, :B .",
        """:partOf owl:inverseOf :hasPart . :edgeOf rdfs:subPropertyOf :partOf .
        :A rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :hasPart ; owl:allValuesFrom :A ] .
        :Edge rdfs:subClassOf :B,
            [ a owl:Restriction ; owl:onProperty :edgeOf ; owl:someValuesFrom :A ] .""",
    ],
    ids=["a class as an individual", "a part of something whose parts are limited"],
)
def test_a_hidden_overlap_vetoes_a_disjointness(turtle, brief, overlap):
    people = {"A": 60, "B": 60, "X Y": 60, "X": 30, "Y": 30}
    assert "DisjointClasses(A B)" in brief(suggest(turtle("", people)))
    assert "DisjointClasses(A B)" not in brief(suggest(turtle(overlap, people)))
