"""A one-way Py4J server: Java calls listed methods, and Python has no way into the JVM.

A call's first argument is a request id; the others are strings, integers, booleans or bytes.
Its answer is bytes: the id, a flag that says whether the call was refused, and the body.
"""

import logging
import secrets
import socket
import struct
import threading
from binascii import a2b_base64
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

from py4j import protocol
from py4j.java_gateway import (
    CallbackConnection,
    CallbackServer,
    CallbackServerParameters,
    server_started,
)

from axiomscore.errors import AxiomScoreError
from axiomscore.progress import Listener, reporting_to

Methods = Mapping[str, Callable[..., bytes]]

MAX_REQUEST = 64 << 20
_MAX_LINE = 1024  # of the handshake, the command and the method's name
_HANDSHAKE_SECONDS = 10
_HEAD = struct.Struct("<q?")
_END = f"{protocol.END}\n".encode()
# Py4J's own decoder also takes references to Java objects, and copies bytes one at a time.
_DECODERS: dict[str, Callable[[str], Any]] = {
    protocol.STRING_TYPE: protocol.unescape_new_line,
    protocol.INTEGER_TYPE: int,
    protocol.LONG_TYPE: int,
    protocol.BOOLEAN_TYPE: {"true": True, "false": False}.__getitem__,
    protocol.BYTES_TYPE: lambda text: a2b_base64(text, strict_mode=True),
}

log = logging.getLogger(__name__)


class Server(CallbackServer):  # type: ignore[misc]
    """Listens on a free loopback port, once started, for callers who know `token`."""

    def __init__(self, methods: Methods, on_progress: Listener | None = None) -> None:
        self.methods = methods
        self.on_progress = on_progress
        self.token = secrets.token_hex(32)
        # Py4J logs a traceback for each wrong token.
        logging.getLogger("py4j").setLevel(logging.CRITICAL)
        parameters = CallbackServerParameters(
            address="127.0.0.1",
            port=0,
            auth_token=self.token,
            daemonize=True,
            daemonize_connections=True,
        )
        super().__init__({}, None, callback_server_parameters=parameters)

    def start(self) -> None:
        """Return once it listens. Py4J begins to do so later, and queues only five callers."""
        listening = threading.Event()

        def started(*_: object, **__: object) -> None:
            listening.set()

        server_started.connect(started, sender=self)
        super().start()
        listening.wait(_HANDSHAKE_SECONDS)
        server_started.disconnect(started, sender=self)
        self.server_socket.listen(socket.SOMAXCONN)

    def _create_connection(self, peer: socket.socket, stream: BinaryIO) -> "_Connection":
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.settimeout(_HANDSHAKE_SECONDS)
        return _Connection({}, _Lines(stream), peer, None, self.callback_server_parameters, self)


class _Lines:
    """A request stream that holds only so much in memory."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.close = stream.close

    def readline(self) -> bytes:
        line = self._stream.readline(_MAX_LINE)
        if not line.endswith(b"\n"):
            raise ConnectionError("not a Py4J request")
        return line

    def arguments(self) -> tuple[list[bytes], bool]:
        """A call's argument lines, and whether they all fitted. Always reads to the call's end."""
        lines, size, at_start = [], 0, True
        while (line := self._stream.readline(MAX_REQUEST)) != _END or not at_start:
            if not line:
                raise ConnectionError("the request broke off")
            at_start = line.endswith(b"\n")
            size += max(len(line), _MAX_LINE)
            if size <= MAX_REQUEST:
                lines.append(line)
        return lines, size <= MAX_REQUEST


class _Connection(CallbackConnection):  # type: ignore[misc]
    def run(self) -> None:
        with reporting_to(self._report):
            super().run()

    def _call_proxy(self, _: str, stream: _Lines) -> str:
        if self.socket.gettimeout():
            self.socket.settimeout(None)
        name = stream.readline()[:-1].decode(errors="replace")
        lines, fitted = stream.arguments()
        request, refused = 0, True
        try:
            request = _request_id(lines)
            if not fitted:
                raise AxiomScoreError(f"a request may have {MAX_REQUEST >> 20} MB at most")
            if name not in self.callback_server.methods:
                raise AxiomScoreError(f"the gateway has no method {name!r}")
            body, refused = self.callback_server.methods[name](*map(_decode, lines[1:])), False
        except AxiomScoreError as error:
            body = str(error).encode(errors="replace")
        except ConnectionAbortedError:
            raise
        except Exception as error:
            log.debug("%s failed", name, exc_info=True)
            body = f"{name} failed: {type(error).__name__}: {error}".encode(errors="replace")
        answer: str = protocol.get_command_part(_HEAD.pack(request, refused) + body)
        return f"{protocol.RETURN_MESSAGE}{protocol.SUCCESS}{answer}"

    def _report(self, task: str, done: int, total: int) -> None:
        """Pass progress on, and give up long work whose caller has hung up."""
        self.socket.setblocking(False)
        try:
            waiting = bool(self.socket.recv(1, socket.MSG_PEEK))
        except OSError as error:
            waiting = isinstance(error, BlockingIOError)
        self.socket.setblocking(True)
        if not waiting:
            raise ConnectionAbortedError
        if self.callback_server.on_progress:
            self.callback_server.on_progress(task, done, total)


def _request_id(lines: list[bytes]) -> int:
    request = _decode(lines[0]) if lines else None
    if not isinstance(request, int) or not 0 < request < 1 << 63:
        raise AxiomScoreError("malformed request: it must begin with a positive request id")
    return request


def _decode(line: bytes) -> Any:
    try:
        return _DECODERS[chr(line[0])](line[1:-1].decode())
    except (KeyError, ValueError):
        raise AxiomScoreError(f"malformed request: cannot read {line[:20]!r}") from None
