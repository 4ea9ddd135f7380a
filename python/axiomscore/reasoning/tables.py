"""Sets of pairs that only grow, and joins over them."""

import sys
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from axiomscore.arrays import Ids, Mask, ranges

MAX_ROWS = 30_000_000
_STEP = 1 << 16
_NONE: Ids = np.zeros(0, dtype=np.int64)


class TooLarge(Exception):
    """A join would multiply its rows to over `MAX_ROWS`."""


class _Run:
    """Consecutive rows of a table, sorted by either column when first searched by it."""

    def __init__(self, start: int, columns: Ids) -> None:
        self.start, self.columns, self.end = start, columns, start + columns.shape[1]

    @cached_property
    def by_left(self) -> tuple[Ids, Ids]:
        return _sorted(keys_of(*self.columns))

    @cached_property
    def by_right(self) -> tuple[Ids, Ids]:
        return _sorted(keys_of(*self.columns[::-1]))


def keys_of(left: Ids, right: Ids) -> Ids:
    return left.astype(np.int64) << 32 | right


def _sorted(keys: Ids) -> tuple[Ids, Ids]:
    order = np.argsort(keys, kind="stable")
    return keys[order], order.astype(np.int32)


@dataclass(frozen=True)
class Table:
    """A row's number is its place. Adding makes a new table that shares the old rows."""

    runs: tuple[_Run, ...] = ()
    batches: tuple[tuple[int, Any, Ids], ...] = ()
    """The first row of each batch, what made it, and a column of numbers for each of its rows."""
    size: int = 0

    def plus(self, left: Ids, right: Ids, maker: object, origins: Ids) -> "Table":
        first = np.unique(keys_of(left, right), return_index=True)[1]
        if not len(new := first[self.find(left[first], right[first]) < 0]):
            return self
        runs = [*self.runs, _Run(self.size, np.array([left[new], right[new]], dtype=np.int32))]
        while len(runs) > 1 and 2 * runs[-1].columns.size >= runs[-2].columns.size:
            runs[-2:] = [_Run(runs[-2].start, np.hstack([run.columns for run in runs[-2:]]))]
        batch = self.size, maker, origins[:, new].astype(np.int32)
        return Table(tuple(runs), (*self.batches, batch), self.size + len(new))

    def since(self, start: int = 0, end: int = sys.maxsize) -> Ids:
        """The two columns, from that row on."""
        parts = [x.columns[:, max(start - x.start, 0) : max(end - x.start, 0)] for x in self.runs]
        return np.hstack([np.zeros((2, 0), dtype=np.int64), *parts])

    def row(self, number: int) -> list[int]:
        run = next(run for run in self.runs if number < run.end)
        return list(map(int, run.columns[:, number - run.start]))

    def origin(self, number: int) -> tuple[Any, list[int]]:
        start, maker, origins = self.batches[bisect_right(self.batches, number, key=_first) - 1]
        return maker, origins[:, number - start].tolist()

    def find(self, left: Ids, right: Ids) -> Ids:
        """The number of each pair's row, or −1."""
        wanted, found = keys_of(left, right), np.full(len(left), -1)
        for run in self.runs:
            keys, order = run.by_left
            places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
            hit = keys[places] == wanted
            found[hit] = order[places[hit]] + run.start
        return found

    def spans(self, column: int, values: Ids) -> list[tuple[_Run, Ids, Ids]]:
        """For each run: where each value's rows begin in sorted order, and how many they are."""
        low, spans = values.astype(np.int64) << 32, list[tuple[_Run, Ids, Ids]]()
        for run in self.runs:
            keys = (run.by_right if column else run.by_left)[0]
            starts = np.searchsorted(keys, low)
            spans.append((run, starts, np.searchsorted(keys, low + (1 << 32)) - starts))
        return spans


def _first(batch: tuple[int, Any, Ids]) -> int:
    return batch[0]


Slot: TypeAlias = str | int
"""A variable, or a constant."""


class Atom(NamedTuple):
    table: Hashable
    left: Slot
    right: Slot


Bindings: TypeAlias = dict[Any, Ids]
"""A column for each variable and constant, and under `(n,)` the rows that matched atom n."""


def kept(bindings: Bindings, rows: Ids | Mask) -> Bindings:
    return {name: column[rows] for name, column in bindings.items()}


def join_new(
    tables: Mapping[Hashable, Table],
    body: Sequence[Atom],
    seen: Sequence[int],
    *,
    unequal: Sequence[str] = (),
    in_steps: bool = False,
) -> Iterator[Bindings]:
    """The matches that use a row past the `seen` of some atom. A match may come twice.

    `in_steps` is for a body whose matches are few for each row of its first atom, however many
    they are in all.
    """
    sizes = [tables[atom.table].size for atom in body]
    if all(seen):
        starts = [(at, old) for at, old in enumerate(seen) if old < sizes[at]]
    else:
        starts = [(0 if in_steps else sizes.index(min(sizes)), 0)] * all(sizes)
    for at, old in starts:
        (table, left, right), step = body[at], _STEP if in_steps else sizes[at]
        for start in range(old, sizes[at], step):
            columns = tables[table].since(start, start + step)
            rows = np.arange(start, start + columns.shape[1])
            bindings = {(at,): rows, left: columns[0], right: columns[1]}
            fits = (columns[0] == columns[1]) | (left != right)
            for slot in {slot for atom in body for slot in atom[1:] if isinstance(slot, int)}:
                fits &= bindings.setdefault(slot, np.full(len(fits), slot)) == slot
            if len((found := join(tables, body, kept(bindings, fits), unequal))[at,]):
                yield found


def join(
    tables: Mapping[Hashable, Table],
    body: Sequence[Atom],
    bindings: Bindings,
    unequal: Sequence[str] = (),
) -> Bindings:
    """Extend the bindings by the other atoms, always by the one that gives the fewest rows."""
    waiting = [at for at in range(len(body)) if (at,) not in bindings]
    while waiting and len(next(iter(bindings.values()))):
        closed = [at for at in waiting if all(slot in bindings for slot in body[at][1:])]
        if closed:
            table, left, right = body[at := closed[0]]
            bindings[at,] = tables[table].find(bindings[left], bindings[right])
            bindings = kept(bindings, bindings[at,] >= 0)
        else:
            options = {
                (at, column): tables[body[at].table].spans(column, bindings[slot])
                for at in waiting
                for column, slot in enumerate(body[at][1:])
                if slot in bindings
            }
            sizes = {way: sum(int(span[2].sum()) for span in options[way]) for way in options}
            at, column = min(sizes, key=sizes.__getitem__)
            if sizes[at, column] > max(MAX_ROWS, 2 * len(bindings[body[at][1 + column]])):
                raise TooLarge
            places, rows, others = _followed(options[at, column], column)
            bindings = kept(bindings, places) | {(at,): rows, body[at][2 - column]: others}
        waiting.remove(at)
        if unequal and bindings.keys() >= {*unequal}:
            bindings, unequal = kept(bindings, bindings[unequal[0]] != bindings[unequal[1]]), ()
    return bindings


def _followed(spans: list[tuple[_Run, Ids, Ids]], column: int) -> list[Ids]:
    parts = [(_NONE, _NONE, _NONE)]
    for run, starts, counts in spans:
        keys, order = run.by_right if column else run.by_left
        entries = ranges(starts, counts)
        places = np.repeat(np.arange(len(counts)), counts)
        parts.append((places, order[entries] + run.start, keys[entries] & 0xFFFFFFFF))
    return [np.concatenate(each) for each in zip(*parts, strict=True)]
