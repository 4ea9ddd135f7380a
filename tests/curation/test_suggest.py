import os
import subprocess
from itertools import permutations

import numpy as np
import pytest

from axiomscore.axioms.kinds import Kind, Source
from axiomscore.curation.finding import Standing
from axiomscore.curation.output.groups import as_groups
from axiomscore.errors import AxiomScoreError
from axiomscore.operations.findings import Reviewer, suggest
from support import COMMAND, EXAMPLE, nocturnal_birds

# Two things that overlap freely, which makes no overlap elsewhere telling.
MIXING = {"X Y": 100, "X": 100, "Y": 100}


@pytest.fixture(scope="module")
def park():
    return Reviewer(EXAMPLE)


def firm(findings):
    return [each for each in findings if each.standing is Standing.SUGGESTED]


def test_the_gaps_planted_in_the_example_are_found(park, brief):
    assert {
        "SubClassOf(Otter Carnivore)",
        "SubClassOf(Penguin FlightlessBird)",
        "EquivalentClasses(BirdOfPrey Raptor)",
        "DisjointClasses(Mammal Reptile)",
        "DisjointClasses(Carnivore Herbivore)",
        "ObjectPropertyDomain(eats Animal)",
        "ObjectPropertyRange(livesIn Enclosure)",
        "SubObjectPropertyOf(prefers eats)",
    } <= set(brief(park.suggest(top=0)))
    assert {"DisjointClasses(Mammal Reptile)", "ObjectPropertyDomain(eats Animal)"} <= set(
        brief(firm(park.suggest()))
    )


def test_roles_that_merely_happen_not_to_meet_are_not_disjoint(park, brief):
    assert "DisjointClasses(AquaticAnimal FlyingAnimal)" not in brief(firm(park.suggest(top=0)))


def test_confidence_ranks_the_list_and_sets_the_standing(park):
    found = park.suggest(top=0)
    chances = [each.confidence for each in found]
    assert chances == sorted(chances, reverse=True) and 1 > chances[0] > chances[-1] >= 1 / 3
    assert firm(found) == [each for each in found if each.confidence >= 0.9]


def test_of_a_chain_of_parents_one_is_shown(park):
    ids, below = park.kb.classes.ids, park.kb.hierarchy.below
    for name in ("Kiwi", "Raptor", "Otter"):
        parents = [ids[x.axiom.operands[1]] for x in park.suggest("SubClassOf", name, top=0)]
        assert len(parents) > 1
        assert not below(*np.array([*permutations(parents, 2)]).T).any()


def test_top_cuts_the_same_ranking(park):
    everything = park.suggest(top=0)
    assert len(everything) > 50
    assert list(park.suggest(top=50)) == everything[:50]


def test_top_counts_for_each_named_class(park, brief):
    found = brief(park.suggest("DisjointClasses", ["Reptile", "Carnivore"], top=2))
    assert [sum(name in each for each in found) for name in ("Reptile", "Carnivore")] == [2, 2]
    assert len(found) == 4


def test_a_class_without_individuals_is_ranked_by_the_schema(park):
    found = park.suggest("SubClassOf", "Kiwi", top=5)
    assert [each.source for each in found] == [Source.SCHEMA] * 5
    assert {each.support for each in found} == {None}


def test_predicted_scores_are_only_questions_with_their_interval():
    found = suggest(EXAMPLE, model=nocturnal_birds(EXAMPLE), classes=["Kiwi"], top=0)
    predicted = [each for each in found if each.source is Source.PREDICTED]
    assert {each.standing for each in predicted} == {"question"}
    assert all(each.low <= each.score <= each.high for each in predicted)


def test_confidence_grows_with_the_support(turtle):
    ontologies = (turtle("", {"A B": n, "B": 20, "C": 200}) for n in (1, 4, 100))
    rows = [suggest(each, kinds=["SubClassOf"], classes=["A"])[0] for each in ontologies]
    assert {(each.label, each.source) for each in rows} == {("A SubClassOf B", "exact")}
    assert rows[0].confidence < rows[1].confidence < 0.9 <= rows[2].confidence


def test_disjoint_siblings_are_shown_as_one_group(park, brief):
    found = park.suggest("DisjointClasses", top=0)
    groups = as_groups(found, park.kb.classes)
    assert "DisjointClasses(Carnivore Herbivore Omnivore)" in brief(groups)
    pairs = {frozenset(pair) for each in groups for _, pair in each.axiom.parts()}
    assert pairs == {frozenset(each.axiom.operands) for each in found}


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        ({"A B": 20, "B": 20, "C": 60}, ["SubClassOf(A B)"]),
        ({"A B": 16, "A": 4, "B": 20, "C": 60}, []),
        ({"A B": 12, "B": 900, "C D": 30, "C": 20, "D": 20}, []),
        ({"A B C": 20, "B C": 20, "C": 20, "D": 90}, ["SubClassOf(B C)", "SubClassOf(A B)"]),
        ({"A B": 20, "C": 60}, ["EquivalentClasses(A B)"]),
    ],
    ids=["confirmed", "80%", "chance", "most specific", "equivalent"],
)
def test_what_data_takes_to_show_a_parent(turtle, brief, people, expected):
    found = suggest(turtle("", people), kinds=["SubClassOf", "EquivalentClasses"])
    assert brief(each for each in found if each.source is Source.EXACT) == expected


def test_a_parent_is_not_equated_with_its_only_populated_child(turtle, brief):
    ontology = turtle(":A rdfs:subClassOf :B .", {"A": 30} | MIXING)
    assert brief(suggest(ontology, kinds=["EquivalentClasses"])) == []


def test_a_common_subclass_confirms_nothing(turtle, brief):
    ontology = turtle(":C rdfs:subClassOf :A, :B .", {"C": 60, "A": 1, "B": 30} | MIXING)
    assert "SubClassOf(A B)" not in brief(suggest(ontology, kinds=["SubClassOf"]))


def test_kinds_are_disjoint_but_roles_are_not_however_the_data_looks(turtle, brief):
    groups = {"Vehicle": ("Car", "Ship"), "Person": ("Writer", "Politician")}
    axioms = "".join(f":{x} rdfs:subClassOf :{top} ." for top in groups for x in groups[top])
    found = suggest(turtle(axioms, {x: 200 for each in groups.values() for x in each}))
    assert set(brief(firm(found))) == {
        "DisjointClasses(Car Ship)",
        "DisjointClasses(Person Vehicle)",
    }
    assert any("one most specific type" in note for note in found.notes)


def test_only_the_most_general_disjointness_is_given(turtle, brief):
    axioms = ":A1 rdfs:subClassOf :A, :P . :B1 rdfs:subClassOf :B, :P ."
    found = brief(suggest(turtle(axioms, {"A1": 99, "B1": 99, "A": 99, "B": 99} | MIXING)))
    assert "DisjointClasses(A B)" in found
    assert "DisjointClasses(A1 B1)" not in found


def test_a_few_strays_block_a_pair_and_are_named(cli, turtle, brief):
    ontology = turtle("", {"A B": 1, "A": 400, "B": 400} | MIXING)
    found = suggest(ontology)
    assert "DisjointClasses(A B)" not in brief(found)
    assert brief(found.blocked) == ["DisjointClasses(A B)"]
    assert found.blocked[0].violators[0].individuals == ("http://example.org/t#i0",)
    run = cli("suggest", ontology, "--blocked")
    assert [row["counterexamples"] for row in run.rows] == ["1"]
    assert cli("suggest", ontology, "--fail-on", "blocked").status == 1


@pytest.mark.parametrize(
    "axioms",
    [
        ":p a owl:ObjectProperty ; rdfs:domain :B . :i0 :p :z .",
        ":p a owl:ObjectProperty ; rdfs:range :B ; owl:inverseOf :q . :i0 :q :z .",
        ":d a owl:DatatypeProperty ; rdfs:domain :B . :i0 :d 1 .",
        ":p a owl:ObjectProperty ; rdfs:range :B . :C rdfs:subClassOf "
        "[ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :A ] .",
        ":p a owl:ObjectProperty . :z a :C ; :p :i0 . :C rdfs:subClassOf "
        "[ a owl:Restriction ; owl:onProperty :p ; owl:allValuesFrom :B ] .",
        ":p a owl:ObjectProperty, owl:FunctionalProperty . :z :p :i0, :i200 .",
        ":p a owl:ObjectProperty . :B owl:equivalentClass "
        "[ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :X ] . :i0 :p [ a :X ] .",
    ],
    ids=["domain", "inverse range", "data domain", "some", "only", "functional", "defined"],
)
def test_implied_types_veto_a_disjointness(turtle, brief, axioms):
    people = {"A": 200, "B": 200} | MIXING
    assert "DisjointClasses(A B)" in brief(suggest(turtle("", people), kinds=["DisjointClasses"]))
    vetoed = suggest(turtle(axioms, people), kinds=["DisjointClasses"])
    assert "DisjointClasses(A B)" not in brief(vetoed)


def restriction(quantifier, filler):
    return f"[ a owl:Restriction ; owl:onProperty :p ; owl:{quantifier}ValuesFrom :{filler} ]"


@pytest.mark.parametrize(
    ("own", "inherited", "safe"),
    [
        (restriction("some", "Red"), restriction("all", "Colour"), True),
        (restriction("some", "Red"), restriction("all", "Blue"), False),
        (restriction("all", "Red"), restriction("some", "Blue"), False),
        (restriction("all", "Red"), f"{restriction('all', 'Blue')}, :Painted", False),
    ],
    ids=["agree", "some against only", "only against some", "only against only"],
)
def test_a_parent_whose_restrictions_may_empty_a_subclass(turtle, brief, own, inherited, safe):
    axioms = f"""
        :p a owl:ObjectProperty . :Red rdfs:subClassOf :Colour ; owl:disjointWith :Blue .
        :Painted rdfs:subClassOf {restriction("some", "Colour")} .
        :A1 rdfs:subClassOf :A, :Painted, {own} . :B rdfs:subClassOf {inherited} ."""
    found = suggest(turtle(axioms, {"A B": 20, "B": 20, "C": 60}), kinds=["SubClassOf"])
    assert ("SubClassOf(A B)" in brief(found)) == safe


def test_a_domain_that_would_clash_gives_way_to_a_wider_one(turtle, brief):
    axioms = ":p a owl:ObjectProperty ; rdfs:label 'A code' . :A rdfs:subClassOf :B . "
    axioms += " ".join(f":i{n} :p :z ." for n in range(40))
    clash = ":q a owl:ObjectProperty ; rdfs:domain :C . :A owl:disjointWith :C . :u :p :z ; :q :z ."
    for extra, domain in (("", "A"), (clash, "B")):
        found = suggest(turtle(axioms + extra, {"A": 40, "B": 400, "D": 400}), kinds=[Kind.DOMAIN])
        assert brief(found) == [f"ObjectPropertyDomain(p {domain})"]


def test_an_explicit_thing_is_not_narrowed(turtle):
    uses = ":p a owl:ObjectProperty . " + " ".join(f":i{n} :p :z ." for n in range(40))
    for stated, rows in (("", 1), (":p rdfs:domain owl:Thing .", 0)):
        assert len(suggest(turtle(uses + stated, {"A": 40, "D": 40}), kinds=[Kind.DOMAIN])) == rows


def test_data_from_one_corner_of_the_ontology_gives_no_domain(turtle):
    uses = ":p a owl:ObjectProperty . " + " ".join(f":i{n} :p :z ." for n in range(40))
    assert not suggest(turtle(uses, {"A": 40, "B": 0, "C": 0}), kinds=[Kind.DOMAIN])


def test_base_iris_set_the_scope_and_deprecated_terms_are_never_named(turtle, brief):
    people = {"A other:B": 20, "other:C other:B": 40, "Old other:B": 20, "D": 190}
    ontology, kinds = turtle(":Old owl:deprecated true .", people), ["SubClassOf"]
    assert sorted(brief(suggest(ontology, kinds=kinds))) == ["SubClassOf(A B)", "SubClassOf(C B)"]
    other = suggest(ontology, kinds=kinds, base_iris=["http://example.org/other#"])
    assert brief(other) == ["SubClassOf(C B)"]
    everything = suggest(ontology, kinds=kinds, base_iris=[""])
    assert sorted(brief(everything)) == ["SubClassOf(A B)", "SubClassOf(C B)"]
    with pytest.raises(AxiomScoreError, match="no term"):
        suggest(ontology, base_iris=["http://example.org/typo#"])


def test_since_gives_only_what_is_new(turtle, brief):
    people = {"A B": 30, "B": 20, "D": 90}
    old, new = turtle("", people), turtle("", people | {"C B": 20})
    assert brief(suggest(new, kinds=["SubClassOf"], top=1, since=old)) == ["SubClassOf(C B)"]


def test_exit_codes(cli, turtle):
    ontology = turtle("", {"A B": 20, "B": 20, "C": 60})
    run = cli("suggest", ontology, "--fail-on", "suggested")
    assert run.status == 1
    assert run.out.startswith(
        "axiom,score,source,support,counterexamples,reason,standing,label,confidence\n"
    )
    assert "Safety was checked by" in run.err
    assert cli("suggest", ontology, "--fail-on", "blocked").status == 0
    assert cli("suggest", ontology, "--class", "Nope").status == 2
    assert cli("suggest", ontology, "--top", "-1").status == 2


def test_output_is_the_same_in_every_process(turtle):
    ontology = turtle("", {"A": 99, "B": 99, "C A": 30, "D B": 30} | MIXING)
    outputs = {
        subprocess.check_output(
            [*COMMAND, "suggest", ontology], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1
    assert b"DisjointClasses" in outputs.pop()


def test_family_gives_its_seven_missing_parents(data, brief):
    assert sorted(brief(suggest(data / "kb/family.owl", kinds=["SubClassOf"], top=0))) == [
        "SubClassOf(Brother Son)",
        "SubClassOf(Granddaughter Daughter)",
        "SubClassOf(Grandfather Father)",
        "SubClassOf(Grandmother Mother)",
        "SubClassOf(Grandson Son)",
        "SubClassOf(PersonWithASibling Child)",
        "SubClassOf(Sister Daughter)",
    ]


def test_db100k_is_not_misled_by_its_noise(data, brief):
    folder = data / "kb/db100k"
    reviewer = Reviewer(folder / "dbpedia-2025.owl.gz", data=[folder / "types.nt.gz"])
    found, kb = reviewer.suggest(top=0), reviewer.kb
    wrong = ["Horse Person", "Book Animal", "Jockey Building", "Fish Insect", "Bacteria Eukaryote"]
    likely = [each for each in found if each.confidence >= 0.7]
    assert not {f"SubClassOf({pair})" for pair in wrong} & set(brief(likely))
    person = kb.classes.ids["http://dbpedia.org/ontology/Person"]
    pairs = [each.axiom.operands for each in firm(found) if each.axiom.kind is Kind.DISJOINT]
    assert len(pairs) > 50
    for pair in pairs:
        assert not kb.hierarchy.below([kb.classes.ids[iri] for iri in pair], [person] * 2).all()
    blocked = dict(zip(brief(found.blocked), found.blocked, strict=True))
    assert blocked["DisjointClasses(Place Work)"].counterexamples == 14

    violated = [each for each in reviewer.audit() if each.violators]
    assert [each.counterexamples for each in violated] == [336, 75, 12, 11, 3, 3, 3]
    assert brief(violated)[0] == "DisjointClasses(Agent Place)"


def test_two_defined_classes_without_members_are_not_offered_as_disjoint(turtle):
    def offered(link):
        pizzas = ":p a owl:ObjectProperty . " + "".join(
            f":{x} rdfs:subClassOf :Pizza ; {link} [ owl:intersectionOf (:Pizza "
            f"[ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :{x}Topping ]) ] . "
            for x in ("Spicy", "Green")
        )
        return [x.label for x in suggest(turtle(pizzas), kinds=Kind.DISJOINT, classes="Spicy")]

    assert offered("rdfs:subClassOf") == ["Green DisjointWith Spicy"]
    assert offered("owl:equivalentClass") == []


def test_a_defined_class_is_not_parted_from_a_sibling_where_others_overlap(turtle):
    wines = """:p a owl:ObjectProperty . :Late rdfs:subClassOf :Wine . :Dry rdfs:subClassOf :Wine .
    :Strong rdfs:subClassOf :Wine . :Red rdfs:subClassOf :Wine ; owl:equivalentClass
    [ owl:intersectionOf (:Wine [ a owl:Restriction ; owl:onProperty :p ; owl:hasValue :red ]) ] .
    """

    def offered(more):
        found = suggest(turtle(wines + more), kinds=Kind.DISJOINT, classes="Late")
        return "Late DisjointWith Red" in [each.label for each in found]

    assert offered("")
    assert not offered(":Fino rdfs:subClassOf :Dry, :Strong .")
