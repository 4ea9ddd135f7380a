"""The table of axiom types, and how the package is extended."""

import json
import os
import re
import shutil
import subprocess
import textwrap

import pytest

import axiomscore
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom, Expression, Op
from evidence.oracle import World
from support import COMMAND, EXAMPLE, EXAMPLE_MODEL, ROOT

USES = ":p a owl:ObjectProperty . " + "".join(f":i{n} :p :v{n} . " for n in range(40))
FUNCTIONAL = ":p a owl:FunctionalProperty . "


def offered(ontology, **options):
    return [
        (x.label, x.standing)
        for x in axiomscore.suggest(ontology, kinds=Kind.FUNCTIONAL, **options)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_functionality_is_counted_as_with_plain_sets(tmp_path, seed):
    world = World(seed)
    ontology, data = world.write(tmp_path)
    roles = [*world.properties, *(Expression(Op.INVERSE, (p,)) for p in world.properties)]
    rows = axiomscore.assess(
        ontology, [Axiom(Kind.FUNCTIONAL, (r,)) for r in roles], data=data, examples=99
    )
    for role, row in zip(roles, rows, strict=True):
        subjects = [x for x, _ in world.pairs(role)]
        several = {x for x in subjects if subjects.count(x) > 1}
        assert (row.support, row.counterexamples) == (len(set(subjects)), len(several))
        assert {each.individual for each in row.examples} == several
        assert (row.source == "exact") == bool(subjects)


def test_every_spelling_is_read(cli, tmp_path):
    spellings = [
        "FunctionalObjectProperty(:eats)",
        "Functional: eats",
        "Functional eats",
        "eats Characteristics: Functional",
    ]
    assert len({row.axiom for row in axiomscore.assess(EXAMPLE, spellings)}) == 1
    (tmp_path / "t.csv").write_text("type,left,right\nFunctionalObjectProperty,eats,\n")
    assert cli("assess", EXAMPLE, tmp_path / "t.csv").rows[0]["source"] == "exact"
    with pytest.raises(axiomscore.AxiomScoreError, match="takes one operand, not 2"):
        axiomscore.assess(EXAMPLE, "FunctionalObjectProperty(:eats :prefers)")
    with pytest.raises(
        axiomscore.AxiomScoreError, match="not trained for FunctionalObjectProperty"
    ):
        axiomscore.load(EXAMPLE_MODEL).score("Functional: eats")


def test_it_is_suggested_decided_written_out_and_audited(cli, turtle, tmp_path):
    ontology, decisions, module = turtle(USES, {"A": 40}), tmp_path / "d.tsv", tmp_path / "m.ttl"
    assert offered(ontology) == [("Functional: p", "question")]
    decide = ("decide", ontology, "--decisions", decisions, "--accept", "Functional: p")
    assert cli(*decide, "-o", module).status == cli(*decide, "-o", tmp_path / "t.csv").status == 0
    assert (
        (tmp_path / "t.csv")
        .read_text()
        .endswith("CHARACTERISTIC\nhttp://example.org/t#p,owl:ObjectProperty,functional\n")
    )
    assert offered(ontology, decisions=decisions) == []
    imports = "<http://example.org/t> owl:imports <http://example.org/t/m.ttl> . :i3 :p :again . "
    imports += ":again owl:differentFrom :v3 ."
    [found] = axiomscore.audit(turtle(USES + imports, {"A": 40}))
    assert found.reason.startswith("1 individual breaks it; for example i3")


def test_two_names_of_one_value_are_one_value(turtle):
    ontology, alias = (
        turtle(USES + ":i3 :p :again ."),
        ":again owl:sameAs :x . :v3 owl:sameAs :x .",
    )
    for data, against in [((), 1), (turtle(alias), 0)]:
        assert axiomscore.assess(ontology, "Functional: p", data=data)[0].counterexamples == against


@pytest.mark.parametrize(
    "axioms",
    [
        FUNCTIONAL,
        ":p rdfs:subPropertyOf :q . :q a owl:ObjectProperty, owl:FunctionalProperty .",
        ":p owl:inverseOf :q . :q a owl:InverseFunctionalProperty .",
        ":q a owl:TransitiveProperty ; rdfs:subPropertyOf :p .",
        ":B rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:minCardinality 2 ] .",
        ":q a owl:ObjectProperty ; rdfs:subPropertyOf :p . :i0 :q :second .",
    ],
    ids=["asserted", "inherited", "by its inverse", "composite", "two are required", "broken"],
)
def test_it_is_not_offered_when_entailed_or_unsafe(turtle, axioms):
    assert "Functional: p" not in dict(offered(turtle(USES + axioms, {"A": 40})))


def test_where_most_have_no_value_it_is_not_worth_asking(turtle):
    assert offered(turtle(USES, {"A": 400})) == []


def test_java_has_the_same_types():
    source = (ROOT / "java-bridge/client/src/main/java/org/axiomscore/Kind.java").read_text()
    assert re.findall(r'(\w+)\("(\w+)"\)', source) == [(kind.name, kind.value) for kind in Kind]


def test_the_recipes_in_the_map_of_the_code_work(tmp_path, turtle):
    """A type is one row and one function, and a source one file. Saved models do not notice."""
    package = shutil.copytree(ROOT / "python/axiomscore", tmp_path / "axiomscore")
    row, function, source, check = re.findall(
        r"```py\n(.*?)```", (ROOT / "docs/code.md").read_text(), re.DOTALL
    )
    kinds = package / "axioms/kinds.py"
    kinds.write_text(
        kinds.read_text().replace("    # fmt: on", textwrap.indent(row, "    ") + "    # fmt: on")
    )
    with (package / "evidence/tallies.py").open("a") as file:
        file.write(function)
    (package / "curation/sources/same_comment.py").write_text(source)
    (package / "curation/checks/catch_all.py").write_text(check)

    def run(*args):
        command = [*COMMAND, *args, "--format", "json"]
        return json.loads(
            subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tmp_path)})
        )

    twins = ':B a owl:Class ; rdfs:comment "Twin." . :C a owl:Class ; rdfs:comment "Twin." . '
    codes = ":d a owl:DatatypeProperty . " + "".join(f":i{n} :d {n // 2} . " for n in range(40))
    assert "B EquivalentTo C" in [row["label"] for row in run("suggest", turtle(twins + codes))]
    [row] = run("audit", turtle(":B rdfs:subClassOf :Miscellaneous ."), "--level", "warning")
    assert row["reason"] == "its parent says nothing"
    (tmp_path / "axiom.txt").write_text("InverseFunctional: d")
    [row] = run("assess", turtle(codes), tmp_path / "axiom.txt")
    assert (row["support"], row["counterexamples"]) == (20, 20)
    facts = [
        {row["fact"]: row["value"] for row in run("info", path)}
        for path in (EXAMPLE, EXAMPLE_MODEL)
    ]
    assert (
        facts[0]["fingerprint"]
        == facts[1]["fingerprint"]
        == axiomscore.load(EXAMPLE_MODEL).fingerprint
    )
