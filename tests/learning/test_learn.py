import json
import random

import pytest

from axiomscore import AxiomScoreError, assess, learn, read_evidence
from axiomscore.axioms.parse import parse_expression
from axiomscore.axioms.phrases import phrase
from axiomscore.axioms.terms import THING, Expression, Op
from axiomscore.evidence.normal import normalise
from axiomscore.learning.terms import length, negated, simplified
from evidence.oracle import World
from support import EXAMPLE

T = "http://example.org/t#"


def graph(size=120, seed=0):
    """Turtle, and the same facts as plain sets."""
    rng, names = random.Random(seed), [f"{T}i{n}" for n in range(size)]
    types = {x: {T + c for c in "ABCD" if rng.random() < 0.45} for x in names}
    links = {
        T + p: {x: set(rng.sample(names, rng.choice([0, 1, 1, 2, 4]))) for x in names} for p in "pq"
    }
    for x in names:
        links[T + "q"][x] |= {names[0]} if rng.random() < 0.3 else set()
    ages = {x: rng.randrange(90) for x in names if rng.random() < 0.9}
    lines = [f"<{x}> a owl:NamedIndividual{''.join(f', <{c}>' for c in types[x])} ." for x in names]
    lines += [f"<{x}> <{p}> <{y}> ." for p in links for x in names for y in links[p][x]]
    lines += [f"<{x}> :age {n} ." for x, n in ages.items()]

    def holds(term, x):
        """An evaluator of the closed world that shares nothing with the product's."""
        if isinstance(term, str):
            return term == THING or term in types[x]
        op, args = term
        if op in (Op.AND, Op.OR):
            return (all if op is Op.AND else any)(holds(each, x) for each in args)
        if op is Op.NOT:
            return not holds(args[0], x)
        if op is Op.DATA_VALUE:
            return ages.get(x) == int(args[1].text)
        if op is Op.DATA_SOME:
            if x not in ages or isinstance(args[1], str):
                return x in ages
            _, facet, bound = args[1].args
            return ages[x] >= int(bound.text) if "#min" in facet else ages[x] <= int(bound.text)
        role, filler = args[-2:]
        others = (
            links[role][x]
            if isinstance(role, str)
            else {y for y in names if x in links[role.args[0]][y]}
        )
        if op is Op.VALUE:
            return filler in others
        count = sum(holds(filler, y) for y in others)
        limit = args[0] if len(args) == 3 else 0
        return {
            Op.SOME: count > 0,
            Op.ONLY: count == len(others),
            Op.MIN: count >= limit,
            Op.MAX: count <= limit,
            Op.EXACTLY: count == limit,
        }[op]

    return "\n".join(lines), names, holds


@pytest.mark.parametrize(
    "target",
    [
        "A and not B",
        "(A and B) or (C and D)",
        "p some (A and B)",
        "C and (p only A)",
        "inverse p some D",
        "p min 2 A",
        "B and (p max 1 owl:Thing)",
        "q value i0",
        "A and (age some xsd:integer[>= 40])",
        "p some (age some xsd:integer[<= 20])",
        "A or (p some (q some B))",
    ],
)
def test_a_planted_description_is_found_again(turtle, target):
    text, names, holds = graph()
    evidence = read_evidence(turtle(text))
    term = parse_expression(target, evidence.names())
    positive = [x for x in names if holds(term, x)]
    found = learn(evidence.kb, data=evidence, positive=positive)
    assert found[0].members == sorted(positive)
    assert (found[0].f1, found[0].accuracy) == (1, 1)
    assert found[0].length <= length(term)


@pytest.mark.parametrize("seed", range(6))
def test_members_and_figures_agree_with_an_independent_evaluator(turtle, seed):
    text, names, holds = graph(60, seed)
    evidence, positive, negative = read_evidence(turtle(text)), names[:12], names[12:40]
    found = learn(
        evidence.kb, data=evidence, positive=positive, negative=negative, top=12, max_length=15
    )
    assert len({tuple(each.members) for each in found}) == len(found) > 3
    for each in found:
        term = parse_expression(each.expression, evidence.names())
        assert (
            normalise(term)
            == normalise(parse_expression(each.label, evidence.names()))
            == normalise(each.term)
        )
        assert each.members == sorted(x for x in names if holds(term, x))
        assert all(holds(negated(term), x) != holds(simplified(term), x) for x in names)
        right, wrong = (len(set(each.members) & set(side)) for side in (positive, negative))
        assert each.f1 == pytest.approx(2 * right / (12 + right + wrong))
        assert each.accuracy == pytest.approx((right + 28 - wrong) / 40)
        assert each.length <= 15
    assert (
        learn(
            turtle("\n".join(text.splitlines()[::-1])),
            positive=positive[::-1],
            negative=negative,
            top=12,
            max_length=15,
        )
        == found
    )


@pytest.mark.parametrize("seed", range(3))
def test_manchester_syntax_reads_back(tmp_path, seed):
    world = World(seed)
    ontology, data = world.write(tmp_path)
    names = read_evidence(ontology, data).names()
    for axiom in world.class_axioms(60, 3):
        for term in axiom.operands:
            assert normalise(parse_expression(phrase(term), names)) == normalise(term)


def test_a_class_is_not_defined_by_itself_or_its_subclasses():
    found = learn(EXAMPLE, cls="Bird", top=5)
    assert not any(word in each.expression for each in found for word in ("Bird>", "Penguin"))
    [without] = learn(EXAMPLE, cls="Otter", ignore=["Carnivore", "weight"], top=1)
    assert "Carnivore" not in without.expression and "weight" not in without.expression
    assert assess(EXAMPLE, f"Otter SubClassOf {without.expression}")[0].support


def test_noise_does_not_survive_cross_validation(turtle):
    text, names, _ = graph()
    first, *rest = learn(turtle(text), positive=names[1::2], negative=names[2::2], folds=4)
    assert first.test_accuracy < min(0.65, first.accuracy)
    assert {each.test_f1 for each in rest} == {None}


def test_a_limit_gives_the_best_so_far_and_says_so(turtle):
    text, names, holds = graph()
    positive = [x for x in names if holds(Expression(Op.SOME, (T + "p", T + "A")), x)]
    for limit in ({"time_limit": 1e-9}, {"memory_limit": 0.01}):
        found = learn(turtle(text), positive=positive, **limit)
        assert 0.5 < found[0].f1 < 1
        assert found.notes[1] == f"The {next(iter(limit))[:-6]} limit cut the search short."


PEOPLE = """:a a :M ; :kid :b ; rdfs:label "Al Bo" . :b a :M ; :kid :c . :c a :M .
:d a :F ; :kid :c . :e a :F . :f owl:sameAs :a ."""
FATHER = "M and (kid some owl:Thing)"


def test_examples_come_from_lists_json_and_conf_files(cli, turtle, tmp_path):
    ontology, files = (
        turtle(PEOPLE),
        {
            "pos.txt": "\ufeff# fathers\r\nAl Bo\r\n\r\n<http://example.org/t#b>\r\n:b\r\n",
            "lp.json": json.dumps(
                {
                    "problems": {
                        "F": {
                            "positive_examples": [T + "a", T + "b"],
                            "negative_examples": [T + x for x in "cde"],
                        }
                    }
                }
            ),
            "lp.conf": f"""/* lp.positiveExamples = {{ "no" }} */ prefixes = [ ("ex","{T}") ]
            lp.positiveExamples = {{ "ex:a", // "ex:c",
            "{T}b" }}  lp.negativeExamples = {{"ex:c","ex:d","ex:e"}}
            alg.ignoredConcepts = {{ "ex:F" }}""",
        },
    )
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
        run = cli(
            "learn",
            ontology,
            "--positive" if "txt" in name else "--problems",
            tmp_path / name,
            "--format",
            "json",
        )
        best = json.loads(run.out)[0]
        assert (best["label"], best["members"]) == (FATHER, [T + x for x in "abf"])
        assert "closed world" in run.err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("n.txt", "c\nnobody\n", "n.txt:2: unknown individual"),
        ("n.txt", f"c\n\n{T}zz\n", "n.txt:3: the data has no individual"),
        ("n.txt", "c\nf\n", "n.txt:2: f is both a positive and a negative example"),
        ("n.txt", "\n", "n.txt: it names no individual"),
        (
            "p.json",
            '{"problems": {"x": {"positive_examples": [\n"a",\n"zz"]}}}',
            "p.json:3: unknown individual",
        ),
        ("p.json", '{"problems":\n [}', "p.json:2: not valid JSON"),
        ("p.json", '{"problems": {"x": 1}}', "has no list of"),
        ("p.conf", 'ks.type = "OWL File"', "it has no positiveExamples"),
        ("p.conf", '\nlp.positiveExamples = {\n"urn:zz" }', "p.conf:3: the data has no individual"),
    ],
)
def test_a_bad_example_is_named_with_its_line(cli, turtle, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    (tmp_path / "pos").write_text("a\n")
    given = ("--positive", tmp_path / "pos", "--negative") if "txt" in name else ("--problems",)
    run = cli("learn", turtle(PEOPLE), *given, tmp_path / name)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give one of"),
        ({"cls": "M", "folds": 5}, "too few for 5 folds"),
        ({"positive": []}, "no positive examples"),
        ({"positive": list("abcde")}, "no negative examples"),
        ({"cls": "M", "ignore": "nothing"}, "unknown class"),
    ],
)
def test_a_problem_without_an_answer_is_refused(turtle, options, message):
    with pytest.raises(AxiomScoreError, match=message):
        learn(turtle(PEOPLE), **options)


def test_a_rare_class_among_many_is_learned_from_a_sample(turtle):
    people = {"Rare Kin Mark": 40, "Kin": 300, "Mark": 3000, "Other": 3000}
    assert learn(turtle("", people), cls="Rare")[0].label == "Kin and Mark"


def test_aunts(data):
    family = data / "learning/family.owl.gz"
    found = learn(family, problems=data / "learning/family.json", top=1)
    assert {each.f1 for each in found} == {1}
    assert (
        found[0].label
        == "Female and ((hasSibling some Parent) or (married some (hasSibling some Parent)))"
    )
