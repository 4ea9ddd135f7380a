from itertools import compress

import pytest
from hermit import Hermit
from random_ontologies import EX, Case

import axiomscore
from axiomscore.reasoning import knowledge
from support import needs_jar

pytestmark = needs_jar


@pytest.mark.parametrize("seed", [*range(35), 377, 729, 755])
def test_random_ontologies(seed, tmp_path):
    assert list(Case(seed, tmp_path).objections()) == []


@pytest.mark.parametrize("seed", range(3000, 3075, 3))
def test_the_rules_alone_are_exact_for_data_in_owl_2_rl(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(knowledge, "MOST_RESTRICTIONS", -1)
    assert set(Case(seed, tmp_path).objections()) <= {"axioms left unchecked"}


@pytest.mark.parametrize("role", [":partOf", "ObjectInverseOf(:partOf)"])
@pytest.mark.parametrize("is_wider", [False, True])
def test_a_transitive_path_may_end_at_an_individual_without_a_name(role, is_wider, tmp_path):
    defining = role.replace("partOf", "overlaps") if is_wider else role
    text = f"""Prefix(:=<{EX}>) Ontology(Declaration(ObjectProperty(:partOf))
        TransitiveObjectProperty(:partOf) SubClassOf(:Valve ObjectSomeValuesFrom({role} :Heart))
        Declaration(ObjectProperty(:overlaps)) SubObjectPropertyOf(:partOf :overlaps)
        EquivalentClasses(:Cardiac ObjectSomeValuesFrom({defining} :Heart))
        ObjectPropertyAssertion({role} :cusp :valve) ClassAssertion(:Valve :valve))"""
    (file := tmp_path / "heart.ofn").write_text(text)
    evidence = axiomscore.read_evidence(file)
    ours = set(compress(evidence.population.names, evidence.extension(EX + "Cardiac")))
    assert ours == Hermit(text).members(EX + "Cardiac") == {EX + "cusp", EX + "valve"}
