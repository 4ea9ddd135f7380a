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
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.pairs import Labels, sides_of
from axiomscore.prediction.runtime import Session
from hierarchies import all_pairs, ancestor_sets, scored_world, tangles


def looked_up(kb, kind, left, right):
    table, graph = lookup.Lookup(sides_of(kb, kind), kind.symmetric), Graph()
    rows = table.rows(np.column_stack([left, right]))
    found = table.add_to(graph, rows[:, ::3], np.ones(len(left))[::3])
    session = Session(graph.build({f"out{place}": part.cast() for place, part in enumerate(found)}))
    first, second, is_scored, _ = session.run(left=left.copy(), right=right.copy()).values()
    np.testing.assert_array_equal([first, second], rows[:2] + rows[2] * kb.hierarchy.nodes)
    scored = rows.T[::3].tolist()
    assert is_scored.tolist() == [row in scored for row in rows.T.tolist()]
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
        np.mean(np.diff(fitted.predict_interval(np.array([(a, 50) for a in lefts]))[1:], axis=0))
        for lefts in (range(30, 44), range(51, 65))
    ]
    assert widths[0] > 1.2 * widths[1]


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
