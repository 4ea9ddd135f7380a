"""The server as a faulty client meets it. Sound clients are tested in java-bridge."""

import base64
import json
import socket
import struct
import subprocess
import threading

import numpy as np
import pytest

import axiomscore
from axiomscore.gateway import wire
from axiomscore.gateway.service import Service
from axiomscore.progress import track
from support import COMMAND, EXAMPLE_MODEL

AXIOM = "SubClassOf(:Otter :Carnivore)"


class Client:
    def __init__(self, port, token):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.stream = self.socket.makefile("rb")
        self.socket.sendall(f"A\n{token}\ne\n".encode())
        self.welcome = self.line() == b"!yv\n"

    def line(self):
        try:
            return self.stream.readline()
        except ConnectionResetError:
            return b""

    def send(self, method, *lines):
        self.socket.sendall(b"\n".join([b"c", b"t", method.encode(), *lines, b"e\n"]))

    def call(self, method, *lines):
        """The echoed id, whether the call was refused, and the body."""
        self.send(method, *lines)
        answer = base64.b64decode(self.line().removeprefix(b"!yj"))
        return *struct.unpack_from("<q?", answer), answer[9:]

    def close(self):
        self.stream.close()
        self.socket.close()


@pytest.fixture(scope="module")
def model():
    return axiomscore.load(EXAMPLE_MODEL)


@pytest.fixture
def server(model):
    server = wire.Server(dict(Service(model).methods()))
    server.callback_server_parameters.accept_timeout = 0.05
    server.start()
    yield server
    server.shutdown()


@pytest.fixture
def client(server):
    client = Client(server.get_listening_port(), server.token)
    yield client
    client.close()


def assert_works(client, model):
    expected = model.score([AXIOM]).astype("<f4").tobytes()
    assert client.call("score_one", b"L77", b"s" + AXIOM.encode()) == (77, False, expected)


def ids(*values):
    return b"j" + base64.b64encode(np.array(values, "<i4").tobytes())


def test_it_listens_on_loopback_with_a_fresh_token(server):
    assert server.get_listening_address() == "127.0.0.1"
    assert len(server.token) == 64
    assert wire.Server({}).token != server.token


@pytest.mark.parametrize("token", ["", "wrong", "x" * 5000])
def test_a_wrong_token_is_refused(server, client, model, token):
    stranger = Client(server.get_listening_port(), token)
    assert not stranger.welcome
    assert stranger.line() == b""
    stranger.close()
    assert_works(client, model)


@pytest.mark.parametrize(
    ("method", "lines", "cause"),
    [
        ("methods", [b"L5"], "no method"),
        ("__class__", [b"L5"], "no method"),
        ("model", [b"L5"], "no method"),
        ("describe", [], "request id"),
        ("describe", [b"sfive"], "request id"),
        ("describe", [b"L" + b"9" * 30], "request id"),
        ("describe", [b"L5", b"i1"], "TypeError"),
        ("score", [b"L5", b"lo0"], "cannot read"),  # a reference to a Java list
        ("score", [b"L5", b""], "cannot read"),
        ("score", [b"L5", b"s\xff"], "cannot read"),
        ("score", [b"L5", b"s[1]"], "array of strings"),
        ("score", [b"L5", b"s["], "JSONDecodeError"),
        ("score_ids", [b"L5", b"sSubClassOf", b"j!!"], "cannot read"),
        ("score_ids", [b"L5", b"sSubClassOf", ids(1, 2, 3)], "pairs"),
        ("score_ids", [b"L5", b"sSubClassOf", ids(-1, 2)], "out of range"),
        ("score_ids", [b"L5", b"sSubClassOf", ids(1, 2**31 - 1)], "out of range"),
        ("score_ids", [b"L5", b"sHasKey", ids(1, 2)], "unknown axiom type"),
        ("findings", [b"L5"], "needs an ontology"),
    ],
)
def test_a_bad_request_is_refused_and_the_next_one_works(client, model, method, lines, cause):
    _, refused, body = client.call(method, *lines)
    assert refused
    assert cause in body.decode()
    assert_works(client, model)


@pytest.mark.parametrize(
    "lines",
    [[b"s" + b"x" * 9000], [b"s" + b"x" * 4095 + b"e"], [b"i1"] * 100],
    ids=["long", "cut just before an e", "many"],
)
def test_an_oversized_request_is_skipped_whole(client, model, monkeypatch, lines):
    monkeypatch.setattr(wire, "MAX_REQUEST", 4096)
    request, refused, body = client.call("score", b"L5", *lines)
    assert (request, refused) == (5, True)
    assert b"at most" in body
    assert_works(client, model)


def test_long_work_stops_when_its_caller_hangs_up(server, client):
    begun, stopped = threading.Event(), threading.Event()

    def endless():
        try:
            for _ in track(iter(int, 1), "Counting", total=2**60):
                begun.set()
        finally:
            stopped.set()

    server.methods["endless"] = endless
    client.send("endless", b"L1")
    assert begun.wait(60)
    assert not stopped.is_set()
    client.close()
    assert stopped.wait(60)


def test_a_child_exits_when_its_standard_input_closes(model):
    command = [*COMMAND, "serve", "--child", EXAMPLE_MODEL]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        client = Client(**json.loads(child.stdout.readline()))
        assert_works(client, model)
        child.stdin.close()
        assert child.wait(60) == 0
        client.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "nothing to serve"),
        (["absent.axs"], "absent.axs"),
        ([EXAMPLE_MODEL, "--data", "x.ttl"], "--ontology"),
    ],
)
def test_serve_refuses_bad_arguments(cli, arguments, cause):
    run = cli("serve", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
