import pytest
from random_ontologies import Case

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
