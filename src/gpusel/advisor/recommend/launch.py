"""Shell commands: one that starts a replica, and one that measures it."""

import math
import shlex
from collections.abc import Iterator, Sequence

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.engine.memory import budget
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.precision import BITS

_PROMPTS_PER_CONCURRENT_REQUEST = 10


def checkpoint(fleet: Fleet) -> str | None:
    """None when we know of none in the precision that was asked for."""
    setup = fleet.setup
    same = setup.precision == setup.model.precision or BITS[setup.precision] == BITS[setup.model.precision] == 16
    return fleet.query.checkpoint if same else None


def placeholder(setup: Setup) -> str:
    return f"YOUR_{setup.precision.upper()}_CHECKPOINT"


def launch_cautions(fleet: Fleet) -> Iterator[Finding]:
    if not checkpoint(fleet):
        yield Finding("launch.needs_checkpoint", precision=fleet.setup.precision, placeholder=placeholder(fleet.setup))


def launch_notes(winner: Fleet) -> Iterator[Finding]:
    query = winner.query
    if query.context == query.lengths.total_tokens:
        yield Finding("launch.refuses_longer", tokens=query.context)


def _model_argument(fleet: Fleet) -> str:
    name = checkpoint(fleet) or placeholder(fleet.setup)
    return f"./{name}" if name.startswith("-") else name


class LaunchCommand(Spec):
    role: str
    count: int
    command: str


def launch_commands(fleet: Fleet) -> tuple[LaunchCommand, ...]:
    return tuple(
        LaunchCommand(role=pool.role, count=pool.replicas, command=_replica_command(fleet, pool.layout))
        for pool in fleet.deployment.pools
    )


def as_one_text(commands: Sequence[LaunchCommand]) -> str:
    return "\n".join(command.command for command in commands)


def _replica_command(fleet: Fleet, layout: Layout) -> str:
    setup = fleet.setup
    flags = setup.engine.flags
    # vLLM has no attention groups within TP: it runs data-parallel engines that share their experts.
    as_engines = "dp" in flags
    settings: dict[str, object] = {
        "tp": layout.attention_tp if as_engines else layout.tp,
        "dp": _above_one(layout.attention_dp),
        "pp": _above_one(layout.pp),
        "ep": _above_one(layout.ep),
        "expert_parallel": layout.ep > 1,
        "attention_dp": _above_one(layout.attention_dp),
        "attention_data_parallel": layout.attention_dp > 1,
        "context": fleet.query.context,
        "max_requests": math.ceil(_max_num_seqs(fleet) / layout.attention_dp),
        "memory": f"{_memory_share(setup, layout):.4g}",
        "kv_dtype": setup.kv_precision == "fp8" and setup.engine.kv_fp8,
        "chunked_prefill": True,
    }
    argv = [*setup.engine.command.split(), _model_argument(fleet)]
    for setting, value in settings.items():
        if setting in flags and value:
            argv += [flags[setting]] if value is True else [flags[setting], str(value)]
    return shlex.join(argv)


def _max_num_seqs(fleet: Fleet) -> float:
    """Random arrivals swing the number in flight about its mean; a cap three deviations above makes few wait."""
    running = fleet.capacity.point.running / fleet.form.deployment.decode.replicas
    if fleet.query.traffic.arrives:
        running += 3 * running**0.5
    return float(
        min(running, fleet.form.pool.seq_capacity * fleet.form.pool.replicas / fleet.form.deployment.decode.replicas)
    )


def _above_one(degree: int) -> int | None:
    return degree if degree > 1 else None


def _memory_share(setup: Setup, layout: Layout) -> float:
    """Each engine means something else by its memory flag. This gives all of them the same cache."""
    memory, total = budget(setup, layout), setup.gpu.device_memory_bytes
    match setup.engine.memory_share_of:
        case "total":
            return setup.memory_utilization
        case "total_less_overhead":
            return round((memory.total_bytes - memory.overhead_bytes) / total, 3)
        case "free":
            return round(memory.cache_room_bytes / (total - memory.weight_bytes - memory.overhead_bytes), 3)


def benchmark_command(fleet: Fleet) -> str:
    """vLLM's load generator drives any of the engines, and saves what `--measurements` reads."""
    setup, lengths = fleet.setup, fleet.query.lengths
    concurrency = int(fleet.capacity.point.running)
    cached = min(lengths.cached_input_tokens, lengths.input_tokens - 1)
    flags = {
        "--model": _model_argument(fleet),
        "--port": setup.engine.port,
        "--dataset-name": "random",
        "--random-prefix-len": cached,
        "--random-input-len": lengths.input_tokens - cached,
        "--random-output-len": lengths.output_tokens,
        "--max-concurrency": concurrency,
        "--num-prompts": _PROMPTS_PER_CONCURRENT_REQUEST * concurrency,
    }
    described = {
        "gpu": setup.gpu.id,
        "model": fleet.query.in_catalog and setup.model.id,
        "precision": setup.precision,
        "kv_precision": setup.kv_precision,
        "engine": setup.engine.id,
        **{name: degree for name, degree in fleet.layout.degrees.items() if name == "tp" or degree > 1},
        "cached_input_tokens": cached,
    }
    argv = [text for flag, value in flags.items() if value for text in (flag, str(value))]
    metadata = [f"{key}={value}" for key, value in described.items() if value]
    return shlex.join(["vllm", "bench", "serve", *argv, "--ignore-eos", "--save-result", "--metadata", *metadata])
