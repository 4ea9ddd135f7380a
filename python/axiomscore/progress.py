"""Progress of long work, shown by whoever asked for it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Call `listener(task, done, total)` as work in the block advances. It may raise to cancel."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(steps: Iterable[T], task: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps, reporting each. They should be coarse: a batch, not a row."""
    listener = _listener.get()
    if listener is None:
        yield from steps
        return
    if total is None:
        steps = list(steps)
        total = len(steps)
    for done, step in enumerate(steps):
        listener(task, done, total)
        yield step
    listener(task, total, total)
