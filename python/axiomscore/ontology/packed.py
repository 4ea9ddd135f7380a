"""Millions of names or literals, compressed: a tenth of the memory that Python's strings take."""

import json
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from copy import copy
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.namespaces import XSD
from axiomscore.axioms.terms import Literal

T = TypeVar("T", bound=str | Literal)

BLOCK = 128
_STRING = XSD + "string"
_escaped = json.JSONEncoder(ensure_ascii=False).encode
_unescaped = json.JSONDecoder().raw_decode


def token(term: str | Literal) -> str:
    """The one way of writing it in N-Triples that has no needless escape."""
    if isinstance(term, str):
        return ("{}" if term.startswith("_:") else "<{}>").format(_escaped(term)[1:-1])
    if term.language:
        return f"{_escaped(term[0])}@{term.language}"
    return _escaped(term[0]) + f"^^{token(term.datatype)}" * (term.datatype != _STRING)


def name_of(text: str) -> str:
    name = text[1:-1] if text[0] == "<" else text
    return str(json.loads(f'"{name}"')) if "\\" in name else name


def literal_of(text: str) -> Literal:
    value, end = _unescaped(text)
    if text.startswith("^^", end):
        return Literal(value, name_of(text[end + 2 :]))
    return Literal(value, _STRING, text[end + 1 :]) if text[end:] else Literal(value, _STRING)


def block_of(lines: str) -> tuple[int, bytes]:
    return lines.count("\n") + 1, zlib.compress(lines.encode(errors="surrogatepass"), 1)


def blocks_of(tokens: Iterable[str]) -> Iterator[tuple[int, bytes]]:
    rest = iter(tokens)
    while some := list(islice(rest, BLOCK)):
        yield block_of("\n".join(some))


@lru_cache(maxsize=1024)
def _tokens(block: bytes) -> list[str]:
    return zlib.decompress(block).decode(errors="surrogatepass").split("\n")


class Packed(Sequence[T]):
    """Blocks of tokens, each with its length. `read` turns a token into an item."""

    def __init__(self, blocks: Sequence[tuple[int, bytes]], read: Callable[[str], T]) -> None:
        self._blocks, self._read = [block for _, block in blocks], read
        self._starts: list[int] = np.cumsum([0, *(size for size, _ in blocks)]).tolist()
        self._order: Ids | None = None

    def __len__(self) -> int:
        return self._starts[-1] if self._order is None else len(self._order)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        at = range(len(self))[index] if self._order is None else int(self._order[index])
        block = bisect_right(self._starts, at) - 1
        return self._read(_tokens(self._blocks[block])[at - self._starts[block]])

    def __iter__(self) -> Iterator[T]:
        if self._order is None:
            return map(self._read, chain.from_iterable(map(_tokens, self._blocks)))
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and [*self] == [*other]

    def _numbers(self) -> Ids:
        return np.arange(len(self), dtype=np.int32) if self._order is None else self._order


def taken(items: Sequence[T], order: Ids) -> Sequence[T]:
    if not isinstance(items, Packed):
        return [*map(items.__getitem__, order.tolist())]
    found = copy(items)
    found._order = order.astype(np.int32) if items._order is None else items._order[order]
    return found


def joined(items: Sequence[T], more: Sequence[T]) -> Sequence[T]:
    if not (more and isinstance(items, Packed)):
        return [*items, *more] if more else items
    old = zip(np.diff(items._starts).tolist(), items._blocks, strict=True)
    found = Packed([*old, *blocks_of(map(token, more))], items._read)
    if items._order is None:
        return found
    return taken(found, np.append(items._order, np.arange(items._starts[-1], len(found))))


def places(items: Sequence[T], wanted: Set[T]) -> dict[T, int]:
    """Where each of the wanted ones is, if it is there."""
    if not (wanted and isinstance(items, Packed)):
        return {x: at for at, x in enumerate(items) if x in wanted} if wanted else {}
    tokens, numbers = set(map(token, wanted)), list[int]()
    for start, block in zip(items._starts, map(_tokens, items._blocks), strict=False):
        if not tokens.isdisjoint(block):
            numbers += [at for at, x in enumerate(block, start) if x in tokens]
    return {items[at]: at for at in np.flatnonzero(np.isin(items._numbers(), numbers)).tolist()}


def texts_of(items: Sequence[T]) -> Iterator[bytes]:
    """A line for each item, some at a time."""
    blocks: Iterable[bytes] = (block for _, block in blocks_of(map(token, items)))
    if isinstance(items, Packed) and items._order is None:
        blocks = items._blocks
    return (zlib.decompress(block) + b"\n" for block in blocks)
