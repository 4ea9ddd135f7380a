"""Distances and rough concepts, on random knowledge bases, against their definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import Graph
from scipy.spatial.distance import cdist
from scipy.stats import entropy

import axiomscore
from axiomscore.individuals.context import WEIGHTS, Context
from axiomscore.individuals.features import default_features
from axiomscore.individuals.rough import approximations

SCHEMA = """@prefix : <http://x/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:A a owl:Class . :B a owl:Class . :C a owl:Class . :D rdfs:subClassOf :A .
:p a owl:ObjectProperty . :q a owl:ObjectProperty . :i0 a :A ."""
INDIVIDUAL = st.integers(0, 11).map(":i{}".format)
TRIPLE = st.one_of(
    st.tuples(INDIVIDUAL, st.just("a"), st.sampled_from([":A", ":B", ":C", ":D"])),
    st.tuples(INDIVIDUAL, st.sampled_from([":p", ":q"]), INDIVIDUAL),
)
EVIDENCE = st.lists(TRIPLE, min_size=8, max_size=40).map(
    lambda triples: axiomscore.read_evidence(
        Graph().parse(data=SCHEMA + "".join(f"\n{' '.join(t)} ." for t in triples), format="ttl")
    )
)
MEASURE = {"weights": st.sampled_from(WEIGHTS), "p": st.sampled_from([1, 1.5, 2, 3, 8])}


def all_distances(context):
    return context.distances(context.profile_of)[:, context.profile_of]


@given(evidence=EVIDENCE, **MEASURE)
def test_semi_distance_laws(evidence, weights, p):
    d = all_distances(Context(evidence, default_features(evidence), weights=weights, p=p))
    assert ((d >= 0) & (d <= 1)).all()
    assert (d.diagonal() == 0).all()
    assert d == pytest.approx(d.T, abs=1e-6)
    assert (d[:, None, :] <= d[:, :, None] + d[None, :, :] + 1e-6).all()


@given(evidence=EVIDENCE, **MEASURE)
def test_distances_follow_the_formula(evidence, weights, p):
    features = default_features(evidence)
    inside = np.column_stack([evidence.extension(term) for term in features])
    outside = np.column_stack([evidence.negation(term) for term in features])
    projections = np.where(inside, 1, np.where(outside, 0, inside.mean(axis=0)))
    w = {
        "uniform": np.ones(len(features)),
        "entropy": entropy([x.mean(axis=0) for x in (inside, outside, ~inside & ~outside)]),
        "variance": projections.var(axis=0),
    }[weights]
    expected = cdist(projections, projections, "minkowski", p=p, w=w / (w.sum() or 1))
    context = Context(evidence, features, weights=weights, p=p)
    assert all_distances(context) == pytest.approx(expected, abs=1e-6)
    assert ((context.profile_of[:, None] == context.profile_of) == (expected == 0)).all()


@given(evidence=EVIDENCE, size=st.integers(0, 6), tolerance=st.sampled_from([0, 0.13, 0.37, 1]))
def test_the_class_lies_between_its_approximations(evidence, size, tolerance):
    context = Context(evidence, default_features(evidence)[::-1][:size])
    members = evidence.extension("http://x/A")
    lower, upper = approximations(context, members, tolerance)
    assert (lower <= members).all()
    assert (members <= upper).all()
    near = all_distances(context) <= tolerance + 1e-9
    assert (lower == (members | ~near).all(axis=1)).all()
    assert (upper == (members & near).any(axis=1)).all()
