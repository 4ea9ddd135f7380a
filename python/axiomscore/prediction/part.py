"""A trained predictor, as it is stored in a model file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True)
class Part:
    graph: bytes
    """A self-contained ONNX model."""
    facts: Mapping[str, Any]
    """Plain JSON for the manifest: method, source of the labels, validation error, settings."""
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Numeric arrays that are needed beside the graph."""
