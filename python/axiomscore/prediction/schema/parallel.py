"""Batches on all cores. NumPy and SciPy let other threads run while they work."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from axiomscore.prediction.runtime import threads
from axiomscore.progress import track

T = TypeVar("T")
_MOST_THREADS = 4
"""Each holds a batch's likeness to all classes."""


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
