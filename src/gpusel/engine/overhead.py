"""The memory that an engine takes on each device, besides the weights and the KV cache."""

import math
from functools import lru_cache

from gpusel.engine.arrays import next_multiple
from gpusel.specs.mixers import CompressedAttention, LatentAttention
from gpusel.specs.model import Model
from gpusel.units import GIB

# What vLLM 0.19 logs at start-up on an H100; docs/memory.md has the derivation.
_CONTEXT_BYTES = 0.40 * GIB  # the CUDA context, and small buffers
_SAMPLER_BYTES_PER_VOCABULARY_ENTRY = 14_400  # logits, in several copies, of a warm-up batch of...
_SAMPLER_REQUESTS = 1024
_COMMUNICATION_BYTES = 1.90 * GIB  # collective buffers, once TP is above 1
_TOWER_BYTES = 0.30 * GIB  # an image's activations
_LATENT_WORKSPACE_BYTES = 0.40 * GIB

# What vLLM reserves for sparse attention over a latent.
_GATHERED_CONTEXTS = 5  # of the model's limit: a step's caches are unpacked to 16 bits
_INDEXER_LOGITS_BYTES = 0.5 * GIB
_KERNEL_HEADS = 64  # a device's query heads are padded to a multiple of this


@lru_cache(maxsize=256)
def sparse_workspace_bytes(model: Model, batched_tokens: int, attention_tp: int) -> float:
    """All layers share it. It follows the model's limit, which a command allows as far as the cache holds it."""
    largest = 0.0
    for group in model.layers:
        mixer = group.mixer
        if not (isinstance(mixer, LatentAttention | CompressedAttention) and mixer.indexer):
            continue
        cache = next(cache for cache in mixer.caches() if cache.read_limit < math.inf)
        entry_bytes = 2 * cache.values
        gathered_entries = _GATHERED_CONTEXTS * (model.max_context or 0) / cache.tokens_per_entry
        padded_heads = next_multiple(mixer.heads / attention_tp, _KERNEL_HEADS)
        queries_and_outputs = 2 * batched_tokens * padded_heads
        largest = max(largest, _INDEXER_LOGITS_BYTES + entry_bytes * (gathered_entries + queries_and_outputs))
    return largest


@lru_cache(maxsize=256)
def runtime_bytes(model: Model, max_num_seqs: int, communicates: bool) -> float:
    """It follows the vocabulary and the layout, not the size of the model."""
    warm_up_share = min(max_num_seqs / _SAMPLER_REQUESTS, 1)
    rotary_dim = max((group.mixer.rotary_dim for group in model.layers if group.mixer), default=0)
    total = _CONTEXT_BYTES + _SAMPLER_BYTES_PER_VOCABULARY_ENTRY * model.vocab_size * warm_up_share
    total += 2 * rotary_dim * (model.max_context or 0)  # the table of positions, whole on every device
    if communicates:
        total += _COMMUNICATION_BYTES
    if model.tower_parameters:
        total += _TOWER_BYTES
    if "latent" in model.features:
        total += _LATENT_WORKSPACE_BYTES
    return total
