"""Small safetensors checkpoints, written byte by byte."""

import json
import math

BYTES = {"F32": 4, "I32": 4, "BF16": 2, "F16": 2, "F8_E4M3": 1, "F8_E8M0": 1, "U8": 1, "I8": 1}
UNKNOWN = {"model_type": "tomorrow", "architectures": ["TomorrowForCausalLM"]}
ATTENTION = {
    "self_attn.q_proj.weight": (64, 64),
    "self_attn.k_proj.weight": (32, 64),
    "self_attn.v_proj.weight": (32, 64),
    "self_attn.o_proj.weight": (64, 64),
}
NORMS = {"input_layernorm.weight": (64,), "post_attention_layernorm.weight": (64,)}


def mlp(name="mlp", width=128):
    up, down = (width, 64), (64, width)
    return {f"{name}.gate_proj.weight": up, f"{name}.up_proj.weight": up, f"{name}.down_proj.weight": down}


LLAMA_LAYER = ATTENTION | mlp() | NORMS


def tensors_of(layers):
    """A shape, or a dtype and a shape, for each name."""
    tensors = {"model.embed_tokens.weight": (100, 64), "model.norm.weight": (64,), "lm_head.weight": (100, 64)}
    for number, layer in enumerate(layers):
        tensors |= {f"model.layers.{number}.{name}": shape for name, shape in layer.items()}
    return tensors


def safetensors(tensors, dtype="BF16"):
    header, end = {"__metadata__": {"format": "pt"}}, 0
    for name, given in tensors.items():
        own_dtype, shape = given if given and isinstance(given[0], str) else (dtype, given)
        size = math.prod(shape) * BYTES[own_dtype]
        header[name] = {"dtype": own_dtype, "shape": shape, "data_offsets": [end, end + size]}
        end += size
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + bytes(end)


def sharded(tensors):
    """The files of a checkpoint in two parts."""
    files = {name: f"model-0000{1 + index % 2}-of-00002.safetensors" for index, name in enumerate(tensors)}
    parts = {
        file: safetensors({name: tensors[name] for name in files if files[name] == file}) for file in files.values()
    }
    return parts | {"model.safetensors.index.json": json.dumps({"weight_map": files}).encode()}
