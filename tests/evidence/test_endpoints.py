"""Against real servers on loopback, and a proxy in front of one that misbehaves."""

import base64
import json
import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import Request, urlopen

import pytest

from axiomscore import AxiomScoreError, assess, read_evidence
from axiomscore.axioms.terms import Op
from axiomscore.evidence import endpoint
from evidence.oracle import EX, World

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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name, package):
    path = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    return path or pytest.skip(f"{name} is absent; install {package}")


@contextmanager
def running(command, folder, ready):
    log = folder / "server.log"
    with (
        log.open("w") as out,
        subprocess.Popen(command, cwd=folder, stdout=out, stderr=out) as server,
    ):
        try:
            deadline = time.monotonic() + 120
            while ready not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield
        finally:
            server.kill()


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(endpoint, "_PAUSES", (0, 0))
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
        subprocess.run(
            [isql, f"127.0.0.1:{sql}", "dba", "dba", load], check=True, capture_output=True
        )
        yield f"http://127.0.0.1:{http}/sparql?default-graph-uri=urn:g"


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


def test_few_queries_are_asked(files, proxy):
    evidence = read_evidence(files[1], proxy.url)
    assess(evidence.kb, files[0].atomic_axioms(), data=evidence)
    assert 0 < len(proxy.seen) <= 6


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
        (without_a_group, "do not add up", 5),
        (with_cut_lists, "do not add up", 4),
        (lambda answer, _: (200, {"X-SQL-State": "S1TAT"}, answer), "partial counts", 1),
        (lambda *_: (503, {}, b""), "HTTP 503", 3),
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
