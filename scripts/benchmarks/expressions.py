"""Class expressions: exact scores beside SPARQL, and predicted ones beside two baselines."""

import random
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from measure import DATA, seconds, table
from scipy.stats import spearmanr
from sparql_baseline import SparqlScorer

from axiomscore.arrays import Floats
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.terms import THING, Axiom, Expression, Op, Term
from axiomscore.evidence.evidence import Evidence
from axiomscore.evidence.exact import count_axioms
from axiomscore.evidence.extensions import OBJECT_RESTRICTIONS
from axiomscore.evidence.normal import normalise
from axiomscore.operations.assess import read_evidence
from axiomscore.prediction.expressions.fit import fit_expression_predictor
from axiomscore.prediction.expressions.predictor import ExpressionPredictor
from axiomscore.prediction.expressions.sampling import AxiomSampler
from axiomscore.prediction.expressions.summary import summarise
from axiomscore.prediction.privacy import Public

KB = DATA / "kb"
SOURCES: dict[str, list[Path]] = {
    "family": [KB / "family.owl"],
    "dbpedia50k": [
        KB / "dbpedia50k" / name
        for name in ("ontology.owl", "class_assertions.owl.gz", "relations.nt.gz")
    ],
    "ntn": [KB / "ntn.owl"],
    "dbpedia15k": [DATA / "paper" / "dbpedia-2015-04.owl.gz", KB / "dbpedia15k" / "abox.nt.gz"],
}
EXPRESSIONS, SPARQL_SAMPLE, HELD_OUT = 10_000, 200, 3000
OPS = [Op.AND, Op.OR, Op.SOME] * 2 + [Op.NOT, Op.ONLY, Op.MIN, Op.MAX, Op.EXACTLY]


def load(name: str) -> Evidence:
    evidence = read_evidence(SOURCES[name][0], SOURCES[name][1:])
    assert len(evidence.population.used)
    return evidence


def from_grammar(evidence: Evidence) -> Iterator[Axiom]:
    """A class and a random expression of depth 1 to 3, made without looking at who has what."""
    rng, kb, population = random.Random(0), evidence.kb, evidence.population

    def pool(iris: Any, sizes: Any) -> list[str]:
        return [iri for iri, size in zip(iris, sizes, strict=True) for _ in range(int(size**0.5))]

    classes = pool(kb.classes.iris, evidence.sizes * (kb.hierarchy.node > 0))
    properties = pool(kb.properties.iris[1:], population.pairs.sizes[1:])

    def expression(depth: int) -> Term:
        if not depth:
            return rng.choice(classes)
        op, inner = rng.choice(OPS), expression(depth - 1)
        if op not in OBJECT_RESTRICTIONS:
            return Expression(
                op, (inner, expression(rng.randrange(depth)))[: 1 + (op is not Op.NOT)]
            )
        role: Term = rng.choice(properties)
        role = Expression(Op.INVERSE, (role,)) if rng.random() < 0.25 else role
        count = () if op in (Op.SOME, Op.ONLY) else (rng.randint(1, 3),)
        return Expression(op, (*count, role, THING if rng.random() < 0.2 else inner))

    while True:
        operands = [rng.choice(classes), normalise(expression(rng.randint(1, 3)))]
        rng.shuffle(operands)
        yield Axiom(rng.choice(CLASS_KINDS), tuple(operands))


def exact_speed(name: str) -> tuple[object, ...]:
    axioms = list(islice(from_grammar(load(name)), EXPRESSIONS))
    # Each run starts with nothing computed.
    fresh = [load(name) for _ in range(3)]
    evidence = fresh[0]

    def score() -> None:
        normalise.cache_clear()
        count_axioms(fresh.pop(), axioms)

    ours = seconds(score) / len(axioms)
    counts = count_axioms(evidence.stated, axioms[:SPARQL_SAMPLE])
    sparql = SparqlScorer(evidence.kb, SOURCES[name][1:])
    expected = zip(counts.support, counts.confirmations, counts.counterexamples, strict=True)

    def query() -> None:
        for axiom, wanted in zip(axioms[:SPARQL_SAMPLE], expected, strict=False):
            assert sparql.counts(axiom) == wanted, axiom

    theirs = seconds(query, 1) / SPARQL_SAMPLE
    return name, len(evidence.population), theirs * 1e6, ours * 1e6, theirs / ours


class Composition:
    """Minima and maxima of exact atomic scores. A restriction counts as `property some Thing`."""

    def __init__(self, evidence: Evidence, means: dict[Kind, float]) -> None:
        self._evidence, self._means = evidence, means
        self.score = cache(self._score)

    def _score(self, kind: Kind, left: Any, right: Any) -> float:
        if kind is Kind.EQUIVALENT and not isinstance(left, str) & isinstance(right, str):
            return min(
                self.score(Kind.SUBCLASS, left, right), self.score(Kind.SUBCLASS, right, left)
            )
        if _is(right, Op.AND, Op.OR):
            combine = min if (right.op is Op.AND) == (kind is Kind.SUBCLASS) else max
            return combine(self.score(kind, left, operand) for operand in right.args)
        if _is(left, Op.AND, Op.OR):
            combine = max if left.op is Op.AND else min
            return combine(self.score(kind, operand, right) for operand in left.args)
        if _is(right, Op.NOT):
            if kind is Kind.SUBCLASS:
                return 2 * self.score(Kind.DISJOINT, left, right.args[0]) - 1
            return (self.score(Kind.SUBCLASS, left, right.args[0]) + 1) / 2
        if _is(left, Op.NOT):
            return self.score(kind, right, left) if kind is Kind.DISJOINT else self._means[kind]
        atoms = (
            Expression(Op.SOME, (side.args[-2], THING)) if _is(side, *OBJECT_RESTRICTIONS) else side
            for side in (left, right)
        )
        score = count_axioms(self._evidence, [Axiom(kind, tuple(atoms))]).score[0]
        return self._means[kind] if np.isnan(score) else float(score)


def _is(term: Term, *ops: Op) -> bool:
    return isinstance(term, Expression) and term.op in ops


def accuracy(name: str) -> Iterator[tuple[object, ...]]:
    evidence = load(name)
    signature, profiles = evidence.kb.signature, summarise(evidence, Public())
    start = time.perf_counter()
    part = fit_expression_predictor(evidence, Public(), 0)
    training = time.perf_counter() - start
    assert part is not None and profiles is not None
    trained_on, other = (AxiomSampler(profiles, signature, seed) for seed in (0, 1))
    seen = {frozenset(trained_on.axiom().operands) for _ in range(EXPRESSIONS)}

    for source, stream in (
        ("grammar", from_grammar(evidence)),
        ("sampler", iter(other.axiom, None)),
    ):
        drawn = dict.fromkeys(islice(stream, 2 * EXPRESSIONS))
        axioms = [a for a in drawn if frozenset(a.operands) not in seen and not a.is_atomic]
        exact = count_axioms(evidence, axioms).score
        kept = np.flatnonzero(~np.isnan(exact))[:HELD_OUT]
        axioms, exact = [axioms[index] for index in kept], exact[kept]
        kinds = np.array([axiom.kind for axiom in axioms])
        means = {kind: float(exact[kinds == kind].mean()) for kind in CLASS_KINDS}
        mean = np.array([means[axiom.kind] for axiom in axioms])
        composition = Composition(evidence, means)
        composed = np.array([composition.score(axiom.kind, *axiom.operands) for axiom in axioms])

        predictor = ExpressionPredictor(part, signature, evidence.kb.logic)
        start = time.perf_counter()
        predicted = np.empty(len(axioms))
        for kind in CLASS_KINDS:
            sides = zip(*(axiom.operands for axiom in axioms if axiom.kind is kind), strict=True)
            predicted[kinds == kind] = predictor.predict(kind, *sides).score
        each = (time.perf_counter() - start) / len(axioms)
        unscored = np.isnan(predicted)
        predicted = np.where(unscored, mean, predicted)
        errors = [float(np.sqrt(np.mean((x - exact) ** 2))) for x in (mean, composed, predicted)]
        ranks = (_rank_correlation(x, exact, kinds) for x in (composed, predicted))
        yield (
            *(name, source, *errors, errors[2] / min(errors[:2]), *ranks),
            *(int(unscored.sum()), each * 1e6, training),
        )


def _rank_correlation(estimate: Floats, exact: Floats, kinds: Any) -> float:
    """Within each axiom type, since their scales differ."""
    return float(
        np.mean([spearmanr(estimate[kinds == k], exact[kinds == k])[0] for k in CLASS_KINDS])
    )


def main() -> None:
    header = ["Data", "Individuals", "SPARQL, µs each", "Exact, µs each", "× faster"]
    table(header, map(exact_speed, ("family", "dbpedia50k")))
    header = ["Data", "Axioms from", "RMSE: mean", "min/max", "predictor", "Ratio"]
    header += ["Spearman: min/max", "predictor", "Unscored", "µs each", "Training, s"]
    table(header, (row for name in SOURCES for row in accuracy(name)))


if __name__ == "__main__":
    main()
