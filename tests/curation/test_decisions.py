import signal
import subprocess
import sys
import time

import pytest
import rdflib

from axiomscore.axioms.decisions import Decision, Topic, Verdict, read_decisions, record
from axiomscore.axioms.kinds import Kind
from axiomscore.axioms.terms import Axiom
from axiomscore.axioms.vocabulary import local_name
from axiomscore.errors import AxiomScoreError
from axiomscore.operations.findings import Reviewer, audit, decide, suggest
from support import EXAMPLE, ROOT

FORMAT_1 = ROOT / "tests/fixtures/decisions-format-1.tsv"
FORMAT_2 = ROOT / "tests/fixtures/decisions-format-2.tsv"
PARK = "http://example.org/park#"
WRITER = """
import sys
from axiomscore.axioms.decisions import Axiom, Decision, Kind, record
path, name, total = sys.argv[1:]
for n in range(int(total)):
    record(path, [Decision(Axiom(Kind.SUBCLASS, (f"urn:{name}{n}", "urn:top")), "accept")])
    print(n, flush=True)
"""


def writer(path, name, total, prelude=""):
    command = [sys.executable, "-B", "-c", prelude + WRITER, path, name, str(total)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def decision(left, right, verdict="accept", kind=Kind.SUBCLASS):
    return Decision(Axiom(kind, (f"urn:{left}", f"urn:{right}")), verdict)


def test_format_1_is_read_and_migrated_whole(tmp_path):
    held = read_decisions(FORMAT_1)
    assert [(each.verdict, each.topic == "audit") for each in held] == [
        (Verdict.ACCEPT, True),
        (Verdict.REJECT_BRANCH, False),
        (Verdict.REJECT, False),
        (Verdict.ACCEPT, False),
    ]
    insect = Axiom(Kind.SUBCLASS, (PARK + "Insect", PARK + "Herbivore"))
    assert held[2] == Decision(insect, Verdict.REJECT, 'not the "praying" mantis')
    record(tmp_path / "d.tsv", reversed(held))
    assert read_decisions(tmp_path / "d.tsv") == held
    old, new = (path.read_text().splitlines()[2:] for path in (FORMAT_1, tmp_path / "d.tsv"))
    assert new == [f"{old[0]}\t*", *(f"{line}\t" for line in old[1:])]


def test_format_2_holds_any_type_expressions_removals_and_violators(tmp_path):
    held = read_decisions(FORMAT_2)
    assert [(each.axiom.render(local_name), each.topic, len(each.violators)) for each in held] == [
        ("DisjointClasses(Fish Mammal)", "audit", 2),
        ("FunctionalObjectProperty(livesIn)", "suggest", 0),
        ("SubClassOf(Ostrich FlyingBird)", "remove", 0),
        ('SubClassOf(Otter DataHasValue(name "a \\"b\\""))', "suggest", 0),
        ("SubClassOf(ObjectSomeValuesFrom(eats Food) Animal)", "suggest", 0),
    ]
    record(tmp_path / "d.tsv", reversed(held))
    assert (tmp_path / "d.tsv").read_bytes() == FORMAT_2.read_bytes()


def test_many_violators_are_spread_over_lines_that_a_spreadsheet_can_hold(tmp_path):
    seen = decision("a", "b")._replace(topic=Topic.AUDIT, violators=frozenset(map(str, range(999))))
    record(tmp_path / "d.tsv", [seen])
    assert read_decisions(tmp_path / "d.tsv") == [seen]
    assert max(map(len, (tmp_path / "d.tsv").read_text().splitlines())) < 2000


def test_a_file_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    lines = FORMAT_1.read_text().splitlines()
    saved = [lines[0] + "\t" * 5, lines[1].title(), "\t" * 5, *lines[2:]]
    (tmp_path / "d.tsv").write_bytes("\r\n".join(saved).encode("utf-8-sig"))
    assert read_decisions(tmp_path / "d.tsv") == read_decisions(FORMAT_1)


def test_a_later_verdict_replaces_the_one_on_its_mirror_image(tmp_path):
    path = tmp_path / "d.tsv"
    record(path, [decision("b", "a", "accept", Kind.DISJOINT)])
    record(path, [decision("a", "b", "reject", Kind.DISJOINT)])
    assert read_decisions(path) == [decision("a", "b", Verdict.REJECT, Kind.DISJOINT)]
    record(path, forget=[Axiom(Kind.DISJOINT, ("urn:b", "urn:a"))])
    assert read_decisions(path) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format 1", "format 3", r":1: .*format 2, not '3'"),
        ("# axiomscore", "<rdf:RDF>", ":1: not a decisions file"),
        ("reject\t", "maybe\t", ":5: unknown verdict 'maybe'"),
        (PARK + "Insect", "Insect", ":5: 'Insect' is not a full IRI"),
        ("Insect\t" + PARK + "Herbivore", "Otter\t" + PARK + "Carnivore", ":6: .*another verdict"),
    ],
)
def test_a_faulty_file_is_named_and_left_alone(tmp_path, old, new, message):
    path, text = tmp_path / "d.tsv", FORMAT_1.read_text().replace(old, new)
    path.write_text(text)
    with pytest.raises(AxiomScoreError, match=message):
        record(path, [decision("a", "b")])
    assert path.read_text() == text


def test_two_writers_lose_nothing(tmp_path):
    writers = [writer(tmp_path / "d.tsv", name, 60) for name in "ab"]
    assert [each.communicate()[1] for each in writers] == [b"", b""]
    assert len(read_decisions(tmp_path / "d.tsv")) == 120


def test_a_killed_writer_leaves_a_whole_file_and_no_lock(tmp_path):
    path = tmp_path / "d.tsv"
    record(path, [decision(f"old{n}", "top") for n in range(300)])
    for attempt in range(4):
        before = len(read_decisions(path))
        with writer(path, f"w{attempt}-", 10**6) as child:
            child.stdout.readline()
            time.sleep(0.003 * attempt)
            child.kill()
            confirmed = 1 + len(child.stdout.readlines())
        assert len(read_decisions(path)) - before in (confirmed, confirmed + 1)
    record(path, [decision("last", "top")])


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on file size")
def test_a_full_disk_leaves_the_old_file(tmp_path):
    path = tmp_path / "d.tsv"
    record(path, [decision(f"old{n}", "top") for n in range(300)])
    old = path.read_bytes()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    assert b"cannot write" in writer(path, "a", 1, limit).communicate()[1]
    assert path.read_bytes() == old
    assert not list(tmp_path.glob(".*.tmp"))


def test_decided_findings_are_left_out(brief):
    reviewer = Reviewer(EXAMPLE, decisions=FORMAT_1)
    before, after = brief(suggest(EXAMPLE, top=0)), brief(reviewer.suggest(top=0))
    gone = {
        "SubClassOf(Otter Carnivore)",
        "SubClassOf(Insect Herbivore)",
        "DisjointClasses(Cat Otter)",
    }
    assert gone <= set(before) - set(after)
    assert "DisjointClasses(Mammal Reptile)" in after
    assert set(brief(audit(EXAMPLE))) - set(brief(reviewer.audit())) == {
        "DisjointClasses(Bird Mammal)"
    }


def test_a_reviewer_sees_later_decisions(turtle, tmp_path, brief):
    ontology = turtle("", {"A B": 20, "B": 20, "C": 40})
    reviewer = Reviewer(ontology, decisions=tmp_path / "d.tsv")
    assert brief(reviewer.suggest("SubClassOf")) == ["SubClassOf(A B)"]
    decide(ontology, tmp_path / "d.tsv", "A SubClassOf B", "reject")
    assert brief(reviewer.suggest("SubClassOf")) == []


def test_suggestions_are_safe_beside_accepted_ones(turtle, tmp_path, brief):
    ontology = turtle(":E rdfs:subClassOf :A, :C .", {"A B": 20, "B": 20, "C": 40})
    reviewer = Reviewer(ontology, decisions=tmp_path / "d.tsv")
    assert brief(reviewer.suggest("SubClassOf")) == ["SubClassOf(A B)"]
    decide(ontology, tmp_path / "d.tsv", "B DisjointWith C", "accept")
    assert brief(reviewer.suggest("SubClassOf")) == []


def test_an_accepted_suggestion_is_still_audited_once_asserted(turtle, tmp_path, brief):
    decide(turtle("", {"A": 1, "B": 1}), tmp_path / "d.tsv", "A DisjointWith B", "accept")
    later = turtle(":A owl:disjointWith :B .", {"A B": 1})
    assert brief(audit(later, decisions=tmp_path / "d.tsv")) == ["DisjointClasses(A B)"]


def test_accepted_suggestions_become_a_module_or_a_template(cli, tmp_path):
    decisions = tmp_path / "d.tsv"
    decisions.write_bytes(FORMAT_1.read_bytes())
    decide = ("decide", EXAMPLE, "--decisions", decisions)
    assert cli(*decide, "--accept", "eats Domain Animal", "-o", tmp_path / "m.owl").status == 0
    graph, park = rdflib.Graph().parse(tmp_path / "m.owl"), rdflib.Namespace(PARK)
    assert {triple for triple in graph if triple[1] != rdflib.RDF.type} == {
        (park.Otter, rdflib.RDFS.subClassOf, park.Carnivore),
        (park.eats, rdflib.RDFS.domain, park.Animal),
    }
    assert cli(*decide, "-o", tmp_path / "t.csv").status == 0
    assert (tmp_path / "t.csv").read_text().splitlines() == [
        "ID,Type,SubClassOf,ObjectPropertyDomain",
        "ID,TYPE,SC %,DOMAIN",
        f"{PARK}Animal,owl:Class,,",
        f"{PARK}Carnivore,owl:Class,,",
        f"{PARK}eats,owl:ObjectProperty,,'{PARK}Animal'",
        f"{PARK}Otter,owl:Class,'{PARK}Carnivore',",
    ]


def test_importing_the_module_settles_the_suggestions(cli, turtle, tmp_path):
    people = {"A B": 20, "B": 20, "C": 40}
    ontology, kept = turtle("", people), tmp_path / "kept.csv"
    assert cli("suggest", ontology, "-o", kept).status == 0
    decide = ("decide", ontology, "--decisions", tmp_path / "d.tsv", "--accept-from", kept)
    assert cli(*decide, "-o", tmp_path / "accepted.ttl").status == 0
    imports = "<http://example.org/t> owl:imports <http://example.org/t/accepted.ttl> ."
    assert "SubClassOf" in kept.read_text()
    assert cli("suggest", turtle(imports, people)).rows == []


def test_the_ontology_is_never_overwritten(cli, turtle, tmp_path):
    ontology = turtle("", {"A": 1, "B": 1})
    text = ontology.read_text()
    for command in [
        ("decide", ontology, "--decisions", FORMAT_1, "-o", ontology),
        ("decide", ontology, "--decisions", ontology, "--accept", "A SubClassOf B"),
        ("suggest", ontology, "--report", ontology),
        ("audit", ontology, "-o", ontology),
    ]:
        assert cli(*command).status == 2
    assert ontology.read_text() == text


def test_one_bad_axiom_records_nothing(cli, tmp_path):
    decide = ("decide", EXAMPLE, "--decisions", tmp_path / "d.tsv")
    for bad in ("Oter SubClassOf Carnivore", "Otter SubClassOf eats some"):
        assert cli(*decide, "--accept", "Otter SubClassOf Carnivore", "--reject", bad).status == 2
    assert not (tmp_path / "d.tsv").exists()
