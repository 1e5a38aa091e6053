"""One GPU's answer to a training question."""

from collections.abc import Sequence
from typing import Any

from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.training.choice import Choice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.reasons import cautions, explanation, larger_batch, other_sizes, remedies
from gpusel.advisor.training.search import Search
from gpusel.engine.training.layout import SHARDINGS
from gpusel.engine.training.memory import room_bytes
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.work import peak_tokens_per_s_per_gpu
from gpusel.evidence.ranges import ranged
from gpusel.specs.finding import Explained, Finding
from gpusel.specs.price import Price
from gpusel.specs.results import Range, Verdict
from gpusel.specs.training import Framework, Recompute, Sharding
from gpusel.units import GIB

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
    chance_best: float | None = None  # of being the best of the rows that qualify

    reasons: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()


def unsupported_row(pricing: Pricing, causes: Sequence[Finding]) -> Explained[TrainRow]:
    return Explained(TrainRow(gpu=pricing.gpu.id, fits=False, status="unsupported", price=pricing.price), causes=causes)


def too_big_row(cluster: Cluster, search: Search) -> Explained[TrainRow]:
    cause = Finding(
        "training.too_big",
        needed_gib=cluster.memory.peak / GIB,
        room_gib=room_bytes(cluster.gpu) / GIB,
        gpu_count=cluster.gpu_count,
        size_was_given=bool(cluster.query.gpu_count),
    )
    row = TrainRow(fits=False, status="too_big", **_layout_fields(cluster))
    return Explained(row, causes=[cause], remedies=list(remedies(search, cluster.run)))


def cluster_row(
    cluster: Cluster, choice: Choice | None = None, ranking: Ranking[Cluster] | None = None
) -> Explained[TrainRow]:
    """`choice` has the runs that are worth weighing against it. One that does not qualify is in no ranking."""
    row = TrainRow(
        fits=True,
        status="overloaded" if cluster.misses else "ok",
        break_even_usd_per_gpu_hour=ranking.break_even_usd_per_gpu_hour(cluster) if ranking else None,
        chance_best=ranking.chance_best.get(cluster.gpu.id) if ranking else None,
        **_layout_fields(cluster),
        **_speed_fields(cluster),
    )
    causes, reasons = list(cluster.misses), list(explanation(cluster))
    if choice:
        reasons += other_sizes(cluster, choice.other_sizes)
    if choice and choice.with_larger_batch:
        # A row that is ruled out shows only its causes.
        shown = causes or reasons
        shown.append(larger_batch(cluster, choice.with_larger_batch))
    return Explained(row, causes=causes, reasons=reasons, cautions=list(cautions(cluster)))


def _layout_fields(cluster: Cluster) -> dict[str, Any]:
    layout, memory = cluster.run.layout, cluster.memory
    return {
        "gpu": cluster.gpu.id,
        "gpu_count": cluster.gpu_count,
        "price": cluster.price,
        "framework": cluster.run.platform.framework,
        **{degree: round(getattr(layout, degree)) for degree in ("tp", "pp", "cp", "ep", "dp")},
        "sharding": SHARDINGS[layout.zero],
        "recompute": {0: "none", 1: "full"}.get(memory.recomputed, "selective"),
        "micro_batch": layout.micro_batch,
        "global_batch": cluster.run.global_batch,
        "peak_memory_gib": memory.peak / GIB,
        **{f"{part}_gib": getattr(memory, part) / GIB for part in MEMORY_PARTS},
        "available_gib": room_bytes(cluster.gpu) / GIB,
    }


def _speed_fields(cluster: Cluster) -> dict[str, Any]:
    query = cluster.query
    peak = peak_tokens_per_s_per_gpu(shape_of(query.job), cluster.gpu)
    rate = ranged(cluster.run.tokens_per_s_per_gpu, cluster.log_half_width, at_most=peak)
    work_hours = rate.into(rate.value * cluster.work_hours)
    works_per_million = 1e6 / (query.tokens or 1)
    fields: dict[str, Any] = {
        "mfu": rate.value / peak,
        "tokens_per_s_per_gpu": rate,
        "usd_per_hour": cluster.cards_usd_per_hour,
        "porting_usd": cluster.pricing.porting_usd or None,
        "power_kw": cluster.power_kw,
    }
    bills = cluster.bills(work_hours)
    if bills and cluster.cards_usd_per_hour:
        fields["usd_per_million_tokens"] = work_hours.times(cluster.cards_usd_per_hour * works_per_million)
        fields["usd_per_million_tokens_with_porting"] = bills.times(works_per_million)
    if cluster.is_job:
        fields |= {"hours": work_hours, "usd": bills}
        if cluster.power_kw:
            fields["kwh"] = work_hours.times(cluster.power_kw)
    return fields
