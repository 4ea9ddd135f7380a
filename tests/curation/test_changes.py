"""Questions about parents, and the changes that accepting a finding makes."""

import pytest
from kgcl_schema.grammar.parser import parse

from axiomscore import Reviewer, audit, decide, train
from axiomscore.axioms.decisions import read_decisions

PARTS = (
    "brake steering cooling fuel exhaust ignition lighting heating "
    + "suspension gearbox charging wiper"
)
WRONG = "'exhaust corrosion' SubClassOf 'exhaust noise'"


def faults(slip=True):
    edges = []
    for part in PARTS.split():
        for fault, degree in (("noise", "loud"), ("corrosion", "deep")):
            is_slip = slip and (part, fault) == ("exhaust", "corrosion")
            edges += [(f"{part} {fault}", f"{part} {'noise' if is_slip else 'fault'}")]
            edges += [(f"{degree} {part} {fault}", f"{part} {fault}")]
        edges += [(f"{part} fault", "fault")]
    return ':fault rdfs:label "fault" . ' + "".join(
        f':{a.replace(" ", "_")} rdfs:label "{a}" ; rdfs:subClassOf :{b.replace(" ", "_")} . '
        for a, b in edges
    )


SAME = {"RemoveUnder": "EdgeDeletion", "EdgeCreation": "PlaceUnder"}


@pytest.fixture
def held(tmp_path):
    return "--decisions", tmp_path / "d.tsv"


@pytest.fixture
def kgcl(cli, held, tmp_path):
    """Decide, and read the changes back with KGCL's own parser."""

    def run(ontology, *verdicts):
        done = cli("decide", ontology, *held, *verdicts, "-o", tmp_path / "changes.kgcl")
        assert done.status == 0, done.err
        return [
            (x.type, x.about_edge.subject, x.old_value, x.new_value)
            if x.type == "NodeMove"
            # Its grammar reads a line about a parent in either of two ways.
            else (SAME.get(x.type, x.type), x.subject, x.predicate, x.object)
            for x in parse((tmp_path / "changes.kgcl").read_text())
        ]

    return run


def test_a_parent_that_breaks_the_pattern_is_questioned(turtle, cli):
    [found] = audit(path := turtle(faults()))
    assert (found.level, found.label) == ("question", WRONG)
    assert 1 / 3 <= found.confidence < 1
    assert found.add[0].operands[1].endswith("#exhaust_fault")
    assert [cli("audit", path, "--fail-on", x).status for x in ("warning", "question")] == [0, 1]
    assert not audit(turtle(faults(slip=False)))


def test_top_lists_the_likeliest_whatever_their_confidence(turtle):
    reviewer = Reviewer(turtle(faults()))
    chances = [each.confidence for each in reviewer.audit(top=0)]
    assert len(chances) == 60
    assert chances == sorted(chances, reverse=True)
    assert [each.confidence for each in reviewer.audit(top=5)] == chances[:5]


def test_a_model_gives_the_same_questions(turtle):
    path = turtle(faults())
    assert audit(path, top=5, model=train(path)) == audit(path, top=5)


def test_a_question_is_new_only_once(turtle):
    before, after = turtle(faults(slip=False)), turtle(faults())
    assert [each.label for each in audit(after, since=before)] == [WRONG]
    assert not audit(turtle(faults() + ":rust rdfs:subClassOf :fault ."), since=after)


def test_duplicates_are_questioned_and_decided_as_suggestions(turtle, held):
    path = turtle(
        ':A rdfs:label "Delivery Vans" . :B rdfs:label "delivery van" . '
        ":A rdfs:subClassOf :V . :B rdfs:subClassOf :V ."
    )
    [found] = (each for each in audit(path, top=0) if each.standing == "duplicate")
    decide(path, held[1], [found], "accept")
    assert [(x.axiom, x.topic) for x in read_decisions(held[1])] == [(found.axiom, "suggest")]
    assert found not in audit(path, top=0, decisions=held[1])


def test_accepting_a_question_moves_the_class_and_rejecting_takes_that_back(turtle, kgcl, held):
    path = turtle(faults())
    assert kgcl(path, "--accept", WRONG) == [
        ("NodeMove", "exhaust corrosion", "exhaust noise", "exhaust fault")
    ]
    assert not audit(path, decisions=held[1])
    assert kgcl(path, "--reject", WRONG) == []
    assert not audit(path, decisions=held[1])
    assert kgcl(path, "--forget", WRONG) == read_decisions(held[1]) == []


def test_accepting_a_parent_that_nobody_questions_removes_nothing(turtle, kgcl):
    assert kgcl(turtle(faults()), "--accept", "'fuel noise' SubClassOf 'fuel fault'") == []


LABELS = "".join(f':{x} rdfs:label "{x}" . ' for x in "ABCD")


def test_a_new_parent_comes_with_the_removal_of_what_it_makes_redundant(turtle, kgcl):
    path = turtle(
        LABELS + ":B rdfs:subClassOf :A . :C rdfs:subClassOf :A . :D rdfs:subClassOf :B, :C ."
    )
    assert kgcl(path, "--accept", "C SubClassOf B") == [
        ("PlaceUnder", "C", "rdfs:subClassOf", "B"),
        ("EdgeDeletion", "C", "rdfs:subClassOf", "A"),
        ("EdgeDeletion", "D", "rdfs:subClassOf", "B"),
    ]


def test_a_move_is_checked_without_the_old_parent_and_stays_out_of_modules(
    turtle, kgcl, cli, held, tmp_path
):
    path = turtle(
        LABELS + ":A owl:disjointWith :B . :C rdfs:subClassOf :A . :D rdfs:subClassOf :A, :C ."
    )
    move = "--remove", "C SubClassOf A", "--accept", "C SubClassOf B"
    assert "cannot accept" in cli("decide", path, *held, *move).err
    assert not held[1].exists()
    assert ("NodeMove", "C", "A", "B") in kgcl(path, *move, "--remove", "D SubClassOf A")
    run = cli("decide", path, *held, "-o", tmp_path / "accepted.ttl")
    assert "FILE.kgcl" in run.err
    assert "subClassOf" not in (tmp_path / "accepted.ttl").read_text()


def test_obo_ids_restrictions_and_what_kgcl_cannot_say(tmp_path, kgcl, cli, held):
    terms = ["is_obsolete: true\nreplaced_by: GO:2", "", "relationship: BFO:0000050 GO:1", ""]
    stanzas = (f"[Term]\nid: GO:{n}\nname: t{n}\n{x}" for n, x in enumerate(terms, 1))
    (path := tmp_path / "x.obo").write_text("\n\n".join(["ontology: go", *stanzas]))
    decide(path, held[1], audit(path), "accept")
    assert kgcl(path, "--accept", "t2 DisjointWith t4") == [("NodeMove", "GO:3", "GO:1", "GO:2")]
    assert (
        "no way to add t2 DisjointWith t4"
        in cli("decide", path, *held, "-o", tmp_path / "changes.kgcl").err
    )


def test_only_a_stated_axiom_is_removed_and_only_our_kgcl_is_replaced(turtle, cli, held, tmp_path):
    path = turtle(":B rdfs:subClassOf :A . :C rdfs:subClassOf :B .")
    assert "does not state" in cli("decide", path, *held, "--remove", "C SubClassOf A").err
    (own := tmp_path / "own.kgcl").write_text("obsolete GO:1\n")
    assert cli("decide", path, *held, "--remove", "C SubClassOf B", "-o", own).status == 2
    assert own.read_text() == "obsolete GO:1\n"


def test_primes_tell_names_apart(turtle):
    labels = "alpha lobe", "alpha' lobe", "alpha'' lobe", "Graves' disease", "Graves disease"
    axioms = "".join(
        f':C{n} rdfs:label "{x}" ; rdfs:subClassOf :V . ' for n, x in enumerate(labels)
    )
    [found] = (each for each in audit(turtle(axioms), top=0) if each.standing == "duplicate")
    assert "Graves" in found.label
