"""Mining axioms with class expressions."""

import axiomscore
from axiomscore.axioms.kinds import Kind

SCHEMA = """
:hasChild a owl:ObjectProperty . :Parent rdfs:subClassOf :Person . :Mother rdfs:subClassOf :Parent .
"""
FAMILIES = SCHEMA + "".join(f":i{n} :hasChild :i{100 + n} . " for n in range(100))
PEOPLE = {"Mother": 50, "Parent": 50, "Person": 150}


def mined(ontology, **options):
    kinds = [Kind.SUBCLASS, Kind.EQUIVALENT]
    found = axiomscore.suggest(ontology, kinds=kinds, expressions=True, **options)
    return [x for x in found if not x.axiom.is_atomic]


def test_only_the_widest_class_gets_a_restriction_and_only_when_asked(turtle):
    ontology = turtle(FAMILIES, PEOPLE)
    found = mined(ontology)
    assert found
    assert all(x.label.startswith("Parent ") and "hasChild some" in x.label for x in found)
    exact = axiomscore.assess(ontology, [x.axiom for x in found])
    assert [x.score for x in found] == [x.score for x in exact]
    assert all(x.axiom.is_atomic for x in axiomscore.suggest(ontology))


def test_an_accepted_one_is_written_out_and_not_offered_again(cli, turtle, tmp_path):
    ontology, decisions = turtle(FAMILIES, PEOPLE), tmp_path / "d.tsv"
    axioms = [x.axiom for x in mined(ontology)]
    for axiom in axioms:
        decide = "decide", ontology, "--decisions", decisions, "--accept", str(axiom)
        assert cli(*decide, "-o", tmp_path / "m.ttl").status == 0
    assert not mined(ontology, decisions=decisions)
    imports = "<http://example.org/t> owl:imports <http://example.org/t/m.ttl> . "
    after = turtle(FAMILIES + imports, PEOPLE)
    assert {x.logic for x in axiomscore.assess(after, axioms)} == {"entailed"}
    assert not mined(after)


def test_one_that_would_empty_a_class_is_neither_offered_nor_accepted(cli, turtle, tmp_path):
    bereaved = """:Bereaved rdfs:subClassOf :Parent,
        [ a owl:Restriction ; owl:onProperty :hasChild ; owl:maxCardinality 0 ] ."""
    ontology = turtle(FAMILIES + bereaved, PEOPLE)
    assert not [x for x in mined(ontology) if x.label.startswith("Parent ")]
    accept = "--accept", "Parent SubClassOf hasChild some Person"
    result = cli("decide", ontology, "--decisions", tmp_path / "d.tsv", *accept)
    assert "Bereaved unsatisfiable" in result.err
