"""Training the expression predictor on sampled axioms with exact labels."""

import logging
from collections import Counter
from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from axiomscore.axioms.terms import Expression, Op, Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import count_axioms
from axiomscore.prediction.expressions.encoder import Encoder
from axiomscore.prediction.expressions.features import ESTIMATE, FEATURES, IS_DISJOINTNESS, features
from axiomscore.prediction.expressions.sampling import AxiomSampler
from axiomscore.prediction.expressions.summary import summarise
from axiomscore.prediction.graph import Graph
from axiomscore.prediction.predictor import Part
from axiomscore.prediction.privacy import Public
from axiomscore.prediction.runtime import Session
from axiomscore.progress import track

log = logging.getLogger(__name__)

_MIN_INDIVIDUALS = 10
_MIN_LABELS = 200
_MIN_USES = 10
"""A constructor is learned if so many labelled axioms use it."""
_BATCH = 500
_BATCHES = 2, 16
_EFFORT = 2_000_000
"""Batches times the size of the data, since each exact label is a pass over it."""


def fit_expression_predictor(evidence: Evidence, public: Public, seed: int) -> Part | None:
    """None if the individuals are too few to learn from."""
    if evidence.individuals < _MIN_INDIVIDUALS or not (profiles := summarise(evidence, public)):
        return None
    kb = evidence.kb
    sampler = AxiomSampler(profiles, kb.signature, seed)
    encoder = Encoder(profiles, kb.signature, set(Op), evidence.types.logic)
    seen, rows, labels, uses = set(), [], [], Counter[str]()
    cost = evidence.types.closed.nnz + evidence.individuals * evidence.has_links
    batches = np.clip(_EFFORT // cost, *_BATCHES)
    for _ in track(range(batches), "Scoring sampled class expressions"):
        drawn = dict.fromkeys(sampler.axiom() for _ in range(_BATCH))
        axioms = [axiom for axiom in drawn if axiom not in seen and not axiom.is_atomic]
        seen.update(axioms)
        counts = count_axioms(evidence, axioms)
        if axioms := [axioms[index] for index in np.flatnonzero(counts.evident)]:
            sides = ([encoder.side(axiom.operands[side]) for axiom in axioms] for side in (0, 1))
            rows.append(features(encoder, [axiom.kind for axiom in axioms], *sides))
            labels.append(counts.score[counts.evident])
            uses.update(op for axiom in axioms for op in set(_constructors(*axiom.operands)))
    if sum(map(len, labels)) < _MIN_LABELS:
        log.info("too few class expressions have individuals to learn their scores from")
        return None

    table, scores = np.concatenate(rows), np.concatenate(labels)
    held_out = len(scores) // 10
    # The trees learn what the estimate gets wrong, so that an exact estimate stays exact.
    trees = HistGradientBoostingRegressor(
        max_iter=100, max_leaf_nodes=16, early_stopping=False, random_state=seed
    ).fit(table[held_out:], (scores - table[:, ESTIMATE])[held_out:])
    graph = _graph(trees)
    errors = Session(graph).run(features=table[:held_out])["score"] - scores[:held_out]
    facts = {
        "method": "profiles",
        "source": "computed",
        "axioms": len(scores) - held_out,
        "validation_rmse": round(float(np.sqrt(np.mean(errors**2))), 4),
        "profiles": len(profiles.sizes),
        "constructors": sorted(str(op) for op, count in uses.items() if count >= _MIN_USES),
        "inference": evidence.inference,
        "features": list(FEATURES),
    }
    return Part(graph, facts, profiles.to_arrays())


def _constructors(*terms: Term) -> Iterator[Op]:
    for term in terms:
        if isinstance(term, Expression):
            yield term.op
            yield from _constructors(*term.args)


def _graph(trees: HistGradientBoostingRegressor) -> bytes:
    graph = Graph()
    table = graph.input("features", np.float32, len(FEATURES))
    estimate, is_disjointness = (table.take(at, axis=1) for at in (ESTIMATE, IS_DISJOINTNESS))
    score = estimate + graph.regressor(trees, table)
    return graph.build({"score": score.op("Max", is_disjointness - 1.0).op("Min", 1.0)})
