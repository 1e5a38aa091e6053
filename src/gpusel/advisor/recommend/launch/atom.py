"""The flags of ATOM at commit ffdf3bb5d. Limits are taken to be for each attention group, as in vLLM."""

from collections.abc import Iterator

from gpusel.advisor.recommend.launch.dialect import Dialect, add_replica_urls, kv_role
from gpusel.advisor.recommend.launch.server import DRAFT_PLACEHOLDER, Server
from gpusel.advisor.recommend.launch.shell import ShellLine, as_json
from gpusel.specs.deployment import Pool
from gpusel.specs.finding import Finding

_HANDSHAKE_PORT = 6301  # any that is free


class Atom(Dialect):
    router_port = None

    def server(self, server: Server) -> ShellLine:
        setup, layout = server.setup, server.layout
        line = ShellLine("python", "-m", "atom.entrypoints.openai_server", "--model", server.model)
        line.add("--tensor-parallel-size", layout.tp)
        line.add_above_one("--pipeline-parallel-size", layout.pp)
        if layout.ep > 1:
            line.add("--enable-expert-parallel")
        if layout.attention_dp > 1:
            line.add("--enable-dp-attention")

        line.add("--max-model-len", server.max_model_len, "--max-num-seqs", server.max_num_seqs)
        if setup.max_num_batched_tokens:
            line.add("--max-num-batched-tokens", setup.max_num_batched_tokens)
        line.add("--gpu-memory-utilization", setup.memory_utilization)
        if server.kv_precision:
            line.add("--kv-cache-dtype", "fp8" if server.kv_precision == "fp8" else "bf16")

        if server.draft_tokens:
            line.add("--method", setup.speculative, "--num-speculative-tokens", server.draft_tokens)
            if setup.speculative == "eagle3":
                line.add("--draft-model", DRAFT_PLACEHOLDER)
        if server.is_pooled:
            transfer = {"kv_connector": "mooncake", "kv_role": kv_role(server), "handshake_port": _HANDSHAKE_PORT}
            line.add("--kv-transfer-config", as_json(transfer))
        return line

    def router(self, prefill: Pool, decode: Pool) -> ShellLine:
        line = ShellLine("atomesh", "launch", "--pd-disaggregation")
        add_replica_urls(line, prefill, decode)
        return line

    def cautions(self, server: Server) -> Iterator[Finding]:
        engine = server.setup.engine.name
        if server.nodes > 1:
            yield Finding("launch.no_flag", engine=engine, setting="nodes")
        if server.offload_gib:
            yield Finding("launch.no_flag", engine=engine, setting="offload")
        if server.redundant_experts:
            yield Finding("launch.no_flag", engine=engine, setting="redundant_experts")
