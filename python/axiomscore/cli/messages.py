"""The library's log messages and progress, shown on stderr."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from axiomscore.progress import reporting_to

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def tell(*lines: str) -> None:
    for line in lines:
        logging.getLogger("axiomscore").info("%s", line)


def printable(text: str) -> str:
    """Users' text with nothing in it that a terminal would act on."""
    return _CONTROL.sub(" ", text)


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        # A result's notes repeat the warnings that bear on it.
        if record.levelno >= logging.WARNING:
            self._warned.add(record.getMessage())
        elif record.getMessage() in self._warned:
            return
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        # sys.stderr is looked up each time because a progress bar redirects it.
        print(prefix + printable(record.getMessage()), file=sys.stderr)


class _Bars:
    """One bar for each running task; nothing is left on screen when all have ended."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def __call__(self, task: str, done: int, total: int) -> None:
        if self._display is None:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            self._display = Progress(console=console, transient=True, redirect_stdout=False)
            self._display.start()
        if task not in self._tasks:
            self._tasks[task] = self._display.add_task(task)
        self._display.update(self._tasks[task], completed=done, total=total)
        if done >= total:
            self._display.remove_task(self._tasks.pop(task))
        if not self._tasks:
            self.close()

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()
            self._display = None


@contextmanager
def messages_on_stderr() -> Iterator[None]:
    log, handler = logging.getLogger("axiomscore"), _Messages()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    with ExitStack() as stack:
        stack.callback(log.removeHandler, handler)
        if sys.stderr.isatty():
            bars = _Bars()
            stack.callback(bars.close)
            stack.enter_context(reporting_to(bars))
        yield
