from collections import Counter

import pytest
from rdflib import Graph

import axiomscore
from axiomscore.individuals.estimators import METHODS
from axiomscore.operations.individuals import learn_context
from support import EXAMPLE

PARK = "http://example.org/park#"
HEAD = """@prefix : <http://x/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:plays a owl:ObjectProperty . :sings a owl:ObjectProperty . :born a owl:ObjectProperty .
:Athlete rdfs:subClassOf :Person . :Singer rdfs:subClassOf :Person .
:Striker rdfs:subClassOf :Athlete .
"""
ATHLETES = "".join(f":a{n} a :Striker ; :plays :club ; :born :town .\n" for n in range(12))
SINGERS = "".join(f":s{n} a :Singer ; :sings :song ; :born :town .\n" for n in range(12))


@pytest.fixture(scope="module")
def park():
    evidence = axiomscore.read_evidence(EXAMPLE)
    return {"ontology": evidence.kb, "data": evidence}


def answers(text, cls="Athlete", **keywords):
    rows = axiomscore.classify(Graph().parse(data=HEAD + text, format="ttl"), cls, **keywords)
    return {row.individual.removeprefix("http://x/"): row for row in rows}


@pytest.mark.parametrize("method", METHODS)
def test_an_untyped_arrival_gets_its_species(park, method):
    rows = axiomscore.classify(cls="Otter", method=method, **park)
    found = [row.individual for row in rows if row.prediction > 0 and row.source == "predicted"]
    assert found == [PARK + "arrival1"]


def test_known_means_entailed(cli):
    rows = {r["individual"]: r for r in cli("classify", EXAMPLE, "--class", "Mammal").rows}
    assert list(rows[PARK + "otter1"].values())[1:] == ["1", "1", "known"]
    assert list(rows[PARK + "eagle1"].values())[1:] == ["-1", "1", "known"]
    # No disjointness with Reptile is declared.
    assert rows[PARK + "tortoise1"]["source"] == "predicted"
    assert rows[PARK + "tortoise1"]["prediction"] == "-1"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cls", ["Athlete", "Striker"])
def test_without_disjointness_a_missing_type_is_filled_in(cls, method):
    for facts, expected in [
        ("a :Person ; :plays :club", 1),
        ("a :Person ; :sings :song", -1),
        (":plays :club", 1),
    ]:
        rows = answers(f"{ATHLETES}{SINGERS}:x {facts} .", cls, method=method)
        assert rows["x"].prediction == expected


def test_a_missing_type_is_no_sign_of_membership():
    text = ATHLETES + SINGERS + ":x a :Person ; :born :town ."
    assert [answers(text, cls)["x"].prediction for cls in ("Athlete", "Singer")] == [0, 0]


def test_with_members_alone_not_everyone_joins():
    others = "".join(f":s{n} :sings :song .\n" for n in range(12))
    rows = answers(ATHLETES + others + ":x :plays :club ; :born :town .")
    assert (rows["x"].prediction, rows["s1"].prediction) == (1, 0)


def test_one_example_gives_no_certainty():
    assert answers(":a a :Athlete . :x a :Person .")["x"].likelihood < 0.8


def test_no_evidence_is_unknown_unless_forced():
    text = ATHLETES + SINGERS + ":x a owl:NamedIndividual ."
    assert answers(text)["x"].prediction == 0
    assert {row.prediction for row in answers(text, force=True).values()} == {-1, 1}


def test_what_gives_the_class_away_is_left_out(caplog):
    context = ["Striker", "Athlete and Person", "not Singer", "plays some Thing"]
    rows = answers(ATHLETES + SINGERS + ":x :plays :club .", context=context, explain=True)
    assert rows["x"].neighbours[0] == ("http://x/a0", 1, 0, 12)
    assert all(word in caplog.text for word in ("Striker", "Intersection", "Complement"))
    assert "plays" not in caplog.text


def test_nobody_is_their_own_neighbour(park):
    rows = axiomscore.classify(cls="AquaticAnimal", explain=True, **park)
    assert any(row.neighbours for row in rows)
    assert all(near.individual != row.individual for row in rows for near in row.neighbours)


def test_predicted_types_count_only_when_given_as_data(cli, tmp_path):
    types = tmp_path / "types.nt"
    assert cli("classify", EXAMPLE, "--class", "Otter", "--save-types", types).rows
    assert len(Graph().parse(types)) == 1
    axiom = "Otter SubClassOf Mammal"
    assert [axiomscore.assess(EXAMPLE, axiom, data=d)[0].support for d in ([], types)] == [28, 29]


def test_an_input_is_never_overwritten(cli, tmp_path):
    ontology = tmp_path / "o.ttl"
    ontology.write_text(HEAD + ATHLETES)
    assert cli("classify", ontology, "--class", "Athlete", "--save-types", ontology).status == 2
    assert ontology.read_text() == HEAD + ATHLETES


def test_similar(cli):
    rows = cli("similar", EXAMPLE, "arrival1", "--top", 3).rows
    assert [row["individual"].startswith(PARK + "otter") for row in rows] == [True] * 3


def test_clusters_are_found_and_described():
    graph = Graph().parse(data=HEAD + ATHLETES + SINGERS, format="ttl")
    clusters = axiomscore.cluster(graph, context=["Athlete", "Singer"])
    assert [len(found.individuals) for found in clusters] == [12, 12, 3]
    marks = {tuple(found.features) for found in clusters[:2]}
    assert marks == {(("http://x/Athlete", 1, 0),), (("http://x/Singer", 1, 0),)}


def test_cluster_command(cli):
    rows = cli("cluster", EXAMPLE, "--clusters", 6).rows
    assert {row["cluster"] for row in rows} == set("123456")
    assert len({row["cluster"] for row in rows if row["individual"][:-2] == PARK + "otter"}) == 1


def test_approximate(cli, tmp_path):
    context = tmp_path / "context.txt"
    context.write_text("# where they live\nlivesIn value otterPool\n")
    rows = cli("approximate", EXAMPLE, "--class", "Otter", "--context", context).rows
    assert Counter((r["region"], r["known_member"]) for r in rows) == {
        ("boundary", "yes"): 28,
        ("boundary", "no"): 1,
    }


@pytest.mark.parametrize("method", ["annealing", "genetic"])
def test_a_learned_context_beats_the_large_classes(park, method):
    def profiles(context):
        evidence = park["data"]
        columns = [evidence.extension(f) + 2 * evidence.negation(f) for f in context]
        return sum(n * n for n in Counter(zip(*columns, strict=True)).values())

    learned = learn_context(method=method, size=5, without="Mammal", **park)
    largest = ["Carnivore", "Herbivore", "AquaticAnimal", "Bird", "YoungAnimal"]
    assert profiles(learned) < profiles([PARK + name for name in largest])
    assert f"'{PARK}Mammal'" not in map(repr, learned)


def test_a_saved_context_gives_the_same_answer(cli, tmp_path):
    command, saved = ("similar", EXAMPLE, "otter1"), tmp_path / "context.txt"
    learned = cli(*command, "--learn-context", "genetic", "--save-context", saved).rows
    assert cli(*command, "--context", saved).rows == learned


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["classify", "--class", "Kiwi"], "no known member"),
        (["classify", "--class", "Oter"], "the nearest is"),
        (["classify", "--class", "not Otter", "--save-types", "x.nt"], "named class"),
        (["similar", ":nobody"], "unknown individual"),
        (["similar", "otter1", "-p", "0.5"], "order p"),
        (["cluster", "--clusters", "0"], "at least 1"),
        (["approximate", "--class", "Otter", "--tolerance", "nan"], "tolerance"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli(arguments[0], EXAMPLE, *arguments[1:])
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_bad_context_names_its_line(cli, tmp_path):
    (tmp_path / "c.txt").write_text("Otter\n\neats some Nonsense\n")
    assert "c.txt:3: unknown class" in cli("cluster", EXAMPLE, "--context", tmp_path / "c.txt").err
