"""One GPU's answer to a training question."""

from typing import Any

from gpusel.advisor.limits import Pricing
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.search import Run
from gpusel.engine.cost import server_kw, usd_per_million_tokens
from gpusel.engine.training.layout import SHARDINGS
from gpusel.engine.training.memory import Memory, memory_of, room_bytes
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.work import peak_tokens_per_s_per_gpu
from gpusel.evidence.ranges import ranged
from gpusel.specs.price import Price
from gpusel.specs.results import Range, Verdict
from gpusel.specs.training import Framework, Recompute, Sharding
from gpusel.units import GIB, SECONDS_PER_HOUR

MEMORY_PARTS = ("weights", "gradients", "optimizer", "activations", "logits", "buffers")


class TrainRow(Verdict):
    """Memory is for the fullest device. `overloaded` means it fits but misses the deadline or a limit."""

    gpu_count: int | None = None
    framework: Framework | None = None
    tp: int | None = None
    pp: int | None = None
    cp: int | None = None
    ep: int | None = None
    dp: int | None = None
    sharding: Sharding | None = None
    recompute: Recompute | None = None
    micro_batch: int | None = None
    global_batch: int | None = None

    peak_memory_gib: float | None = None  # the sum of the six parts below
    weights_gib: float | None = None
    gradients_gib: float | None = None
    optimizer_gib: float | None = None
    activations_gib: float | None = None
    logits_gib: float | None = None
    buffers_gib: float | None = None
    available_gib: float | None = None  # usable memory, less the runtime's part

    mfu: float | None = None  # a share of the dense peak in the job's precision
    tokens_per_s_per_gpu: Range | None = None
    hours: Range | None = None
    usd: Range | None = None  # with porting_usd
    kwh: Range | None = None  # at the servers' rated power, before PUE
    usd_per_million_tokens: Range | None = None  # for the cards alone, as is usd_per_hour
    usd_per_million_tokens_with_porting: Range | None = None  # a job bears all of it; else it is spread over `years`
    usd_per_hour: float | None = None
    porting_usd: float | None = None
    price: Price | None = None
    break_even_usd_per_gpu_hour: float | None = None  # against the first row, or for that against the second
    power_kw: float | None = None

    reasons: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()


def memory_in(query: TrainQuery, run: Run) -> Memory:
    return memory_of(shape_of(query.job), run.layout, run.platform, query.fixed.recompute)


def layout_fields(run: Run, memory: Memory) -> dict[str, Any]:
    layout = run.layout
    return {
        "gpu_count": run.gpu_count,
        "framework": run.platform.framework,
        **{word: round(getattr(layout, word)) for word in ("tp", "pp", "cp", "ep", "dp")},
        "sharding": SHARDINGS[layout.zero],
        "recompute": {0: "none", 1: "full"}.get(memory.recomputed, "selective"),
        "micro_batch": layout.micro_batch,
        "global_batch": round(layout.global_batch),
        "peak_memory_gib": memory.peak / GIB,
        **{f"{part}_gib": getattr(memory, part) / GIB for part in MEMORY_PARTS},
        "available_gib": room_bytes(run.platform.gpu) / GIB,
    }


def speed_fields(
    query: TrainQuery, run: Run, pricing: Pricing, log_half_width: float, porting_usd: float
) -> dict[str, Any]:
    peak = peak_tokens_per_s_per_gpu(shape_of(query.job), pricing.gpu)
    rate = ranged(run.tokens_per_s_per_gpu, log_half_width, at_most=peak)
    useful = rate.times(run.gpu_count * query.goodput * run.useful_share)
    hourly, kw = pricing.usd_per_hour(run.gpu_count), server_kw(pricing.gpu, run.gpu_count)
    hours = useful.into(query.tokens / SECONDS_PER_HOUR) if query.tokens else None
    usd = with_porting = None
    if hours and hourly is not None:
        usd = Range(**{bound: each + porting_usd for bound, each in hours.times(hourly)})
        with_porting = usd.times(1e6 / (query.tokens or 1))
    elif hourly is not None:
        with_porting = usd_per_million_tokens(hourly + pricing.porting_usd_per_hour, useful)
    return {
        "mfu": rate.value / peak,
        "tokens_per_s_per_gpu": rate,
        "hours": hours,
        "usd": usd,
        "kwh": hours.times(kw) if hours and kw else None,
        "usd_per_million_tokens": None if hourly is None else usd_per_million_tokens(hourly, useful),
        "usd_per_million_tokens_with_porting": with_porting,
        "usd_per_hour": hourly,
        "porting_usd": porting_usd or None,
        "power_kw": kw,
    }
