"""The flags of vLLM 0.35.0 and vllm-router 0.1.17. Limits are for each data-parallel engine."""

from collections.abc import Iterator
from typing import Any

from gpusel.advisor.recommend.launch.dialect import HEAD_IP, ROUTER_PORT, Dialect, add_replica_urls, kv_role
from gpusel.advisor.recommend.launch.server import DRAFT_PLACEHOLDER, Server
from gpusel.advisor.recommend.launch.shell import Expanded, ShellLine, as_json
from gpusel.specs.deployment import Pool
from gpusel.specs.finding import Finding
from gpusel.units import GIB

_LOW_LATENCY = "deepep_low_latency"
_LOW_LATENCY_STEP_TOKENS = 256  # its default there; the backend's buffers grow with it


class Vllm(Dialect):
    def server(self, server: Server) -> ShellLine:
        line = ShellLine("vllm", "serve", server.model)
        if server.revision:
            line.add("--revision", server.revision)
        if server.has_aiter:
            line.export("VLLM_ROCM_USE_AITER", 1)
        _add_layout(line, server)
        _add_limits(line, server)
        if server.draft_tokens:
            method = server.setup.speculative
            drafting: dict[str, Any] = {"method": method, "num_speculative_tokens": server.draft_tokens}
            if method == "eagle3":
                drafting["model"] = DRAFT_PLACEHOLDER
            line.add("--speculative-config", as_json(drafting))
        _add_connectors(line, server)
        return line

    def joining(self, server: Server, node_rank: int | Expanded) -> ShellLine:
        """From these vLLM also works out each node's data-parallel ranks."""
        line = ShellLine("--nnodes", server.nodes, "--master-addr", HEAD_IP, "--node-rank", node_rank)
        if node_rank != 0:
            line.add("--headless")
        return line

    def router(self, prefill: Pool, decode: Pool) -> ShellLine:
        line = ShellLine("vllm-router", "--vllm-pd-disaggregation", "--port", ROUTER_PORT)
        add_replica_urls(line, prefill, decode)
        return line

    def cautions(self, server: Server) -> Iterator[Finding]:
        if backend := _exchange_backend(server):
            yield Finding("launch.needs_library", library="MoRI" if backend == "mori" else "DeepEP")
        elif server.exchanges_across_nodes and not _is_in_a_rack(server):
            yield Finding("launch.default_exchange")


def _add_layout(line: ShellLine, server: Server) -> None:
    """vLLM has no attention groups within TP: it runs data-parallel engines that share their experts."""
    layout = server.layout
    line.add("--tensor-parallel-size", layout.attention_tp)
    line.add_above_one("--data-parallel-size", layout.attention_dp)
    line.add_above_one("--pipeline-parallel-size", layout.pp)
    if layout.ep > 1:
        line.add("--enable-expert-parallel")
    if server.redundant_experts:
        line.add("--enable-eplb")  # which adds the fewest copies that divide evenly
    if backend := _exchange_backend(server):
        line.add("--all2all-backend", backend)


def _is_in_a_rack(server: Server) -> bool:
    return server.layout.tp <= server.setup.gpu.island_devices


def _exchange_backend(server: Server) -> str | None:
    """In a rack vLLM picks its own. DeepEP has one for prompts and one for decoding, and none for both."""
    if not server.exchanges_across_nodes or _is_in_a_rack(server):
        return None
    if server.is_amd:
        return "mori"
    return {"prefill": "deepep_high_throughput", "decode": _LOW_LATENCY}.get(server.pool.role)


def _add_limits(line: ShellLine, server: Server) -> None:
    setup = server.setup
    step_tokens = server.max_num_batched_tokens
    # Even in a pipeline, vLLM refuses more requests than one step has tokens.
    line.add("--max-model-len", server.max_model_len, "--max-num-seqs", min(server.max_num_seqs, step_tokens))
    if _exchange_backend(server) == _LOW_LATENCY:
        line.add("--max-num-batched-tokens", min(max(server.decode_tokens, _LOW_LATENCY_STEP_TOKENS), step_tokens))
    elif setup.max_num_batched_tokens:
        line.add("--max-num-batched-tokens", step_tokens)
    line.add("--gpu-memory-utilization", setup.memory_utilization)
    if server.kv_precision == "fp8":
        line.add("--kv-cache-dtype", "fp8")
    elif server.kv_precision:
        # A 16-bit cache must be of the type that the model computes in.
        line.add("--kv-cache-dtype", "float16" if setup.model.precision == "fp16" else "bfloat16")


def _add_connectors(line: ShellLine, server: Server) -> None:
    offload_gib = server.offload_gib * server.layout.attention_tp * server.layout.pp  # of one engine's devices
    if not server.is_pooled:
        if offload_gib:
            line.add("--kv-offloading-size", f"{offload_gib:g}")
        return

    line.export("VLLM_NIXL_SIDE_CHANNEL_HOST", Expanded("$NODE_IP"))
    connector: dict[str, Any] = {"kv_connector": "NixlConnector", "kv_role": kv_role(server)}
    if offload_gib:
        # --kv-offloading-size would replace the connector between the pools.
        offloading = _connector("OffloadingConnector", cpu_bytes_to_use=round(offload_gib * GIB))
        connector = _connector("MultiConnector", connectors=[connector, offloading])
    line.add("--kv-transfer-config", as_json(connector))


def _connector(name: str, **extra: Any) -> dict[str, Any]:
    return {"kv_connector": name, "kv_role": "kv_both", "kv_connector_extra_config": extra}
