"""Learning from the schema alone."""

import logging
from itertools import combinations

import numpy as np
import onnxruntime
import pytest
from edits import with_pairs
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

import axiomscore
from axiomscore.axioms.decisions import Decision, Verdict
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.ontology.entailment import Status
from axiomscore.prediction.schema import choice
from axiomscore.prediction.schema.choice import Examples
from axiomscore.prediction.schema.fit import fit_schema
from axiomscore.prediction.schema.matrices import greatest, max_product, nearest, summed
from axiomscore.prediction.schema.network import Network
from axiomscore.prediction.schema.schema import Schema
from axiomscore.prediction.schema.words import words
from schemas import EX, LESIONS, clinic, ontology

HIDDEN = [("LungCyst", "Cyst"), ("SkinUlcer", "SkinDisease"), ("BoneTumour", "Tumour")]


def scorer(kb, part):
    """Plausibilities by name, or all pairs, through nothing but ONNX Runtime."""
    session = onnxruntime.InferenceSession(part.graph)
    lowest = 0 if part.facts["method"] == "siblings" else -1

    def plausibility(left, right):
        [scores] = session.run(["score"], {"left": left, "right": right})
        return (scores - lowest) / (1 - lowest)

    def score(left=None, right=None):
        if left is None:
            left, right = np.indices((len(kb.classes),) * 2).reshape(2, -1)
            return left, right, plausibility(left, right)
        left, right = (np.array([kb.classes.ids[EX + name]]) for name in (left, right))
        return plausibility(left, right)[0]

    return score


@pytest.fixture(scope="module")
def kb():
    extra = """
        :NonHerlitzCyst a owl:Class . :HerlitzCyst rdfs:subClassOf :Cyst .
        :Growth owl:equivalentClass :Tumour .
        :OldLungCyst a owl:Class ; owl:deprecated true .
    """
    kinds = combinations(LESIONS[:-1], 2)
    disjoint = "".join(f":{a} owl:disjointWith :{b} ." for a, b in kinds)
    roles = ["Nurse", "Donor", "Patient", "Visitor", "Carer"]
    extra += "".join(f":{role} rdfs:subClassOf :Person ." for role in roles)
    extra += "".join(
        f":{a}{b} rdfs:subClassOf :{a}, :{b} ." for a, b in [*combinations(roles, 2)][1:]
    )
    return ontology(clinic(without=HIDDEN) + extra + disjoint)


@pytest.fixture(scope="module")
def parts(kb):
    return fit_schema(kb)


@pytest.mark.parametrize(("child", "parent"), HIDDEN)
def test_a_hidden_parent_is_the_most_plausible(kb, parts, child, parent):
    score = scorer(kb, parts[Kind.SUBCLASS])
    left, right, scores = score()
    rivals = (left == kb.classes.ids[EX + child]) & ~kb.hierarchy.below(left, right)
    assert score(child, parent) == scores[rivals].max() > Kind.SUBCLASS.acceptance


@pytest.mark.parametrize("kind", [Kind.SUBCLASS, Kind.DISJOINT])
def test_scores_agree_with_logic(kb, parts, kind):
    left, right, scores = scorer(kb, parts[kind])()
    status = kb.logic.status(kind, left, right)
    assert set(scores[status == Status.ENTAILED]) == {1}
    assert set(scores[status == Status.CONTRADICTED]) == {0}
    assert 0 < scores[status == Status.OPEN].max() <= 1
    reverse = kb.hierarchy.below(right, left) & ~kb.hierarchy.below(left, right)
    assert not scores[reverse].any()


def test_what_follows_from_a_plausible_axiom_is_plausible(kb, parts):
    size = len(kb.classes)
    subclass, disjoint = (scorer(kb, part)()[2].reshape(size, size) for part in parts.values())
    below, above = kb.hierarchy.ancestors.nonzero()
    assert (subclass[:, above] >= 0.989 * subclass[:, below]).all()
    assert (disjoint[:, below] >= disjoint[:, above]).all()
    assert (disjoint == disjoint.T).all()


def test_a_negated_or_deprecated_class_is_no_match(kb, parts):
    score = scorer(kb, parts[Kind.SUBCLASS])
    assert score("NonHerlitzCyst", "HerlitzCyst") == score("HerlitzCyst", "NonHerlitzCyst") == 0
    assert score("NonHerlitzCyst", "Cyst") > 0.1
    assert score("LungCyst", "OldLungCyst") == score("OldLungCyst", "LungCyst") == 0


def test_the_sibling_left_out_of_a_disjoint_group_is_found(kb, parts):
    score = scorer(kb, parts[Kind.DISJOINT])
    assert score(LESIONS[-1], "Cyst") > 0.5 > score("Nurse", "Donor") > 0
    assert score("LungDisease", "Cyst") == 0


def test_decisions_are_learned(kb):
    def decision(kind, left, right, verdict):
        return Decision(Axiom(kind, (EX + left, EX + right)), verdict)

    decisions = [
        decision(Kind.SUBCLASS, "LungCyst", "Cyst", Verdict.REJECT),
        decision(Kind.SUBCLASS, "SkinDisease", "LiverDisease", Verdict.ACCEPT),
        decision(Kind.SUBCLASS, "BoneDisease", "Tumour", Verdict.REJECT_BRANCH),
        decision(Kind.SUBCLASS, "Gone", "Cyst", Verdict.ACCEPT),
        decision(Kind.DISJOINT, "Lung" + LESIONS[-1], "SkinCyst", Verdict.REJECT),
    ]
    subclass, disjoint = (scorer(kb, p) for p in fit_schema(kb, decisions=decisions).values())
    assert subclass("LungCyst", "Cyst") == subclass("BoneTumour", "Tumour") == 0
    assert subclass("SkinCyst", "LiverDisease") == 1
    assert disjoint(LESIONS[-1], "Cyst") == 0 < disjoint(LESIONS[-1], "Ulcer")


def test_the_same_seed_gives_the_same_graphs(kb, parts):
    assert [part.graph for part in fit_schema(kb).values()] == [p.graph for p in parts.values()]


@pytest.mark.parametrize("kind", [Kind.SUBCLASS, Kind.DISJOINT])
def test_an_id_out_of_range_fails(kb, parts, kind):
    session = onnxruntime.InferenceSession(parts[kind].graph)
    for wrong in (-1, len(kb.classes)):
        with pytest.raises(Exception, match="out of data bounds"):
            session.run(None, {"left": np.array([1]), "right": np.array([wrong])})


@pytest.mark.parametrize(
    "text",
    [
        ":A a owl:Class .",
        ":A rdfs:subClassOf :B . :B rdfs:subClassOf :A . :A owl:disjointWith :C .",
        "".join(f":C{n} a owl:Class ." for n in range(50)),
        "".join(f":C{n} rdfs:subClassOf :Top ." for n in range(50)),
    ],
    ids=["one class", "cycle", "flat", "one parent"],
)
def test_a_tiny_or_flat_schema_teaches_nothing(text, caplog):
    with caplog.at_level(logging.INFO, "axiomscore"):
        assert fit_schema(ontology(text)) == {}
    assert "too little to learn parents from" in caplog.text


def test_a_chain_of_classes_without_words_is_learned_from():
    links = "".join(f':c{n} rdfs:subClassOf :c{n + 1} ; rdfs:label "?" .' for n in range(30))
    kb = ontology(links)
    left, right, scores = scorer(kb, fit_schema(kb)[Kind.SUBCLASS])()
    assert (scores == kb.hierarchy.below(left, right)).all()


def test_a_trained_model_says_that_its_scores_are_from_the_schema(kb):
    found = axiomscore.train(kb).predict(["SubClassOf(:LungCyst :Cyst)", "Cyst DisjointWith Ulcer"])
    assert list(found.source) == ["schema", "schema"]
    assert (found.score > 0.5).all()
    assert np.isnan(found.low).all()


def test_suggest_recovers_parents_hidden_from_a_real_ontology(data):
    whole = axiomscore.read_ontology(data / "hierarchies/schemaorg-30.ttl.gz")
    edges, iris = whole.axioms(Kind.SUBCLASS), whole.classes.iris
    hidden = np.random.default_rng(11).permutation(len(edges))[:60]
    kb = with_pairs(whole, Kind.SUBCLASS, np.delete(edges, hidden, 0))
    wanted = {(iris[child], iris[parent]) for child, parent in edges[hidden]}
    found = axiomscore.suggest(kb, kinds=[Kind.SUBCLASS], classes=[child for child, _ in wanted])
    assert len(wanted & {each.axiom.operands for each in found}) >= 0.7 * len(wanted)


def test_words():
    assert words("cre\u0300me fish") == ["crème", "fish"]
    assert words("DNASequences2") == ["dna", "sequence", "2"]
    assert words("non-Herlitz type") == words("NonHerlitzType") == ["nonherlitz", "type"]
    assert words("migraine with or without aura")[-1] == "aura"
    assert words("Glass virus") == ["glass", "virus"]


@pytest.mark.parametrize(
    ("one", "other", "opposed"),
    [
        ("nonsyndromic deafness", "syndromic deafness", True),
        ("non-small cell carcinoma", "small cell carcinoma", True),
        ("migraine without aura", "migraine with aura", True),
        ("pulmonary hypertension", "hypotension", True),
        ("unsaturated fat", "saturated fat", True),
        ("female gamete", "male gamete", True),
        ("left atrium", "left or right atrium", False),
        ("non-small cell adenocarcinoma", "non-small cell carcinoma", False),
        ("angel", "gel", False),
    ],
)
def test_opposites(one, other, opposed):
    schema = Schema(
        ontology(f':a a owl:Class; rdfs:label "{one}". :b a owl:Class; rdfs:label "{other}".')
    )
    assert list(schema.opposed(np.array([1, 2]), np.array([2, 1]))) == [opposed, opposed]


@given(st.integers(0, 10**6))
def test_sparse_operations_match_dense_ones(seed):
    random = np.random.default_rng(seed)
    first, second = random.random((2, 6, 6)) * (random.random((2, 6, 6)) < random.random())
    expected = (first[:, :, None] * second).max(axis=1)
    assert max_product(csr_array(first), csr_array(second)).toarray() == pytest.approx(expected)
    assert summed([csr_array(first), csr_array(second)]).toarray() == pytest.approx(first + second)
    wide = random.random((3, 333))
    assert (np.sort(nearest(wide, 5)[0]) == np.sort(np.argsort(wide)[:, -5:])).all()
    expected = first * (first >= np.sort(first)[:, -2:-1])
    assert greatest(csr_array(first), 2).toarray() == pytest.approx(expected)


def test_the_gradient_matches_finite_differences():
    random = np.random.default_rng(0)
    is_open = random.random((5, 4)) < 0.8
    right = np.column_stack([is_open & (random.random((5, 4)) < 0.5), np.ones(5, dtype=bool)])
    batch = Examples(random.normal(size=(5, 4, 3)), is_open, right)
    network = Network([array.astype(float) for array in Network.untrained(batch, random).arrays])

    def loss():
        wrong = network.chances(batch.features, is_open) * ~right[:, :-1]
        return -np.log(1 - wrong.sum(axis=1)).mean()

    for weights, slopes in zip(network.arrays[2:], network._gradient(batch), strict=True):
        place, before = np.abs(slopes).argmax(), loss()
        weights.flat[place] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(slopes.flat[place], rel=1e-3)


def test_a_choice_between_one_and_none_is_a_logistic_regression():
    random = np.random.default_rng(0)
    features = random.normal(size=(300, 1, 4)).astype(np.float32)
    picked = features[:, 0] @ [2, -1, 0, 1] > random.logistic(size=300)
    examples = Examples(features, np.ones((300, 1), dtype=bool), np.column_stack([picked, ~picked]))
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(features[:, 0], picked)
    assert choice.fitted(examples, np.zeros(4), 2) == pytest.approx(theirs.coef_[0], abs=0.01)


def test_a_contradicted_axiom_has_the_lowest_score_of_its_type(kb):
    found = axiomscore.train(kb).predict(["Cyst SubClassOf Ulcer", "Cyst DisjointWith SkinCyst"])
    assert (found.score.tolist(), found.logic.tolist()) == ([-1, 0], [2, 2])


def test_a_model_file_holds_all_that_ranking_a_class_takes():
    kb = ontology(
        clinic(HIDDEN) + ':Cyst rdfs:comment "A sac of the lung." ; rdfs:label "Cyst", "bleb" .'
    )
    model = axiomscore.train(kb)
    alone, whole = (
        axiomscore.suggest(x, model=model, classes="LungCyst") for x in (model.ontology, kb)
    )
    assert model.ontology.classes.synonyms == {EX + "Cyst": ["bleb"]}
    assert alone == whole != []


@pytest.mark.parametrize(
    ("one", "other"), [("QP2010S", "QP2010"), ("Fusion(+) SS", "Fusion SS"), ("x < 5", "x > 5")]
)
def test_a_letter_after_a_number_or_a_sign_makes_another_name(one, other):
    assert words(f"the {one}") != words(f"the {other}")
