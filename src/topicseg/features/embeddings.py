"""Sentence embeddings from a pretrained model."""

import os
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import ceil
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from topicseg.core.errors import TopicsegError, needs_extra
from topicseg.features.tokens import token_reader
from topicseg.io.hub import fetching_from_hub, hub_file
from topicseg.numeric.arrays import Array, unit_rows

Encoder = Callable[[Sequence[str]], Array]

_ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
_ENGLISH_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_WINDOW_TOKENS = 126
_MULTILINGUAL_CHARACTERS = 400  # about as many as that model reads
_NO_TELEMETRY, _STARTING = "ORT_DISABLE_TELEMETRY", Lock()


@contextmanager
def _without_telemetry() -> Iterator[None]:
    """Set the variable that onnxruntime reads as it starts, and leave it to no later program."""
    with _STARTING:
        is_users = _NO_TELEMETRY in os.environ
        os.environ.setdefault(_NO_TELEMETRY, "1")
        try:
            yield
        finally:
            if not is_users:
                os.environ.pop(_NO_TELEMETRY, None)


@_without_telemetry()
def onnx_session(model: bytes | Path) -> Any:
    with needs_extra("embeddings"):
        import onnxruntime

    options = onnxruntime.SessionOptions()
    # onnxruntime ignores the variable by which schedulers hold a job to its threads.
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0").split(",")[0] or 0)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower kind
        name = model if isinstance(model, Path) else "The embedding model"
        raise TopicsegError(f"{name} is damaged. Delete it, to get it again. {error}") from error


def onnx_encoder(model: bytes, tokenizer_json: bytes, batch_size: int = 1) -> Encoder:
    """Make an encoder of mean-pooled unit vectors. It reads a long text window by window.

    Give an 8-bit model no batches: it scales by its whole batch, so texts would change each other.
    """
    session = onnx_session(model)
    tokens = token_reader(tokenizer_json)

    def encode(texts: Sequence[str]) -> Array:
        row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        by_length = defaultdict(list)  # windows of one length need no padding
        for text, row in row_of.items():
            opening, *inner, closing = tokens(text)
            for window in np.array_split(inner, max(1, ceil(len(inner) / _WINDOW_TOKENS))):
                by_length[len(window)].append(
                    (row, np.array([opening, *window, closing], np.int64))
                )
        totals = np.zeros((len(row_of), session.get_outputs()[0].shape[-1]), np.float32)
        for windows in by_length.values():
            for first in range(0, len(windows), batch_size):
                rows, ids = map(np.array, zip(*windows[first : first + batch_size], strict=True))
                feed = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                np.add.at(totals, rows, session.run(None, feed | {"input_ids": ids})[0].sum(axis=1))
        return unit_rows(totals)[[row_of[text] for text in texts]]

    return encode


def _english_encoder(folder: Path | None) -> Encoder:
    def fetch(name: str) -> bytes:
        if folder:
            return next(folder.rglob(Path(name).name), folder / name).read_bytes()
        return hub_file(_ENGLISH_MODEL, name, _ENGLISH_REVISION).read_bytes()

    return onnx_encoder(fetch("onnx/model_quantized.onnx"), fetch("tokenizer.json"))


def _multilingual_encoder() -> Encoder:
    with needs_extra("multilingual"):
        from sentence_transformers import SentenceTransformer
    with fetching_from_hub(_MULTILINGUAL_MODEL):
        model = SentenceTransformer(
            _MULTILINGUAL_MODEL, device="cpu", revision=_MULTILINGUAL_REVISION
        )

    def encode(texts: Sequence[str]) -> Array:
        pieces = [textwrap.wrap(text, _MULTILINGUAL_CHARACTERS) or [""] for text in texts]
        vectors = np.asarray(model.encode([piece for found in pieces for piece in found]))
        return unit_rows(np.add.reduceat(vectors, np.cumsum([0, *map(len, pieces)])[:-1]))

    return encode


@cache
def load_encoder(model: str) -> Encoder:
    """Load "english", "multilingual", or the English model from a folder."""
    if model == "multilingual":
        return _multilingual_encoder()
    if model != "english" and not os.path.isdir(model):  # noqa: PTH112 - pathlib raises on odd names
        raise TopicsegError(f"Unknown model {model!r}. Give english, multilingual or a folder.")
    try:
        return _english_encoder(None if model == "english" else Path(model))
    except OSError as error:
        raise TopicsegError(f"Cannot load the embedding model {model!r}: {error}") from error


def embed(units: Sequence[str], language: str, embeddings: bool | str) -> Array | None:
    if embeddings is True and language != "en":
        raise TopicsegError(
            f"The default embedding model reads English, and this text is in {language!r}. Choose "
            "the model multilingual, or leave embeddings off."
        )
    return (
        load_encoder("english" if embeddings is True else embeddings)(units) if embeddings else None
    )
