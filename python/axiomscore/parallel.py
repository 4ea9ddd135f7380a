"""Batches on all cores. NumPy and SciPy let other threads run while they work."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from axiomscore.progress import track

T = TypeVar("T")
_MOST_THREADS = 4
"""Each holds a batch's temporary arrays."""


def threads() -> int:
    """How many threads a large batch is spread over: OMP_NUM_THREADS, or one for each core."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(asked)) if asked.isdecimal() else os.cpu_count() or 1


def in_blocks(work: Callable[[Any], T], blocks: Sequence[Any]) -> list[T]:
    """For blocks of individuals, of which all but large graphs have one or two."""
    if len(blocks) < 3:
        return [*map(work, blocks)]
    return list(in_parallel(work, [(each,) for each in blocks], "Going through the individuals"))


def in_parallel(work: Callable[..., T], steps: Sequence[tuple[Any, ...]], task: str) -> Iterator[T]:
    """The results in order."""
    if len(steps) < 3 or threads() == 1:
        return iter([work(*step) for step in track(steps, task)])
    pool = ThreadPoolExecutor(min(threads(), _MOST_THREADS))
    try:
        with threadpool_limits(1):
            return iter([x.result() for x in track([pool.submit(work, *x) for x in steps], task)])
    finally:
        pool.shutdown(cancel_futures=True)
