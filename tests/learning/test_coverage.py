"""Descriptions for another learner: true counts, and nothing outside its language."""

from collections.abc import Iterator

import pytest

from axiomscore import read_evidence
from axiomscore.axioms.terms import Expression, Op, Term
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.evidence import Evidence
from axiomscore.operations.coverage import Construct, covering

EX = "http://example.org/"
KIDS = {n: [x for x in (2 * n, 2 * n + 1) if x < 60 and x % 7] for n in range(1, 60)}
MALE = {n for n in KIDS if n % 3}
NEEDS = {
    Op.NOT: Construct.NOT,
    Op.SOME: Construct.SOME,
    Op.ONLY: Construct.ONLY,
    Op.INVERSE: Construct.INVERSE,
    Op.VALUE: Construct.VALUE,
    Op.DATA_VALUE: Construct.DATA_VALUE,
}


@pytest.fixture(scope="module")
def family(tmp_path_factory: pytest.TempPathFactory) -> Evidence:
    lines = [f"@prefix : <{EX}> . @prefix owl: <http://www.w3.org/2002/07/owl#> ."]
    lines += [":Male a owl:Class . :child a owl:ObjectProperty . :age a owl:DatatypeProperty ."]
    lines += [f":p{n} a {':Male' if n in MALE else 'owl:Thing'} ; :age {n % 11} ." for n in KIDS]
    lines += [f":p{n} :child :p{kid} ." for n in KIDS for kid in KIDS[n]]
    (file := tmp_path_factory.mktemp("family") / "family.ttl").write_text("\n".join(lines))
    return read_evidence(file)


def sides(positive: set[int]) -> tuple[list[str], list[str]]:
    return [f"{EX}p{n}" for n in positive], [f"{EX}p{n}" for n in KIDS if n not in positive]


def expressions(term: Term) -> Iterator[Expression]:
    if isinstance(term, Expression):
        yield term
        for each in term.args:
            yield from expressions(each)


@pytest.mark.parametrize(
    ("positive", "constructs", "cardinality"),
    [
        ({n for n in KIDS if n not in MALE and KIDS[n]}, ["NOT", "SOME"], 0),
        ({n for n in KIDS if KIDS[n] and set(KIDS[n]) <= MALE}, ["SOME", "ONLY"], 0),
        ({n for n in KIDS if len(KIDS[n]) == 2}, ["SOME"], 2),
        ({n for n in KIDS if not KIDS[n]}, ["NOT"], 1),
        ({kid for n in MALE for kid in KIDS[n]}, ["SOME", "INVERSE"], 0),
        ({n for n in MALE if n % 11 > 4}, [], 0),
    ],
)
def test_a_construct_is_used_only_if_it_is_allowed(
    family: Evidence, positive: set[int], constructs: list[str], cardinality: int
) -> None:
    assert covering(family, *sides(positive), constructs, cardinality)[0][:2] == (0, 0)
    for left_out in Construct:
        allowed = set(Construct) - {left_out}
        for each in covering(family, *sides(positive), allowed, 0):
            for part in expressions(each.term):
                assert NEEDS.get(part.op) is not left_out
                assert part.op not in (Op.MIN, Op.MAX)
                assert part.op is not Op.NOT or isinstance(part.args[0], str)


def test_with_noise_one_misses_nothing_and_another_is_more_accurate(family: Evidence) -> None:
    positive, negative = sides(MALE | {33})
    found = covering(family, positive, negative, [], 0)
    assert found[0].missed + found[0].wrong <= 1
    assert min(each.missed for each in found) == 0
    world, ids = family.closed_world, family.population.ids
    for each in found:
        inside = world.mask(world.members(each.term))
        assert each.missed == sum(not inside[ids[x]] for x in positive)
        assert each.wrong == sum(inside[ids[x]] for x in negative)


def test_odd_requests(family: Evidence) -> None:
    assert covering(family, [f"{EX}p1"], [f"{EX}p1"], [], 0) == []
    with pytest.raises(AxiomScoreError, match="nobody"):
        covering(family, [f"{EX}nobody"], [], [], 0)
    with pytest.raises(AxiomScoreError, match="SELF is not one of NOT"):
        covering(family, *sides(MALE), ["SELF"], 0)
