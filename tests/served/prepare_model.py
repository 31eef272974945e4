"""Puts the test model in a folder, in the forms that transformers and llama.cpp each serve."""

import json
import sys
from pathlib import Path
from shutil import copytree

import gguf
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# So small a model often repeats itself without end, and transformers' server lets it run on for
# 1,024 tokens: minutes on a CPU, for each try. These settings bring an answer to its end.
BRIEF = {"repetition_penalty": 1.1, "exponential_decay_length_penalty": [60, 1.1]}


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


def add_tokenizer(writer, folder, config):
    tokenizer = read(folder, "tokenizer")
    numbers, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if x in special else kinds.NORMAL for x in tokens])
    writer.add_token_merges([x if isinstance(x, str) else " ".join(x) for x in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read(folder, "tokenizer_config")["chat_template"])


def write_gguf(folder):
    """Convert the weights, since packages of llama.cpp come without its own converter."""
    config, writer = read(folder, "config"), gguf.GGUFWriter(folder / "model.gguf", "llama")
    head_size = config["hidden_size"] // config["num_attention_heads"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_tokenizer(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        values = tensor.float().numpy()
        if "q_proj" in name or "k_proj" in name:
            # llama.cpp rotates neighbouring rows together, and transformers the halves of a head.
            halves = values.reshape(-1, 2, head_size // 2, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        types = gguf.GGMLQuantizationType
        kind = types.Q8_0 if values.ndim > 1 else types.F32  # 8 bits are quicker on a CPU
        new_name = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(new_name, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    target = Path(sys.argv[1])
    copytree(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"]), target)
    settings = read(target, "generation_config") | BRIEF
    (target / "generation_config.json").write_text(json.dumps(settings))
    write_gguf(target)
