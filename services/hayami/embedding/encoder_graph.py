"""The lower layers of a BERT checkpoint as an ONNX graph, with fused attention and 8-bit weights."""

from collections.abc import Callable
from typing import Any

import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from hayami.types.vectors import Floats, quantise

_RUNTIME_DOMAIN = "com.microsoft"
_HEADS = 12
_EPSILON = 1e-12
_WEIGHT_LIMIT = 63
"""Seven bits, since AVX2 adds pairs of 8-bit products in 16 bits, where full-range weights overflow."""


def build_graph(tensor: Callable[[str], Floats], layers: int) -> bytes:
    """From `embeddings`, (1, subwords, width) with their positions added, to `states` of the same shape."""
    graph = _Graph(tensor)
    states = graph.layer_norm("embeddings.LayerNorm", "embeddings")
    for index in range(layers):
        layer = f"encoder.layer.{index}"
        projections = [graph.linear(f"{layer}.attention.self.{p}", states) for p in ("query", "key", "value")]
        attended = graph.node("MultiHeadAttention", projections, domain=_RUNTIME_DOMAIN, num_heads=_HEADS)
        states = graph.residual(f"{layer}.attention.output", attended, states)
        widened = graph.linear(f"{layer}.intermediate.dense", states)
        states = graph.residual(f"{layer}.output", graph.node("Gelu", [widened]), states)
    shape: list[int | str] = [1, "subwords", len(tensor("embeddings.LayerNorm.bias"))]
    inputs, outputs = (
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)]
        for name in ("embeddings", states)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
        ir_version=9,
    )
    return bytes(model.SerializeToString())


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, tensor: Callable[[str], Floats]) -> None:
        self._tensor = tensor
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def linear(self, name: str, given: str) -> str:
        weights, scales = quantise(self._tensor(f"{name}.weight").T, _WEIGHT_LIMIT, axis=0)
        bias = self.constant(self._tensor(f"{name}.bias"))
        inputs = [given, self.constant(weights), self.constant(scales), "", bias]
        return self.node("DynamicQuantizeMatMul", inputs, domain=_RUNTIME_DOMAIN)

    def layer_norm(self, name: str, given: str) -> str:
        parameters = [self.constant(self._tensor(f"{name}.{part}")) for part in ("weight", "bias")]
        return self.node("LayerNormalization", [given, *parameters], epsilon=_EPSILON)

    def residual(self, name: str, given: str, skipped: str) -> str:
        total = self.node("Add", [self.linear(f"{name}.dense", given), skipped])
        return self.layer_norm(f"{name}.LayerNorm", total)
