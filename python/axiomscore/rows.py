"""Results as lists that print briefly and become data frames."""

from collections.abc import Iterable, Sequence
from enum import Enum
from importlib import import_module
from textwrap import shorten
from typing import Any, TypeVar

from axiomscore.axioms.terms import Axiom, Expression, render
from axiomscore.errors import AxiomScoreError

T = TypeVar("T")
_SHOWN = 5


class Table:
    """Iterating gives rows that have an attribute for each of `fields`."""

    fields: Sequence[str]

    def to_pandas(self) -> Any:
        """A pandas data frame. An axiom is text, in functional syntax."""
        return self._frame("pandas")

    def to_polars(self) -> Any:
        return self._frame("polars", strict=False)

    def __repr__(self: Any) -> str:
        rows = [shorten(repr(row), 180) for row, _ in zip(self, range(_SHOWN), strict=False)]
        more = [f"… and {len(self) - _SHOWN:,} more"] * (len(self) > _SHOWN)
        return "[" + ",\n ".join([*rows, *more]) + "]"

    def _frame(self: Any, library: str, **options: bool) -> Any:
        try:
            frame = import_module(library).DataFrame
        except ImportError:
            raise AxiomScoreError(f"this needs {library}: pip install {library}") from None
        rows = list(self)
        return frame({f: [plain(getattr(row, f)) for row in rows] for f in self.fields}, **options)


class Rows(Table, list[T]):
    def __init__(self, rows: Iterable[T] = (), fields: Sequence[str] = ()) -> None:
        super().__init__(rows)
        self.fields = fields


def plain(value: Any) -> Any:
    """The value in the types of JSON."""
    if isinstance(value, Axiom | Expression | Enum):
        return render(value) if isinstance(value, Expression) else str(value)
    if hasattr(value, "_asdict"):
        return {name: plain(cell) for name, cell in value._asdict().items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value
