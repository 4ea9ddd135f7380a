import functools
import shutil
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import rdflib

from axiomscore import AxiomScoreError, read_ontology
from axiomscore.axioms.vocabulary import local_name

WEB = "http://example.invalid/"


def save(path, iri, *imports):
    """An ontology with one class, named after the file."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"@prefix owl: <http://www.w3.org/2002/07/owl#> . <{iri}> a owl:Ontology ."
        + "".join(f"<{iri}> owl:imports <{other}> ." for other in imports)
        + f"<urn:c:{path.stem}> a owl:Class ."
    )
    return path


def catalog(folder, entries):
    (folder / "catalog-v001.xml").write_text(
        f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'
    )


def classes(source, **options):
    return "".join(local_name(iri) for iri in read_ontology(source, **options).classes.iris[1:])


@pytest.fixture
def server(tmp_path, monkeypatch):
    """(address, folder served, paths asked for)"""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    folder = tmp_path / "web"
    with HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}/", folder, asked
        httpd.shutdown()


def test_catalog_neighbours_and_a_cycle(tmp_path):
    root = save(tmp_path / "a.ttl", WEB + "root", WEB + "one", WEB + "two/", "far/e.ttl")
    save(tmp_path / "my files" / "b.ttl", WEB + "other", WEB + "root", WEB + "lib/d.ttl")
    save(tmp_path / "c.ttl", WEB + "two", WEB + "one")
    save(tmp_path / "far" / "d.ttl", WEB + "d")
    save(tmp_path / "far" / "e.ttl", WEB + "e", "../a.ttl")
    save(tmp_path / "z.ttl", WEB + "unrelated")
    (tmp_path / "broken.owl").write_text("<<<")
    catalog(
        tmp_path,
        f'<group xml:base="my%20files/"><uri name="{WEB}one" uri="b.ttl"/></group>'
        f'<rewriteURI uriStartString="{WEB}lib/" rewritePrefix="far/"/>',
    )
    assert classes(root) == "abcde"
    kb = read_ontology(root)
    assert (kb.origin.iri, kb.origin.files[0], len(kb.origin.files)) == (WEB + "root", root, 5)


def test_a_missing_import_says_what_to_do(tmp_path, caplog):
    root = save(tmp_path / "a.ttl", WEB + "root", WEB + "elsewhere/a.ttl")
    advice = r"a\.ttl: cannot find .*catalog-v001\.xml.*--fetch-imports.*--ignore-missing-imports"
    with pytest.raises(AxiomScoreError, match=advice):
        read_ontology(root)
    kb = read_ontology(root, ignore_missing_imports=True)
    assert kb.origin.missing_imports == [WEB + "elsewhere/a.ttl"]
    assert "going on without" in caplog.text


def test_a_graph_must_hold_its_imports(tmp_path):
    graph = rdflib.Graph().parse(save(tmp_path / "a.ttl", WEB + "a", WEB + "b"))
    with pytest.raises(AxiomScoreError, match="cannot find the import"):
        read_ontology(graph)
    assert classes(graph.parse(save(tmp_path / "b.ttl", WEB + "b"))) == "ab"


def test_imports_are_fetched_only_when_asked(tmp_path, server):
    address, folder, asked = server
    root = save(tmp_path / "a.ttl", WEB + "root", WEB + "mapped")
    catalog(tmp_path, f'<uri name="{WEB}mapped" uri="{address}b.ttl"/>')
    save(folder / "b.ttl", WEB + "b", "c.ttl")
    save(folder / "c.ttl", WEB + "c")
    assert (classes(root, ignore_missing_imports=True), asked) == ("a", [])
    assert (classes(root, fetch_imports=True), asked) == ("abc", ["/b.ttl", "/c.ttl"])
    (folder / "c.ttl").unlink()
    with pytest.raises(AxiomScoreError, match=r"cannot fetch .*404"):
        read_ontology(root, fetch_imports=True)


def test_a_fetched_ontology_cannot_import_a_local_file(tmp_path, server):
    address, folder, _ = server
    save(folder / "b.ttl", WEB + "b", save(tmp_path / "own" / "c.ttl", WEB + "c").as_uri())
    root = save(tmp_path / "a.ttl", WEB + "root", address + "b.ttl")
    assert classes(root, fetch_imports=True, ignore_missing_imports=True) == "ab"


def test_no_entity_or_context_is_loaded(tmp_path, server):
    address, _, asked = server
    (tmp_path / "note.txt").write_text("private")
    body = '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">&e;</r:RDF>'
    for text in (
        f'<!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "note.txt").as_uri()}">]>{body}',
        f'<!DOCTYPE r [<!ENTITY e SYSTEM "{address}e">]>{body}',
        f'<!DOCTYPE r SYSTEM "{address}dtd">{body}',
        f'{{"@context": "{address}context", "@id": "a:a"}}',
    ):
        (tmp_path / "o.owl").write_text(text)
        with pytest.raises(AxiomScoreError, match=r"never (down)?loaded"):
            read_ontology(tmp_path / "o.owl", fetch_imports=True)
    assert asked == []


def test_the_open_energy_ontology(data, tmp_path):
    folder = shutil.copytree(
        data / "hierarchies/oeo", tmp_path / "oeo", copy_function=shutil.copyfile
    )
    with pytest.raises(AxiomScoreError, match=r"cannot find the import .*bfo\.owl"):
        read_ontology(folder / "oeo.omn")
    folder.chmod(0o700)
    shutil.copyfile(data / "hierarchies/bfo-2.0.owl", folder / "bfo-2.0.owl")
    kb = read_ontology(folder / "oeo.omn")
    assert len(kb.origin.files) == 16
    assert kb.classes.labels["http://purl.obolibrary.org/obo/BFO_0000001"] == "entity"
