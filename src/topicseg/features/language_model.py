"""The hidden states of a small language model, which runs on this machine."""

import hashlib
import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.core.errors import PROGRESS, needs_extra
from topicseg.features.embeddings import onnx_session
from topicseg.features.tokens import token_reader
from topicseg.io.hub import fetching_from_hub, hub_file
from topicseg.io.storage import write_bytes
from topicseg.numeric.arrays import Array, unit_rows

# --- Reads a text a stretch of tokens at a time, and pools the hidden states of each unit.

POOLS = ("opening", "mean", "last")  # of a unit's tokens
_OPENING_TOKENS = 4
_START = 0  # the token that opens a document, to which attention falls back
_LONGEST_TOKEN = 20  # characters; few are longer, and a unit's middle need not be tokenised


@dataclass(frozen=True)
class Reading:
    """How the model reads. benchmarks/neural_speed.md has what each setting costs."""

    layers: tuple[int, ...] = (16,)  # the states after these are kept
    quantised: bool = True
    stretch: int = 128  # tokens that are read at once
    context: int = 192  # earlier tokens that they attend to
    unit_tokens: int = 48  # of a longer unit, the first two thirds of these and the last third


def frequencies(config: Mapping[str, Any]) -> Array:
    """Return the angle by which each pair of a key's numbers turns from one token to the next."""
    size = config["hidden_size"] // config["num_attention_heads"]
    return float(config["rope_theta"]) ** (-np.arange(0, size, 2) / size)


@dataclass(frozen=True)
class Reader:
    session: Any  # of onnxruntime, for a model from llama_graph.py
    tokens_of: Callable[[str], list[int]]
    frequencies: Array
    reading: Reading

    def _tokens(self, unit: str) -> list[int]:
        """Join units by spaces, so that the model sees no paragraph."""
        most = self.reading.unit_tokens
        text, reach = " ".join(unit.split()) or ".", most * _LONGEST_TOKEN
        shortened = text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}"
        # The model's own marks, such as <|endoftext|>, stay text.
        tokens = self.tokens_of(" " + shortened.replace("<|", "< |"))
        return (
            tokens if len(tokens) <= most else tokens[: most - most // 3] + tokens[-(most // 3) :]
        )

    def _recent(self, name: str, past: Array) -> Array:
        """Keep the start token and the context, and move their keys up to the start token."""
        dropped = past.shape[2] - 1 - self.reading.context
        if dropped <= 0:
            return past
        kept = past[:, :, 1 + dropped :]
        if "keys" in name:
            first, second = np.split(kept, 2, axis=-1)
            cos, sin = (f(dropped * self.frequencies).astype(np.float32) for f in (np.cos, np.sin))
            kept = np.concatenate([first * cos + second * sin, second * cos - first * sin], axis=-1)
        return np.concatenate([past[:, :, :1], kept], axis=2)

    def _states(self, tokens: Iterator[int]) -> Iterator[Array]:
        """Yield each token's states, as layers × width. Memory does not grow with the text."""
        inputs, layers = self.session.get_inputs()[3:], len(self.reading.layers)
        past = {x.name: np.zeros((1, x.shape[1], 0, x.shape[3]), np.float32) for x in inputs}
        stretch, earlier = [_START], 0
        while stretch:
            total = np.array(earlier + len(stretch), np.int32)
            feed = {
                "tokens": np.array([stretch], np.int64),
                "last": total[None] - 1,
                "total": total,
            }
            found = self.session.run(None, feed | past)
            if earlier:
                yield from np.stack([unit_rows(states[0]) for states in found[:layers]], axis=1)
            past = {x: self._recent(x, new) for x, new in zip(past, found[layers:], strict=True)}
            earlier = min(int(total), 1 + self.reading.context)
            stretch = list(islice(tokens, self.reading.stretch))

    def pooled(self, units: Iterable[str]) -> Iterator[Array]:
        """Yield each unit's states, as layers × POOLS × width."""
        lengths: deque[int] = deque()

        def tokens() -> Iterator[int]:
            for unit in units:
                found = self._tokens(unit)
                lengths.append(len(found))
                yield from found

        states = self._states(tokens())
        for first in states:
            own: Sequence[Array] = [first, *islice(states, lengths.popleft() - 1)]
            pools = np.mean(own[:_OPENING_TOKENS], axis=0), np.mean(own, axis=0), own[-1]
            yield np.stack(pools, axis=1)


# --- Downloads the model once, and keeps the form of it that onnxruntime runs.

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"


def check_extra() -> None:
    with needs_extra("neural"):
        for package in ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"):
            if not find_spec(package):
                raise ImportError(package)


def _prepared(config: dict, reading: Reading) -> bytes:
    from safetensors.numpy import load_file

    from topicseg.features.llama_graph import build  # onnx also teaches numpy bfloat16

    PROGRESS.info(f"getting {MODEL} (270 MB), which is done only once")
    with fetching_from_hub(MODEL):
        weights = load_file(hub_file(MODEL, "model.safetensors", REVISION))
    return build(weights, config, reading.layers, reading.quantised)


@cache
def load_reader(reading: Reading) -> Reader:
    check_extra()
    from huggingface_hub import cached_assets_path

    config = json.loads(hub_file(MODEL, "config.json", REVISION).read_bytes())
    recipe = Path(__file__).with_name("llama_graph.py").read_bytes()
    name = hashlib.sha256(repr([REVISION, reading.layers, reading.quantised, recipe]).encode())
    with fetching_from_hub(MODEL):
        path = cached_assets_path("topicseg", "language_model") / f"{name.hexdigest()[:16]}.onnx"
    if not path.exists():
        write_bytes(path, _prepared(config, reading))
    tokens_of = token_reader(hub_file(MODEL, "tokenizer.json", REVISION).read_bytes())
    return Reader(onnx_session(path), tokens_of, frequencies(config), reading)
