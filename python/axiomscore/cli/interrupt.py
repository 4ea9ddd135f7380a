"""Ctrl-C during a long call into native code, which Python would let finish first."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_GRACE_SECONDS = 2
_SHOW_CURSOR = "\x1b[?25h\n"  # a progress bar hides it


@contextmanager
def forced_exit_on_interrupt(status: int) -> Iterator[None]:
    """End the process if the block has not ended by itself soon after Ctrl-C."""
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    ended = threading.Event()

    def watch() -> None:
        with signals:
            while numbers := signals.recv(64):
                if signal.SIGINT in numbers and not ended.wait(_GRACE_SECONDS):
                    if sys.stderr.isatty():
                        os.write(sys.stderr.fileno(), _SHOW_CURSOR.encode())
                    os._exit(status)

    threading.Thread(target=watch, daemon=True).start()
    previous = signal.set_wakeup_fd(sender.fileno())
    try:
        yield
    finally:
        ended.set()
        signal.set_wakeup_fd(previous)
        sender.close()
