"""Handing the pieces of large files to workers, and putting their results together."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl
from scipy.sparse import vstack

from axiomscore.arrays import Ids, no_pairs
from axiomscore.errors import AxiomScoreError
from axiomscore.evidence.dumps import pieces
from axiomscore.evidence.dumps.lines import distinct
from axiomscore.evidence.dumps.pieces import Piece, Slice, Span
from axiomscore.evidence.predicates import Use, Uses
from axiomscore.files.inputs import is_compressed, plain_size
from axiomscore.files.scratch import scratch_folder
from axiomscore.ontology.facts import Facts, Links
from axiomscore.ontology.packed import Packed, literal_of, name_of, token
from axiomscore.parallel import threads
from axiomscore.progress import track

T = TypeVar("T")
R = TypeVar("R")

_PIECES_A_PART = 20
_MOST_THREADS = 16


class Dump:
    """`scanned` reads the files, and `joined` numbers their terms. Both spill into `folder`."""

    def __init__(self, paths: Sequence[Path], uses: Uses, workers: Executor, folder: Path) -> None:
        self._uses, self._workers, self._folder = uses, workers, folder
        self._paths, self._spans, total = paths, list[Span](), 0
        for file, path in enumerate(paths):
            size, is_whole = path.stat().st_size, is_compressed(path)
            total += plain_size(path)
            self._spans += [
                Span(path.absolute(), file, at, None if is_whole else min(at + pieces.PIECE, size))
                for at in ([0] if is_whole else range(0, size, pieces.PIECE))
            ]
        self._parts = total // (_PIECES_A_PART * pieces.PIECE) + 2

    def scanned(self) -> Iterator[tuple[Path, list[Piece]]]:
        """Each file with its pieces, in order. They end at a bad line, unless it is skipped."""
        scan = partial(pieces.scan, uses=self._uses, parts=self._parts, folder=self._folder)
        own, given = list[Piece](), -1
        for span, found in zip(self._spans, self._each(scan, self._spans, "Reading"), strict=True):
            own += found
            is_last = span.end in (None, span.path.stat().st_size)
            if is_last or (any(x.bad for x in found) and not self._uses.skip_bad_lines):
                if span.file != given:
                    yield self._paths[span.file], own
                own, given = [], span.file

    def joined(self, facts: Facts, kept: Sequence[Piece], types: Mapping[str, int]) -> Facts:
        """With what the pieces say. `types` has the column of each type, theirs included."""
        assert facts.links is not None
        terms, numbers = distinct(
            pl.Series(
                [*map(token, facts.names), *map(token, facts.links.literals)], dtype=pl.String
            )
        )
        order = np.argsort(terms.str.starts_with('"').to_numpy(), kind="stable")
        numbers = np.argsort(order)[numbers]
        who, what = facts.sets[facts.set_of].nonzero()
        typed, stem = np.column_stack([numbers[who], what]), self._folder / "own"
        own = pieces.piece_of(terms.gather(order), typed, no_pairs(), self._parts, stem)
        slices = [
            Slice(x._replace(types=(), predicates=(), structure=""), _columns(types, x.types))
            for x in (own._replace(types=facts.types), *kept)
        ]
        gather = partial(
            pieces.gather, parts=self._parts, slices=slices, width=len(types), folder=self._folder
        )
        parts = list(self._each(gather, range(2 * self._parts), "Joining"))
        named, valued = parts[: self._parts], parts[self._parts :]
        ids = self._ids([own, *kept], [[x.size for x in each] for each in (named, valued)])
        links = self._links(facts.links, next(ids)[numbers], len(facts.names), kept, ids)
        starts = np.cumsum([0, *(x.sets.shape[0] for x in named)], dtype=np.int32)
        return Facts(
            Packed([block for x in named for block in x.blocks], name_of),
            facts.types,
            vstack([x.sets for x in named], format="csr"),
            np.concatenate([x.set_of + start for x, start in zip(named, starts, strict=False)]),
            np.zeros(starts[-1], np.int64),
            Links(
                links[0],
                links[1],
                Packed([block for x in valued for block in x.blocks], literal_of),
                links[2][:, ::2],
            ),
        )

    def _each(self, task: Callable[[T], R], items: Sequence[T], what: str) -> Iterator[R]:
        return track(self._workers.map(task, items), f"{what} the data", len(items))

    def _ids(self, all_: Sequence[Piece], sizes: list[list[int]]) -> Iterator[Ids]:
        """For each piece, the final number of each of its terms."""
        firsts = np.concatenate([np.cumsum([0, *each[:-1]]) for each in sizes]).tolist()
        if sum(map(sum, sizes)) >= 2**31:
            raise AxiomScoreError("the data has over 2 billion distinct terms, which is the limit")
        counts = np.diff(np.array([piece.terms for piece in all_], np.int64))
        done = np.cumsum(counts, axis=0) - counts
        for start in range(0, len(all_), _PIECES_A_PART):  # several, to open each file less often
            some, slices = counts[start : start + _PIECES_A_PART], []
            for at, first in enumerate(firsts):
                path, offset = self._folder / f"part-{at}", 4 * done[start, at]
                ids = np.fromfile(path, np.int32, some[:, at].sum(), offset=offset) + first
                slices.append(np.split(ids, np.cumsum(some[:-1, at]).tolist()))
            yield from map(np.concatenate, zip(*slices, strict=True))

    def _links(
        self, own: Links, place: Ids, named: int, kept: Sequence[Piece], ids: Iterator[Ids]
    ) -> list[Ids]:
        """The rows of relations, of values and of identities, in tables that are never copied."""
        uses, sizes = self._uses, [len(own.relations), len(own.values), len(own.same), 0]

        def fate(iri: str, is_value: bool, count: int) -> tuple[int, int]:
            use = uses.of(iri, is_value) if count else Use.NONE
            if use is Use.LINK:
                return int(is_value), uses.properties[is_value][iri]
            return (2 if use is Use.SAME else 3), 0

        fates = [[fate(*each) for each in piece.predicates] for piece in kept]
        filled = sizes[:3]
        for piece, found in zip(kept, fates, strict=True):
            for (*_, count), (table, _) in zip(piece.predicates, found, strict=True):
                sizes[table] += count
        tables: list[Ids] = [np.empty((size, 3), np.int32) for size in sizes[:3]]
        firsts = own.relations, own.values + np.array([0, 0, named]), own.same[:, [0, 0, 1]]
        for rows, first in zip(tables, firsts, strict=True):
            rows[: len(first), ::2], rows[: len(first), 1] = place[first[:, ::2]], first[:, 1]
        for piece, found, place in zip(kept, fates, ids, strict=True):
            rows = piece.table("links", 3).copy()
            goal, column = np.array(found, np.int32).reshape(-1, 2).T.take(rows[:, 1], axis=1)
            rows[:, ::2], rows[:, 1] = place[rows[:, ::2]], column
            for at, whole in enumerate(tables):
                new = rows.compress(goal == at, axis=0)
                whole[filled[at] : filled[at] + len(new)] = new
                filled[at] += len(new)
        return tables


def _columns(types: Mapping[str, int], iris: Sequence[str]) -> Ids:
    return np.array([types[iri] for iri in iris], np.int32)


@contextmanager
def open_dump(paths: Sequence[Path], uses: Uses, scheduler: str | None) -> Iterator[Dump]:
    with ExitStack() as stack:
        # Workers elsewhere see the data's folder, but not this machine's temporary one.
        shared = os.environ.get("AXIOMSCORE_SHARED_FOLDER") or paths[0].parent
        parent = Path(tempfile.gettempdir() if scheduler is None else shared).absolute()
        folder = stack.enter_context(scratch_folder(parent, 0o700))
        if scheduler is None:
            workers = ThreadPoolExecutor(min(threads(), _MOST_THREADS))
            stack.callback(workers.shutdown, cancel_futures=True)
            yield Dump(paths, uses, workers, folder)
        else:
            yield Dump(paths, uses, stack.enter_context(_cluster(scheduler)), folder)


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise AxiomScoreError("a scheduler needs Dask; install axiomscore[dask]") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AxiomScoreError(f"cannot reach the scheduler: {error}") from error
    with client:
        try:
            if not client.nthreads():
                raise AxiomScoreError(f"the scheduler at {scheduler} has no worker")
            yield client.get_executor(pure=False)
        except KilledWorker as error:
            cause = "one task has ended several workers, which may lack memory or axiomscore"
            raise AxiomScoreError(cause) from error
        except (FileNotFoundError, PermissionError) as error:
            cause = "every worker must run as you, and see the same folders under the same paths"
            raise AxiomScoreError(f"a worker cannot open it; {cause}", error.filename) from error
