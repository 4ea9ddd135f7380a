"""From a batch of axioms to arrays of ids, fast enough to keep up with the model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from axiomscore.arguments import wrong
from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import CLASS_KINDS, Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import Axiom
from axiomscore.errors import AxiomScoreError

if TYPE_CHECKING:
    import polars as pl

AxiomsInput: TypeAlias = Iterable[Any]
"""Texts, `Axiom`s or our own result rows; one of those; or a data frame with a column `axiom`."""

_NAME = r"(<[^<>\s]*>|\w*:\w+)"
_HEAD = re.compile(rf"({'|'.join(CLASS_KINDS)})\({_NAME}")
_TAIL = re.compile(rf"{_NAME}\)")
_OTHER = -1
_MANY = 20_000
"""So many texts repay the import of Polars."""


def listed(items: Any) -> list[Any]:
    """One text, axiom or row is a batch of one, not of its parts."""
    if isinstance(items, list):
        return items
    if "axiom" in getattr(items, "columns", ()):
        return list(items["axiom"])
    if isinstance(items, str | Axiom) or hasattr(items, "axiom"):
        return [items]
    if not isinstance(items, Iterable):
        raise wrong("the argument", items, "a text, or a list of them")
    return list(items)


def text_of(item: object) -> str:
    """A text as it is; an axiom, or a row's axiom, in functional syntax."""
    if not isinstance(axiom := getattr(item, "axiom", item), str | Axiom):
        raise AxiomScoreError(f"an axiom is text, not {type(item).__name__}")
    return str(axiom)


class Group(NamedTuple):
    """Axioms of one type. One that lists more operands than its type needs repeats its row."""

    kind: Kind
    rows: Ids
    operands: Sequence[Any]
    """A column for each: an array of ids if `named`, and otherwise a list of terms."""
    named: bool = True


@dataclass
class Batch:
    given: list[Any]
    names: Names
    pairs: list[Group] = field(default_factory=list)
    """The axioms that are two named classes, as most are."""
    others: dict[int, Axiom] = field(default_factory=dict)
    """The rest by row, parsed."""
    errors: dict[int, AxiomScoreError] = field(default_factory=dict)
    is_spelled_out: bool = False
    """Whether the pairs were given with full IRIs, as they are written."""

    def axioms(self) -> list[Axiom | None]:
        """Each row parsed; None where it could not be."""
        axioms = list(map(self.others.get, range(len(self.given))))
        iris = self.names.signature.classes.iris
        for kind, rows, (lefts, rights), _ in self.pairs:
            for row, left, right in zip(
                rows.tolist(), lefts.tolist(), rights.tolist(), strict=True
            ):
                axioms[row] = Axiom(kind, (iris[left], iris[right]))
        return axioms

    def texts(self) -> list[str | None]:
        """As `axioms`, in functional syntax."""
        if self.is_spelled_out and not (self.others or self.errors):
            return self.given
        texts = np.full(len(self.given), None, dtype=object)
        texts[list(self.others)] = list(map(str, self.others.values()))
        iris = self.names.signature.classes.iris
        for kind, rows, (lefts, rights), _ in self.pairs:
            pairs, start = zip(lefts.tolist(), rights.tolist(), strict=True), f"{kind}(<"
            texts[rows] = [f"{start}{iris[left]}> <{iris[right]}>)" for left, right in pairs]
        return list(texts.tolist())

    def groups(self) -> Iterator[Group]:
        yield from self.pairs
        found, ids = defaultdict(list), self.names.signature.ids
        for row, axiom in self.others.items():
            named = axiom.is_atomic and ids(axiom) is not None
            for part in axiom.parts():
                found[axiom.kind, named].append((row, *((named and ids(part)) or part.operands)))
        for (kind, named), table in found.items():
            rows, *columns = zip(*table, strict=True)
            yield Group(
                kind, np.array(rows), [*map(np.array, columns)] if named else columns, named
            )


class _Memo(dict[str, int]):
    """Keeps only what it understood, so it is bounded by the ontology."""

    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read
        self._columns: tuple[Any, Ids] = None, np.zeros(0, np.int64)

    def of_column(self, texts: "pl.Series") -> Ids:
        import polars as pl

        known, codes = self._columns
        if known is None or 1.2 * len(codes) < len(self):
            items = self.copy()  # other threads may add to it
            self._columns = known, codes = pl.Enum([*items]), np.array([*items.values()], np.int64)
        places = (
            texts.cast(known, strict=False).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
        )
        found: Ids = np.append(codes, _OTHER)[places]
        found[places < 0] = [*map(self.__getitem__, texts.filter(places < 0))]
        return found

    def __missing__(self, text: str) -> int:
        try:
            code = self._read(text)
        except AxiomScoreError:  # the parser will say why
            return _OTHER
        if code != _OTHER:
            self[text] = code
        return code


class BatchReader:
    """Looks up the two halves of `Type(A B)`; any other text goes to the parser."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self._heads, self._tails = _Memo(self._head), _Memo(self._tail)
        self._is_spelled_out = True

    def pair(self, axiom: object) -> tuple[Kind, int, int] | None:
        """The type and ids of one axiom, if it has the common form."""
        head, _, tail = (axiom if isinstance(axiom, str) else text_of(axiom)).partition(" ")
        code, right = self._heads[head], self._tails[tail]
        return None if _OTHER in (code, right) else (CLASS_KINDS[code & 3], code >> 2, right)

    def axiom(self, item: object) -> Axiom:
        if isinstance(item, Axiom):
            return item
        if (pair := self.pair(item)) is None:
            return parse_axiom(text_of(item), self.names)
        iris = self.names.signature.classes.iris
        return Axiom(pair[0], (iris[pair[1]], iris[pair[2]]))

    def read(self, axioms: AxiomsInput) -> Batch:
        batch = Batch(listed(axioms), self.names)
        texts = batch.given
        if set(map(type, texts)) != {str}:
            texts = [each if isinstance(each, str) else "" for each in texts]
        code, right = (self._in_columns if len(texts) >= _MANY else self._one_by_one)(texts)
        batch.is_spelled_out = self._is_spelled_out
        code[right == _OTHER] = _OTHER
        for place, kind in enumerate(CLASS_KINDS):
            if len(rows := np.flatnonzero(code & 3 == place)):
                batch.pairs.append(Group(kind, rows, (code[rows] >> 2, right[rows])))
        for row in np.flatnonzero(code == _OTHER).tolist():
            try:
                batch.others[row] = self.axiom(text_of(batch.given[row]))
            except AxiomScoreError as error:
                batch.errors[row] = error
        return batch

    def _one_by_one(self, texts: list[str]) -> Iterable[Ids]:
        heads, tails, codes, rights = self._heads, self._tails, [], []
        for text in texts:
            head, _, tail = text.partition(" ")
            codes.append(heads[head])
            rights.append(tails[tail])
        return (np.fromiter(x, np.int64, len(x)) for x in (codes, rights))

    def _in_columns(self, texts: list[str]) -> Iterable[Ids]:
        import polars as pl

        try:
            halves = pl.Series(texts).str.splitn(" ", 2).struct.unnest().fill_null("")
        except UnicodeError:  # half a character, which the parser will name
            return self._one_by_one(texts)
        return map(_Memo.of_column, (self._heads, self._tails), halves)

    def _head(self, text: str) -> int:
        match = _HEAD.fullmatch(text)
        return self._id(match[2]) << 2 | CLASS_KINDS.index(Kind(match[1])) if match else _OTHER

    def _tail(self, text: str) -> int:
        match = _TAIL.fullmatch(text)
        return self._id(match[1]) if match else _OTHER

    def _id(self, name: str) -> int:
        iri = self.names.resolve(name)
        self._is_spelled_out &= name == f"<{iri}>"
        return self.names.signature.classes.ids[iri]
