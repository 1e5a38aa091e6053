"""What a reader must know before running the commands."""

import re
from collections.abc import Iterator

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch.commands import DIALECTS
from gpusel.advisor.recommend.launch.server import (
    DRAFT_PLACEHOLDER,
    Server,
    checkpoint,
    max_model_len,
    placeholder,
    servers,
)
from gpusel.engine.memory import budget
from gpusel.specs.deployment import MEMORY_UTILIZATION
from gpusel.specs.finding import Finding

# The families whose published recipes run the checkpoint's own code, or that transformers has no class for.
_REMOTE_CODE = re.compile(r"kimi|minimax|deepseek[-_]?v4|step-?5|ling-?2|mimo|chatglm|internlm2", re.IGNORECASE)
_USUAL_SPREAD = 4  # real requests reach several times their mean


def launch_cautions(fleet: Fleet) -> Iterator[Finding]:
    setup = fleet.setup
    if not checkpoint(fleet):
        yield Finding("launch.needs_checkpoint", precision=setup.precision, placeholder=placeholder(setup))
    if setup.speculative == "eagle3":
        yield Finding("launch.needs_draft", placeholder=DRAFT_PLACEHOLDER)
    yield from dict.fromkeys(finding for server in servers(fleet) for finding in _of_server(server))


def _of_server(server: Server) -> Iterator[Finding]:
    setup = server.setup
    if server.revision and setup.engine.id not in ("vllm", "sglang"):
        yield Finding("launch.needs_revision", revision=server.revision)
    if server.nodes > server.fewest_nodes:
        yield Finding("launch.more_nodes", layout=server.layout, nodes=server.nodes)
    yield from DIALECTS[setup.engine.id].cautions(server)


def launch_notes(winner: Fleet) -> Iterator[Finding]:
    setup, query = winner.setup, winner.query
    longest, limit = max_model_len(winner), setup.model.max_context
    is_ours = query.max_tokens is None
    if is_ours and longest != limit and longest < _USUAL_SPREAD * query.lengths.total_tokens:
        yield Finding("launch.refuses_longer", tokens=longest)

    if setup.model.inferred or _REMOTE_CODE.search(f"{setup.model.id} {query.checkpoint}"):
        flag = "--trust_remote_code" if setup.engine.id == "trtllm" else "--trust-remote-code"
        yield Finding("launch.remote_code", flag=flag)

    if setup.engine.id == "vllm" and setup.memory_utilization == MEMORY_UTILIZATION:
        unused_bytes = (1 - MEMORY_UTILIZATION) * setup.gpu.device_memory_bytes
        gain = unused_bytes / budget(setup, winner.layout).cache_room_bytes
        yield Finding("launch.memory_left", share=MEMORY_UTILIZATION, gain=gain)
