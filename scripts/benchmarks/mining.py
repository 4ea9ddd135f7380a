"""Characteristics and restrictions that `suggest` mines. Name sections to run only those."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import corpus
from fitting import MINED, Judged, fitted_weights, judged_rows
from measure import process_cost, table

from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.unscored import is_assertion
from axiomscore.evidence.evidence import Evidence
from axiomscore.ontology.ontology import Ontology
from axiomscore.prediction.confidence import WEIGHTS, WORTH_ASKING, confidence
from axiomscore.reasoning.questions import counterexample
from axiomscore.reasoning.reasoner import Reasoner, Refused

Row = list[object]
USES = 30


@cache
def _verdicts() -> list[Judged]:
    return [each for each in judged_rows(corpus.RELATED) if each.family in MINED]


def _fit_without(group: str) -> None:
    WEIGHTS.update(fitted_weights([each for each in _verdicts() if each.group != group]))


def _uses(evidence: Evidence, axiom: Axiom) -> int:
    population, ids = evidence.population, evidence.kb.properties.ids
    uses: int = min(
        population.values(x)[0].nnz if axiom.kind.is_data else population.relation(ids[x]).nnz
        for x in map(str, axiom.operands)
    )
    return uses


def _entailed(kb: Ontology, axioms: list[Axiom]) -> list[bool]:
    """By HermiT, from the axioms alone."""
    given = [x for x in kb.logical_axioms if not is_assertion(x)]

    def follows(axiom: Axiom) -> bool:
        try:
            return bool(Reasoner("hermit").task().ask(given, [counterexample(axiom)]).empty)
        except Refused:  # such as irreflexivity, of a transitive property
            return False

    return list(map(follows, axioms))


def recovered() -> Iterator[Row]:
    yield [
        "Ontology",
        "Removed",
        "Still entailed",
        "Recovered",
        "Offered",
        "Its authors'",
        "Judged right",
        "Missed",
    ]
    verdicts = corpus.verdicts()
    for name in ("ntn", "wine", "financial"):
        _fit_without(name)
        reviewer = corpus.reviewer(case := corpus.FITTED[f"{name}, plain"])
        whole, plain = corpus.ontology(case.path), reviewer.kb
        removed = [
            x.ordered()
            for x in whole.logical_axioms
            if x.kind in corpus.CHARACTERISTICS
            and x.is_atomic
            and _uses(reviewer.pipeline.context.evidence, x) >= USES
        ]
        stated = list(dict.fromkeys(removed))
        removed = [x for x, y in zip(stated, _entailed(plain, stated), strict=True) if not y]
        offered = [x.axiom for x in reviewer.suggest(corpus.CHARACTERISTICS, top=0)]
        mended = replace(plain, read_axioms=[*plain.logical_axioms, *offered].copy)
        back = _entailed(mended, removed)
        missed = [plain.signature.labelled(x) for x, y in zip(removed, back, strict=True) if not y]
        theirs = _entailed(whole, offered)
        right = sum(
            y or verdicts.get(corpus.digest(x), False) for x, y in zip(offered, theirs, strict=True)
        )
        yield [
            name,
            len(stated),
            len(stated) - len(removed),
            sum(back),
            len(offered),
            sum(theirs),
            right,
            "; ".join(missed),
        ]


def precision() -> Iterator[Row]:
    yield ["Axioms", "Confidence", "Judged", "Right"]
    chances = []
    for group in sorted({each.group for each in _verdicts()}):
        _fit_without(group)
        own = {x.label: x for x in _verdicts() if x.group == group}.values()
        chances += [(x.family, confidence(x.family, x.clues), x.is_right) for x in own]
    for family in MINED:
        for low, high in ((0.9, 1), (WORTH_ASKING, 0.9), (0, WORTH_ASKING)):
            right = [z for x, y, z in chances if x == family and low <= y < high]
            yield [family, f"{low:.2f} to {high:.2f}", len(right), sum(right)]


def speed() -> Iterator[Row]:
    yield ["`suggest --expressions`", "Seconds", "MB"]
    for name in ("dbpedia50k", "carcinogenesis", "wine"):
        case = corpus.FITTED[name]
        data = [x for each in case.data for x in ("--data", each)]
        command = sys.executable, "-m", "axiomscore", "suggest", case.path, "--expressions"
        yield [name, *process_cost([*command, *data])]


if __name__ == "__main__":
    for section in (recovered, precision, speed):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            table(list(map(str, next(rows := section()))), rows)
