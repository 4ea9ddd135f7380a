"""Running ONNX graphs."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomscore.errors import AxiomScoreError
from axiomscore.parallel import threads

# ONNX Runtime's own builds send usage data to Microsoft. The variable stops that if set before
# the library loads; the call stops what it can if the user's program loaded it first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()

BATCH = 2000
_FATAL_ONLY = 4


def batch_for(width: int) -> int:
    """How many rows run fastest in a graph that holds so many values for each."""
    return min(BATCH, max(16, 200_000 // width))


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    # Keyed by process because a forked child inherits the pool without its threads.
    return ThreadPoolExecutor(threads())


class Session:
    """A graph whose rows are independent. Thread-safe.

    A batch runs in chunks, so that the graph's intermediate tensors stay in the cache.
    """

    def __init__(self, graph: bytes, chunk: int = BATCH) -> None:
        # A tensor stored in another file cannot be declared without this key.
        if b"location" in graph:
            raise AxiomScoreError("an ONNX graph refers to external data, which is not allowed")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        options.add_session_config_entry("session.load_model_format", "ONNX")
        try:
            self._session = onnxruntime.InferenceSession(
                graph, options, ["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:  # ONNX Runtime's errors have no narrower base
            raise AxiomScoreError(f"an ONNX graph cannot be loaded: {error}") from error
        self.inputs = [value.name for value in self._session.get_inputs()]
        self.outputs = [value.name for value in self._session.get_outputs()]
        self._chunk = max(1, chunk)

    def run(self, **inputs: NDArray[Any]) -> dict[str, NDArray[Any]]:
        return dict(zip(self.outputs, self._in_chunks(self.outputs, inputs), strict=True))

    def output(self, name: str, **inputs: NDArray[Any]) -> NDArray[Any]:
        return self._in_chunks([name], inputs)[0]

    def _in_chunks(self, names: list[str], inputs: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        rows = len(next(iter(inputs.values())))
        if not rows:
            return [np.empty(0, dtype=np.float32) for _ in names]
        if rows <= self._chunk:
            return self._run(names, inputs)
        chunks = (
            {name: values[start : start + self._chunk] for name, values in inputs.items()}
            for start in range(0, rows, self._chunk)
        )
        run = partial(self._run, names)
        parts = _pool(os.getpid()).map(run, chunks) if threads() > 1 else map(run, chunks)
        return [np.concatenate(pieces) for pieces in zip(*parts, strict=True)]

    def _run(self, names: list[str], inputs: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        try:
            results: list[NDArray[Any]] = self._session.run(names, inputs)
        except Exception as error:
            raise AxiomScoreError(f"an ONNX graph failed: {error}") from error
        return results
