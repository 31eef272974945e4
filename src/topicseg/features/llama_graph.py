"""Describes the first layers of a Llama model to onnxruntime, from its published weights.

Its makers publish no ONNX file of the base model, and torch would take longer to start than this
takes to read an hour of speech.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from topicseg.features.language_model import frequencies
from topicseg.numeric.arrays import Array

POSITIONS = 2048  # the most tokens that attend to each other at once
_LARGEST_WEIGHT = 63  # with more, sums of 8-bit products overflow on processors that have only AVX2

_LAYER = """
    normal{n} = SimplifiedLayerNormalization <epsilon = {epsilon:f}> (state{n}, ones)
    qkv{n} = {product} (normal{n}, {qkv})
    heard{n}, keys{n}, values{n} = com.microsoft.GroupQueryAttention
        <num_heads = {heads}, kv_num_heads = {shared_heads}, do_rotary = 1>
        (qkv{n}, , , past_keys{n}, past_values{n}, last, total, cos, sin)
    attention{n} = {product} (heard{n}, {o})
    middle{n} = Add (state{n}, attention{n})
    again{n} = SimplifiedLayerNormalization <epsilon = {epsilon:f}> (middle{n}, ones)
    gate{n} = {product} (again{n}, {gate})
    up{n} = {product} (again{n}, {up})
    open{n} = com.microsoft.QuickGelu <alpha = 1.0> (gate{n})
    wide{n} = Mul (open{n}, up{n})
    sizes{n} = Abs (wide{n})
    largest{n} = ReduceMax <axes = [-1]> (sizes{n})
    even{n} = Div (wide{n}, largest{n})
    down{n} = {product} (even{n}, {down})
    change{n} = Mul (down{n}, largest{n})
    state{next} = Add (middle{n}, change{n})
"""


def _matrices(weights: Mapping[str, Array], layer: int, turn: Array) -> dict[str, Array]:
    """Return a layer's matrices for turned states, with the scales of its norms folded in."""

    def of(name: str) -> Array:
        return weights[f"model.layers.{layer}.{name}.weight"].astype(np.float32)

    before_attention, before_mlp = of("input_layernorm"), of("post_attention_layernorm")
    qkv = np.vstack([of(f"self_attn.{part}_proj") for part in "qkv"])
    return {
        "qkv": turn.T @ (qkv * before_attention).T,
        "o": of("self_attn.o_proj").T @ turn,
        "gate": turn.T @ (of("mlp.gate_proj") * before_mlp).T,
        "up": turn.T @ (of("mlp.up_proj") * before_mlp).T,
        "down": of("mlp.down_proj").T @ turn,
    }


def _stored(name: str, matrix: Array, quantised: bool) -> dict[str, Array]:
    if not quantised:
        return {name: matrix}
    scales = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
    return {name: np.rint(matrix / scales).astype(np.int8), f"{name}_scales": scales}


def build(
    weights: Mapping[str, Array], config: Mapping[str, Any], layers: Sequence[int], quantised: bool
) -> bytes:
    """Return a model from tokens and earlier keys and values, to the states after `layers`.

    Eight bits cannot hold a few huge numbers beside many small ones. So the states are turned by a
    fixed rotation, which spreads the huge ones out, and each token is scaled before `down`.
    """
    width, depth = config["hidden_size"], max(layers)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(width, width)))[0].astype(np.float32)
    angles = np.outer(np.arange(POSITIONS), frequencies(config))
    embeddings = weights["model.embed_tokens.weight"].astype(np.float32) @ turn
    arrays = {
        "embeddings": embeddings.astype(np.float16),
        "cos": np.cos(angles).astype(np.float32),
        "sin": np.sin(angles).astype(np.float32),
        "ones": np.ones(width, np.float32),
        "turn_back": turn.T,
    }
    steps = ["embedded = Gather (embeddings, tokens)", "state0 = Cast <to = 1> (embedded)"]
    for n in range(depth):
        matrices = _matrices(weights, n, turn).items()
        stored = {name: _stored(f"{name}_weights{n}", m, quantised) for name, m in matrices}
        for parts in stored.values():
            arrays |= parts
        layer = _LAYER.format(
            n=n,
            next=n + 1,
            product="com.microsoft.DynamicQuantizeMatMul" if quantised else "MatMul",
            epsilon=config["rms_norm_eps"],
            heads=config["num_attention_heads"],
            shared_heads=config["num_key_value_heads"],
            **{name: ", ".join(parts) for name, parts in stored.items()},
        )
        steps.append(layer)
    steps += [f"after{n} = MatMul (state{n}, turn_back)" for n in layers]
    cache = [f"{kind}{n}" for n in range(depth) for kind in ("keys", "values")]
    shape = f"{config['num_key_value_heads']}, {{}}, {2 * angles.shape[1]}"
    inputs = ["int64[1, new] tokens", "int32[1] last", "int32 total"]
    inputs += [f"float[1, {shape.format('earlier')}] past_{name}" for name in cache]
    outputs = [f"float[1, new, {width}] after{n}" for n in layers]
    outputs += [f"float[1, {shape.format('both')}] {name}" for name in cache]
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>'
        f"llama ({', '.join(inputs)}) => ({', '.join(outputs)}) {{ {' '.join(steps)} }}"
    )
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(np.ascontiguousarray(array), name)
        for name, array in arrays.items()
    )
    return model.SerializeToString()
