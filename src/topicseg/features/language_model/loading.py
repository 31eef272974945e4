"""Downloads the model once, and keeps the form of it that onnxruntime runs."""

import hashlib
import json
import logging
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from topicseg.errors import needs_extra
from topicseg.features.embeddings import onnx_session
from topicseg.features.language_model.reader import Reader, Reading, frequencies
from topicseg.features.tokens import token_reader
from topicseg.io.hub import fetching_from_hub, hub_file
from topicseg.io.storage import write_bytes

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
_PROGRESS = logging.getLogger("topicseg.progress")


def check_extra() -> None:
    with needs_extra("neural"):
        for package in ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"):
            if not find_spec(package):
                raise ImportError(package)


def _prepared(config: dict, reading: Reading) -> bytes:
    from safetensors.numpy import load_file

    from topicseg.features.language_model.graph import build  # onnx also teaches numpy bfloat16

    _PROGRESS.info(f"getting {MODEL} (270 MB), which is done only once")
    with fetching_from_hub(MODEL):
        weights = load_file(hub_file(MODEL, "model.safetensors", REVISION))
    return build(weights, config, reading.layers, reading.quantised)


@cache
def load_reader(reading: Reading) -> Reader:
    check_extra()
    from huggingface_hub import cached_assets_path

    config = json.loads(hub_file(MODEL, "config.json", REVISION).read_bytes())
    recipe = Path(__file__).with_name("graph.py").read_bytes()
    name = hashlib.sha256(repr([REVISION, reading.layers, reading.quantised, recipe]).encode())
    with fetching_from_hub(MODEL):
        path = cached_assets_path("topicseg", "language_model") / f"{name.hexdigest()[:16]}.onnx"
    if not path.exists():
        write_bytes(path, _prepared(config, reading))
    tokens_of = token_reader(hub_file(MODEL, "tokenizer.json", REVISION).read_bytes())
    return Reader(onnx_session(path), tokens_of, frequencies(config), reading)
