"""An ontology that arrives as edits, as the Protégé plugin sends it."""

import json
import random
import re

import pytest

import axiomscore
from axiomscore import AxiomScoreError
from axiomscore.axioms.namespaces import RDFS
from axiomscore.gateway.answers import without_flags
from axiomscore.gateway.editing import EditorService
from axiomscore.ontology.document import Document
from axiomscore.operations.editor import Editor

EX = "http://example.org/t#"


def full(*axioms):
    return [re.sub(r"(?<=[( ]):(\w+)", rf"<{EX}\1>", each) for each in axioms]


ZOO = full(
    *(f"Declaration(Class(:{x}))" for x in ("Animal", "Otter", "Hunter", "Cat", "Plant")),
    *(f"SubClassOf(:{x} :Animal)" for x in ("Otter", "Hunter", "Cat")),
    *(f"ClassAssertion(:{x} :o{n})" for n in range(40) for x in ("Otter", "Hunter")),
    *(f"ClassAssertion(:{x} :c{n})" for n in range(40) for x in ("Cat", "Hunter")),
    *(f"ClassAssertion(:Animal :a{n})" for n in range(200)),
    *(f"ClassAssertion(:Plant :p{n})" for n in range(100)),
)
[HUNTS] = full("SubClassOf(:Otter :Hunter)")


class Editing:
    def __init__(self, folder, axioms=ZOO):
        self.editor, self.number = Editor(folder / "cache", folder / "d.tsv"), 0
        self.edit(axioms)
        self.editor.prepare()

    def edit(self, added=(), removed=()):
        self.editor.edit(self.number, False, list(added), list(removed))
        self.editor.refresh(self.number + 1, EX[:-1])
        self.number += 2

    def offered(self, name, label=""):
        found = self.editor.candidates(EX + name, label, "", False, False)
        return {str(each.axiom): each for each in found}

    def listed(self, search=False):
        return {str(each.axiom): each for each in self.editor.findings(search)[0]}


@pytest.fixture
def zoo(tmp_path):
    return Editing(tmp_path)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_it_is_the_ontology_of_a_file_with_those_axioms(tmp_path, seed):
    pool = ZOO[:12] + full(
        "DisjointClasses(:Otter :Cat :Plant)",
        "SubClassOf(:Otter ObjectSomeValuesFrom(:eats :Plant))",
        "ClassAssertion(:Cat _:tom)",
        "ObjectPropertyAssertion(:eats _:tom :o0)",
        f'AnnotationAssertion(<{RDFS}label> :Cat "two\nlines")',
    )
    rng, document, held = random.Random(seed), Document(), []
    for _ in range(12):
        added, removed = rng.choices(pool, k=4), rng.sample(held, len(held) // 5)
        document.change(False, added, removed)
        held += added
        for each in removed:
            held.remove(each)
        (tmp_path / "o.ofn").write_text(f"Ontology({' '.join(held)})")
        ours, theirs = document.ontology(""), axiomscore.read_ontology(tmp_path / "o.ofn")
        assert (ours.fingerprint, ours.classes.labels) == (
            theirs.fingerprint,
            theirs.classes.labels,
        )
        assert set(ours.logical_axioms) == set(theirs.logical_axioms)
        assert ours.assertions == theirs.assertions


def test_imported_terms_are_not_the_ontology_s_own():
    document = Document()
    document.change(False, full("SubClassOf(:Otter :Animal)", "Declaration(Class(:Animal))"), [])
    document.change(True, full("SubClassOf(:Animal :Being)", "Declaration(Class(:Animal))"), [])
    assert document.ontology("").origin.own == {EX + "Otter"}


def test_a_new_process_refuses_later_edits(tmp_path):
    with pytest.raises(AxiomScoreError, match="an edit was lost"):
        Editor(tmp_path, tmp_path / "d.tsv").edit(4, False, [HUNTS], [])


@pytest.mark.parametrize(
    ("edit", "objection"),
    [
        ("SubClassOf(:Otter :Hunter)", ""),
        ("SubClassOf(:Hunter :Otter)", "cycle"),
        ("SubClassOf(:Pup ObjectIntersectionOf(:Otter ObjectComplementOf(:Hunter)))", "Pup"),
        ("SubClassOf(owl:Thing owl:Nothing)", "contradict each other"),
    ],
)
def test_rows_and_acceptance_follow_an_edit_before_it_is_prepared(zoo, edit, objection):
    assert HUNTS in zoo.offered("Otter")
    assert HUNTS in zoo.listed(search=True)
    zoo.edit(full(edit))
    assert HUNTS not in zoo.listed()
    why = zoo.editor.objection([HUNTS], [])
    assert objection in why if objection else not why
    if "Nothing" not in edit:
        assert HUNTS not in zoo.offered("Otter")
    zoo.edit(removed=full(edit))
    assert HUNTS in zoo.offered("Otter")
    assert HUNTS in zoo.listed()


def test_axioms_that_are_safe_only_apart_are_refused_together(zoo):
    pair = full("SubClassOf(:Otter :Cat)", "DisjointClasses(:Otter :Cat)")
    assert [zoo.editor.objection([each], []) for each in pair] == ["", ""]
    assert "unsatisfiable" in zoo.editor.objection(pair, [])


def test_a_move_is_checked_without_the_old_parent(zoo):
    zoo.edit(full("SubClassOf(:Fern :Animal)", "DisjointClasses(:Animal :Plant)"))
    new, old = full("SubClassOf(:Fern :Plant)"), full("SubClassOf(:Fern :Animal)")
    assert zoo.editor.objection(new, [])
    assert not zoo.editor.objection(new, old)


def test_counts_from_other_data_are_not_shown(zoo):
    zoo.listed(search=True)
    zoo.edit(full("ClassAssertion(:Otter :stray)"))
    assert HUNTS not in zoo.offered("Otter")
    assert HUNTS not in zoo.listed()
    assert zoo.editor.findings(False)[1]
    zoo.editor.prepare()
    found = zoo.editor.candidates(EX + "Otter", "", "", True, False)
    assert [each.support for each in found if str(each.axiom) == HUNTS] == [41]


def test_a_new_class_has_parents_at_once_which_are_checked_later(zoo):
    [axiom] = full("SubClassOf(:X1 :Animal)")
    assert zoo.offered("X1", "sea otter")[axiom].standing == "unchecked"
    assert "not known" in zoo.editor.objection([axiom], [])
    zoo.edit(full("Declaration(Class(:X1))"))
    assert zoo.offered("X1", "sea otter")[axiom].standing in ("question", "suggested")
    assert not zoo.editor.objection([axiom], [])
    zoo.edit(full("SubClassOf(:X1 :Plant)", "SubClassOf(:Fern :Plant)"))
    zoo.editor.prepare()
    assert not any("Disjoint" in each for each in zoo.offered("X1", "sea otter"))


def test_a_rejection_can_be_taken_back(zoo):
    zoo.edit(wrong := full("SubClassOf(:Hunter :Cat)", "SubClassOf(:Cat :Hunter)"))
    [fault] = (text for text, each in zoo.listed().items() if each.standing == "cycle")
    zoo.editor.reject([fault])
    assert fault not in zoo.listed()
    zoo.editor.take_back([str(each.axiom) for each in zoo.editor.rejected()])
    assert fault in zoo.listed()
    zoo.edit(removed=wrong)
    zoo.editor.reject([HUNTS])
    assert HUNTS not in zoo.listed(search=True)
    zoo.editor.take_back([HUNTS])
    assert HUNTS in zoo.listed()


def test_a_restart_keeps_the_model_and_the_search_and_survives_damage(zoo, tmp_path):
    assert zoo.editor.train() == ""
    before, model = zoo.listed(search=True), tmp_path / "cache/model.axs"
    written, again = model.stat().st_mtime_ns, Editing(tmp_path)
    assert (again.editor.train(), model.stat().st_mtime_ns) == ("", written)
    assert [x.reason for x in again.listed().values()] == [x.reason for x in before.values()]
    assert not again.editor.findings(False)[1]

    for file in model.parent.iterdir():
        file.write_text("[damaged")
    again = Editing(tmp_path)
    assert again.editor.findings(False)[1]
    assert again.editor.train() == ""
    assert axiomscore.load(model).kinds


def test_a_definition_is_learned_and_checked(zoo):
    best = zoo.editor.definitions(EX + "Hunter")[0]
    assert [str(best.axiom)] == full("EquivalentClasses(:Hunter ObjectUnionOf(:Cat :Otter))")
    assert best.standing == "open"
    assert "has none" in zoo.editor.definitions(EX + "Unknown").notes[0]


def test_a_fault_comes_with_its_causes_and_what_mends_it(zoo):
    zoo.edit(full("DisjointClasses(:Animal :Plant)", slip := "ClassAssertion(:Plant :o1)"))
    [row] = json.loads(EditorService(zoo.editor).review(False))["candidates"]
    assert row["remove"] == full(slip)
    assert set(row["remove"]) < set(row["causes"])
    assert row["labels"][EX + "o1"] == "o1"


def test_no_message_names_a_flag(tmp_path):
    tiny = Editing(tmp_path, full("SubClassOf(:A :B)"))
    remark = EditorService(tiny.editor).train().decode()
    assert "too little" in remark
    assert "--" not in remark
    assert without_flags("late; raise --reasoner-timeout") == "late"
    assert without_flags("Keeps to a (1 of 2); --base-iri changes that.") == "Keeps to a (1 of 2)."
