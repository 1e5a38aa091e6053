"""The flags of SGLang 1.0.1 and sglang-router 0.3.2. It divides its limits by the attention groups."""

import math
from collections.abc import Iterator

from gpusel.advisor.recommend.launch.dialect import EVERY_ADDRESS, HEAD_IP, ROUTER_PORT, Dialect, add_replica_urls
from gpusel.advisor.recommend.launch.server import DRAFT_PLACEHOLDER, Server
from gpusel.advisor.recommend.launch.shell import Expanded, ShellLine
from gpusel.specs.deployment import Pool
from gpusel.specs.finding import Finding
from gpusel.units import GIB

_JOINING_PORT = 5000  # any that is free
_AITER_SHORT_CONTEXT = 8192  # above it, SGLang cuts the memory fraction by 15%
# The tokens that one device may send to the experts in a step.
_DEEPEP_TOKENS = 128
_DEEPEP_MOST_TOKENS = 1024
_MORI_TOKENS = 4096


class Sglang(Dialect):
    port = 30000

    def server(self, server: Server) -> ShellLine:
        line = ShellLine("sglang", "serve", "--model-path", server.model)
        if server.revision:
            line.add("--revision", server.revision)
        if server.has_aiter:
            line.export("SGLANG_USE_AITER", 1)
            if server.max_model_len > _AITER_SHORT_CONTEXT:
                line.export("SGLANG_AITER_HONOR_EXPLICIT_MEM_FRACTION", 1)
        _add_layout(line, server)
        _add_limits(line, server)
        if server.draft_tokens:
            _add_speculation(line, server)
        if server.offload_gib:
            line.add("--enable-hierarchical-cache", "--hicache-size", math.ceil(server.offload_gib * GIB / 1e9))
        if server.is_pooled:
            line.add("--host", EVERY_ADDRESS, "--disaggregation-mode", server.pool.role)
            if server.is_amd:
                line.add("--disaggregation-transfer-backend", "mori")
        return line

    def joining(self, server: Server, node_rank: int | Expanded) -> ShellLine:
        head = Expanded(f"{HEAD_IP}:{_JOINING_PORT}")
        return ShellLine("--nnodes", server.nodes, "--dist-init-addr", head, "--node-rank", node_rank)

    def router(self, prefill: Pool, decode: Pool) -> ShellLine:
        line = ShellLine("python", "-m", "sglang_router.launch_router", "--pd-disaggregation", "--port", ROUTER_PORT)
        add_replica_urls(line, prefill, decode)
        return line

    def cautions(self, server: Server) -> Iterator[Finding]:
        if backend := _exchange_backend(server):
            yield Finding("launch.needs_library", library="MoRI" if backend == "mori" else "DeepEP")
        elif server.exchanges_across_nodes:
            yield Finding("launch.default_exchange")


def _add_layout(line: ShellLine, server: Server) -> None:
    layout = server.layout
    line.add("--tp-size", layout.tp)
    line.add_above_one("--pp-size", layout.pp)
    line.add_above_one("--ep-size", layout.ep)
    line.add_above_one("--attn-dp-size", layout.attention_dp)
    if server.redundant_experts:
        line.add("--enable-eplb", "--ep-num-redundant-experts", server.redundant_experts)
    if backend := _exchange_backend(server):
        line.add("--moe-a2a-backend", backend)
        tokens = _exchanged_tokens(server)
        if tokens > (_MORI_TOKENS if backend == "mori" else _DEEPEP_TOKENS):
            line.export(f"SGLANG_{backend.upper()}_NUM_MAX_DISPATCH_TOKENS_PER_RANK", tokens)


def _exchange_backend(server: Server) -> str | None:
    if not server.exchanges_across_nodes:
        return None
    if server.is_amd:
        return "mori"
    return "deepep" if _exchanged_tokens(server) <= _DEEPEP_MOST_TOKENS else None


def _exchanged_tokens(server: Server) -> int:
    """What the backend's buffer must hold. DeepEP sends prompts another way."""
    decode_tokens = 0 if server.pool.role == "prefill" else server.decode_tokens
    if server.is_amd and server.pool.role != "decode":
        return max(server.max_num_batched_tokens, decode_tokens)
    return decode_tokens


def _add_limits(line: ShellLine, server: Server) -> None:
    setup, memory, groups = server.setup, server.memory, server.layout.attention_dp
    line.add("--context-length", server.max_model_len, "--max-running-requests", server.max_num_seqs * groups)
    if server.pool.role != "decode" and (groups > 1 or setup.max_num_batched_tokens):
        line.add("--chunked-prefill-size", server.max_num_batched_tokens * groups)
    # It covers only the weights and the cache.
    static_bytes = memory.total_bytes - memory.overhead_bytes
    line.add("--mem-fraction-static", round(static_bytes / setup.gpu.device_memory_bytes, 3))
    if server.kv_precision:
        line.add("--kv-cache-dtype", "fp8_e4m3" if server.kv_precision == "fp8" else "bf16")


def _add_speculation(line: ShellLine, server: Server) -> None:
    if server.setup.speculative == "eagle3":
        line.add("--speculative-algorithm", "EAGLE3", "--speculative-draft-model-path", DRAFT_PLACEHOLDER)
    else:
        line.add("--speculative-algorithm", "NEXTN")
    # One chain of drafts. The last count includes the model's own token.
    line.add("--speculative-num-steps", server.draft_tokens, "--speculative-eagle-topk", 1)
    line.add("--speculative-num-draft-tokens", server.draft_tokens + 1)
    if server.layout.pp > 1 and not server.is_pooled:
        line.export("SGLANG_ENABLE_PP_SPEC", 1)
