import gzip

import pytest
from pyoxigraph import NamedNode, RdfFormat, Store

from axiomscore import Reviewer, audit, decide

APART = """:Person owl:disjointWith :Place .
:Town rdfs:subClassOf :Place . :Actor rdfs:subClassOf :Person . """
CROWD = {"Town": 20, "Actor": 20, "Person": 20}


def applied(update, *files, graph=None):
    """What a real store holds afterwards, and how many triples it lost."""
    store = Store()
    for each in files:
        store.load(each.read_bytes(), RdfFormat.TURTLE, to_graph=graph)
    size = len(store)
    store.update(update.read_text())
    update.with_suffix(".nq").write_bytes(store.dump(format=RdfFormat.N_QUADS))
    return update.with_suffix(".nq"), size - len(store)


@pytest.fixture
def repair(tmp_path):
    def run(path, **options):
        reviewer, update = Reviewer(path, **options), tmp_path / "repair.ru"
        assert audit(path, level="error")
        found = reviewer.repair(update)
        for graph in (None, NamedNode("urn:g")):
            after, lost = applied(update, path, graph=graph)
            assert lost == len(found.facts) + len(found.axioms)
            assert bool(found.left) == any(
                x.standing == "violated" for x in audit(after, level="error")
            )
        return [reviewer.kb.signature.labelled(x.statement) for x in (*found.axioms, *found.facts)]

    return run


@pytest.mark.parametrize(
    ("facts", "wrong"),
    [
        (":x a :Actor, :Person, :Town .", ["x Type Town"]),
        (":knows rdfs:domain :Person . :x a :Actor, :Town ; :knows :y .", ["x Type Town"]),
        (":bornIn rdfs:range :Place . :x a :Actor, :Person . :y :bornIn :x .", ["y bornIn x"]),
        (":x a :Actor, :Town, :Old . :a a :Town, :Old . :b a :Town, :Old .", ["x Type Actor"]),
        (":x a :Actor, :Town ; :sings :s . :a a :Actor ; :sings :s .", ["x Type Town"]),
        (":x a :Actor ; owl:sameAs :y . :y a :Town .", ["SameIndividual(x y)"]),
        (":p a owl:IrreflexiveProperty . :x :p :x, :y .", ["x p x"]),
        (":x a owl:Nothing, :Town .", ["x Type owl:Nothing"]),
        (
            ":d rdfs:range <http://www.w3.org/2001/XMLSchema#integer> . "
            ':x a :Town ; :d 1, "a\\n\\"b"@en .',
            ['x d "a\n\\"b"@en'],
        ),
    ],
)
def test_the_statement_that_fits_least_goes(turtle, repair, facts, wrong):
    assert repair(turtle(APART + facts, CROWD)) == wrong


def test_a_name_breaks_a_tie_and_the_finding_says_why(turtle):
    towns = "".join(f":{x}_County a :Town . " for x in ("Kent", "Essex", "Clay", "Adams", "Lake"))
    actors = "".join(f":Mary_{x} a :Actor . " for x in ("Smith", "Jones", "Brown", "Hill", "Ford"))
    [found] = audit(
        turtle(
            APART + towns + actors + ":Cook_County a :Town, :Actor . :Mary_Lee a :Town, :Actor ."
        ),
        level="error",
    )
    county, mary = found.violators[0].suspects
    assert [str(x.statements[0].operands[0]).split("#")[1] for x in (county, mary)] == [
        "Actor",
        "Town",
    ]
    assert county.reason.endswith("fits the individual's name better")


def test_many_values_of_a_functional_property_leave_one(turtle, repair):
    values = ", ".join(map(str, range(40)))
    assert (
        len(
            repair(
                turtle(
                    f":d a owl:FunctionalProperty, owl:DatatypeProperty . :x a :A ; :d {values} ."
                )
            )
        )
        == 39
    )


def test_a_clash_that_another_hid_is_repaired_too(turtle, repair):
    axioms = """:p rdfs:domain :Actor . :Actor rdfs:subClassOf
        [ owl:onProperty :q ; owl:allValuesFrom :Town ] .
        :x a :Town ; :p :a, :b, :c ; :q :y . :y a :Actor, :Person ."""
    assert repair(turtle(APART + axioms, CROWD)) == ["x Type Town", "x q y"]


def test_blank_nodes_are_found_by_their_facts(turtle, repair):
    [gone] = repair(turtle(APART + "[ a :Actor, :Person, :Town ] . [ a :Town ] .", CROWD))
    assert gone.endswith("Type Town")


@pytest.mark.parametrize(
    ("axioms", "people", "wrong"),
    [
        (
            ":Mayor rdfs:subClassOf :Town .",
            {"Mayor Person": 8, "Mayor": 2},
            "Mayor SubClassOf Town",
        ),
        (
            ":p rdfs:range :Town . :x :p :i0, :i1, :i2, :i3, :i4, :i5 .",
            {"Actor Person": 6},
            "p Range Town",
        ),
        (
            ":Singer owl:disjointWith :Actor .",
            {"Singer Actor": 9, "Singer": 3},
            "Actor DisjointWith Singer",
        ),
    ],
)
def test_an_axiom_that_most_of_its_individuals_break_is_blamed(
    turtle, repair, tmp_path, axioms, people, wrong
):
    path, held = turtle(APART + axioms, people | CROWD), tmp_path / "d.tsv"
    assert repair(path) == [wrong]
    [found] = (each for each in audit(path) if each.remove)
    assert found.label == wrong
    decide(path, held, [found], "reject")
    assert len(repair(path, decisions=held)) == next(iter(people.values()))


def test_a_few_strangers_in_a_small_class_do_not_convict_its_parent(turtle, repair):
    trades = [f"Trade{n}" for n in range(6)]
    axioms = "".join(f":{x} rdfs:subClassOf :Person . " for x in trades)
    people = {f"{x} Person Hamlet": 1 for x in trades} | {f"{x} Person": 9 for x in trades}
    gone = repair(turtle(APART + axioms + ":Hamlet rdfs:subClassOf :Place .", people | CROWD))
    assert [each.split()[-1] for each in gone] == ["Hamlet"] * 6


def test_what_no_update_can_delete_is_said_to_be_left(turtle, cli, tmp_path):
    path = turtle("[] a owl:AllDisjointClasses ; owl:members (:A :B) .", {"A B": 9})
    run = cli("audit", path, "--repair", tmp_path / "r.ru")
    assert "cannot end, which its top lists: 1" in run.err
    assert applied(tmp_path / "r.ru", path)[1] == 0


def test_labels_stay_comments(turtle, cli, tmp_path):
    label = r"x\nDROP ALL ; \\u000A DROP ALL ;\r"
    path = turtle(APART + f':Town rdfs:label "{label}" . :x a :Actor, :Person, :Town .', CROWD)
    cli("audit", path, "--repair", update := tmp_path / "r.ru")
    assert applied(update, path)[1] == 1
    assert "\\" not in update.read_text()  # some stores read escapes before comments


def test_a_sound_graph_gets_an_update_that_does_nothing(turtle, cli, tmp_path):
    path = turtle(APART, CROWD)
    assert "written to" in cli("audit", path, "--repair", tmp_path / "r.ru").err
    assert applied(tmp_path / "r.ru", path)[1] == 0
    assert cli("audit", path, "--repair", path).status == 2


def test_db100k_loses_one_type_for_each_violator(data, tmp_path):
    ontology, types = data / "kb/db100k/dbpedia-2025.owl.gz", data / "kb/db100k/types.nt.gz"
    Reviewer(ontology, data=types).repair(tmp_path / "r.ru")
    (tmp_path / "types.ttl").write_bytes(gzip.decompress(types.read_bytes()))
    after, lost = applied(tmp_path / "r.ru", tmp_path / "types.ttl")
    assert 443 <= lost < 460
    assert not any(each.violators for each in audit(ontology, data=after, level="error"))
