"""Suggestions that rest on names, definitions and the hierarchy."""

import gzip
from itertools import product

import pytest

import axiomscore
from axiomscore import read_ontology, suggest
from axiomscore.axioms.kinds import Kind
from schemas import LESIONS, ORGANS, clinic

LOST = [("LungCyst", "Cyst"), ("SkinUlcer", "SkinDisease")]


def test_individuals_do_not_remove_the_schemas_answer(turtle, brief):
    people = {organ + lesion: 12 for organ, lesion in product(ORGANS, LESIONS)}
    for data in (None, people, people | {"LungCyst LungUlcer": 30, "EyeCyst EyeUlcer": 30}):
        found = suggest(turtle(clinic(LOST), data), kinds=[Kind.SUBCLASS], classes=["SkinUlcer"])
        assert (brief(found)[0], found[0].source) == ("SubClassOf(SkinUlcer SkinDisease)", "schema")


def test_duplicates_are_offered_as_equivalent_and_never_as_disjoint(turtle, brief):
    rooms = "Kitchen", "Bathroom", "Bedroom", "Kitchin", "Tplus", "Tminus"
    text = "".join(f":{room} rdfs:subClassOf :Room ." for room in rooms)
    text += ':Kitchin rdfs:label "kitchens" . :Tplus rdfs:label "T+" . :Tminus rdfs:label "T-" .'
    found = brief(suggest(turtle(text + ":Bathroom owl:disjointWith :Bedroom ."), top=0))
    assert [each for each in found if "Equiv" in each] == ["EquivalentClasses(Kitchen Kitchin)"]
    assert "DisjointClasses(Kitchen Kitchin)" not in found
    assert "DisjointClasses(Bathroom Kitchen)" in found


def test_a_class_without_a_parent_gets_its_best_one_unless_it_is_meant_as_a_root(turtle):
    def parents(statement):
        found = suggest(turtle(clinic() + statement), kinds=[Kind.SUBCLASS], top=0)
        return [each for each in found if each.label.startswith("Pimple")]

    assert len(parents(":Pimple a owl:Class .")) == 1
    assert not [
        x
        for x in suggest(turtle(clinic() + ":Pimple a owl:Class ."), top=0)
        if "Pimple" in x.label and "Disjoint" in x.label
    ]
    assert not parents(":Pimple rdfs:subClassOf owl:Thing .")


@pytest.mark.parametrize(
    "more",
    [
        ":X rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :Cyst ] .",
        ':X rdfs:label "pseudo-spleen cyst" .',
    ],
    ids=["develops into it", "only looks like it"],
)
def test_what_is_related_to_a_class_is_less_likely_to_be_one(turtle, more):
    def chance(statement):
        path = turtle(clinic() + ":X rdfs:subClassOf :LungDisease ." + statement)
        found = suggest(path, kinds=[Kind.SUBCLASS], classes=["X"], top=0)
        return sum(each.confidence for each in found if each.axiom.operands[1].endswith("#Cyst"))

    plain = ':X rdfs:label "spleen cyst" .'
    assert chance(more + plain * ("label" not in more)) < 0.8 * chance(plain)


def test_an_unrelated_edit_gives_no_new_rows_for_other_classes(data, tmp_path):
    old = read_ontology(path := data / "history/pato-old.obo.gz", ignore_missing_imports=True)
    added = b"\n[Term]\nid: PATO:0000000000\nname: zzyzx\nis_a: PATO:0000001\n"
    (edited := tmp_path / "new.obo").write_bytes(gzip.decompress(path.read_bytes()) + added)
    new = read_ontology(edited, ignore_missing_imports=True)
    assert all("zzyzx" in each.label for each in suggest(new, since=old, top=0))
    before, after = (
        {x.axiom: x.confidence for x in suggest(kb, kinds=[Kind.SUBCLASS], top=0)}
        for kb in (old, new)
    )
    firm = [axiom for axiom, chance in before.items() if chance > 0.4]
    assert len(firm) > 10 and all(abs(after[x] - before[x]) < 0.03 for x in firm)


def test_a_cache_is_reused_until_a_label_changes(tmp_path):
    path, cache = tmp_path / "o.ofn", tmp_path / "cache"
    text = (
        "Prefix(:=<http://example.org/>) Ontology(SubClassOf(:RedWine :Wine)"
        " SubClassOf(:Wine :Drink) SubClassOf(:WhiteWine :Wine)"
        " SubClassOf(:SweetWine :Drink) {})"
    )
    path.write_text(text.format(""))

    def rows(**options):
        found = axiomscore.suggest(path, classes=["SweetWine"], **options)
        return [(each.axiom, each.confidence) for each in found]

    assert rows(cache=cache) == rows() != []
    (kept,) = cache.iterdir()
    written = kept.stat().st_mtime_ns
    assert rows(cache=cache) == rows()
    assert kept.stat().st_mtime_ns == written
    kept.write_bytes(kept.read_bytes()[:100])
    assert rows(cache=cache) == rows()
    before = rows()
    path.write_text(text.format('AnnotationAssertion(rdfs:label :SweetWine "sweet red wine")'))
    assert rows(cache=cache) == rows() != before
