"""Suggestions from the schema, and active learning."""

import io
import math
import re
from itertools import permutations

import numpy as np
import pytest

import axiomscore
from axiomscore import AxiomScoreError
from axiomscore.axioms.decisions import Verdict, read_decisions
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.operations.active_review import ActiveReview
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.siblings import Siblings
from schemas import EX, LESIONS, ORGANS, PREFIXES, clinic, ontology
from support import EXAMPLE

HIDDEN = [("LungCyst", "Cyst"), ("SkinUlcer", "SkinDisease")]
DISJOINT = [Kind.DISJOINT]
PETS = """
:Cat rdfs:subClassOf :Pet ; rdfs:label "cat\\u001b[2J" ; rdfs:comment "A small feline." .
:Dog rdfs:subClassOf :Pet .
:Fish rdfs:subClassOf :Pet .
"""


@pytest.fixture
def converse(cli, tmp_path, monkeypatch):
    (tmp_path / "pets.ttl").write_text(PREFIXES + PETS)

    def run(replies, decisions="decisions.tsv"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{r}\n" for r in replies)))
        return cli(
            "review",
            tmp_path / "pets.ttl",
            "--type",
            Kind.DISJOINT,
            "--decisions",
            tmp_path / decisions,
        )

    return run


def verdicts(path):
    return {
        " ".join(iri.removeprefix(EX) for iri in each.axiom.operands): each.verdict
        for each in read_decisions(path)
    }


def test_suggest_ranks_a_missing_parent_first_and_says_why():
    kb = ontology(clinic(without=HIDDEN))
    first, *rest = axiomscore.suggest(kb, kinds=["SubClassOf"], classes=["LungCyst"])
    assert first.axiom.operands == (EX + "LungCyst", EX + "Cyst")
    assert first.source == "schema"
    assert "calls it a kind of Cyst" in first.reason
    assert all(0.005 <= each.confidence < first.confidence / 5 for each in rest)


def test_a_model_ranks_parents_for_a_class_that_it_never_saw(monkeypatch):
    model = axiomscore.train(ontology(clinic()))
    monkeypatch.delattr("axiomscore.prediction.schema.parents.exercises")
    edited = ontology(clinic() + ":SpleenCyst rdfs:subClassOf :Disease .")
    first, *_ = axiomscore.suggest(
        edited, model=model, kinds=["SubClassOf"], classes=["SpleenCyst"]
    )
    assert first.axiom.operands[1] == EX + "Cyst"


def test_siblings_with_nothing_to_go_on_are_scored_questions():
    found = axiomscore.suggest(ontology(PETS))
    assert [(each.standing, each.source) for each in found] == [("question", "schema")] * 3
    assert [round(each.score, 3) for each in found] == [each.confidence for each in found]


def test_the_command_takes_yes_no_skip_and_undo(converse, tmp_path):
    run = converse(["u", "n", "undo", "Y", "perhaps", "s", "no", "q"])
    assert run.status == 0
    asked = [" ".join(pair) for pair in re.findall(r"DisjointClasses\(:(\w+) :(\w+)", run.out)]
    assert verdicts(tmp_path / "decisions.tsv") == {asked[0]: "accept", asked[-1]: "reject"}
    assert "A small feline." in run.out
    assert "\x1b" not in run.out
    assert "1 accepted and 1 rejected" in run.err

    again = converse(["y"])
    assert again.out.count("DisjointClasses(") == 1
    assert "Nothing left to ask" in again.out
    assert verdicts(tmp_path / "decisions.tsv")[asked[-2]] == Verdict.ACCEPT


def test_an_unusable_decisions_file_fails_before_any_question(converse, tmp_path):
    for name in ("missing/decisions.tsv", "pets.ttl"):
        run = converse(["y"], name)
        assert (run.status, run.out) == (2, "")
    assert (tmp_path / "pets.ttl").read_text() == PREFIXES + PETS


def test_each_answer_is_saved_before_the_next_question(tmp_path):
    path, saved = tmp_path / "decisions.tsv", []

    def oracle(axiom):
        saved.append(len(read_decisions(path)))
        if len(saved) == 3:
            raise KeyboardInterrupt
        return np.True_

    with pytest.raises(KeyboardInterrupt):
        axiomscore.review_candidates(ontology(PETS), oracle, decisions=path, kinds=DISJOINT)
    assert saved == [0, 1, 2]


def test_a_score_is_no_verdict_and_nonsense_is_refused(tmp_path):
    kb, path = ontology(PETS), tmp_path / "decisions.tsv"
    replies = iter([0.9, math.nan, None])
    answers = axiomscore.review_candidates(
        kb, lambda _: next(replies), decisions=path, kinds=DISJOINT
    )
    assert [answer.value for answer in answers] == [0.9, None, None]
    assert read_decisions(path) == []
    for reply in ("no", -0.5):
        with pytest.raises(AxiomScoreError, match="expected True, False, None"):
            axiomscore.review_candidates(kb, lambda _, reply=reply: reply, kinds=DISJOINT)
    with pytest.raises(AxiomScoreError, match="not between two classes"):
        axiomscore.review_candidates(kb, bool, candidates=["Cat SubClassOf not Dog"])


def test_saying_yes_to_everything_leaves_the_ontology_coherent():
    lone = [(organ + lesion, lesion) for organ in ORGANS[:3] for lesion in LESIONS]
    answers = axiomscore.review_candidates(ontology(clinic(lone)), lambda _: True, budget=30)
    words = {Kind.SUBCLASS: "rdfs:subClassOf", Kind.DISJOINT: "owl:disjointWith"}
    added = [f"<{left}> {words[kind]} <{right}> ." for (kind, (left, right)), _ in answers]
    assert len(set(added)) == 30
    assert {answer.axiom.kind for answer in answers} == set(words)
    kb = ontology(clinic(lone) + "".join(added))
    assert not kb.logic.unsatisfiable.any()
    assert kb.hierarchy.nodes == len(kb.classes)


def test_an_answer_on_siblings_bears_on_the_rest_of_their_group():
    siblings, first = Siblings(Schema(ontology(PETS))), np.arange(3) == 0
    rejected, unasked, accepted = (
        siblings.chances(**x)[1] for x in ({"no": first}, {}, {"yes": first})
    )
    assert rejected < unasked < accepted


def test_answers_retrain_the_ranking_of_parents():
    lone = [(organ + lesion, lesion) for organ in ORGANS[:4] for lesion in LESIONS]
    review = ActiveReview(ontology(clinic(lone)), kinds=[Kind.SUBCLASS])
    first = review.question()

    def after(value):
        review.answer(value)
        question = review.question()
        review.undo()
        return question

    assert after(True).score != after(False).score
    assert review.question() == first


def test_with_data_it_asks_where_the_individuals_surprise_the_model():
    review = ActiveReview(EXAMPLE, kinds=[Kind.EQUIVALENT])
    question = review.question()
    assert [iri.split("#")[1] for iri in question.axiom.operands] == ["BirdOfPrey", "Raptor"]
    assert (question.score, question.source) == (1, "exact")


def test_with_candidates_it_seeks_out_the_rare_scores():
    kb = ontology(clinic())
    iris, ids = kb.classes.iris[1:], kb.classes.ids
    candidates = [Axiom(Kind.SUBCLASS, pair) for pair in permutations(iris, 2)]

    def oracle(axiom):
        left, right = (np.array([ids[iri]]) for iri in axiom.operands)
        return 1.0 if kb.logic.share_descendant(left, right)[0] else -1.0

    answers = axiomscore.review_candidates(kb, oracle, candidates=candidates, budget=120)
    assert len({answer.axiom for answer in answers}) == 120
    usual = np.mean([oracle(axiom) > 0 for axiom in candidates[::7]])
    assert np.mean([answer.value > 0 for answer in answers[60:]]) > 1.5 * usual
