"""Against real servers on loopback, and a proxy in front of one that misbehaves."""

import base64
import json
import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import requests

from axiomscore import AxiomScoreError, Reviewer, assess, audit, read_evidence
from axiomscore.axioms.terms import Op
from axiomscore.files import web
from axiomscore.ontology.triples import read_triples
from evidence.oracle import EX, World
from jvm import BRIDGE, JAVA

urlopen = build_opener(ProxyHandler({})).open
ROW_CAP = 7
ODD = EX + 'say"}^hi'
VIRTUOSO_INI = """[Database]
DatabaseFile = v.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = .
[HTTPServer]
ServerPort = 127.0.0.1:{http}
[SPARQL]
ResultSetMaxRows = {cap}
"""


RDF4J_STORE = """@prefix : <tag:rdf4j.org,2023:config/> .
[] a :Repository ; :rep.id "data" ;
    :rep.impl [ :rep.type "openrdf:SailRepository" ;
        :sail.impl [ :sail.type "openrdf:MemoryStore" ] ] .
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name, package):
    path = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    return path or pytest.skip(f"{name} is absent; install {package}")


def answers(port, path):
    def ready():
        with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/{path}", timeout=60):
            return True

    return ready


@contextmanager
def running(command, folder, ready):
    log = folder / "server.log"
    with (
        log.open("w") as out,
        subprocess.Popen(command, cwd=folder, stdout=out, stderr=out) as server,
    ):
        try:
            deadline = time.monotonic() + 90
            while not (ready() if callable(ready) else ready in log.read_text()):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield
        finally:
            server.kill()


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(web, "BACKOFF", 0)
    for name in ("USER", "PASSWORD", "TOKEN", "TIMEOUT"):
        monkeypatch.delenv(f"AXIOMSCORE_SPARQL_{name}", raising=False)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    world = World(5, size=150)
    ontology, data = world.write(tmp_path_factory.mktemp("world"))
    with data.open("a") as stream:
        stream.write(
            f"""<{ODD}> a <{EX}C0> . <{EX}Zoë> a <{EX}C1>, <{EX}Çlass> . [] a <{EX}C2> .
            <{EX}犬> a <{EX}甲~> . <{EX}猫> a <{EX}乙~> .
            <{EX}C3> a <{EX}C1> . <{EX}Other> a <{EX}C1>, <http://www.w3.org/2002/07/owl#Class> ."""
        )
    return world, ontology, data


@pytest.fixture(scope="module")
def oxigraph(files, tmp_path_factory):
    command, folder = program("oxigraph", "the oxigraph package"), tmp_path_factory.mktemp("ox")
    address = f"127.0.0.1:{free_port()}"
    load = [command, "load", "--lenient", "--location", "store", "--file", files[2]]
    subprocess.run(load, cwd=folder, check=True, capture_output=True)
    serve = [command, "serve-read-only", "--location", "store", "--bind", address]
    with running(serve, folder, "Listening"):
        yield f"http://{address}/query"


@pytest.fixture(scope="module")
def virtuoso(files, tmp_path_factory):
    command, isql = (
        program(name, "virtuoso-opensource-7-bin") for name in ("virtuoso-t", "isql-vt")
    )
    folder, sql, http = tmp_path_factory.mktemp("virtuoso"), free_port(), free_port()
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(sql=sql, http=http, cap=ROW_CAP))
    shutil.copy(files[2], folder)
    with running([command, "-f"], folder, "Server online"):
        load = "exec=DB.DBA.TTLP(file_to_string_output('data.ttl'), '', 'urn:g', 255);"
        load += "DB.DBA.TTLP('<urn:x> a <http://example.org/C1> .', '', 'urn:other');"
        load += 'GRANT SPARQL_UPDATE TO "SPARQL";'
        subprocess.run(
            [isql, f"127.0.0.1:{sql}", "dba", "dba", load], check=True, capture_output=True
        )
        yield f"http://127.0.0.1:{http}/sparql?default-graph-uri=urn:g"


@pytest.fixture(scope="module")
def graphs(files, tmp_path_factory):
    """The data as N-Quads: in the default graph and two named ones, which overlap."""
    path = tmp_path_factory.mktemp("graphs") / "data.nq"
    triples = [str(quad.triple) for quad in read_triples(files[2])]
    places = [[""], ["<urn:a>"], ["<urn:b>"], ["", "<urn:a>", "<urn:b>"]]
    lines = (f"{x} {graph} .\n" for n, x in enumerate(triples) for graph in places[n % 4])
    path.write_text("".join(line for line in lines if ODD not in line))
    return path


def java_server(name):
    path = BRIDGE / "reasoner/target/servers" / name
    return path if path.exists() else pytest.skip(f"{name} is absent; run scripts/test")


@pytest.fixture(scope="module")
def fuseki(graphs):
    port, jar = free_port(), java_server("jena-fuseki-server.jar")
    command = [
        *JAVA,
        "-jar",
        jar,
        "--localhost",
        "--update",
        f"--port={port}",
        f"--file={graphs}",
        "/data",
    ]
    with running(command, graphs.parent, answers(port, "$/ping")):
        yield f"http://127.0.0.1:{port}/data/sparql"


@pytest.fixture(scope="module")
def rdf4j(graphs, tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("rdf4j")
    command = [*JAVA, f"-Dorg.eclipse.rdf4j.appdata.basedir={folder}", f"-Djava.io.tmpdir={folder}"]
    command += ["-jar", java_server("jetty-runner.jar"), "--host", "127.0.0.1", "--port", str(port)]
    with running(
        [*command, java_server("rdf4j-http-server.war")], folder, answers(port, "protocol")
    ):
        url = f"http://127.0.0.1:{port}/repositories/data"
        for path, form, body in (
            ("", "text/turtle", RDF4J_STORE.encode()),
            ("/statements", "application/n-quads", graphs.read_bytes()),
        ):
            with requests.Session() as client:
                client.trust_env = False
                client.put(url + path, body, headers={"Content-Type": form}).raise_for_status()
        yield url


@pytest.fixture
def proxy(oxigraph):
    """`proxy.alter(answer, request)` returns the status, headers and body to send on."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            query = self.rfile.read(int(self.headers["Content-Length"]))
            server.seen.append(self.headers["Authorization"])
            with urlopen(Request(oxigraph, query, {"Accept": self.headers["Accept"]})) as response:
                status, headers, body = server.alter(response.read(), query.decode())
            self.send_response(status)
            for header in {"Content-Type": "application/sparql-results+json", **headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.seen = f"http://127.0.0.1:{server.server_port}/sparql", []
        server.alter = lambda answer, _: (200, {}, answer)
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("server", ["oxigraph", "virtuoso"])
def test_an_endpoint_gives_what_its_dump_gives(server, files, request, tmp_path):
    url, (world, ontology, dump) = request.getfixturevalue(server), files
    axioms = world.atomic_axioms() + world.class_axioms(50, 3, (Op.AND, Op.OR, Op.NOT))
    local = tmp_path / "local.ttl"
    local.write_text(
        "".join(
            f"<{x}> a <{EX}C8> .\n" for x in (ODD, EX + "Zoë", EX + "犬", EX + "i1", EX + "new")
        )
    )
    for more in ([], [local]):
        remote, dumped = (read_evidence(ontology, [source, *more]) for source in (url, dump))
        assert len(remote.types.weights) > 2 * ROW_CAP
        rows = [assess(remote.kb, axioms, data=evidence) for evidence in (remote, dumped)]
        assert repr(rows[0]) == repr(rows[1])
        for type_set in range(1, len(remote.types.weights)):
            named = [name for name in dumped.members(type_set) if not name.startswith("_:")]
            assert remote.members(type_set) == named

    remote.save(tmp_path / "saved")
    assert repr(assess(ontology, axioms, data=tmp_path / "saved")) == repr(rows[0])


@pytest.mark.parametrize("server", ["fuseki", "rdf4j"])
def test_named_graphs_give_the_findings_of_the_file(server, graphs, files, request, tmp_path):
    ontology = tmp_path / "ontology.ttl"
    disjoint = "<http://www.w3.org/2002/07/owl#disjointWith>"
    ontology.write_text(f"<{EX}C0> {disjoint} <{EX}C1>, <{EX}C2> . <{EX}i1> a <{EX}C0> .")
    url = request.getfixturevalue(server)
    remote, dumped = (audit(ontology, data=source) for source in (url, graphs))
    assert len(dumped) == 2 and not remote.left_out
    assert [(x.axiom, x.counterexamples, x.support, x.digests) for x in remote] == [
        (x.axiom, x.counterexamples, x.support, x.digests) for x in dumped
    ]
    [unread] = read_evidence(files[1], url).kb.left_out
    assert unread.startswith(f"{len(files[0].stated) + len(files[0].ages)} relations and values")


def test_virtuoso_takes_digest_credentials(files, virtuoso, monkeypatch):
    protected = virtuoso.replace("/sparql", "/sparql-auth")
    monkeypatch.setenv("AXIOMSCORE_SPARQL_USER", "dba")
    monkeypatch.setenv("AXIOMSCORE_SPARQL_PASSWORD", "dba")
    assert (
        read_evidence(files[1], protected).individuals
        == read_evidence(files[1], virtuoso).individuals
    )
    monkeypatch.setenv("AXIOMSCORE_SPARQL_PASSWORD", "wrong")
    with pytest.raises(AxiomScoreError, match="HTTP 401: check"):
        read_evidence(files[1], protected)


def test_retry_after_is_honoured_without_starting_again(files, proxy, monkeypatch):
    waits, asked = [], []
    monkeypatch.setattr("urllib3.util.retry.time.sleep", waits.append)

    def alter(answer, query):
        asked.append(query)
        return (429, {"Retry-After": "7"}, b"") if len(asked) in (3, 4, 5, 6) else (200, {}, answer)

    proxy.alter = alter
    assert read_evidence(files[1], proxy.url).individuals
    assert waits == [7] * 4 and len(set(asked)) == len(asked) - 4
    proxy.alter = lambda *_: (429, {"Retry-After": "4000"}, b"")
    with pytest.raises(AxiomScoreError, match="a wait of 4,000 s"):
        read_evidence(files[1], proxy.url)


def test_few_queries_are_asked(files, proxy):
    evidence = read_evidence(files[1], proxy.url)
    assess(evidence.kb, files[0].atomic_axioms(), data=evidence)
    assert 0 < len(proxy.seen) <= 8


@pytest.mark.parametrize(
    "axiom", ["C0 SubClassOf p0 some C1", "p0 Domain C0", "p0 DisjointWith p1"]
)
def test_what_needs_relations_is_refused(files, oxigraph, axiom):
    with pytest.raises(AxiomScoreError, match=r"line 2: .* give a dump"):
        assess(files[1], ["C0 SubClassOf C1", axiom], data=oxigraph)


def test_passing_faults_are_retried(files, proxy):
    def alter(answer, _):
        return [(200, {}, answer), (503, {}, b""), (200, {}, answer[:-9])][len(proxy.seen) % 3]

    proxy.alter = alter
    assert read_evidence(files[1], proxy.url).individuals == read_evidence(*files[1:]).individuals


def without_a_group(answer, query):
    document = json.loads(answer)
    del document["results"]["bindings"][: "SAMPLE" in query]
    return 200, {}, json.dumps(document).encode()


def with_cut_lists(answer, query):
    return 200, {}, answer.replace(f">{EX}C1".encode(), b"")


def late(answer, _):
    time.sleep(0.5)
    return 200, {}, answer


@pytest.mark.parametrize(
    ("alter", "cause", "requests"),
    [
        (without_a_group, "do not add up", 6),
        (with_cut_lists, "do not add up", 5),
        (lambda answer, _: (200, {"X-SQL-State": "S1TAT"}, answer), "partial counts", 1),
        (lambda *_: (503, {}, b""), "HTTP 503", 7),
        (lambda *_: (400, {"Content-Type": "text/plain"}, b"no\x1b way"), "HTTP 400: no way", 1),
        (lambda *_: (302, {"Location": "/moved"}, b""), "redirects to /moved", 1),
        (lambda *_: (200, {"Content-Type": "text/html"}, b"<p>"), "no SPARQL endpoint", 1),
        (late, "no answer in 0.2 s", 3),
    ],
)
def test_nothing_is_scored_from_a_faulty_answer(files, proxy, monkeypatch, alter, cause, requests):
    if alter is late:
        monkeypatch.setenv("AXIOMSCORE_SPARQL_TIMEOUT", "0.2")
    proxy.alter = alter
    with pytest.raises(AxiomScoreError, match=cause):
        read_evidence(files[1], proxy.url)
    assert len(proxy.seen) <= requests


def test_credentials_are_sent_and_never_shown(files, proxy, monkeypatch, cli, tmp_path):
    def run(url):
        return cli("assess", files[1], "--data", url, "--save-evidence", tmp_path / "saved")

    monkeypatch.setenv("AXIOMSCORE_SPARQL_USER", "ann")
    monkeypatch.setenv("AXIOMSCORE_SPARQL_PASSWORD", "secret1")
    assert run(proxy.url).status == 0
    assert set(proxy.seen) == {"Basic " + base64.b64encode(b"ann:secret1").decode()}

    monkeypatch.setenv("AXIOMSCORE_SPARQL_TOKEN", "secret2")
    proxy.alter = lambda *_: (503, {"Content-Type": "text/plain"}, proxy.seen[-1].encode())
    for url in (proxy.url + "?key=secret3", proxy.url.replace("//", "//ann:secret4@")):
        failed = run(url)
        assert failed.status == 2 and "secret" not in failed.err
    assert proxy.seen[-1] == "Bearer secret2"


def test_two_endpoints_are_refused(files, proxy, oxigraph):
    with pytest.raises(AxiomScoreError, match="one endpoint only"):
        read_evidence(files[1], [proxy.url, oxigraph])


@pytest.mark.parametrize("server", ["fuseki", "rdf4j", "virtuoso"])
def test_a_repair_ends_the_violations_in_a_real_store(server, request, turtle, tmp_path):
    url, client = request.getfixturevalue(server), requests.Session()
    target = {"fuseki": url.replace("sparql", "update"), "rdf4j": url + "/statements"}

    def update(text):
        answer = client.post(target.get(server, url), {"update": text})
        assert answer.ok, answer.text

    ontology = turtle(":A owl:disjointWith :B . :A1 rdfs:subClassOf :A .")
    facts = "GRAPH <urn:g> { :x a :A, :A1, :B . :y a :A, :A1, :B . :z a :B }"
    facts += "" if server == "virtuoso" else " :x a :B . :w a :A, :A1, :B"
    update(f"PREFIX : <http://example.org/t#> INSERT DATA {{ {facts} }}")
    try:
        found = Reviewer(ontology, data=url).repair(tmp_path / "repair.ru")
        assert len(found.facts) == 2 + (server != "virtuoso")
        update((tmp_path / "repair.ru").read_text())
        assert not audit(ontology, data=url)
        assert read_evidence(ontology, url).sizes[1:].tolist() == [len(found.facts)] * 2 + [1]
    finally:
        update(f"PREFIX : <http://example.org/t#> DELETE DATA {{ {facts} }}")
