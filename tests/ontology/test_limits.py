import gzip
import os
import resource
import subprocess

import pytest

from axiomscore import read_ontology
from axiomscore.axioms.namespaces import OWL, RDF, RDFS
from support import COMMAND

TURTLE = f"@prefix : <a:> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> . @prefix rdf: <{RDF}> ."
XML = f'<r:RDF xmlns:r="{RDF}" xmlns="{OWL}">%s</r:RDF>'
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
MANY = " ".join(f":c{n}" for n in range(9999))
DEEP = 100_000
FILES = {
    "functional": (
        lambda: "Ontology(SubClassOf(<a:a> " + "ObjectComplementOf(" * DEEP,
        "nest over",
    ),
    "manchester": (lambda: "Ontology: <a:o> Class: a SubClassOf: " + "(" * DEEP, "nest over"),
    "xml": (lambda: XML % ("<Class><complementOf>" * DEEP), "depth"),
    "json-ld": (lambda: '{"a:p":' * 3000 + "1" + "}" * 3000, "nests over"),
    "triple terms": (
        lambda: TURTLE + ":a :p " + "<<( :a :p " * DEEP + ":b" + ")>>" * DEEP + ".",
        "nests over",
    ),
    "entities": (
        lambda: f'<!DOCTYPE r [<!ENTITY a0 "ha">{LAUGHS}]>' + XML % "&a10;",
        "amplification",
    ),
    "compression": (lambda: gzip.compress(b" " * 10**7) * 500, "decompresses to over"),
    "literal": (lambda: TURTLE + ':a :p "' + "x" * 20_000_000 + '".', "16 MB"),
    "pairs": (
        lambda: TURTLE + f"[] a owl:AllDisjointClasses; owl:members ({MANY}).",
        "imply over",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_refusal_under_a_memory_cap(tmp_path, name):
    make, cause = FILES[name]
    content = make()
    (tmp_path / "o.owl").write_bytes(content if isinstance(content, bytes) else content.encode())
    run = subprocess.run(
        [*COMMAND, "assess", tmp_path / "o.owl", os.devnull],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 2
    assert run.stderr.startswith(f"error: {tmp_path / 'o.owl'}")
    assert cause in run.stderr


def test_a_very_deep_chain(tmp_path):
    chain = "".join(f":c{n + 1} rdfs:subClassOf :c{n} .\n" for n in range(DEEP))
    (tmp_path / "o.ttl").write_text(TURTLE + chain)
    assert read_ontology(tmp_path / "o.ttl").hierarchy.height == DEEP + 2


def test_circular_expressions_end(tmp_path):
    (tmp_path / "o.ttl").write_text(
        TURTLE + ":a owl:equivalentClass _:x . _:x owl:intersectionOf _:l ."
        "_:l rdf:first _:x ; rdf:rest [ rdf:first :b ; rdf:rest _:l ] ."
    )
    kb = read_ontology(tmp_path / "o.ttl")
    assert kb.hierarchy.edges.tolist() == [[1, 2]]
    assert [axiom.kind for axiom in kb.logical_axioms] == ["NotOwl"]
