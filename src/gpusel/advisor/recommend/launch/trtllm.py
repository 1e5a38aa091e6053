"""The flags of `trtllm-serve`. Limits are for each attention group, and what has no flag goes through `--set`."""

from collections.abc import Iterator

from gpusel.advisor.recommend.launch.dialect import (
    EVERY_ADDRESS,
    ROUTER_PORT,
    Dialect,
    address_list,
    addresses,
    are_named,
)
from gpusel.advisor.recommend.launch.server import DRAFT_PLACEHOLDER, Server
from gpusel.advisor.recommend.launch.shell import Expanded, ShellLine
from gpusel.specs.deployment import Pool
from gpusel.specs.finding import Finding
from gpusel.units import GIB

_GRAPH_BATCH = 128  # the largest that it captures by default
_ROUTER_FILE = "trtllm-router.yaml"


class Trtllm(Dialect):
    def server(self, server: Server) -> ShellLine:
        line, layout = ShellLine(), server.layout
        if server.nodes > 1:
            line.add("srun", "--mpi=pmix", "--nodes", server.nodes, "--ntasks", layout.devices, "trtllm-llmapi-launch")
        line.add("trtllm-serve", server.model, "--tp_size", layout.tp)
        line.add_above_one("--pp_size", layout.pp)
        line.add_above_one("--ep_size", layout.ep)
        if layout.attention_dp > 1:
            line.add("--enable_attention_dp")
        _add_limits(line, server)
        if server.is_pooled:
            line.add("--host", EVERY_ADDRESS)
        for path, value in _settings(server).items():
            line.add("--set", f"{path}={value}")
        return line

    def router(self, prefill: Pool, decode: Pool) -> ShellLine:
        named = are_named(prefill, decode)
        context = f'"context_servers: {_servers(prefill, named)}"'
        generation = f'"generation_servers: {_servers(decode, named)}"'
        write = Expanded(f"printf '%s\\n' 'port: {ROUTER_PORT}' {context} {generation} > {_ROUTER_FILE} &&")
        return ShellLine(write, "trtllm-serve", "disaggregated", "-c", _ROUTER_FILE)

    def cautions(self, server: Server) -> Iterator[Finding]:
        engine = server.setup.engine.name
        if server.nodes > 1:
            yield Finding("launch.unconfirmed", engine=engine, setting="nodes")
        if server.offload_gib:
            yield Finding("launch.unconfirmed", engine=engine, setting="offload")
        if server.redundant_experts:
            yield Finding("launch.no_flag", engine=engine, setting="redundant_experts")
        if server.kv_precision not in (None, "fp8"):
            yield Finding("launch.follows_checkpoint", engine=engine)


def _add_limits(line: ShellLine, server: Server) -> None:
    setup, memory = server.setup, server.memory
    line.add("--max_seq_len", server.max_model_len, "--max_batch_size", server.max_num_seqs, "--enable_chunked_prefill")
    if setup.max_num_batched_tokens:
        line.add("--max_num_tokens", setup.max_num_batched_tokens)
    free_bytes = setup.gpu.device_memory_bytes - memory.weight_bytes - memory.overhead_bytes
    line.add("--free_gpu_memory_fraction", round(memory.cache_room_bytes / free_bytes, 3))
    if server.kv_precision == "fp8":
        line.add("--kv_cache_dtype", "fp8")


def _settings(server: Server) -> dict[str, object]:
    settings: dict[str, object] = {}
    if server.pool.role != "prefill" and server.max_num_seqs > 1:
        # Without padding, only a batch of exactly a captured size runs as a graph.
        settings["cuda_graph_config.enable_padding"] = "true"
        if server.max_num_seqs > _GRAPH_BATCH:
            settings["cuda_graph_config.max_batch_size"] = server.max_num_seqs
    if server.draft_tokens:
        is_eagle = server.setup.speculative == "eagle3"
        settings["speculative_config.decoding_type"] = "Eagle3" if is_eagle else "MTP"
        settings["speculative_config.max_draft_len"] = server.draft_tokens
        if is_eagle:
            settings["speculative_config.speculative_model"] = DRAFT_PLACEHOLDER
    if server.offload_gib:
        settings["kv_cache_config.host_cache_size"] = round(server.offload_gib * GIB)
    if server.is_pooled:
        settings["cache_transceiver_config.backend"] = "DEFAULT"
    return settings


def _servers(pool: Pool, named: bool) -> str:
    """In YAML, inside the shell's double quotes."""
    urls = ", ".join(addresses(pool)) if named else f"$(printf '%s, ' {address_list(pool)})"
    return f"{{num_instances: {pool.replicas}, urls: [{urls}]}}"
