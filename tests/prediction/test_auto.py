import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import axiomscore
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.auto import lookup
from axiomscore.prediction.auto.ridge import Ridge
from axiomscore.prediction.auto.traits import traits_of
from axiomscore.prediction.evaluation import assign_folds, cross_validate
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels, sides_of
from axiomscore.prediction.runtime import Session
from hierarchies import all_pairs, ancestor_sets, scored_world, tangles


def looked_up(kb, kind, left, right):
    table = lookup.Lookup(sides_of(kb, kind), kind.symmetric)
    rows = table.rows(np.column_stack([left, right]))
    listed = np.unique(np.hstack([table.related(), rows[:, ::3]]), axis=1)
    figures = np.tile(listed[2] / -5, (3, 1)).T
    graph = table.graph(listed, figures, lambda a, b: [a.cast(), b.cast(), a.cast()])
    first, second, _ = Session(graph).run(left=left.copy(), right=right.copy()).values()
    is_listed = np.array([row in listed.T.tolist() for row in rows.T.tolist()])
    assert is_listed[rows[2] < lookup.DISJOINT].all()
    np.testing.assert_allclose(first[is_listed], rows[2, is_listed] / -5, atol=1e-6)
    computed = rows[:2] + (rows[2] == lookup.DISJOINT) * kb.hierarchy.nodes
    np.testing.assert_array_equal(np.array([first, second])[:, ~is_listed], computed[:, ~is_listed])
    return rows[:2], rows[2]


@given(tangles(), st.sampled_from([Kind.SUBCLASS, Kind.DISJOINT]))
def test_the_graph_knows_how_any_two_classes_are_related(kb, kind):
    above = ancestor_sets(kb)
    left, right = all_pairs(len(above))
    _, cases = looked_up(kb, kind, left, right)
    for a, b, apart, case in zip(left, right, kb.logic.disjoint(left, right), cases, strict=True):
        assert case == {
            (True, True): lookup.SAME,
            (True, False): lookup.BELOW,
            (False, True): lookup.BELOW if kind.symmetric else lookup.ABOVE,
            (False, False): lookup.DISJOINT if apart else lookup.UNRELATED,
        }[b in above[a], a in above[b]]  # fmt: skip


@pytest.mark.parametrize("kind", [Kind.SUBCLASS, Kind.DISJOINT])
def test_the_tables_reproduce_the_ridge_and_a_held_out_score_plays_no_part(kind):
    kb, pairs, scores = scored_world(20, 200, kind=kind)
    nodes, cases = looked_up(kb, kind, *pairs.T)
    traits = traits_of(kb.hierarchy, kb.classes)
    known = (np.arange(len(scores)) % 4 > 0)[:, None]
    out = ~known[:, 0]
    spoiled = Ridge((traits, traits), kind.symmetric, nodes, cases, np.where(out, 9, scores))
    ridge = Ridge((traits, traits), kind.symmetric, nodes, cases, scores)
    predicted = ridge.fit(known, 0.5)[out, 0]
    np.testing.assert_array_equal(spoiled.fit(known, 0.5)[out, 0], predicted)

    everything = np.arange(kb.hierarchy.nodes)
    (own_left, own_right), (lefts, rights) = (
        ridge.effects(0, (everything,) * 2),
        ridge.factors(0, 40),
    )
    (a, b), case = nodes[:, out], cases[out]
    product = (lefts[a, case] * rights[b, case]).sum(axis=1)
    rebuilt = ridge.means[case, 0] + own_left[a, case] + own_right[b, case] + product
    np.testing.assert_allclose(rebuilt, predicted, atol=2e-3)


def test_symmetry_equivalence_range_and_independence_of_the_batch():
    kb, pairs, scores = scored_world(kind=Kind.DISJOINT)
    fitted = regressor("auto", kb, Kind.DISJOINT).fit(pairs, scores)
    onnx.checker.check_model(fitted.to_onnx(), full_check=True)
    everything = all_pairs(70).T
    score, low, high = (part.reshape(70, 70) for part in fitted.predict_interval(everything))
    for table in (score, low, high):
        np.testing.assert_array_equal(table, table.T)
        np.testing.assert_array_equal(table[67], table[68])
    assert ((low >= 0) & (low <= score) & (score <= high) & (high <= 1)).all()
    session = Session(fitted.to_onnx())
    alone = [session.output("score", left=p[:1], right=p[1:])[0] for p in everything[::13].copy()]
    np.testing.assert_array_equal(alone, score.ravel()[::13])


@pytest.mark.parametrize(("split", "gain"), [("pair", 0.7), ("class", 1.0)])
def test_it_beats_the_rule_and_its_intervals_cover(split, gain):
    kb, *labels = scored_world()
    fold = assign_folds(labels[0], split, 0)
    auto, rule = (
        cross_validate(kb, Kind.SUBCLASS, Labels(*labels), method, fold, 0)
        for method in ("auto", "rule")
    )
    assert auto.rmse < gain * rule.rmse
    assert 0.85 <= auto.coverage <= 0.95


def test_a_scored_exception_is_not_smoothed_away():
    kb, pairs, scores = scored_world(axioms=150)
    scores[5] = -1
    fitted = regressor("auto", kb, Kind.SUBCLASS).fit(pairs, scores)
    assert fitted.predict(pairs[5:7]) == pytest.approx(scores[5:7], abs=1e-4)


def test_the_interval_widens_for_a_class_that_nobody_scored():
    kb, pairs, scores = scored_world(axioms=900)
    unscored = np.isin(pairs, np.arange(30, 44)).any(axis=1)
    fitted = regressor("auto", kb, Kind.SUBCLASS).fit(pairs[~unscored], scores[~unscored])
    widths = [
        np.subtract(*fitted.predict_interval(np.array([(a, 50) for a in lefts]))[:2]).mean()
        for lefts in (range(30, 44), range(51, 65))
    ]
    assert widths[0] > 1.2 * widths[1]


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """More pairs than training samples, with a few inclusions that nothing but the data shows."""
    random = np.random.default_rng(0)
    lines = [f":C{n} rdfs:subClassOf :C{n // 6} ." for n in range(1, 130)]
    for n in range(22, 130):
        also = f", :C{random.integers(22, 120)}" * (n % 9 == 0)
        lines += [f":i{n}x{m} a :C{n}{also} ." for m in range(1 if n == 126 else 12)]
    head = (
        "@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    )
    (file := tmp_path_factory.mktemp("crowd") / "crowd.ttl").write_text("\n".join([head, *lines]))
    return axiomscore.read_evidence(file), axiomscore.train(file, public=["owl:Thing"])


@pytest.mark.parametrize("kind", [Kind.SUBCLASS, Kind.DISJOINT, Kind.EQUIVALENT])
def test_a_model_accepts_just_what_its_data_does(crowd, kind):
    evidence, model = crowd
    left, right = all_pairs(len(evidence.sizes))
    exact, found = evidence.counts(kind, left, right).score, model.predict_ids(kind, left, right)
    np.testing.assert_array_equal(found.score > kind.acceptance, exact > kind.acceptance)
    shared = evidence.overlaps[left, right] > 0
    np.testing.assert_allclose(found.score[shared], exact[shared], atol=1e-4)


def test_a_score_that_rests_on_one_individual_has_a_wide_interval(crowd):
    lone, many = crowd[1].predict(["C126 SubClassOf C21", "C125 SubClassOf C20"])
    assert lone.score == many.score == 1
    assert lone.low == -1 and many.low > 0.8


def test_the_intervals_cover_the_rare_open_axioms_that_deserve_accepting():
    kb, pairs, scores = scored_world(axioms=1500)
    is_open = kb.logic.status(Kind.SUBCLASS, *pairs.T) == 0
    scores[is_open] = scores[is_open] / 2 - 0.8
    scores[np.flatnonzero(is_open)[::25]] = 1
    fold = assign_folds(pairs, "pair", 0)
    found = cross_validate(kb, Kind.SUBCLASS, Labels(pairs, scores), "auto", fold, 0)
    assert found.recall < 0.5 < 0.8 <= found.accepted_coverage


def test_folds_keep_mirror_images_and_classes_together():
    pairs = all_pairs(12).T
    by_pair = assign_folds(pairs, "pair", 1).reshape(12, 12)
    assert (by_pair == by_pair.T).all() and len(np.unique(by_pair)) == 5
    assert not np.ptp(assign_folds(pairs, "class", 1).reshape(12, 12), axis=1).any()


def test_on_the_papers_subclass_axioms(data):
    files = data / "paper/dbpedia-3.9.owl.gz", data / "paper/subclassof.csv"
    auto, rule = axiomscore.evaluate(*files, baselines=["rule"])
    assert auto.rmse < 0.22
    assert rule.rmse == pytest.approx(0.413, abs=0.01)
