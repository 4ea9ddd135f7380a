"""Building ONNX graphs from array expressions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

from axiomscore import __version__
from axiomscore.arrays import Ids
from axiomscore.errors import AxiomScoreError

OPSETS = {"": 18, "ai.onnx.ml": 3}
_IR_VERSION = 8
_MAX_BYTES = 2_000_000_000

# A Python float becomes float32; an int or a list of ints, int64; an array keeps its type.
Operand: TypeAlias = "Value | NDArray[Any] | np.generic | float | list[int]"


def _element_type(dtype: DTypeLike) -> int:
    return int(helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


@dataclass(frozen=True, eq=False)
class Value:
    """A tensor in a graph under construction."""

    graph: "Graph"
    name: str

    def op(self, op_type: str, *others: Operand, **attributes: Any) -> "Value":
        return self.graph.op(op_type, self, *others, **attributes)

    def cast(self, dtype: DTypeLike = np.float32) -> "Value":
        return self.op("Cast", to=_element_type(dtype))

    def reshape(self, *shape: int) -> "Value":
        return self.op("Reshape", list(shape))

    def sum(self, axis: int = -1) -> "Value":
        return self.op("ReduceSum", [axis], keepdims=0)

    def take(self, indices: Operand, axis: int = 0) -> "Value":
        return self.op("Gather", indices, axis=axis)

    def at(self, indices: Operand) -> "Value":
        """`take` for two vectors, several times faster."""
        return self.op("GatherElements", indices)

    def clip(self, least: "Operand | None", most: "Operand | None") -> "Value":
        raised = self if least is None else self.op("Max", least)
        return raised if most is None else raised.op("Min", most)

    def __gt__(self, other: Operand) -> "Value":
        """1.0 or 0.0, so that a formula serves for NumPy's arrays too."""
        return self.op("Greater", other).cast()

    def __add__(self, other: Operand) -> "Value":
        return self.op("Add", other)

    def __sub__(self, other: Operand) -> "Value":
        return self.op("Sub", other)

    def __mul__(self, other: Operand) -> "Value":
        return self.op("Mul", other)

    def __truediv__(self, other: Operand) -> "Value":
        return self.op("Div", other)

    def __matmul__(self, other: Operand) -> "Value":
        return self.op("MatMul", other)


class Graph:
    """Collects nodes and constants. The first axis of every input and output is the batch."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._bytes = 0

    def input(self, name: str, dtype: DTypeLike, *row_shape: int) -> Value:
        self._inputs.append(
            helper.make_tensor_value_info(name, _element_type(dtype), ["batch", *row_shape])
        )
        return Value(self, name)

    def checked(self, name: str, size: int) -> Value:
        """Declare an input of int64 ids, such that any but 0..size-1 fails in a table that long."""
        ids = self.input(name, np.int64)
        # Gather would count a negative id from the end, so send it past the end instead.
        return self.op("Where", ids.op("Less", 0), size, ids)

    def ids(self, name: str, table: Ids) -> Value:
        """Declare a `checked` input and return `table[ids]`."""
        return self.constant(table).take(self.checked(name, len(table)))

    def constant(self, value: Operand) -> Value:
        if isinstance(value, Value):
            return value
        plain = type(value) is float
        name = f"c{len(self._constants)}"
        array = np.asarray(value, dtype=np.float32 if plain else None)
        self._bytes += array.nbytes
        if self._bytes > _MAX_BYTES:
            raise AxiomScoreError("the ontology is too large: its graph would pass ONNX's 2 GB")
        self._constants.append(numpy_helper.from_array(array, name))
        return Value(self, name)

    def op(self, op_type: str, *inputs: Operand, **attributes: Any) -> Value:
        names = [self.constant(value).name for value in inputs]
        output = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(op_type, names, [output], **attributes))
        return Value(self, output)

    def columns(self, *vectors: Value) -> Value:
        """Vectors of one type, side by side as a matrix."""
        return self.op("Concat", *(vector.op("Unsqueeze", [1]) for vector in vectors), axis=1)

    def regressor(self, estimator: Any, features: Value) -> Value:
        """The predictions, as a vector, of a fitted scikit-learn regressor on float32 features."""
        from skl2onnx import to_onnx

        example = np.zeros((1, estimator.n_features_in_), dtype=np.float32)
        converted = to_onnx(estimator, example, target_opset=OPSETS)
        (prediction,) = self.inline(converted.SerializeToString(), features).values()
        return prediction.reshape(-1)

    def inline(self, model: bytes, *inputs: Value) -> dict[str, Value]:
        """Copy in another model, fed with `inputs`; return its outputs by name."""
        prefix = f"m{len(self._nodes)}_"
        part = onnx.compose.add_prefix_graph(
            onnx.load_model_from_string(model).graph, prefix, inplace=True
        )
        for value, declared in zip(inputs, part.input, strict=True):
            self._nodes.append(helper.make_node("Identity", [value.name], [declared.name]))
        self._nodes.extend(part.node)
        self._constants.extend(part.initializer)
        return {out.name.removeprefix(prefix): Value(self, out.name) for out in part.output}

    def build(self, outputs: Mapping[str, Value], dimensions: int = 1) -> bytes:
        """The serialised model, with float32 outputs of that many axes and no unused node."""
        ends = [helper.make_node("Identity", [v.name], [name]) for name, v in outputs.items()]
        needed, nodes = set(outputs), []
        for node in reversed([*self._nodes, *ends]):
            if needed.intersection(node.output):
                needed.update(node.input)
                nodes.append(node)
        shape = ["batch", *[None] * (dimensions - 1)]
        graph = helper.make_graph(
            nodes[::-1],
            "axiomscore",
            self._inputs,
            [helper.make_tensor_value_info(n, _element_type(np.float32), shape) for n in outputs],
            [constant for constant in self._constants if constant.name in needed],
        )
        model = helper.make_model(
            graph,
            ir_version=_IR_VERSION,
            opset_imports=[helper.make_opsetid(*opset) for opset in OPSETS.items()],
            producer_name="axiomscore",
            producer_version=__version__,
        )
        return bytes(model.SerializeToString(deterministic=True))
