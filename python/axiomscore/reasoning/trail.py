"""Changes that can be taken back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Trail:
    """Within `trial`, records how to undo each change. Outside it, changes are for good."""

    def __init__(self) -> None:
        self.recording = False
        self._undo: list[Callable[[], object]] = []

    def note(self, undo: Callable[[], object]) -> None:
        if self.recording:
            self._undo.append(undo)

    def append(self, items: list[T], item: T) -> None:
        items.append(item)
        if self.recording:
            self._undo.append(items.pop)

    def mark(self) -> int:
        return len(self._undo)

    def back_to(self, mark: int) -> None:
        while len(self._undo) > mark:
            self._undo.pop()()

    @contextmanager
    def trial(self) -> Iterator[None]:
        mark, outer, self.recording = self.mark(), self.recording, True
        try:
            yield
        finally:
            self.back_to(mark)
            self.recording = outer
