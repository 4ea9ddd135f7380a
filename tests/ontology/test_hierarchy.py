import numpy as np
import pytest
from hypothesis import given

from axiomscore.axioms.kinds import Kind
from axiomscore.errors import AxiomScoreError
from axiomscore.ontology.entailment import Status
from axiomscore.ontology.similarity import similarities
from hierarchies import all_pairs, ancestor_sets, brute_force_similarity, knowledge, tangles


def test_similarity_matches_the_corese_test_vector():
    a, b, a1, a2, a11, b1 = range(1, 7)
    kb = knowledge(7, [(a1, a), (a2, a), (a11, a1), (b1, b)])
    block = similarities(kb.hierarchy, np.array([a, a1, a, a11]), np.array([a1, a2, b, b1]))
    assert block.diagonal() == pytest.approx([0.979112, 0.959079, 0.921376, 0.878220], abs=1e-6)


@given(tangles())
def test_any_block_of_similarities_matches_brute_force(kb):
    expected, ids = brute_force_similarity(kb), np.arange(len(kb.classes))
    np.testing.assert_allclose(similarities(kb.hierarchy, ids, ids), expected, atol=1e-12)
    rows, columns = ids[::-2], ids[-2:]
    block = similarities(kb.hierarchy, rows, columns)
    np.testing.assert_allclose(block, expected[np.ix_(rows, columns)], atol=1e-12)


@given(tangles())
def test_status_matches_plain_sets(kb):
    above, declared = ancestor_sets(kb), kb.axioms(Kind.DISJOINT).tolist()

    def expected(kind, a, b):
        apart = any([x, y] in declared or [y, x] in declared for x in above[a] for y in above[b])
        entailed, contradicted = {
            Kind.SUBCLASS: (b in above[a], apart),
            Kind.EQUIVALENT: (b in above[a] and a in above[b], apart),
            Kind.DISJOINT: (apart, any({a, b} <= terms for terms in above)),
        }[kind]
        return Status.ENTAILED if entailed else Status.CONTRADICTED if contradicted else Status.OPEN

    left, right = all_pairs(len(above))
    for kind in (Kind.SUBCLASS, Kind.EQUIVALENT, Kind.DISJOINT):
        wanted = [expected(kind, a, b) for a, b in zip(left, right, strict=True)]
        assert kb.logic.status(kind, left, right).tolist() == wanted


def test_similarity_stays_a_number_past_the_range_of_floats():
    kb = knowledge(1200, [(term, term - 1) for term in range(1, 1200)])
    block = similarities(kb.hierarchy, np.array([1]), np.array([1, 1199]))
    assert block.tolist() == [[1, 0]]


def test_a_chain_past_the_limit_has_a_depth_but_no_closure():
    hierarchy = knowledge(100_000, [(term, term - 1) for term in range(1, 100_000)]).hierarchy
    assert hierarchy.height == 100_000
    with pytest.raises(AxiomScoreError, match="too deep"):
        hierarchy.below(np.array([2]), np.array([1]))
