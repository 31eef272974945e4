"""Sentence embeddings from a pretrained model."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from topicseg.arrays import Array, unit_rows
from topicseg.errors import TopicsegError

Encoder = Callable[[Sequence[str]], Array]

_ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
_ENGLISH_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MAX_TOKENS = 128
# Small batches of equal length need no padding and stay in the processor's cache.
_BATCH_TOKENS = 256


def onnx_encoder(model: bytes, tokenizer_json: bytes) -> Encoder:
    """Mean-pooled unit vectors from a BERT-like ONNX model."""
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    # onnxruntime ignores the variable by which schedulers hold a job to its threads.
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0").split(",")[0] or 0)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    tokenizer = Tokenizer.from_str(tokenizer_json.decode()).compile()
    truncation = Truncation(max_length=_MAX_TOKENS)

    def encode(texts: Sequence[str]) -> Array:
        row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        tokens = [tokenizer.encode(t, padding=None, truncation=truncation).ids for t in row_of]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.zeros((len(tokens), session.get_outputs()[0].shape[-1]), np.float32)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, -(-len(rows) // max(1, _BATCH_TOKENS // length))):
                ids = np.array([tokens[row] for row in batch], np.int64)
                feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
                vectors[batch] = session.run(None, feed)[0].mean(axis=1)
        return unit_rows(vectors)[[row_of[text] for text in texts]]

    return encode


def _english_encoder(folder: Path | None) -> Encoder:
    from huggingface_hub import hf_hub_download

    def fetch(name: str) -> bytes:
        if folder:
            return next(folder.rglob(Path(name).name), folder / name).read_bytes()
        return Path(hf_hub_download(_ENGLISH_MODEL, name, revision=_ENGLISH_REVISION)).read_bytes()

    return onnx_encoder(fetch("onnx/model_quantized.onnx"), fetch("tokenizer.json"))


def _multilingual_encoder() -> Encoder:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(_MULTILINGUAL_MODEL, device="cpu")
    return lambda texts: np.asarray(model.encode(list(texts), normalize_embeddings=True))


@cache
def load_encoder(model: str) -> Encoder:
    """`model` is "english", "multilingual", or a folder that holds the English model's files."""
    if model not in ("english", "multilingual") and not Path(model).is_dir():
        raise TopicsegError(f"Unknown model {model!r}. Give english, multilingual or a folder.")
    try:
        if model == "multilingual":
            return _multilingual_encoder()
        return _english_encoder(None if model == "english" else Path(model))
    except ImportError as error:
        extra = "multilingual" if model == "multilingual" else "embeddings"
        raise TopicsegError(
            f"This model needs the {extra} extra: run pip install '.[{extra}]' in a topicseg clone."
        ) from error
    except OSError as error:
        raise TopicsegError(f"Cannot load the embedding model {model!r}: {error}") from error
