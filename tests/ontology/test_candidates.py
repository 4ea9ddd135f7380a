import subprocess
import sys

import pytest

from axiomscore.ontology.candidates import read_candidates

AXIOM = "SubClassOf(<http://e/A> <http://e/B>)"
SUBCLASS = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            f"\ufeff# axiom list\r\n\r\n  {AXIOM}\r\nA SubClassOf B",
            [(3, AXIOM), (4, "A SubClassOf B")],
        ),
        ("# axiom, left, right\nA SubClassOf {a, b}\n", [(2, "A SubClassOf {a, b}")]),
        ("# one a line, axiom\nA SubClassOf {a, b}\n", [(2, "A SubClassOf {a, b}")]),
        ("<http://e/A> SubClassOf <http://e/B>", [(1, "<http://e/A> SubClassOf <http://e/B>")]),
        ("Class: A SubClassOf: B", [(1, "Class: A SubClassOf: B")]),
        ('"A SubClassOf d value ""x"""\n', [(1, 'A SubClassOf d value "x"')]),
        (f"id;Axiom\n1;{AXIOM}\n", [(2, AXIOM)]),
        ("type,left,right\nSubClassOf,http://e/A,http://e/B", [(2, AXIOM)]),
        ("type,left,right\nSubClassOf,red wine,p some B", [(2, "'red wine' SubClassOf p some B")]),
        (f'[{{"axiom": "{AXIOM}"}}]', [(1, AXIOM)]),
        (f'["{AXIOM}"]', [(1, AXIOM)]),
        (f"<http://e/A> {SUBCLASS} <http://e/B> .", [(0, AXIOM)]),
        (f'[{{"@id": "http://e/A", "{SUBCLASS[1:-1]}": {{"@id": "http://e/B"}}}}]', [(0, AXIOM)]),
        ("Prefix(:=<http://e/>)\nSubClassOf(:A :B)", [(0, AXIOM)]),
        ("Prefix: : <http://e/>\nClass: A SubClassOf: B", [(0, AXIOM)]),
        ("axiom,score", []),
        ("", []),
    ],
)
def test_forms(tmp_path, content, expected):
    path = tmp_path / "candidates"
    path.write_bytes(content.encode())
    assert list(read_candidates(path)) == expected


def test_a_list_on_stdin_needs_no_heavy_library():
    script = (
        "import sys, axiomscore.cli.output, axiomscore.axioms.scores;"
        "from axiomscore.ontology.candidates import read_candidates;"
        "print(len(list(read_candidates('-'))),"
        "*{'scipy', 'rdflib', 'pyoxigraph', 'lxml', 'rich'} & set(sys.modules))"
    )
    lines = f"{AXIOM}\n" * 10_000
    run = subprocess.run(
        [sys.executable, "-c", script], input=lines, capture_output=True, text=True
    )
    assert run.stdout.split() == ["10000"], run.stderr
