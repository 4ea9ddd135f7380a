"""Talking to the program that started this one: JSON lines out, and its death in."""

import json
import os
import threading

_speaking = threading.Lock()


def tell(**message: object) -> None:
    with _speaking:
        print(json.dumps(message), flush=True)


def tell_progress(task: str, done: int, total: int) -> None:
    tell(task=task, done=int(done), total=int(total))


def exit_with_parent() -> None:
    """Exit as soon as standard input closes, which it does even if the parent is killed."""
    # Read a copy: on Windows, libraries that probe standard input hang while it is being read.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        try:
            while os.read(pipe, 4096):
                pass
        finally:
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
