"""What a decision, or an earlier version, hides: no less than was seen, and no more."""

import json
import random
import sys

import numpy as np
import pytest

from axiomscore import audit, decide, suggest
from axiomscore.axioms.decisions import read_decisions
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.read import read_ontology
from axiomscore.operations.active_review import ActiveReview
from axiomscore.operations.assess import read_evidence
from axiomscore.operations.workspace import Workspace
from support import EXAMPLE, ROOT

T = "http://example.org/t#"
APART = ":A owl:disjointWith :B . "
EVERY_FAULT = """
:A owl:disjointWith :B ; rdfs:label "5' end, \\"A\\"" .
:Z rdfs:subClassOf :A, :B ; rdfs:label "zed" .
:C rdfs:subClassOf :A . :p a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:range :A .
:q a owl:ObjectProperty ; owl:propertyDisjointWith :p . :x :p :b, :y ; :q :y . :b a :B .
:b owl:differentFrom :y . :r a owl:AsymmetricProperty . :x :r :y . :y :r :x .
:d a owl:DatatypeProperty ; rdfs:range [ owl:oneOf (1 2) ] . :x :d "three" .
:Z rdfs:subClassOf [ owl:onProperty :r ; owl:allValuesFrom :A ] . :z a :Z ; :r :b .
:never a owl:ObjectProperty ; rdfs:domain :A, :B .
:nor a owl:DatatypeProperty ; rdfs:domain :A, :B .
:K owl:hasKey (:r) . :k1 a :K, :A ; :r :w . :k2 a :K, :B ; :r :w .
[ owl:sourceIndividual :k1 ; owl:assertionProperty :r ; owl:targetIndividual :w ] .
[ a :B, [ owl:complementOf :B ] ] .
"""


@pytest.fixture
def decisions(tmp_path):
    return tmp_path / "d.tsv"


@pytest.mark.parametrize("form", ["axiom", "label", "terminal", "file", "python"])
def test_decide_takes_every_row_that_audit_prints(cli, turtle, decisions, monkeypatch, form):
    ontology, listed = turtle(EVERY_FAULT, {"C B": 6}), decisions.with_name("audit.json")
    rows = cli("audit", ontology).rows
    assert len({row["axiom"].split("(")[0] for row in rows}) >= 11
    if form == "python":
        decide(ontology, decisions, audit(ontology), "reject")
    elif form == "file":
        cli("audit", ontology, "-o", listed)
        assert (
            cli("decide", ontology, "--decisions", decisions, "--accept-from", listed).status == 0
        )
    else:
        with monkeypatch.context() as patch:
            patch.setattr(sys.stdout, "isatty", lambda: True)
            lines = cli("audit", ontology).out.splitlines()[2:]
            shown = [
                line.split(None, 1)[1].split(")  ")[0] + ")" for line in lines if line[0] != " "
            ]
        for text in shown if form == "terminal" else [row[form] for row in rows]:
            run = cli("decide", ontology, "--decisions", decisions, "--reject", text)
            assert run.status == 0, run.err
    assert sum(x.topic == "audit" for x in read_decisions(decisions)) == len(rows)
    assert cli("audit", ontology, "--decisions", decisions, "--fail-on", "any").status == 0


@pytest.mark.parametrize(
    ("old", "new", "fresh"),
    [
        (":rex a :A, :B .", ":rex a :A . :tom a :A, :B .", ["tom"]),
        (":rex a :A, :B .", ":rex a :A, :B, :C . :tom a :A, :B .", ["tom"]),
        (":rex a :A, :B . :tom a :A, :B .", ":rex a :A, :B .", []),
        ("[] a :A, :B .", "[] a :C . [] a :A, :B .", []),
        ("[] a :A, :B .", "[] a :A, :B . [] a :A, :B .", ["_:b1"]),
    ],
    ids=["as many", "one more", "one fewer", "the same blank node", "another blank node"],
)
def test_a_new_violator_is_never_hidden(turtle, decisions, old, new, fresh):
    old, new = turtle(APART + old), turtle(APART + new)
    decide(old, decisions, "A DisjointWith B", "reject")
    for hiding in (
        {"since": old},
        {"decisions": decisions},
        {"since": old, "decisions": decisions},
    ):
        named = [x for each in audit(new, **hiding) for g in each.violators for x in g.individuals]
        assert [name.removeprefix(T) for name in named] == fresh


def test_violators_past_those_named_are_remembered(turtle, decisions):
    old, new = turtle(APART, {"A B": 300}), turtle(APART + ":zz a :A, :B .", {"A B": 300})
    decide(old, decisions, audit(old, examples=1), "accept")
    [found] = audit(new, decisions=decisions)
    assert found.counterexamples == 301
    assert "; 1 not seen before; for example zz" in found.reason
    assert "i17" not in decisions.read_text()


def test_violators_in_data_files_are_set_aside_only_if_decide_sees_them(cli, turtle, decisions):
    ontology, data = turtle(APART), turtle(":rex a :A, :B .")
    gate = ("audit", ontology, "--data", data, "--decisions", decisions, "--fail-on", "any")
    reject = ("decide", ontology, "--decisions", decisions, "--reject", "A DisjointWith B")
    assert "give other violators as --data" in cli(*reject).err
    assert cli(*gate).status == 1
    assert cli(*reject, "--data", data).status == cli(*gate).status == 0


def test_a_decision_of_format_1_says_what_it_hides_and_yields_to_since(tmp_path):
    decisions, new = ROOT / "tests/fixtures/decisions-format-1.tsv", tmp_path / "new.ttl"
    new.write_text(EXAMPLE.read_text() + "\n:chimera a :Bird, :Mammal .")
    assert any("hide 2 violators" in note for note in audit(new, decisions=decisions).notes)
    [found] = audit(new, decisions=decisions, since=EXAMPLE)
    assert found.violators[0].individuals == ("http://example.org/park#chimera",)


def test_in_json_violators_are_data(cli, turtle):
    [row] = json.loads(
        cli("audit", turtle(APART + ':A rdfs:label "an A" .', {"A B": 2}), "--format", "json").out
    )
    assert (row["label"], row["standing"]) == ("'an A' DisjointWith B", "violated")
    suspects = row["violators"][0].pop("suspects")
    assert [each["individual"] for each in suspects] == [T + "i0", T + "i1"]
    assert row["suspects"] == [each["statements"][0] for each in suspects]
    assert row["violators"] == [
        {
            "types": [T + "A", T + "B"],
            "total": 2,
            "individuals": [T + "i0", T + "i1"],
            "chain": "an A, but B",
        }
    ]


def test_rejecting_takes_back_an_axiom_that_is_imported_by_now(cli, turtle, decisions):
    module, people = decisions.with_name("accepted.ttl"), {"A": 1, "B": 1}
    options = ("--decisions", decisions, "-o", module)
    cli("decide", turtle("", people), *options, "--accept", "A SubClassOf B")
    importing = turtle(
        "<http://example.org/t> owl:imports <http://example.org/t/accepted.ttl> .", people
    )
    assert len(read_ontology(importing).axioms(Kind.SUBCLASS)) == 1
    assert cli("decide", importing, *options, "--reject", "A SubClassOf B").status == 0
    assert [(each.verdict, each.topic) for each in read_decisions(decisions)] == [
        ("reject", "suggest")
    ]
    assert not len(read_ontology(importing).axioms(Kind.SUBCLASS))


@pytest.mark.parametrize(
    ("axioms", "people", "offered", "rejected"),
    [
        (":B rdfs:subClassOf :C .", {"A B": 30, "B": 30}, "A SubClassOf B", "A SubClassOf C"),
        (":C rdfs:subClassOf :A .", {"A B": 30, "B": 30}, "A SubClassOf B", "C SubClassOf B"),
        ("", {"A B": 30}, "A EquivalentTo B", "B SubClassOf A"),
        (":B owl:disjointWith :C .", {"A B": 30, "B": 30}, "A SubClassOf B", "A DisjointWith C"),
        (":C owl:equivalentClass :B .", {"A B": 30}, "A EquivalentTo B", "A EquivalentTo C"),
    ],
)
def test_nothing_that_entails_a_rejected_axiom_is_offered(
    turtle, decisions, axioms, people, offered, rejected
):
    ontology = turtle(axioms, people | {"D": 90})

    def everywhere():
        listed = Workspace(read_evidence(ontology), None, decisions).partners(T + "A", 25)
        return [
            offered in [x.label for x in found]
            for found in (suggest(ontology, decisions=decisions), listed)
        ]

    assert everywhere() == [True, True]
    decide(ontology, decisions, rejected, "reject")
    assert everywhere() == [False, False]


@pytest.mark.parametrize("seed", range(8))
def test_not_even_all_suggestions_together_entail_a_rejected_axiom(turtle, decisions, seed):
    rng, names = random.Random(seed), list("ABCDEFGH")
    people = {" ".join(rng.sample(names, rng.randint(1, 4))): 40 for _ in range(7)}
    edges = "".join(
        f":{a} rdfs:subClassOf :{b} ." for a, b in (sorted(rng.sample(names, 2)) for _ in range(3))
    )
    ontology = turtle(edges, people | dict.fromkeys(set(names) - set(people), 0))
    kb = read_ontology(ontology)

    def following(findings):
        added = "".join(
            f"<{a}> <{kind.rdf}> <{b}> ." for kind, (a, b) in (x.axiom for x in findings)
        )
        logic = read_ontology(turtle(edges + added, dict.fromkeys(names, 0))).logic
        pairs = [(a, b) for a in range(1, 9) for b in range(1, 9) if a != b]
        return {
            kb.signature.axiom(kind, *pair)
            for kind in CLASS_KINDS
            for pair, status in zip(pairs, logic.status(kind, *np.array(pairs).T), strict=True)
            if status == Status.ENTAILED
        }

    new = sorted(following(suggest(kb, top=0)) - following([]))
    rejected = rng.sample(new, min(2, len(new)))
    decide(kb, decisions, rejected, "reject")
    assert rejected
    assert following(suggest(kb, top=0, decisions=decisions)).isdisjoint(rejected)


def test_review_asks_nothing_that_entails_an_earlier_no(turtle, decisions):
    ontology = turtle(":C rdfs:subClassOf :A . :D rdfs:subClassOf :B .")
    assert ActiveReview(ontology).question().axiom.operands == (T + "A", T + "B")
    decide(ontology, decisions, "C DisjointWith D", "reject")
    assert ActiveReview(ontology, decisions=decisions).question() is None
