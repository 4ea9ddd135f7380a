import json
from dataclasses import replace

import numpy as np
import pytest

from axiomscore import read_evidence
from axiomscore.axioms.kinds import CLASS_KINDS
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import Op
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import count_axioms
from axiomscore.prediction.archive import pack
from axiomscore.prediction.expressions import summary
from axiomscore.prediction.expressions.encoder import Encoder
from axiomscore.prediction.expressions.fit import fit_expression_predictor
from axiomscore.prediction.expressions.profiles import Profiles
from axiomscore.prediction.expressions.sampling import AxiomSampler
from axiomscore.prediction.model import Model
from axiomscore.prediction.privacy import Public
from axiomscore.prediction.runtime import Session
from evidence.oracle import World
from support import EXAMPLE

PUBLIC = Public(frozenset({"http://example.org/park#shrimp"}))


def model_of(kb, part):
    return Model(pack(kb, {"expressions": part}, kb.fingerprint))


@pytest.fixture(scope="module")
def park():
    return read_evidence(EXAMPLE)


@pytest.fixture(scope="module")
def part(park):
    return fit_expression_predictor(park, PUBLIC, 0)


@pytest.fixture(scope="module")
def predict(park, part):
    model = model_of(park.kb, part)

    def scores_and_errors(*texts):
        scores = model.predict(texts, keep_going=True)
        return scores.score, scores.errors

    return scores_and_errors


def test_it_beats_the_mean_on_unseen_expressions(tmp_path):
    world = World(0, size=400)
    evidence = read_evidence(*world.write(tmp_path))
    part = fit_expression_predictor(evidence, Public(), 0)
    axioms = world.class_axioms(1500, 3, sorted(set(Op) - {Op.ONE_OF, Op.VALUE}))
    exact = count_axioms(evidence, axioms).score
    predicted = model_of(evidence.kb, part).predict(axioms, keep_going=True).score
    for kind in CLASS_KINDS:
        rows = np.array([axiom.kind is kind for axiom in axioms]) & ~np.isnan(exact + predicted)
        low, high = kind.score_range
        assert rows.sum() > 150
        assert low <= predicted[rows].min() and predicted[rows].max() <= high
        assert np.sqrt(np.mean((predicted - exact)[rows] ** 2)) < 0.7 * exact[rows].std()


@pytest.mark.parametrize("groups", [3, 384])
def test_the_encoding_keeps_the_size_of_simple_expressions(tmp_path, monkeypatch, groups):
    for limit in ("_CLASS_GROUPS", "_TYPE_GROUPS", "_ROLE_GROUPS", "_ENOUGH_GROUPS"):
        monkeypatch.setattr(summary, limit, groups)
    evidence = read_evidence(*World(1, size=200).write(tmp_path))
    profiles = Profiles.from_arrays(summary.summarise(evidence, Public()).to_arrays())
    encoder = Encoder(profiles, evidence.kb.signature, set(Op))
    texts = ["C0", "Thing", "p0 some Thing", "inverse p1 min 2 Thing", "p2 max 1 Thing", "p0 Self"]
    for text in (*texts, "p1 exactly 2 Thing", "age some xsd:integer", "age min 2 xsd:integer"):
        term = parse_axiom(f"C0 SubClassOf {text}", evidence.names()).operands[1]
        size = evidence.extension(term).sum()
        assert encoder.sizes @ encoder.vector(term) == pytest.approx(size, abs=1e-2), text


def test_it_orders_a_searchs_candidates(predict):
    scores, errors = predict(
        "Herbivore SubClassOf eats some PlantFood",
        "Animal SubClassOf eats some PlantFood",
        "Enclosure SubClassOf eats some PlantFood",
        "Animal DisjointWith weight some xsd:decimal[> 100]",
        "eats Domain Enclosure or Food",
    )
    assert not errors
    assert scores[0] > 0.9 and scores[0] > scores[1] > scores[2] and scores[2] < -0.9
    assert scores[3] < 0.1 and scores[4] < -0.7


def test_spellings_score_alike_and_many_operands_as_their_worst_pair(predict):
    a, b, c = "Otter or Bird", "eats some PlantFood", "Mammal and not Carnivore"
    scores, _ = predict(
        f"({a}) DisjointWith ({b})",
        f"(not (not ({b}))) DisjointWith (Bird or Otter or Bird)",
        f"({a}) DisjointWith ({c})",
        f"({b}) DisjointWith ({c})",
        f"DisjointClasses: {a}, {b}, {c}",
    )
    assert scores[0] == pytest.approx(scores[1], abs=1e-5)
    assert scores[4] == pytest.approx(scores[:4].min(), abs=1e-5)


@pytest.mark.parametrize(
    ("axiom", "what"),
    [
        ("Otter SubClassOf relatedTo Self", "ObjectHasSelf"),
        ("Otter SubClassOf {dolphin3}", "dolphin3"),
        ("Otter SubClassOf weight value 12345.678", "DataHasValue"),
        ("Otter SubClassOf weight some xsd:decimal[length 3]", "length"),
        ("eats SubPropertyOf inverse eats", "with an inverse"),
    ],
)
def test_what_it_has_not_learned_is_an_error(predict, axiom, what):
    scores, errors = predict(axiom, "Otter SubClassOf Bird or Mammal")
    assert list(errors) == [0] and "has not learned" in str(errors[0]) and what in str(errors[0])
    assert np.isnan(scores[0]) and scores[1] > 0.9


def test_an_empty_side_has_no_score(predict):
    scores, errors = predict("Bird SubClassOf eats some Kiwi", "Otter and Zone DisjointWith Bird")
    assert np.isnan(scores).all() and not errors


def test_the_graph_takes_the_features_that_the_facts_name(part):
    features = np.zeros((2, len(json.loads(json.dumps(part.facts))["features"])), np.float32)
    assert Session(part.graph).run(features=features)["score"].shape == (2,)


def test_the_same_seed_gives_the_same_model(park, part):
    again = fit_expression_predictor(read_evidence(EXAMPLE), PUBLIC, 0)
    assert (again.graph, again.facts) == (part.graph, part.facts)
    assert all(np.array_equal(again.arrays[name], part.arrays[name]) for name in part.arrays)


def test_the_model_names_no_individual_but_the_public_ones(part):
    names = part.arrays["names"].tobytes().decode()
    assert "shrimp" in names and "dolphin3" not in names


def test_types_alone_teach_only_and_or_not(park):
    counted = Evidence(park.kb, replace(park.facts, links=None))
    learned = fit_expression_predictor(counted, Public(), 0).facts["constructors"]
    assert set(learned) == {Op.AND, Op.OR, Op.NOT}


def test_sampled_axioms_mostly_have_evidence(park):
    sampler = AxiomSampler(summary.summarise(park, Public()), park.kb.signature, 0)
    assert count_axioms(park, [sampler.axiom() for _ in range(500)]).evident.mean() > 0.7


@pytest.mark.parametrize("members", [0, 30])
def test_too_little_data_gives_no_predictor(tmp_path, members):
    lines = [f"<urn:x{n}> a <urn:C> ." for n in range(members)]
    (tmp_path / "o.ttl").write_text(
        "\n".join(["<urn:C> a <http://www.w3.org/2002/07/owl#Class> .", *lines])
    )
    evidence = read_evidence(tmp_path / "o.ttl")
    assert fit_expression_predictor(evidence, Public(), 0) is None
