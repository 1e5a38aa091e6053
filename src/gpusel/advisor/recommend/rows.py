"""The rows of `recommend`."""

import math
from collections.abc import Iterator

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch import checkpoint, launch_command, placeholder
from gpusel.advisor.recommend.search import SearchResult, case
from gpusel.advisor.serving.cautions import cautions
from gpusel.advisor.serving.estimate import served
from gpusel.advisor.serving.placement import Placement
from gpusel.engine.cost import usd_per_million_tokens
from gpusel.engine.memory import max_num_seqs
from gpusel.engine.serving.step import Bottleneck
from gpusel.evidence.ranges import as_range
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.specs.base import Spec
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.text import Note, plural, rounded
from gpusel.units import SECONDS_PER_HOUR

_NEARLY_FULL = 0.9


class RecommendRow(Spec):
    """A fleet. Latencies and `concurrency` are one replica's at the peak; the rest is the whole fleet's."""

    gpu: str
    engine: str
    gpu_count: int
    gpu_count_low: int
    gpu_count_high: int
    may_miss_targets: bool  # at the slow end of its range, with any number of cards; the high count is then a floor
    replicas: int
    tp: int
    pp: int
    ep: int
    attention_dp: int
    concurrency: int
    bottleneck: Bottleneck
    ttft_ms: Range
    tpot_ms: Range | None
    output_tokens_per_s: Range  # served, on average
    capacity_tokens_per_s: Range  # the most within the targets
    requests_per_s: float  # served, on average
    usd_per_million_output_tokens: Range | None
    usd_per_thousand_requests: float | None
    usd_per_hour: float | None  # of use, with any porting cost
    usd_per_month: float | None
    hours: Range | None  # of a job
    usd: Range | None  # of a job
    purchase_usd: float | None
    break_even_usd_per_gpu_hour: float | None
    price: Price | None
    power_kw: float | None
    reasons: tuple[str, ...]
    doubts: tuple[str, ...]
    nearest_measurement: NearestMeasurement
    command: str


def recommend_row(found: SearchResult, rival: Fleet | None, leads: bool = False) -> RecommendRow:
    """`rival` is the winner, or for the winner the runner-up."""
    fleet = found.fleet
    query, replica, setup = fleet.query, fleet.most.replica, fleet.priced.setup
    ttft, tpot, _ = map(as_range, replica.bounded(fleet.point))
    low, high, may_miss = _if_we_are_wrong(found)
    most = as_range(replica.bounded(fleet.most.point)[2]).times(fleet.replicas)
    rate = fleet.served_tokens_per_s
    tokens_per_s = served(rate, most) if query.traffic.arrives else most.times(rate / most.value)
    requests_per_s = tokens_per_s.value / query.lengths.output_tokens
    hourly, job = fleet.usd_per_hour, fleet.hours
    hours = tokens_per_s.into(job * tokens_per_s.value) if job else None
    return RecommendRow(
        gpu=setup.gpu.id,
        engine=setup.engine.id,
        gpu_count=fleet.gpu_count,
        gpu_count_low=low,
        gpu_count_high=high,
        may_miss_targets=may_miss,
        replicas=fleet.replicas,
        **fleet.layout._asdict(),
        concurrency=int(fleet.point.running),
        bottleneck=fleet.point.mean_step.bottleneck,
        ttft_ms=ttft,
        tpot_ms=tpot if query.lengths.output_tokens > 1 else None,
        output_tokens_per_s=tokens_per_s,
        capacity_tokens_per_s=most,
        requests_per_s=requests_per_s,
        usd_per_million_output_tokens=_token_cost(fleet, tokens_per_s, low, high),
        usd_per_thousand_requests=hourly and hourly / SECONDS_PER_HOUR / requests_per_s * 1000,
        usd_per_hour=hourly,
        usd_per_month=fleet.priced.pricing.usd_per_month(hourly) if hourly and not job else None,
        hours=hours,
        usd=hours.times(hourly) if hours and hourly else None,
        purchase_usd=fleet.priced.pricing.purchase_usd(fleet.gpu_count) if _is_bought(fleet) else None,
        break_even_usd_per_gpu_hour=fleet.break_even_usd_per_gpu_hour(rival) if rival else None,
        price=fleet.priced.price,
        power_kw=fleet.power_kw,
        reasons=(_standing(fleet, rival, leads), *_reasons(fleet, may_miss)),
        doubts=replica.doubts(fleet.most.point.running),
        nearest_measurement=nearest(setup, fleet.layout.tp, "steady", query.lengths, fleet.point.running),
        command=launch_command(fleet),
    )


def _is_bought(fleet: Fleet) -> bool:
    price = fleet.priced.price
    return bool(fleet.query.limits.budget_usd or (price and price.kind == "owned"))


def _if_we_are_wrong(found: SearchResult) -> tuple[int, int, bool]:
    """The fewest and most cards, and whether the targets could be out of reach.

    The sizing is done again at each end of the range, because slower steps also shrink the batch that a
    latency target allows: an error of 15% in speed can be far more in cards.
    """
    fleet, query = found.fleet, found.fleet.query
    factor = math.exp(fleet.most.log_half_widths[1])

    def resized(each: Fleet, slowdown: float) -> int | None:
        most = each.capacity_if_slower(slowdown)
        return None if most is None else each.cards_for(most)

    wider = sorted((each for each in found.others if each.layout.tp > fleet.layout.tp), key=lambda each: each.layout.tp)
    slow = [cards for each in (fleet, *wider[:2]) if (cards := resized(each, factor))]
    if fleet.fills_limits or not (query.traffic.arrives or query.traffic.deadline_hours):
        return fleet.gpu_count, fleet.gpu_count, not slow
    # Where the slow end has no fleet, all that can be said is that it takes at least this many.
    high = min(slow) if slow else max(resized(fleet, factor**0.5) or 0, fleet.cards(math.ceil(fleet.replicas * factor)))
    return min(fleet.cards_for(fleet.at_quick_end), fleet.gpu_count), max(high, fleet.gpu_count), not slow


def _token_cost(fleet: Fleet, tokens_per_s: Range, low: int, high: int) -> Range | None:
    if (hourly := fleet.usd_per_hour) is None:
        return None
    cost = usd_per_million_tokens(hourly, tokens_per_s)
    if not fleet.query.traffic.arrives:
        return cost
    # The tokens are given, so what is uncertain is the size of the fleet.
    per_card = (hourly - fleet.extra_usd_per_hour) / fleet.gpu_count / hourly
    low_usd, high_usd = (cost.value * (1 + per_card * (cards - fleet.gpu_count)) for cards in (low, high))
    return Range(value=cost.value, low=low_usd, high=high_usd)


def _standing(fleet: Fleet, rival: Fleet | None, leads: bool) -> str:
    objective = fleet.query.objective
    if fleet.usd_per_hour is None:
        return "it has no price, so it is listed after those that have one"
    if math.isinf(fleet.score):
        return "its servers' power is unknown, so it cannot be ranked by it"
    if rival is None or math.isinf(rival.score):
        return "it is the only one that qualifies and can be ranked"
    other, gap = rival.priced.setup.gpu.id, fleet.score / rival.score - 1
    if objective == "throughput":
        gap = rival.score / fleet.score - 1
    if abs(gap) < 0.005:
        return f"it is level with {other} in {objective}"
    return (
        f"its {objective} is {abs(gap):.0%} {'above' if gap > 0 else 'below'} that of {other}"
        + ", the next best" * leads
    )


def _reasons(fleet: Fleet, may_miss: bool) -> Iterator[str]:
    query, most = fleet.query, fleet.most
    yield (
        f"each {fleet.layout} replica serves up to {rounded(most.replica.requests_per_s(most.point), 2)} requests a "
        f"second, {plural(int(most.point.running), 'request')} at once; {_what_limits(fleet)}"
    )
    if query.traffic.arrives:
        busy = fleet.replicas * fleet.point.tokens_per_s / fleet.capacity_tokens_per_s
        yield f"the fleet runs at {busy:.0%} of that at the peak"
    if may_miss:
        yield "at the slow end of its range, no fleet of it meets the targets"
    yield from remarks(fleet)


def risks(fleet: Fleet) -> Iterator[str]:
    """The rules that fired and the cautions."""
    yield from map(str, fleet.query.rules.rulings(case(fleet.priced, fleet.query, fleet)))
    yield from cautions(Placement(fleet.priced.setup, fleet.layout, "ok"), fleet.query.context)


def remarks(fleet: Fleet) -> Iterator[str]:
    """The risks, and what the launch command lacks; many rows share them."""
    setup = fleet.priced.setup
    yield from (Note.about(risk, topic="risk") for risk in risks(fleet))
    if not checkpoint(fleet):
        needed = f"the launch command needs a checkpoint in {setup.precision}: put its name for {placeholder(setup)}"
        yield Note.about(needed, topic="launch")


def _what_limits(fleet: Fleet) -> str:
    replica, point, targets = fleet.most.replica, fleet.most.point, fleet.query.targets
    if point.running >= _NEARLY_FULL * replica.max_running:
        if replica.max_running < replica.seq_capacity:
            return "prompts fill each step"
        at_engine_limit = replica.seq_capacity >= max_num_seqs(replica.setup, replica.layout)
        return "the engine admits no more" if at_engine_limit else "the cache is then full"
    if requests := fleet.query.traffic.requests:
        if point.running >= requests:
            return "the job has no more"
        if not any(targets):
            return "more would miss the deadline"
    if fleet.query.objective == "latency" and not any(fleet.query.traffic):
        return "more would slow each one"
    used = {
        "TTFT": point.ttft_s / (targets.max_ttft_ms or math.inf),
        "TPOT": point.tpot_s / (targets.max_tpot_ms or math.inf),
    }
    return f"more would miss the {max(used, key=used.__getitem__)} target"
