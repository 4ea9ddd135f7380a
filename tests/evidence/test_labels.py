import numpy as np
import pytest

from axiomscore import read_evidence
from axiomscore.axioms.kinds import PAIR_KINDS, Kind
from axiomscore.evidence import labels
from axiomscore.evidence.labels import sample_labels
from evidence.oracle import World
from support import EXAMPLE


@pytest.fixture(scope="module")
def park():
    return read_evidence(EXAMPLE)


@pytest.mark.parametrize("size", [30, 400, 6000])
@pytest.mark.parametrize("kind", PAIR_KINDS)
def test_labels_are_exact_distinct_and_have_members_on_both_sides(park, kind, size, monkeypatch):
    monkeypatch.setattr(labels, "_SAMPLE", size)
    monkeypatch.setattr(labels, "MIN_LABELS", 5)
    pairs, scores = sample_labels(park, kind, 0)
    counts = park.counts(kind, *pairs.T)
    assert len(pairs) >= 5 and pairs.min() > 0 and counts.evident.all()
    assert np.array_equal(scores, counts.score)
    assert len(np.unique(np.sort(pairs) if kind.symmetric else pairs, axis=0)) == len(pairs)
    assert np.array_equal(pairs, sample_labels(park, kind, 0)[0])


def test_a_sample_has_more_true_axioms_than_chance_gives(park, monkeypatch):
    _, everything = sample_labels(park, Kind.SUBCLASS, 0)
    monkeypatch.setattr(labels, "_SAMPLE", 500)
    _, sample = sample_labels(park, Kind.SUBCLASS, 0)
    assert (sample > 0.9).mean() > 1.5 * (everything > 0.9).mean()
    assert (sample < -0.9).mean() > 0.3


@pytest.mark.parametrize("kind", PAIR_KINDS)
def test_no_individuals_give_no_labels(kind, tmp_path):
    evidence = read_evidence(World(0).write(tmp_path)[0])
    pairs, scores = sample_labels(evidence, kind, 0)
    assert (pairs.shape, scores.shape) == ((0, 2), (0,))
