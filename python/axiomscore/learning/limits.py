"""How long a search may take, and how much it may hold."""

import time

_BYTES_A_CELL = 50
"""A truth value is copied, counted and turned into a number several times over."""
_WORK = 300_000_000
"""The truth values that one depth may combine. Unlike time, this gives the same result each run."""


class Limits:
    def __init__(self, seconds: float, megabytes: float) -> None:
        self._deadline, self._work = time.monotonic() + seconds, 0
        self.cells = int(megabytes * 2**20 / _BYTES_A_CELL)
        """How many truth values may be held at once."""
        self.reached: set[str] = set()

    def is_late(self) -> bool:
        if late := time.monotonic() > self._deadline:
            self.reached.add("time")
        return late

    def allows(self, cells: int) -> bool:
        if cells > self.cells:
            self.reached.add("memory")
        return cells <= self.cells and self._work < _WORK and not self.is_late()

    def spend(self, cells: int) -> None:
        self._work += cells

    def renew(self) -> None:
        self._work = 0
