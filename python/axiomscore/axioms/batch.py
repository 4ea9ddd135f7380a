"""From a batch of axioms to arrays of ids, fast enough to keep up with the model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from axiomscore.arrays import Ids
from axiomscore.axioms.kinds import CLASS_KINDS, PAIR_KINDS, Kind
from axiomscore.axioms.names import Names
from axiomscore.axioms.parse import parse_axiom
from axiomscore.axioms.terms import NOTHING, Axiom
from axiomscore.errors import AxiomScoreError

_NAME = r"(<[^<>\s]*>|\w*:\w+)"
_HEAD = re.compile(rf"({'|'.join(CLASS_KINDS)})\({_NAME}")
_TAIL = re.compile(rf"{_NAME}\)")
_OTHER = -1


def listed(items: Any) -> Sequence[Any]:
    """One text is a batch of one, not of its letters."""
    if isinstance(items, list):
        return items
    return [items] if isinstance(items, str | Axiom) else list(items)


@dataclass
class Batch:
    size: int
    pairs: list[tuple[Kind, Ids, Ids, Ids]] = field(default_factory=list)
    """(type, rows, left ids, right ids) of the axioms that are two named classes, as most are."""
    others: dict[int, Axiom] = field(default_factory=dict)
    """The rest by row, parsed."""
    errors: dict[int, AxiomScoreError] = field(default_factory=dict)


class _Memo(dict[str, int]):
    """Keeps only what it understood, so it is bounded by the ontology."""

    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read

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

    def pair(self, axiom: str | Axiom) -> tuple[Kind, int, int] | None:
        """The type and ids of one axiom, if it has the common form."""
        head, _, tail = str(axiom).partition(" ")
        code, right = self._heads[head], self._tails[tail]
        return None if _OTHER in (code, right) else (CLASS_KINDS[code & 3], code >> 2, right)

    def axiom(self, text: str) -> Axiom:
        if (pair := self.pair(text)) is None:
            return parse_axiom(text, self.names)
        iris = self.names.signature.classes.iris
        return Axiom(pair[0], (iris[pair[1]], iris[pair[2]]))

    def read(self, axioms: Iterable[str | Axiom]) -> Batch:
        axioms = listed(axioms)
        heads, tails, codes, rights = self._heads, self._tails, [], []
        for axiom in axioms:
            head, _, tail = (axiom if isinstance(axiom, str) else "").partition(" ")
            codes.append(heads[head])
            rights.append(tails[tail])
        code, right = np.array(codes, dtype=np.int64), np.array(rights, dtype=np.int64)
        code[right == _OTHER] = _OTHER
        batch = Batch(len(axioms))
        for place, kind in enumerate(CLASS_KINDS):
            if len(rows := np.flatnonzero(code & 3 == place)):
                batch.pairs.append((kind, rows, code[rows] >> 2, right[rows]))
        for row in np.flatnonzero(code == _OTHER).tolist():
            try:
                batch.others[row] = self._parsed(axioms[row])
            except AxiomScoreError as error:
                batch.errors[row] = error
        return batch

    def axioms(self, batch: Batch) -> list[Axiom | None]:
        """Each row parsed; None where it could not be."""
        axioms = [batch.others.get(row) for row in range(batch.size)]
        iris = self.names.signature.classes.iris
        for kind, *columns in batch.pairs:
            for row, left, right in zip(*(column.tolist() for column in columns), strict=True):
                axioms[row] = Axiom(kind, (iris[left], iris[right]))
        return axioms

    def named_pairs(self, batch: Batch) -> Iterator[tuple[Kind, Ids, Ids, Ids]]:
        """Every pair of named terms. An axiom with more than two operands repeats its row."""
        yield from batch.pairs
        found = defaultdict(list)
        for row, axiom in batch.others.items():
            if axiom.is_atomic and axiom.kind in PAIR_KINDS and NOTHING not in axiom.operands:
                lefts, rights = (self.names.signature.of(sort).ids for sort in axiom.kind.sorts)
                for _, (left, right) in axiom.parts():
                    found[axiom.kind].append((row, lefts[str(left)], rights[str(right)]))
        for kind, triples in found.items():
            rows, left_ids, right_ids = np.array(triples).T.copy()
            yield kind, rows, left_ids, right_ids

    def _parsed(self, axiom: object) -> Axiom:
        if not isinstance(axiom, str | Axiom):
            raise AxiomScoreError(f"an axiom is text, not {type(axiom).__name__}")
        return parse_axiom(str(axiom), self.names)

    def _head(self, text: str) -> int:
        match = _HEAD.fullmatch(text)
        return self._id(match[2]) << 2 | CLASS_KINDS.index(Kind(match[1])) if match else _OTHER

    def _tail(self, text: str) -> int:
        match = _TAIL.fullmatch(text)
        return self._id(match[1]) if match else _OTHER

    def _id(self, name: str) -> int:
        return self.names.signature.classes.ids[self.names.resolve(name)]
