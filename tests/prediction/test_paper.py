import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline

from axiomscore import AxiomEncoder, AxiomScoreError
from axiomscore.axioms.kinds import Kind
from axiomscore.prediction.methods import regressor
from axiomscore.prediction.runtime import Session
from hierarchies import all_pairs, brute_force_similarity, scored_world, tangles


@given(tangles(), st.sampled_from([Kind.SUBCLASS, Kind.DISJOINT]), st.booleans())
def test_the_encoding_is_algorithm_1(kb, kind, average):
    concepts = brute_force_similarity(kb)
    join = (lambda x, y: (x + y) / 2) if average else min
    pairs = all_pairs(len(concepts)).T
    basis = pairs[::5]

    def similarity(a, b, c, d):
        mirrored = join(concepts[a, d], concepts[b, c]) if kind is Kind.DISJOINT else 0
        return max(join(concepts[a, c], concepts[b, d]), mirrored)

    encoder = AxiomEncoder(kb, kind, combine="average" if average else "minimum").fit(basis)
    expected = [[similarity(*pair, *other) for other in basis] for pair in pairs]
    np.testing.assert_allclose(encoder.transform(pairs), expected, atol=1e-6)


def test_any_regressor_fits_in_a_pipeline():
    kb, pairs, scores = scored_world()
    encoder = AxiomEncoder(kb, "SubClassOf")
    with pytest.raises(NotFittedError):
        clone(encoder).transform(pairs)
    pipeline = make_pipeline(encoder, Ridge(0.01))
    assert (
        cross_val_score(pipeline, pairs, scores, cv=KFold(3, shuffle=True, random_state=0)).min()
        > 0.2
    )
    assert len(pipeline.fit(pairs, scores)[0].get_feature_names_out()) == len(pairs)
    with pytest.raises(AxiomScoreError, match="id -1 is out of range"):
        pipeline.predict([[1, -1]])


@pytest.mark.parametrize("kind", [Kind.SUBCLASS, Kind.DISJOINT])
@pytest.mark.parametrize("method", ["paper-rf", "paper-svr", "paper-mlp"])
def test_onnx_matches_scikit_learn(method, kind):
    kb, pairs, scores = scored_world(40, 120, kind=kind)
    fitted = regressor(method, kb, kind).fit(pairs, scores)
    onnx.checker.check_model(fitted.to_onnx(), full_check=True)
    left, right = all_pairs(40)
    exported = Session(fitted.to_onnx()).output("score", left=left, right=right)
    np.testing.assert_allclose(exported, fitted.predict(np.column_stack([left, right])), atol=1e-4)
    assert kind.score_range[0] <= exported.min() < exported.max() <= 1


@pytest.mark.parametrize("method", ["auto", "paper-rf", "paper-svr"])
def test_constant_scores_are_learned(method):
    kb, pairs, _ = scored_world(20, 12)
    graph = regressor(method, kb, Kind.SUBCLASS).fit(pairs, np.ones(len(pairs))).to_onnx()
    left, right = all_pairs(20)
    assert Session(graph).output("score", left=left, right=right) == pytest.approx(1, abs=1e-3)


def test_a_size_that_would_exhaust_memory_is_refused():
    kb, pairs, scores = scored_world(400, 14_000)
    with pytest.raises(AxiomScoreError, match=r"exhaust memory.*--method auto"):
        regressor("paper-rf", kb, Kind.SUBCLASS).fit(pairs, scores)
